"""What every command is handed: the journal, opened when first needed, and ways to print.

The late imports keep `--help` from loading SQLModel, and `add` from loading Rich.
"""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.cli.output import writing_out
from journal.model.errors import JournalError

if TYPE_CHECKING:
    from journal.actions.journal import Journal
    from journal.views.blocks import Block


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.json = False

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        if "journal" not in vars(self):
            return
        if self.journal.backup_warning:
            click.echo(self.journal.backup_warning, err=True)
        self.journal.close()

    @functools.cached_property
    def journal(self) -> "Journal":
        from journal.actions.journal import Journal

        return Journal(self.path)

    @property
    def can_ask(self) -> bool:
        return sys.stdin.isatty() and sys.stderr.isatty()

    @property
    def is_interactive(self) -> bool:
        """Return whether a command may ask for what it lacks. With JSON output it never does."""
        return self.can_ask and not self.json

    def require_terminal(self, what: str, instead: str) -> None:
        if not self.can_ask:
            raise JournalError(f"{what} asks questions, so it needs a terminal; {instead}.")

    def answer(
        self, as_json: Callable[[], object], shown: "str | Callable[[], Block]", uncut: bool = False
    ) -> None:
        """Print `as_json()` under --json, or else `shown`, calling it if it is a function.

        The other is never called. With `uncut`, piped output is not cut to fit a screen.
        """
        if self.json:
            from journal.views.json_output import dumps

            shown = dumps(as_json())
        elif not isinstance(shown, str):
            from journal.cli.printing import to_text

            shown = to_text(shown(), uncut)
        if shown:
            with writing_out():
                print(shown)
