"""How a line was read: while it is typed, and as a row on the batch screen."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from rich.text import Text

from journal.model.betting.bet_terms import payouts
from journal.model.moments import show_due
from journal.model.questions.kinds import kind_of, warnings
from journal.model.questions.probability import percent
from journal.model.questions.question import Belief, Question
from journal.model.text import ME
from journal.parsing.result import Reading, Role
from journal.views import wording
from journal.views.blocks import Column, Line, Table, dotted, muted
from journal.views.questions.kinds import view_of
from journal.views.questions.question_list import claim_cell, said_cell, standing

if TYPE_CHECKING:
    from journal.actions.scores.reports import ScoreSummary

PART_ROLES: dict[Role, str] = {
    "belief": "accent",
    "date": "warn",
    "tag": "tag",
    "person": "heading",
    "reason": "muted",
}
_COLUMNS = (
    Column("", least=1),
    Column("Prediction", flexible=True),
    Column("Said", right=True, most=18),
    Column("Due", optional=True, most=12),
    Column("Outcome", optional=True, most=14),
)


def preview(reading: Reading, summary: "ScoreSummary | None") -> list[Text]:
    """Return the lines that show how a typed line was read, starting with its claim.

    `summary` holds your past scores, to say how often forecasts like this one came true.
    """
    question = reading.required()
    first = [Text(f"“{question.claim}”", "italic"), *(Text(f"#{t}", "tag") for t in question.tags)]
    due = Text(f"due {show_due(question.due)}" if question.due else "no due date")
    due.append(f", every {question.repeats.every}" if question.repeats else "")
    if reading.remarks:
        due = Text(" ".join(reading.remarks), "warn")
    if bet := reading.bet:
        first += [due, muted(f"implies {percent(bet.price)}")]
        first += [said_cell(question)] if question.forecasts else []
        return [dotted(first), Text(f"If so, {payouts(bet)}", "accent")]
    forecast, *friends = question.forecasts
    for friend in friends:
        first.append(
            Text(f"{friend.who} {kind_of(question).describe(question, friend.belief)}", "heading")
        )
    if forecast.note:
        first.append(muted(f"reason: {forecast.note}"))
    return [dotted(first), *belief_preview(question, forecast.who, forecast.belief, summary, due)]


def belief_preview(
    question: Question,
    who: str,
    belief: Belief,
    summary: "ScoreSummary | None",
    due: Text | str = "",
) -> list[Text]:
    said = kind_of(question).describe(question, belief)
    parts = [
        Text(said if who == ME else f"{who} {said}", "accent"),
        *view_of(question).remarks(belief),
        due,
    ]
    if summary and who == ME and isinstance(belief, float) and (past := summary.near(belief)):
        fared = f"{wording.fraction(past.happened.value)} of your {past.happened.n:,}"
        role = "warn" if past.is_off else "muted"
        parts.append(Text(f"near {wording.fraction(belief)}, {fared} came true", role))
    return [dotted(parts), *(Text(warning, "warn") for warning in warnings(question, [belief]))]


def answers(reading: Reading) -> Text:
    """Return the possible answers to a doubt, each after the key that picks it."""
    if reading.needs_belief and reading.form:
        return keyed([("1", "10%"), ("2", "20% …"), ("9", "90%"), ("0", "100%")])
    return keyed([(str(n), answer.label) for n, answer in enumerate(reading.choices, 1)])


def keyed(answers: Sequence[tuple[str, str]]) -> Text:
    return Text("   ").join(Text.assemble((key, "accent"), f" {label}") for key, label in answers)


def batch_table(rows: Sequence[tuple[int, str, Question | None]], today: date) -> Table:
    """Return the batch screen's table. Each row is (row id, text, question).

    If the text was not understood, its question is None and the text is shown as a warning.
    """
    lines = []
    for key, text, question in rows:
        if question is None:
            lines.append(Line([Text("?", "warn"), Text(text, "warn"), "", "", ""], key))
            continue
        due = muted(wording.nearness(question.due, today)) if question.due else ""
        outcome = standing(question, today) if question.resolution else ""
        lines.append(Line(["", claim_cell(question), said_cell(question), due, outcome], key))
    return Table(_COLUMNS, lines)
