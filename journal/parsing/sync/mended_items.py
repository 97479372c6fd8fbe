"""Turning an imported item into a line that the user can edit, and reading the edit back."""

from dataclasses import replace
from datetime import datetime

from journal.model.errors import JournalError
from journal.model.keys import derived_key
from journal.model.moments import in_utc
from journal.model.questions.entries import imported_notes
from journal.model.questions.kinds import kind_of
from journal.model.questions.question import Question, Resolution
from journal.model.sync.importing import Leftover
from journal.model.text import clean_note, clean_tags, fold
from journal.parsing.questions.kinds import read_outcome
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.questions.reader import read_line
from journal.parsing.result import Reading


def line_of(question: Question) -> str:
    """Return the line that states the question and its first forecast."""
    first = question.forecasts[0]
    belief, due = kind_of(question).spell(question, first.belief), str(question.due or "")
    return PredictionForm(
        question.claim, question.kind, belief, first.who, question.tags, due
    ).line()


def mended(original: Question | Leftover, line: str, outcome: str, now: datetime) -> Reading:
    """Read an edited line and outcome, keeping from `original` whatever they do not say."""
    at = original.forecasts[0].at if isinstance(original, Question) else original.at
    reading = read_line(line, at and in_utc(at))
    if reading.question is None:
        return reading
    try:
        if isinstance(original, Question):
            question = _reworded(original, reading.question)
        else:
            question = _completed(original, reading.question)
        return reading._replace(question=_resolved(question, outcome, now))
    except JournalError as problem:
        return reading._replace(question=None, problem=problem)


def _reworded(original: Question, typed: Question) -> Question:
    (first, *later), said = original.forecasts, typed.forecasts[0]
    if later and (typed.kind, typed.options) != (original.kind, original.options):
        raise JournalError("It has other forecasts too, so keep its kind and its options.")
    forecast = replace(first, who=said.who, belief=said.belief, note=said.note or first.note)
    return replace(
        typed,
        forecasts=(forecast, *typed.forecasts[1:], *later),
        entries=original.entries,
        resolution=original.resolution,
        key=original.key,
        source=original.source,
    )


def _completed(leftover: Leftover, typed: Question) -> Question:
    # The key comes from the row, so that mending it again in a later import adds no duplicate.
    key = derived_key("mended", fold(leftover.line or typed.claim), leftover.at, leftover.notes)
    forecast = replace(typed.forecasts[0], key=derived_key(key, "first"))
    return replace(
        typed,
        tags=clean_tags(typed.tags + leftover.tags),
        entries=imported_notes(clean_note(leftover.notes)),
        forecasts=(forecast, *typed.forecasts[1:]),
        key=key,
    )


def _resolved(question: Question, typed: str, now: datetime) -> Question:
    if typed.strip().lower() in ("", "open"):
        return replace(question, resolution=None)
    outcome, known = read_outcome(question, typed), question.resolution
    resolution = replace(known, outcome=outcome) if known else Resolution(outcome, None, now)
    return replace(question, resolution=resolution)
