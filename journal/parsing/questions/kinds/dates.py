"""Reading ranges of dates: “between April and June”, “April 10-24”."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from journal.model.errors import JournalError, quoted
from journal.model.questions.kinds.dates import Date
from journal.model.questions.question import Question, Range
from journal.parsing.deadlines import parse_span
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Tokens, holds
from journal.parsing.phrases import BEST_GUESS, GAP
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.kinds.ranges import FoundRange, RangeReader

_ISO = r"\d{4}-\d\d-\d\d"
_PLAIN = rf"({_ISO})(?:\.\.({_ISO}))?\.\.({_ISO})(?: (.+%))?"
_DATE = Date()
_DAY = "the? {}=(DATE|MONTH|WEEKDAY)"
_LOW, _BEST, _HIGH = (_DAY.format(name) for name in ("low", "best", "high"))
_TO = "(HYPHEN|DASH|to)"
_ROUGHLY = "(sometime|some time|somewhere|probably)?"
_THEN_BEST = f"((,|;)? OPEN? {BEST_GUESS} {_BEST} CLOSE?)?"

DATE_RANGES = RuleSet(
    Rule(
        "between two dates",
        0,
        f"{_ROUGHLY} (between {_LOW} and|(in|(sometime|some time) from)? {_LOW} {_TO}) "
        f"({_HIGH}|high=DAY) {_THEN_BEST}",
        "between April and June ¦ April 10-24 ¦ May to July, most likely June",
        "April and June",
    ),
    Rule(
        "days of one month",
        0,
        f"{_ROUGHLY} (between the? low=DAY and|low=DAY {_TO}) {_HIGH} {_THEN_BEST}",
        "10-24 April",
    ),
    Rule(
        "between two years",
        0,
        f"{_ROUGHLY} between low=YEAR and high=YEAR [!TERM]",
        "between 2030 and 2035",
        "between 2000 and 2100 users",
    ),
    Rule(
        "dates with dots",
        0,
        f"{_LOW} dots=DOTS ({_BEST} DOTS)? {_HIGH}",
        "2031-04-01..2031-06-30",
    ),
    Rule(
        "earliest and latest",
        0,
        f"earliest :? {_LOW} ,? ({BEST_GUESS} {_BEST} ,?)? latest :? {_HIGH}",
        "earliest 3 May, latest 9 June",
    ),
    Rule(
        "a date give or take",
        0,
        f"on? {_BEST} ,? (±|PLUS /? (DASH|HYPHEN)|give or take) margin={GAP}",
        "March 10 ± 2 weeks",
    ),
    Rule(
        "so long from now",
        0,
        "in ahead=DURATION_PAIR|ahead=DURATION_PAIR from now",
        "in 4-8 weeks",
        "takes 4-8 weeks",
    ),
)


def _days(match: Match[int], today: date) -> list[date]:
    """Return the range's first day, its best guess if it has one, and its last day."""
    for pair in match.get("ahead"):
        unit = pair.amounts[1].unit
        return [parse_span(f"{end.digits} {unit}", today).last for end in pair.amounts]
    if margin := match.text("margin"):
        best = _middle(match.text("best"), today, date.max)
        return [parse_span(f"{margin} ago", best).last, best, parse_span(margin, best).last]
    low, high = _completed(match.get("low"), match.get("high"))
    start, last = parse_span(low, today), parse_span(high, today).last
    has_year = [bool(re.search(r"\d{4}", end)) for end in (low, high)]
    # The end follows the start, even if that puts it in the year after.
    if not has_year[1] and (has_year[0] or timedelta(0) < start.first - last < timedelta(200)):
        last = parse_span(high, max(min(start), today)).last
    is_relative = re.search(r"day\b|tomorrow|this|next", low, re.I)
    first = min(start if is_relative else parse_span(low, last, direction=-1))
    best_guess = [_middle(match.text("best"), first, last)] if match.get("best") else []
    return [first, *best_guess, last]


def _middle(phrase: str, since: date, latest: date) -> date:
    span = parse_span(phrase, since)
    middle = min(span) + (span.last - min(span)) // 2
    return min(middle, latest) if min(span) <= latest else middle


def _completed(low: Tokens, high: Tokens) -> tuple[str, str]:
    """Fill in the month that one end omits: "10-24 April", "April 10-24"."""
    (first,), (last,) = low, high
    months = [re.search(r"[^\W\d]{3,}", end.text) for end in (first, last)]
    if first.has("DAY") and months[1]:
        return f"{first.text} {months[1][0]}", last.text
    if last.has("DAY") and months[0] and re.search(r"\d", first.text):
        return first.text, f"{months[0][0]} {last.text}"
    return first.text, last.text


class DateReader(RangeReader):
    def find(self, tokens: Tokens, today: date) -> Iterator[FoundRange]:
        for match in DATE_RANGES.find(tokens):
            is_dotted = bool(match.get("dots"))
            # "On June 3-5" and "from May to July" say how long a thing goes on.
            if holds(tokens[: match.start][-1:], "on", "from", "for", "during"):
                continue
            with suppress(JournalError):
                days = _days(match, today)
                if days[0] < days[-1] or is_dotted:
                    places = frozenset(range(match.start, match.end))
                    yield FoundRange(places, "..".join(map(str, days)), is_dotted)

    def plain_outcome(self, text: str, today: date) -> str:
        first, last = parse_span(text, today, direction=-1)
        if first < last:
            raise JournalError(
                f"{quoted(text)} is more than one day; name the day that it happened."
            )
        return str(last)

    def recognises(self, text: str) -> bool:
        return bool(re.match(rf"{_ISO}\.\.", text))

    def read(self, question: Question, text: str) -> Range:
        found = re.fullmatch(_PLAIN, text)
        if not found:
            raise JournalError(f"{quoted(text)} is not {_DATE.expects(question)}.")
        low, best, high, level = found.groups()
        confidence = parse_probability(level) if level else self.usual_confidence(question)
        middle = _DATE.decode_value(best) if best else None
        belief = Range(_DATE.decode_value(low), middle, _DATE.decode_value(high), confidence)
        _DATE.check(question, belief)
        return belief

    def read_outcome(self, question: Question, text: str) -> str:
        return _DATE.spell_value(_DATE.decode_value(text))
