"""Reading a line as a question, or as a doubt whose answers are the line rewritten."""

import re
from dataclasses import replace
from datetime import date, datetime

from journal.model.errors import Doubt, JournalError, quoted
from journal.model.moments import local_day, show_day
from journal.model.text import ME
from journal.parsing.deadlines import parse_due
from journal.parsing.lexing.tokens import holds, text_of
from journal.parsing.lexing.vocabulary import MONTHS
from journal.parsing.line_ends import Line, read_ends
from journal.parsing.questions.accounting import HOW_SURE, account_for
from journal.parsing.questions.choosing import choose, without_belief
from journal.parsing.questions.claims import Sentence, sentence_around
from journal.parsing.questions.due_dates import DateDoubt
from journal.parsing.questions.figures import find_figures
from journal.parsing.questions.holders import Holders, IsKnown
from journal.parsing.questions.interpretation import BeliefDoubt, Interpretation, Mode
from journal.parsing.questions.new_question import FieldError, new_question
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.result import Answer, Highlight, LineDoubt, Reading

_EXAMPLE_BELIEF = "70%"


def nobody_is_known(name: str) -> bool:
    return False


def read_line(
    typed: str,
    at: datetime | None,
    due: str | None = None,
    mode: Mode = Mode.TYPED,
    is_known: IsKnown = nobody_is_known,
) -> Reading:
    """Read a line as a prediction. Relative dates count from `at`, the time of the forecast."""
    try:
        line = read_ends(typed)
    except JournalError as refusal:
        return Reading(None, refusal, [], [])
    return read_prediction(line, typed, at, due, mode, is_known)


def read_prediction(
    line: Line, typed: str, at: datetime | None, due: str | None, mode: Mode, is_known: IsKnown
) -> Reading:
    if not line.tokens:
        return Reading(None, JournalError("The prediction is empty; type one."), [], [])
    reading = _Reader(line, typed, at, due).read(mode, is_known)
    return reading._replace(highlights=sorted(reading.highlights, key=lambda part: part.start))


def read_form(form: PredictionForm, at: datetime) -> Reading:
    """Return the form's question, or else a refusal and the field that caused it."""
    return _Reader(Line(()), "", at, form.due).built(form, Line(()))


class _Reader:
    def __init__(self, line: Line, typed: str, at: datetime | None, due: str | None) -> None:
        self._line, self._typed, self._at, self._due = line, typed, at, due
        # Undated lines count from 1901, so that a date before 1950 shows that no year was given.
        self._today = local_day(at) if at else date(1901, 1, 1)

    def read(self, mode: Mode, is_known: IsKnown) -> Reading:
        tokens = self._line.tokens
        figures, holders = find_figures(tokens, mode is Mode.DOCUMENT), Holders(tokens, is_known)
        try:
            chosen = choose(tokens, figures, holders, self._today, mode)
        except BeliefDoubt as doubt:
            return self._asking(doubt, doubt.partial or Interpretation("yes_no", ""))
        form, sentence, line = self._form(chosen)
        if unsure := account_for(tokens, chosen, sentence, figures, holders):
            return self._asking(unsure, chosen)
        is_update = holds(tokens[:1], "update") or bool(chosen.figure and chosen.figure.has("now"))
        return self.built(form, line)._replace(is_exact=chosen.is_exact, is_update=is_update)

    def _form(
        self, chosen: Interpretation, keeps_denial: bool = True
    ) -> tuple[PredictionForm, Sentence, Line]:
        """Return the fields that `chosen` gives, with its sentence and the line's markers.

        Words such as "I doubt" are kept as a reason, unless an answer is about to replace them.
        """
        old = self._line
        line = replace(old, people=[*old.people], tags=[*old.tags], highlights=[*old.highlights])
        sentence, figure, holder = sentence_around(line, chosen), chosen.figure, chosen.holder
        line.mark_places("belief", chosen.places)
        line.mark_places("person", holder.places if holder else frozenset())
        for note in sentence.notes:
            line.mark("reason", note)
        reasons = [
            text_of(note) for note in sentence.notes if keeps_denial or note is not sentence.denial
        ]
        if figure and figure.has("bound"):
            reasons.append(f"Written as {text_of([*figure.words['bound'], figure.token])}")
        form = PredictionForm(
            sentence.claim,
            chosen.kind,
            chosen.belief,
            next(iter(line.people), holder.name if holder else ME),
            line.tags,
            self._due or next(iter(line.dues), ""),
            line.every,
            "; ".join(reasons),
            chosen.others,
        )
        return form, sentence, line

    def _asking(self, doubt: BeliefDoubt, chosen: Interpretation) -> Reading:
        answers = [Answer(label, self._form(way, False)[0].line()) for label, way in doubt.choices]
        needs_belief = doubt.question.endswith(HOW_SURE)
        if needs_belief or (doubt.gap == "belief" and chosen.kind == "yes_no"):
            chosen = without_belief(self._line.tokens, chosen)._replace(belief="", figure=None)
        form = self._form(chosen, False)[0]._replace(gap=doubt.gap)
        if needs_belief:
            answers = [Answer(_EXAMPLE_BELIEF, form._replace(belief=_EXAMPLE_BELIEF).line())]
        problem = LineDoubt(doubt.question, answers, needs_belief)
        return Reading(None, problem, self._line.highlights, [], form=form)

    def built(self, form: PredictionForm, line: Line) -> Reading:
        try:
            if len(set(line.people)) > 1 or len(line.dues) > 1:
                cause = JournalError(
                    "A line takes one @person and one due date; remove the extra one."
                )
                raise FieldError("due" if line.dues[1:] else "who", cause)
            question, deadline = new_question(form, self._at)
        except FieldError as refusal:
            problem = self._which_date(refusal, form) or refusal
            return Reading(
                None, problem, line.highlights, [], form=form._replace(gap=refusal.field)
            )
        remarks = []
        if deadline and deadline.day is None:
            remarks.append(f"No date was read in {quoted(deadline.phrase)}.")
        elif deadline and (start := self._typed.rfind(deadline.phrase)) >= 0:
            line.highlights.append(Highlight("date", start, start + len(deadline.phrase)))
        return Reading(question, None, line.highlights, remarks, form=form)

    def _which_date(self, refusal: FieldError, form: PredictionForm) -> LineDoubt | None:
        """Return a doubt with both days as answers, if the refusal is of a date like 03/04."""
        cause = refusal.cause
        if refusal.field != "due" or not isinstance(cause, Doubt) or self._due:
            return None
        typed = cause.typed if isinstance(cause, DateDoubt) else form.due
        try:
            first, second, *year = re.findall(r"\d+", typed)
            full_year = "".join(f"20{part}" if len(part) == 2 else part for part in year)
            days = [
                parse_due(f"{day} {MONTHS[int(month) - 1]} {full_year}", self._today)
                for day, month in ((first, second), (second, first))
            ]
        except (JournalError, ValueError, IndexError):
            return None
        answers = [Answer(show_day(day), form._replace(due=str(day)).line()) for day in days]
        question = f"{quoted(typed)} could be day first or month first. Which is it?"
        return LineDoubt(question, answers)
