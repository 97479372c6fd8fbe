"""A new question and its first forecast, from their parts as typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime

from journal.model.errors import JournalError
from journal.model.moments import local_day
from journal.model.questions.kinds import KINDS
from journal.model.questions.question import Forecast, Question
from journal.model.text import clean_claim, clean_name, clean_note, clean_tags, one_line
from journal.parsing.deadlines import read_due
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import holds
from journal.parsing.line_ends import LINE_LIMIT
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.due_dates import Deadline, find_deadline
from journal.parsing.questions.kinds import READERS
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.questions.repeats import repeating

# "We find out in May" gives the deadline, though it is no part of the claim.
_SAYS_WHEN_KNOWN = ("hear", "find", "know", "result", "results", "decision", "announced", "due")


class FieldError(JournalError):
    """A refusal, with the name of the form's field that caused it."""

    def __init__(self, field: str, cause: JournalError) -> None:
        super().__init__(str(cause), cause.fix, cause.about)
        self.field, self.cause = field, cause


@contextmanager
def reading_field(field: str) -> Iterator[None]:
    try:
        yield
    except JournalError as cause:
        raise FieldError(field, cause) from None


def new_question(form: PredictionForm, at: datetime | None) -> tuple[Question, Deadline | None]:
    """Return the question, and the deadline in its own words if the due date rests on those."""
    reader = READERS[form.kind]
    with reading_field("claim"):
        question = Question(clean_claim(form.claim), form.kind)
    with reading_field("tags"):
        question = replace(question, tags=clean_tags(form.tags))
    with reading_field("who"):
        who = clean_name(form.who)
    with reading_field("belief"):
        typed = one_line(form.belief, "forecast", LINE_LIMIT)
        typed = reader.plain_belief(typed, local_day(at)) if at else typed
        question = reader.shape(question, typed)
        belief = reader.read(question, typed)
        forecasts = [Forecast(who, belief, at, clean_note(form.reason))]
        forecasts += [Forecast(clean_name(n), parse_probability(p), at) for n, p in form.others]
    with reading_field("due"):
        due, deadline = KINDS[form.kind].implied_due(belief), None
        if due and not at and due.year < 1950:
            raise JournalError("An undated forecast needs full dates; give their year.")
        if form.due:
            due = read_due(form.due, local_day(at)) if at else _undated_due(form.due)
        elif at and not due:
            deadline = find_deadline(question.claim, at)
            if not (deadline and deadline.day) and holds(lex(form.reason), *_SAYS_WHEN_KNOWN):
                deadline = find_deadline(form.reason, at) or deadline
            due = deadline.day if deadline else None
    question = replace(question, due=due, forecasts=tuple(forecasts))
    with reading_field("every"):
        return repeating(question, form.every, local_day(at)) if at else question, deadline


def new_claim(claim: str, at: datetime, tags: list[str], due: str | None) -> Question:
    """Return a question with no forecast, such as one for a contest.

    It counts as reviewed at the time `at`, so that the review does not ask for a forecast.
    """
    claim = clean_claim(claim)
    day = read_due(due, local_day(at)) if due else guess_due(claim, at)
    return Question(claim, due=day, tags=clean_tags(tags), reviewed=at)


def guess_due(claim: str, at: datetime | None) -> date | None:
    found = find_deadline(claim, at) if at else None
    return found.day if found else None


def _undated_due(typed: str) -> date | None:
    due = read_due(typed, date(2000, 1, 1))
    if due != read_due(typed, date(2010, 1, 1)):
        raise JournalError("An undated forecast needs a full due date; give its year.")
    return due
