"""What is taken off a line's ends before it is read: `@person`, `#tag`, `due DATE`, `every week`.

They are taken one by one, so that an `@`, `#` or "due" inside the claim stays there.
"""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import groupby

from journal.model.errors import JournalError
from journal.model.text import CLAIM_LIMIT
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Token, Tokens, holds
from journal.parsing.phrases import ANY_DATE, GAP, MEASURING, TIME_OF_DAY
from journal.parsing.result import Highlight, Role

LINE_LIMIT = 3 * CLAIM_LIMIT
# No marker has more tokens.
_LONGEST = 12
_AFTER_BELIEF = "(PERCENT|FRACTION|SHARE|DOTTED|CLOSE|TAG|MENTION|REFERENCE|sure|chance)"
_DUE_DATE = f"date=((by|on|in)? the? ({ANY_DATE}|{GAP}|NUMBER (d|w|m|y)|none)) (at? {TIME_OF_DAY})?"
_HOW_OFTEN = (
    "((every|each) (every=(DURATION|(other|NUMBER)? (day|week|fortnight|month|quarter|year|d|w))"
    "|weekday=WEEKDAY)|every=(daily|weekly|fortnightly|monthly|quarterly|yearly))"
)


class _Marker(IntEnum):
    """The kinds of marker. Where a line could end in several, the earliest here is taken."""

    BULLET = auto()
    TAG = auto()
    PERSON = auto()
    REPEAT = auto()
    DUE = auto()
    UNREADABLE_DUE = auto()


FIRST = RuleSet(
    Rule(
        "bullet",
        _Marker.BULLET,
        "(DASH|STAR|BULLET|OPEN? SMALL (.|CLOSE)) [WORD|AMOUNT|PAIR|DATE]",
        "- It rains ¦ 1. It rains ¦ (2) It rains",
        "1.5% it rains",
    ),
    Rule("opening tag", _Marker.TAG, "tag=TAG (:|,)?", "#work: it ships"),
    Rule(
        "opening person",
        _Marker.PERSON,
        "who=MENTION :? [(PERCENT|FRACTION|p) !(due|$)]",
        "@Sam 70% it rains",
        "@Sam replies: 70%",
    ),
    Rule(
        "opening repeat",
        _Marker.REPEAT,
        f"{_HOW_OFTEN} : [WORD]",
        "every day: I meditate",
        "every day I meditate ¦ Weekly: 70%",
    ),
)
LAST = RuleSet(
    Rule("closing tag", _Marker.TAG, "tag=TAG .? [$]", "70% #work", "#work 70%"),
    Rule(
        "number as a tag",
        _Marker.TAG,
        f"[{_AFTER_BELIEF}] tag=REFERENCE [$]",
        "70% #2027",
        "we reach #1",
    ),
    Rule("closing person", _Marker.PERSON, "who=MENTION (,|.)? [$]", '70% @"Mary Ann"'),
    Rule(
        "due and a date",
        _Marker.DUE,
        f"[!(AUXILIARY|DETERMINER|NEGATION|fall~)] ,? OPEN? due date? :? {_DUE_DATE} "
        f"(,? {_HOW_OFTEN})? CLOSE? .? [$]",
        "It rains 70%, due friday ¦ It rains (due 2w)",
        "70% the rent is due Friday",
    ),
    Rule(
        "another word for due",
        _Marker.DUE,
        f"[{_AFTER_BELIEF}|.|,|;] OPEN? (resolve~|deadline|check back?|review) :? {_DUE_DATE} "
        "CLOSE? .? [$]",
        "55%. Resolves 2026-04-10.",
        "70% we hold the review Friday",
    ),
    Rule(
        "due and anything else",
        _Marker.UNREADABLE_DUE,
        f"[{_AFTER_BELIEF}] due date=(!(to|PERCENT|:) !(PERCENT|:)*) [$]",
        "70% due someday",
        "rises 3% due to oil",
    ),
    Rule(
        "repeat after the belief",
        _Marker.REPEAT,
        f"[{_AFTER_BELIEF}] ,? {_HOW_OFTEN} .? [$]",
        "I swim 50% weekly ¦ 40%, every monday",
        "70% I run every week",
    ),
    Rule("repeats", _Marker.REPEAT, f",? repeats {_HOW_OFTEN} [$]", "it rains repeats every 2w"),
)
RATES = RuleSet(
    Rule(
        "a rate", 0, f"{MEASURING} PERCENT {_HOW_OFTEN} [$]", "grow 5% monthly", "I swim 50% weekly"
    )
)


@dataclass
class Line:
    """A line's tokens without its markers, and what those said."""

    tokens: Tokens
    people: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    dues: list[str] = field(default_factory=list)
    every: str = ""
    highlights: list[Highlight] = field(default_factory=list)

    def mark(self, role: Role, tokens: Tokens) -> None:
        if tokens:
            self.highlights.append(Highlight(role, tokens[0].start, tokens[-1].end))

    def mark_places(self, role: Role, places: frozenset[int]) -> None:
        for is_marked, run in groupby(range(len(self.tokens)), key=places.__contains__):
            self.mark(role, [self.tokens[at] for at in run if is_marked])


def read_ends(typed: str) -> Line:
    if len(typed) > 2 * LINE_LIMIT or len(" ".join(typed.split())) > LINE_LIMIT:
        raise JournalError(
            f"The prediction has {len(typed):,} characters; shorten it to {LINE_LIMIT:,}."
        )
    line = Line(lex(typed.replace("\n", " ")))
    start = 0
    while (match := FIRST.at(line.tokens, start)) and not (
        start and match.meaning is _Marker.BULLET
    ):
        _note(line, match, line.tokens)
        start = match.end
    tokens = line.tokens = take_markers(line, line.tokens[start:])
    # Markers may also stand between the belief and its reason.
    because = next((at for at, token in enumerate(tokens) if token.has("because")), 0)
    is_belief_last = holds(tokens[-2:-1], ":")
    if not is_belief_last and holds(take_markers(Line(()), tokens[:because])[-1:], "PERCENT"):
        line.tokens = [*take_markers(line, tokens[:because]), *tokens[because:]]
    return line


def take_markers(line: Line, tokens: Tokens) -> Tokens:
    """Return the tokens without the markers at their end, which are noted in `line`."""
    end = len(tokens)
    while True:
        last = tokens[max(end - _LONGEST, 0) : end]
        # The first token is the claim's, or only shows what comes before a marker.
        found = [match for match in LAST.every(last) if match.start]
        if not found or RATES.every(last[-5:]):
            return tokens[:end]
        match = min(found, key=lambda match: (match.meaning, match.start))
        _note(line, match, last)
        end -= len(last) - match.start


def name_in(mention: Token) -> str:
    return mention.text.removeprefix("@").strip('"')


def _note(line: Line, match: Match[_Marker], tokens: Tokens) -> None:
    for tag in match.get("tag"):
        line.tags.append(tag.text[1:])
        line.mark("tag", [tag])
    for mention in match.get("who"):
        line.people.append(name_in(mention))
        line.mark("person", [mention])
    line.every = match.text("every") or ("week" if match.get("weekday") else line.every)
    if due := match.text("date") or ("" if line.dues else match.text("weekday")):
        line.dues.append(due)
    if match.meaning >= _Marker.REPEAT:
        line.mark("date", tokens[match.start : match.end])
