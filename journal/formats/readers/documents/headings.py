"""Dates in headings: a year, or the day of a diary entry."""

import re
from datetime import datetime

from journal.model.errors import JournalError
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import trimmed
from journal.parsing.written_dates import read_written

GRADING = re.compile(
    r"grad(?:ing|ed)|scor(?:ing|ed|ecard)|review|result|marking|retrospective|revisit|evaluat"
    r"|calibration|look(?:ing)?.back|resol(?:ving|ved)|how (?:did|i did)|post.?mortem|judging",
    re.I,
)


def first_year_in(heading: str) -> int | None:
    return min(map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", heading)), default=None)


def day_opening(text: str, now: datetime) -> datetime | None:
    """Return the day that the text starts with, unless it is in the future and so a deadline."""
    words = () if GRADING.search(text) else trimmed(lex(text[:60]), ("WEEKDAY", ","), ())
    try:
        written = read_written(words[0].text) if words and words[0].has("DATE") else None
    except JournalError:
        return None
    day = written.when if written and written.has_year and written.precision == "day" else None
    return day if day and day.date() <= now.astimezone().date() else None
