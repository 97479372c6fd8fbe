"""Commands that export the journal, and look after its file."""

import sys
from pathlib import Path

import click

from journal import exports
from journal.actions.friends import renaming
from journal.actions.sync import backups
from journal.cli.output import writing_out
from journal.cli.parameters import FILE, command, selecting
from journal.cli.printing import progress_bar
from journal.cli.session import Session
from journal.model.errors import JournalError
from journal.model.questions.selection import Selection

_FORMATS = "\n".join(f".{name:6}{export.about}" for name, export in exports.EXPORTS.items())


@command(epilog=f"\b\n{_FORMATS}")
@click.argument("file", type=FILE)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option(
    "--format",
    "ending",
    type=click.Choice(list(exports.EXPORTS)),
    help="If not the name's ending.",
)
@selecting("tag", "who", "since", "until", "match", "ids", states=True)
@click.option("--contest", metavar="NAME", help="The page of this contest.")
@click.option("--notes", is_flag=True, help="Put your reasons, notes and lessons in your own page.")
def export(
    session: Session,
    file: Path,
    force: bool,
    ending: str | None,
    selection: Selection,
    contest: str | None,
    notes: bool,
) -> None:
    """Write the journal to a file; - prints it.

    With --who, a page is that friend's record, and holds nothing that you wrote.
    """
    wanted = exports.Wanted(selection, contest, notes)
    if str(file) != "-":
        with progress_bar() as progress:
            done = exports.export(
                session.journal, file, wanted, force=force, ending=ending, progress=progress
            )
        session.answer(lambda: {"path": done.value}, done.message)
    elif session.json and ending not in (None, "json"):
        raise JournalError(f"--json cannot print {ending}; leave it out, or name a file.")
    else:
        content = exports.render(session.journal, ending or "json", wanted).value
        with writing_out():
            sys.stdout.buffer.write(content)


@command()
@click.argument("file", type=FILE, required=False)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option("--list", "only_list", is_flag=True, help="List the backups, newest first.")
@click.option("--daily", is_flag=True, help="Make today's automatic backup, if it is missing.")
def backup(session: Session, file: Path | None, force: bool, only_list: bool, daily: bool) -> None:
    """Copy the journal, to FILE or its backups folder."""
    if only_list:
        paths = backups.existing(session.journal)
        session.answer(lambda: paths, "\n".join(map(str, paths)) or "No backups yet.")
    elif daily:
        made = backups.backup_if_due(session.journal)
        session.answer(lambda: {"path": made}, str(made or ""))
    else:
        done = backups.backup(session.journal, file, force)
        session.answer(lambda: {"path": done.value}, done.message)


@command()
@click.argument("file", type=FILE)
def restore(session: Session, file: Path) -> None:
    """Put a backup back, keeping a copy of what it replaces."""
    done = backups.restore(session.journal, file)
    session.answer(lambda: {"path": session.path, "previous": done.value}, done.message)


@command()
@click.argument("name", required=False)
def owner(session: Session, name: str | None) -> None:
    """Show or set whose journal this is.

    Exports carry the name, so that nobody else's is merged as your own.
    """
    if name is None:
        known = renaming.owner(session.journal)
        session.answer(lambda: {"name": known}, known or "Not set; `journal owner NAME` sets it.")
    else:
        done = renaming.set_owner(session.journal, name)
        session.answer(lambda: {"name": done.value}, done.message)


@command()
@click.option("--yes", is_flag=True, help="Do it without asking.")
def purge(session: Session, yes: bool) -> None:
    """Erase deleted text and the undo history for good.

    The backups beside the journal are replaced with a fresh one. Copies elsewhere are untouched.
    """
    if not yes:
        if not session.is_interactive:
            raise JournalError(f"{backups.ABOUT_PURGE} To go ahead, add --yes.")
        click.confirm(f"{backups.ABOUT_PURGE} Go ahead?", abort=True, err=True)
    done = backups.purge(session.journal)
    session.answer(lambda: {"path": session.path, "backup": done.value}, done.message)
