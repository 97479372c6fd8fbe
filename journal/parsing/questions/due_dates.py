"""The deadline that a claim states in its own words."""

from datetime import date, datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from journal.model.errors import Doubt, JournalError
from journal.model.moments import local_day
from journal.parsing.deadlines import parse_due
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, text_of
from journal.parsing.phrases import ANY_DATE, GAP, TIME_OF_DAY


class _Rank(IntEnum):
    """How surely a phrase is the deadline."""

    # It looks like one, but names no day: "by end of sprint".
    UNREAD = 0
    # It is a date, but not when the claim is judged: "than in 2025".
    PASSED_OVER = 1
    MENTIONED = 2
    WHEN = 3
    LIMIT = 4


_LIMIT = (
    "(by|on or before|no later than|before=(before|b4|prior to|ahead of)|until|till|til|through"
    "|throughout|as of|due|past)"
)
_WHEN = "(in|during|for|come|end~|finish~|close~|survive~|all of?)"
_AT_A_TIME = f"(time={TIME_OF_DAY} ,? on?)?"
_DAY = f"{_AT_A_TIME} the? date=(DATE|WEEKDAY|SHORT_DATE)"
_PERIOD = "(weekend|week|month|quarter|year|decade)"
_IS_COUNTED = "(votes|points|users|people|miles|words|steps|units|km|HYPHEN)"
_FROM_ANOTHER_TIME = "(of|after|before|ago|old|a|per|late|from)"
_EVENT = (
    "(sprint|season|semester|term|summer|winter|spring|autumn|fall|birthday|holiday~|election"
    "|payday|thanksgiving|few (days|weeks|months))"
)

DEADLINES = RuleSet(
    Rule("by a day", _Rank.LIMIT, f"{_LIMIT} {_DAY}", "by Friday ¦ before noon on 5 May", "by far"),
    Rule(
        "by a month or a year",
        _Rank.LIMIT,
        f"{_LIMIT} (date=MONTH|date=YEAR [!{_IS_COUNTED}]|the date=ORDINAL|the? date=(new year))",
        "by June ¦ until 2030 ¦ by the 15th",
        "by 2000 votes",
    ),
    Rule(
        "on a day",
        _Rank.WHEN,
        f"({_WHEN}|on|at|over) {_AT_A_TIME} the? date=DATE|on date=(WEEKDAY|SHORT_DATE)",
        "on 5 March ¦ on sat",
        "in the sun ¦ rated 9/10",
    ),
    Rule(
        "on the day of a month",
        _Rank.WHEN,
        "on the date=ORDINAL [!TERM]",
        "on the 14th",
        "on the 3rd try",
    ),
    Rule(
        "in a month or a year",
        _Rank.WHEN,
        f"{_WHEN} (date=MONTH|date=YEAR [!{_IS_COUNTED}])",
        "in June ¦ ends 2026 higher",
        "on May ¦ for 2000 users",
    ),
    Rule(
        "the end of a stretch of days",
        _Rank.WHEN,
        f"(between {ANY_DATE} and|from {ANY_DATE} to|{_LIMIT}? DAY HYPHEN) the? "
        f"date=(DATE|MONTH|YEAR) [!{_IS_COUNTED}]|{_LIMIT}? first=DATE (HYPHEN|and) last=DAY",
        "between April and June ¦ 10-24 May ¦ March 12-24",
    ),
    Rule("a date alone", _Rank.MENTIONED, "date=DATE", "it rains tomorrow", "May wins"),
    Rule(
        "a short weekday at the end",
        _Rank.MENTIONED,
        "[!DETERMINER] date=WEEKDAY [$|BREAK|night]",
        "it rains fri",
        "we see the sun",
    ),
    Rule(
        "the figures of a month or a year",
        _Rank.MENTIONED,
        "date=(MONTH|YEAR) 's? [NAME? (cpi|inflation|gdp|revenue|sales|jobs|bill|rent|signups"
        "|churn)]",
        "March CPI ¦ 2026 revenue",
        "the 2026 final",
    ),
    Rule(
        "the event of a month",
        _Rank.MENTIONED,
        "[the|my|our] date=MONTH_NAME [TERM]",
        "the June meeting",
    ),
    Rule(
        "within a time",
        _Rank.LIMIT,
        f"(within|inside|next|coming) gap=({GAP}|DURATION_PAIR) "
        f"[!{_FROM_ANOTHER_TIME}]|(within|in|over|for) the unit=NEXT_PERIOD",
        "within 2-3 days ¦ in the next year",
        "within 3 days of launch",
    ),
    Rule(
        "after a time",
        _Rank.MENTIONED,
        f"(in (under|less than)?|for (at least|another)?|after|last~) gap=({GAP}|DURATION_PAIR) "
        f"[!{_FROM_ANOTHER_TIME}]",
        "in 3 months ¦ holds for six months",
        "late by 3 days",
    ),
    Rule(
        "a time from a day",
        _Rank.LIMIT,
        f"date=({GAP} from (now|DATE))|gap=(a week) on since=WEEKDAY|this time unit=NEXT_PERIOD",
        "1.5 years from now ¦ a week from Friday",
    ),
    Rule(
        "within the period",
        _Rank.LIMIT,
        f"(within|by|before|over|on|at|through|end~|finish~|survive~|last~) the date={_PERIOD} "
        "[!of]"
        f"|all date={_PERIOD}",
        "before the year is out ¦ all week",
    ),
    Rule("by a time of day", _Rank.MENTIONED, f"(by|before|until) {TIME_OF_DAY} [!on]", "by noon"),
    Rule(
        "compared with",
        _Rank.PASSED_OVER,
        f"(than|vs|versus|compared (to|with)|same as) (PRONOUN AUXILIARY)? (in|on|at)? the? "
        f"{ANY_DATE}|(beat~|exceed~) TERM in {ANY_DATE}",
        "than it was in 2025 ¦ beat sales in December",
    ),
    Rule(
        "where something starts, or is not",
        _Rank.PASSED_OVER,
        f"(since|from|last|starting|not) the? {ANY_DATE}",
        "since Monday ¦ last Friday",
    ),
    Rule(
        "in the past",
        _Rank.PASSED_OVER,
        "(was|were|(i|we|he|she|they) (PAST|bought|sent|made|lent)) TERM? (in|on) the? "
        "(MONTH|WEEKDAY|ORDINAL)",
        "the book I started in November",
        "the book I start in November",
    ),
    Rule("part of a name", _Rank.PASSED_OVER, "the WEEKDAY NAME", "the Sunday Times"),
    Rule("done by someone", _Rank.PASSED_OVER, "PAST by jan", "signed by Jan", "ships by Jan"),
    Rule(
        "a named day",
        _Rank.UNREAD,
        "(on|by|before)? (black|cyber|super|palm|ash) WEEKDAY",
        "on Black Friday ¦ Super Tuesday",
    ),
    Rule(
        "an event",
        _Rank.UNREAD,
        f"(by|in|this|next|during|over|through|at) (the|my|this|next)? (end of the?)? {_EVENT}"
        "|(by the? end of|before|until|by the time) (DETERMINER|PRONOUN)? TERM",
        "by end of sprint ¦ this summer ¦ before the wedding",
    ),
)


class Deadline(NamedTuple):
    """A deadline's phrase in a claim. `day` is None if the phrase could not be read."""

    day: date | None
    phrase: str


class DateDoubt(Doubt):
    def __init__(self, cause: Doubt, typed: str) -> None:
        super().__init__(str(cause))
        self.typed = typed


def find_deadline(claim: str, now: datetime) -> Deadline | None:
    """Return the claim's deadline, ignoring past dates.

    A limit ("by May") outranks a time ("in May"), and a later phrase outranks an earlier.
    """
    tokens = lex(claim)
    matches = sorted(DEADLINES.find(tokens), key=lambda match: (match.meaning, match.start))
    for match in reversed(matches):
        phrase = tokens[match.start : match.end]
        if match.meaning is _Rank.UNREAD:
            return Deadline(None, text_of(phrase))
        day = None if match.meaning is _Rank.PASSED_OVER else _day(match, phrase, now)
        if day and day >= local_day(now):
            return Deadline(day, text_of(phrase))
    return None


def _day(match: Match[_Rank], phrase: Tokens, now: datetime) -> date | None:
    today, gap = local_day(now), match.get("gap")
    typed = match.text("date") or match.text("gap") or match.text("first")
    if gap and gap[0].amounts:
        length = gap[0].amounts[-1]
        if length.unit.lower().startswith(("h", "min")):
            # "A marathon in 4 hours" is how long it takes.
            is_deadline = match.meaning is _Rank.LIMIT or length.value in (24, 48, 72)
            hours = length.value / (60 if length.unit.lower().startswith("m") else 1)
            return local_day(now + timedelta(hours=min(float(hours), 1e6))) if is_deadline else None
        typed = f"{length.digits} {length.unit}"
    if since := match.text("since"):
        typed = f"{typed} from {since}"
    if unit := match.text("unit"):
        typed = f"a {unit.split()[-1]}"
    if not typed:
        return today
    is_before = match.get("before") and not match.get("time")  # "Before noon on Friday"
    lead = "before" if is_before else "by" if phrase[0].has("by") else ""
    try:
        day = parse_due(f"{lead} {typed}", today)
        return (
            day.replace(day=int(match.text("last").rstrip("stndrh"))) if match.get("last") else day
        )
    except Doubt as doubt:
        raise DateDoubt(doubt, typed) from None
    except (JournalError, ValueError):
        return None
