"""Contests: the invitation, and the standings as a page and as text for a chat."""

import textwrap
from collections.abc import Mapping, Sequence
from datetime import datetime

from rich.text import Text

from journal.actions.friends.contests import Sheet, closing_time
from journal.actions.friends.standings import Call, Entrant, Standings
from journal.model.errors import quoted
from journal.model.friends.contest import Contest
from journal.model.moments import show_day
from journal.model.questions.kinds import describe_outcome
from journal.model.questions.probability import percent
from journal.model.text import ME, count, listed
from journal.parsing.friends import answers
from journal.views import wording
from journal.views.blocks import Block, Column, Heading, Item, Line, Table, muted, stack
from journal.views.json_output import Document

# A phone's chat bubble holds about this many characters.
_NARROW = 38
_MOST_WITH_CALLS = 30
_RULE = (
    "The lowest Brier score wins: the average squared miss, from 0 (perfect) to 1. "
    "A blank counts as 50%."
)
_BEST = "A best call is the one that gained most on the others."


def invitation(sheet: Sheet) -> str:
    dues = [question.due for question in sheet.questions.values() if question.due]
    shared_due = len(set(dues)) == 1 and len(dues) == len(sheet.questions)
    questions = [
        f"{number}. {question.claim}"
        + (f" (by {show_day(question.due)})" if question.due and not shared_due else "")
        for number, question in sheet.questions.items()
    ]
    paragraphs = [
        sheet.contest.name,
        "How likely is each of these, from 0 to 100%?",
        "\n".join(questions),
        f"Reply to {sheet.owner or 'me'} privately by {closing_time(sheet.contest.closes_at)}, "
        "with each number and your chance after it.",
        f"{_RULE} Your best plan is to say what you really believe. You may change an answer "
        "until the close; a late entry is shown but not ranked."
        + (f" Questions are decided by {show_day(dues[0])}." if shared_due else ""),
    ]
    return "\n\n".join(paragraphs)


def reply(sheet: Sheet, items: Mapping[int, answers.Item], doubt: str = "") -> Block:
    """Return a table of the probabilities in one person's reply to a contest, and its doubts.

    Each is beside its question, so that one given for the wrong question stands out.
    """

    def figure(item: answers.Item) -> Text:
        if item.problem:
            return Text("?", "warn")
        return muted("–") if item.chance is None else Text(percent(item.chance), "bold")

    # A short reply lists only its own questions: dashes would suggest earlier answers were lost.
    named = [number for number, item in items.items() if item.typed]
    shown = named if 0 < len(named) < len(sheet.questions) / 2 else sheet.questions
    lines = [
        Line([muted(f"{n}."), figure(items.get(n, answers.Item())), sheet.questions[n].claim])
        for n in shown
    ]
    columns = [Column("", right=True), Column("", right=True), Column("", flexible=True)]
    doubts = [doubt, *(f"{n}. {item.problem}" for n, item in items.items() if item.problem)]
    return stack(Table(columns, lines, titled=False), *(Text(one, "warn") for one in doubts if one))


def table(contests: Sequence[Contest], now: datetime) -> Table:
    lines = [
        Line(
            [
                contest.name,
                f"{len(contest.questions):,}",
                muted("closed") if now > contest.closes_at else closing_time(contest.closes_at),
            ],
            contest.name,
        )
        for contest in contests
    ]
    return Table(
        [Column("Contest", flexible=True), Column("Questions", right=True), Column("Closes")], lines
    )


def page(found: Standings, own_name: str, most: int | None = None) -> Block:
    columns = [
        Column("Rank", right=True),
        Column("Name", flexible=True),
        Column("Brier", right=True),
        Column("Answered", right=True),
    ]
    decimals = _decimals(found)
    lines = [
        Line(
            [
                muted(_rank(found, one)),
                _name(one, own_name),
                Text(_brier(one, decimals), "bold"),
                f"{one.answered:,}",
            ]
        )
        for one in found.entrants[:most]
    ]
    calls: list[Block] = []
    for one in found.entrants[:_MOST_WITH_CALLS]:
        if told := _calls(found, one, 200):
            calls.append(Item("• ", [Text(_name(one, own_name), "bold"), *map(Text, told)]))
    headline, *others = _sentences(found, own_name)
    return stack(
        stack(Text(headline, "bold"), *others),
        Table(columns, lines) if lines else None,
        stack(Heading("Best and worst calls"), *calls) if calls else None,
        muted(f"{_RULE} {_BEST}" if calls else _RULE),
        spaced=True,
    )


def whole_page(found: Standings) -> Block:
    """Return a contest's page to send to entrants. It has no notes and no open forecasts."""
    lines = [
        Line(
            [muted(str(n)), q.claim, describe_outcome(q, q.outcome) if q.outcome else muted("open")]
        )
        for n, q in found.sheet.questions.items()
    ]
    columns = [Column("#", right=True), Column("Question", flexible=True), Column("Outcome")]
    return stack(
        Heading(found.sheet.contest.name, 1),
        page(found, _organiser(found)),
        Heading("The questions", 2),
        Table(columns, lines),
        spaced=True,
    )


def as_text(found: Standings) -> str:
    own_name, decimals = _organiser(found), _decimals(found)
    rows = [
        f"{_rank(found, one)}{'.' if one.rank and found.scored else ''} {_name(one, own_name)} "
        + (_brier(one, decimals) if found.scored else f"({one.answered:,} answered)")
        for one in found.entrants
    ]
    calls = [
        "\n".join([_name(one, own_name), *told])
        for one in found.entrants[:_MOST_WITH_CALLS]
        if (told := _calls(found, one, 60))
    ]
    parts = [
        found.sheet.contest.name,
        " ".join(_sentences(found, own_name)),
        "\n".join(rows),
        *calls,
        f"{_RULE} {_BEST}" if calls else _RULE,
    ]
    lines = "\n\n".join(filter(None, parts)).splitlines()
    return "\n".join(textwrap.fill(line.strip(), _NARROW) for line in lines)


def sheet_json(sheet: Sheet) -> Document:
    return {
        "name": sheet.contest.name,
        "closes": sheet.contest.closes_at,
        "questions": [
            {"id": question.id, "number": number, "claim": question.claim}
            for number, question in sheet.questions.items()
        ],
    }


def standings_json(found: Standings) -> list[Document]:
    def call(of: Call | None) -> Document | None:
        return None if of is None else {"number": of.number, "probability": of.said}

    return [
        one._asdict() | {"best": call(one.best), "worst": call(one.worst)} for one in found.entrants
    ]


def _organiser(found: Standings) -> str:
    return found.sheet.owner or "The organiser"


def _name(one: Entrant, own_name: str) -> str:
    return own_name if one.name == ME else one.name


def _rank(found: Standings, one: Entrant) -> str:
    return "late" if one.rank is None else str(one.rank) if found.scored else ""


def _decimals(found: Standings) -> int:
    """Return how many decimals it takes (3 to 6) for the leading scores not to look tied."""
    leading = found.entrants[:_MOST_WITH_CALLS]
    scores = {one.brier for one in leading if one.rank and one.brier is not None}
    for decimals in (3, 4, 5):
        if len({round(score, decimals) for score in scores}) == len(scores):
            return decimals
    return 6


def _brier(one: Entrant, decimals: int) -> str:
    return "" if one.brier is None else wording.score(one.brier, decimals=decimals)


def _sentences(found: Standings, own_name: str) -> list[str]:
    leaders = [_name(one, own_name) for one in found.entrants if one.rank == 1]
    if not (found.scored and leaders):
        entries = count(len(found.entrants), "entry", "entries")
        closes = f"{'closed' if found.is_closed else 'closes'} on"
        waiting = "" if found.scored else " Nothing is resolved yet."
        return [f"{entries}. It {closes} {closing_time(found.sheet.contest.closes_at)}.{waiting}"]
    ending = "s" if len(leaders) == 1 and leaders != ["You"] else ""
    total = len(found.sheet.questions)
    if found.is_final:
        told = [f"{listed(leaders)} win{ending}, on {count(found.scored, 'question')}."]
    else:
        told = [f"{listed(leaders)} lead{ending}, after {found.scored:,} of {total:,} questions."]
    if found.pool:
        if len(leaders) == 1:
            told.append(
                "The lead is more than luck." if found.is_lead_clear else "The lead could be luck."
            )
        pooled = wording.score(found.pool.brier or 0, decimals=_decimals(found))
        told.append(f"Everyone's answers averaged ({pooled}) would be number {found.pool.rank}.")
    return told


def _calls(found: Standings, one: Entrant, longest: int) -> list[str]:
    told = []
    for label, call in (("Best", one.best), ("Worst", one.worst)):
        if call:
            question = found.sheet.questions[call.number]
            outcome = describe_outcome(question, question.outcome or "")
            claim = quoted(question.claim, longest)
            told.append(f"{label}: {percent(call.said)} on {claim}, which {outcome}")
    return told
