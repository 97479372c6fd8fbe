"""Undo, redo and the list of changes."""

from typing import Literal

from journal.actions.journal import Done, Journal
from journal.model.errors import JournalError
from journal.model.listing import Change
from journal.store.history import recent_changes


def undo(journal: Journal) -> Done[Change]:
    return _step(journal, "undo", "Undone")


def redo(journal: Journal) -> Done[Change]:
    return _step(journal, "redo", "Redone")


def changes(journal: Journal, limit: int, question_id: int | None = None) -> list[Change]:
    """Newest first."""
    with journal.reading() as reader:
        return recent_changes(reader.connection, limit, question_id)


def _step(journal: Journal, direction: Literal["undo", "redo"], verb: str) -> Done[Change]:
    with journal.writing() as writer:
        change = writer.edit.step(direction)
        if change is None:
            raise JournalError(f"There is nothing to {direction}.")
    return Done(change, f"{verb}: {change.summary}", change.question_id)
