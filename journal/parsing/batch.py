"""Reading several lines at once, so that they can be checked and stored as one change."""

from datetime import datetime
from typing import NamedTuple

from journal.model.errors import JournalError
from journal.parsing.questions.holders import IsKnown
from journal.parsing.questions.reader import nobody_is_known
from journal.parsing.result import Reading
from journal.parsing.typed import read_typed

MOST_LINES = 10_000


class ReadLine(NamedTuple):
    number: int
    text: str
    reading: Reading


def read_lines(
    text: str, at: datetime, due: str | None = None, is_known: IsKnown = nobody_is_known
) -> list[ReadLine]:
    """Read each line that is not blank as a prediction or a bet, and keep its line number.

    `at` is when the lines were written. `due` is a due date, as typed, given for all of them.
    """
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MOST_LINES:
        raise JournalError(
            f"That is {len(lines):,} lines; add {MOST_LINES:,} at a time, or import them as a file."
        )
    return [ReadLine(number, line, read_typed(line, at, due, is_known)) for number, line in lines]
