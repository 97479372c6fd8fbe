"""The capture line: `CLAIM[:] BELIEF [@person] [#tag ...] [due DATE]`."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from journal.model.deadlines import guess_due, parse_due
from journal.model.errors import JournalError, NoBeliefError
from journal.model.kinds import KINDS, split_belief
from journal.model.moments import local_day
from journal.model.probability import PERCENT
from journal.model.question import Forecast, KindName, Question
from journal.model.text import CLAIM_LIMIT, ME, clean_claim, clean_name, clean_tags, one_line

NO_DUE_DATE = ("none", "never")
_LINE_LIMIT = 3 * CLAIM_LIMIT
_MARKER = re.compile(r' (?:@"(?P<quoted>[^"]+)"|@(?P<who>\S+)|#(?P<tag>\S+))$')
_DUE = re.compile(r"(.*) due (.+)", re.I)
# With any of these after it, "due" is a word of the claim.
_BELIEF_SIGN = re.compile(r"[%％|]|\.\.|(?<!\d):|:(?!\d)")


@dataclass
class _Markers:
    people: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    dues: list[str] = field(default_factory=list)


def parse_capture(line: str, at: datetime | None, due: str | None = None) -> Question:
    """Read a capture line. Relative dates count from `at`, the time of the forecast."""
    rest, markers = _take_markers(one_line(line, "prediction", _LINE_LIMIT))
    try:
        kind, claim, belief = split_belief(rest)
    except NoBeliefError:
        if re.search(rf"(?:: ?{PERCENT} |{PERCENT} [@#])\S", rest):
            raise JournalError(
                "Only @person, #tag and due DATE may follow the probability; "
                'quote a long name, as in @"Mary Ann".'
            ) from None
        raise
    if len(markers.people) > 1 or len(markers.dues) > 1:
        raise JournalError("A line takes one @person and one due date; remove the extra one.")
    who = markers.people[0] if markers.people else ME
    due = due or next(iter(markers.dues), None)
    return new_question(kind, claim, belief, at, who=who, tags=markers.tags, due=due)


def new_question(
    kind: KindName,
    claim: str,
    belief: str,
    at: datetime | None,
    *,
    who: str = ME,
    tags: list[str] | None = None,
    due: str | None = None,
) -> Question:
    """A question and its first forecast, from their parts as typed."""
    claim, belief = clean_claim(claim), one_line(belief, "forecast", _LINE_LIMIT)
    question = KINDS[kind].shape(Question(claim, kind, tags=clean_tags(tags or [])), belief)
    forecast = Forecast(clean_name(who), KINDS[kind].read(question, belief), at)
    return replace(question, due=_due_date(claim, due, at), forecasts=(forecast,))


def read_due(text: str, today: date) -> date | None:
    return None if text.strip().lower() in ("", *NO_DUE_DATE) else parse_due(text, today)


def with_belief(line: str, belief: str) -> str:
    """Put a belief that was asked for afterwards in its place, ahead of the markers."""
    line = " ".join(line.split())
    claim, _ = _take_markers(line, with_due=False)
    return f"{claim}: {belief}{line[len(claim) :]}"


def _due_date(claim: str, typed: str | None, at: datetime | None) -> date | None:
    if at is not None:
        return read_due(typed, local_day(at)) if typed else guess_due(claim, local_day(at))
    if not typed:
        return None
    due = read_due(typed, date(2000, 1, 1))
    if due != read_due(typed, date(2010, 1, 1)):
        raise JournalError("An undated forecast needs a full due date; give its year.")
    return due


def _take_markers(line: str, with_due: bool = True) -> tuple[str, _Markers]:
    """Peel markers off the end, so that `@`, `#` and "due" inside a claim stay text."""
    markers = _Markers()
    while True:
        if marker := _MARKER.search(line):
            found = markers.tags if marker["tag"] else markers.people
            found.append(marker["tag"] or marker["who"] or marker["quoted"])
            line = line[: marker.start()]
        elif with_due and (due := _DUE.fullmatch(line)) and not _BELIEF_SIGN.search(due[2]):
            markers.dues.append(due[2])
            line = due[1]
        else:
            return line, markers
