"""Reading how often a question repeats: “week”, “2w” or “every other month”."""

import re
from dataclasses import replace
from datetime import date

from journal.model.errors import JournalError, quoted
from journal.model.questions.question import Question
from journal.model.questions.repeats import Repeat

_EVERY = re.compile(
    r"(?:([1-9]\d{0,2}|other|two) ?)?(d|w|m|y|day|week|fortnight|month|quarter|year)(?:s|ly)?"
)
_UNITS = {"d": "day", "w": "week", "m": "month", "y": "year"}
_MULTIPLES = {"fortnight": (2, "week"), "quarter": (3, "month")}


def read_repeat(text: str, start: date) -> Repeat | None:
    typed = " ".join(text.lower().split()).removeprefix("every ")
    if typed in ("", "none", "never"):
        return None
    found = _EVERY.fullmatch("day" if typed == "daily" else typed)
    if not found:
        raise JournalError(f"{quoted(text)} is not a repeat; give day, week, month, 2w or none.")
    times = 2 if found[1] in ("other", "two") else int(found[1] or 1)
    steps, unit = _MULTIPLES.get(found[2], (1, _UNITS.get(found[2], found[2])))
    return Repeat(times * steps, unit, start)


def repeating(question: Question, every: str, today: date) -> Question:
    """Return the question set to repeat as `every` says, such as "week" or "2w".

    If it has no due date, it becomes due one such interval from today.
    """
    repeat = read_repeat(every, question.due or today)
    if repeat is None:
        return replace(question, repeats=None)
    if question.repeats and question.repeats.every == repeat.every:
        return question
    due = question.due or repeat.after(today)
    return replace(question, repeats=repeat, due=due, series=question.series or question.key)
