"""Typing a file's path."""

import glob
import os
from pathlib import Path

from textual.suggester import Suggester

from journal.model.errors import JournalError


def typed_path(text: str) -> Path:
    """A path as typed, or as a terminal pastes a file dropped on it: in quotes."""
    if not text:
        raise JournalError("No file is named; type its path.")
    return Path(os.path.expanduser(text.strip("'\"")))  # noqa: PTH111 (never raises)


class PathCompletions(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        start = os.path.expanduser(value)  # noqa: PTH111
        found = min(glob.glob(glob.escape(start) + "*"), default=None)  # noqa: PTH207
        if found is None or not found.isprintable():
            return None
        return value + found[len(start) :] + os.sep * Path(found).is_dir()
