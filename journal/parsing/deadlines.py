"""Dates as people say them: `friday`, `in 3 months`, `end of year`, `mid-April`, `H1`."""

import calendar
import math
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from journal.model.errors import JournalError, quoted
from journal.model.moments import check_year, end_of, in_utc, local_day, shift, start_of
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.vocabulary import MONTHS, WEEKDAYS, word_meant
from journal.parsing.written_dates import read_written

NO_DUE_DATE = ("none", "never")

_DAY = timedelta(days=1)
_NAMED_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "the": 0, "next": 1}
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120}
_SYNONYMS = {
    **dict.fromkeys(("tonight", "tonite", "eod", "cob", "end of day", "end of the day"), "today"),
    **dict.fromkeys(("this morning", "this afternoon", "this evening"), "today"),
    **dict.fromkeys(("tmrw", "tmr", "tomorow", "tommorow"), "tomorrow"),
    **dict.fromkeys(("christmas", "xmas", "christmas day", "xmas day"), "25 december"),
    **dict.fromkeys(("christmas eve", "xmas eve"), "24 december"),
    **dict.fromkeys(("new years eve", "new year", "nye"), "31 december"),
    **dict.fromkeys(("new years day", "new years"), "1 january"),
    **dict.fromkeys(("valentines day", "valentines", "valentine day"), "14 february"),
    **{"boxing day": "26 december", "halloween": "31 october", "day after tomorrow": "2 days"},
    **{
        "next wk": "next week",
        "this wk": "this week",
        "this wknd": "this weekend",
        "half a year": "6 months",
    },
    **{f"eo{unit[0]}": f"end of {unit}" for unit in ("week", "month", "quarter", "year")},
    **{
        f"{nth} quarter": f"q{n}" for n, nth in enumerate(("first", "second", "third", "fourth"), 1)
    },
}
# Days after Easter Sunday.
_AROUND_EASTER = {"good friday": -2, "easter": 0, "easter sunday": 0, "easter monday": 1}
_COUNTS = {"a couple of": "2", "a couple": "2", "another": "1", "half a": "0.5", "a": "1"}
# How many of the next smaller unit make one, for a count such as 1.5.
_SMALLER = {"y": (12, "month"), "q": (3, "month"), "m": (30, "day"), "w": (7, "day")}
_LEAD = re.compile(r"^(?:(?:by|on|in|within|until|through|the) )+")


class Span(NamedTuple):
    first: date
    last: date


def read_due(text: str, today: date) -> date | None:
    return None if text.strip().lower() in ("", *NO_DUE_DATE) else parse_due(text, today)


@lru_cache(maxsize=4096)  # The claims of one file name the same few deadlines.
def parse_due(text: str, today: date) -> date:
    """Return the last day of the period that `text` names, preferring a future period."""
    before = re.match(r"\s*before\s", text, re.I)
    span = parse_span(text[before.end() :] if before else text, today)
    # A future "by 2030" means before 2030, as four in five people who wrote it intended.
    by_year = re.fullmatch(r"\s*by\s+\d{4}\s*", text, re.I) and span.first > today
    return span.first - _DAY if before or by_year else span.last


def parse_span(text: str, today: date, direction: int = 1) -> Span:
    """Return the days that `text` names. With no year, look ahead (`direction` 1) or back (-1)."""
    phrase = _LEAD.sub("", " ".join(text.lower().replace("’", "'").split()))
    phrase = phrase.replace("'s", "s").replace("-of-", " of ")
    try:
        span = _span(phrase, today, direction)
    except (ValueError, OverflowError):
        raise JournalError(f"{quoted(text)} is outside the calendar; give a nearer date.") from None
    check_year(span.last)
    return span


def parse_moment(text: str, now: datetime, *, day_ends: bool = False) -> datetime:
    """Return the past moment that `text` names. A day means its start, or its end if `day_ends`."""
    if text.strip().lower() == "now":
        return now
    if ":" in text and (written := read_written(text)).has_year:
        earliest = moment = in_utc(written.when)
    else:
        span = parse_span(text, local_day(now), direction=-1)
        earliest = start_of(span.first)
        moment = end_of(span.last) if day_ends else earliest
    if earliest > now:
        raise JournalError(f"{quoted(text)} is in the future; give a time that has passed.")
    return min(moment, now)


def _span(phrase: str, today: date, direction: int) -> Span:
    phrase = _SYNONYMS.get(phrase, phrase)
    if phrase in _NAMED_DAYS:
        return _one_day(today + _DAY * _NAMED_DAYS[phrase])
    for pattern, read in _FORMS:
        if (found := re.fullmatch(pattern, phrase)) and (span := read(found, today, direction)):
            return span
    return _written(phrase, today, direction)


def _day_of_month(found: re.Match[str], today: date, direction: int) -> Span | None:
    """Read "the 15th" or "Friday the 13th" as the nearest such day."""
    weekday, number = found[1] or "", int(found[2])
    days = (today + _DAY * direction * ahead for ahead in range(450))
    fitting = (day for day in days if WEEKDAYS[day.weekday()].startswith(weekday))
    return next((_one_day(day) for day in fitting if day.day == number), None)


def _end(found: re.Match[str], today: date, direction: int) -> Span:
    """Read "end of June" as a span of no days, which starts on 1 July and ends on 30 June.

    That way both "by the end of June" and "before the end of June" include the 30th.
    """
    last = parse_span(found[1] or found[2], today, direction).last
    return Span(last + _DAY, last)


def _part(found: re.Match[str], today: date, direction: int) -> Span:
    first, last = parse_span(found[2], today, direction)
    days = (last - first).days + 1
    if found[1] in ("start", "beginning", "first", "first day"):
        return _one_day(first)
    if found[1] in ("mid", "middle"):
        return _one_day(first + _DAY * (14 if 28 <= days <= 31 else (days - 1) // 2))
    third = 10 if 28 <= days <= 31 else max(days // 3, 1)
    early, late = Span(first, first + _DAY * (third - 1)), Span(last - _DAY * (third - 1), last)
    return {
        "early": early,
        "late": late,
        "first week": Span(first, first + _DAY * 6),
        "second week": Span(first + _DAY * 7, first + _DAY * 13),
        "last week": Span(last - _DAY * 6, last),
        "first half": Span(first, _part_end(first, days)),
        "second half": Span(_part_end(first, days) + _DAY, last),
    }[found[1].replace("last half", "second half")]


def _part_end(first: date, days: int) -> date:
    return date(first.year, 6, 30) if days >= 365 else first + _DAY * (days // 2 - 1)


def _whole_period(found: re.Match[str], today: date, direction: int) -> Span:
    unit, steps = found[2], _STEPS[found[1] or "this"]
    if unit == "weekend":
        sunday = _period(shift(today, steps, "week"), "week").last
        return Span(sunday - _DAY, sunday)
    return _period(shift(today, steps, unit), unit)


def _gap(found: re.Match[str], today: date, direction: int) -> Span | None:
    count, unit, and_a_half, ago, start = found.groups()
    figures = lex(_COUNTS.get(count, count))
    if len(figures) != 1 or not figures[0].has("NUMBER"):
        return None
    steps = float(figures[0].amount.value) + (0.5 if and_a_half else 0)
    while steps % 1 and unit[0] in _SMALLER:
        steps, unit = steps * _SMALLER[unit[0]][0], _SMALLER[unit[0]][1]
    since = today if start in (None, "now") else parse_span(start, today).last
    return _one_day(shift(since, math.ceil(steps) * (-1 if ago else direction), unit))


def _weekday(found: re.Match[str], today: date, direction: int) -> Span | None:
    step, name = found[1] or found[3], word_meant(found[2])
    weekday = next(
        (n for n, day in enumerate(WEEKDAYS) if day.startswith(name.removesuffix("s"))), None
    )
    if weekday is None:
        return None
    ahead = weekday - today.weekday()
    if step in ("next", "this"):
        return _one_day(today + _DAY * (ahead + 7 if step == "next" else ahead % 7))
    way = -1 if step == "last" else direction
    return _one_day(today + _DAY * way * (ahead * way % 7 or 7))


def _in_named_year(found: re.Match[str], today: date, direction: int) -> Span:
    return _span(f"{found[1]} {today.year + _STEPS[found[2]]}", today, direction)


def _this_or_next(found: re.Match[str], today: date, direction: int) -> Span:
    start = _period(today, "month").last + _DAY if found[1] == "next" else today
    return _span(found[2], start, 1)


def _part_of_year(found: re.Match[str], today: date, direction: int) -> Span:
    unit, digits = "quarter" if found[2] == "q" else "half", found[1] or found[4]
    month = (int(found[3]) - 1) * _MONTHS_IN[unit] + 1
    year = int(digits if len(digits) == 4 else f"20{digits}") if digits else None
    return _nearest(lambda y: _period(date(y, month, 1), unit), year, today, direction)


def _easter(found: re.Match[str], today: date, direction: int) -> Span:
    from dateutil.easter import easter  # Imported late: few lines need it.

    offset, year = _DAY * _AROUND_EASTER[found[1]], int(found[2]) if found[2] else None
    return _nearest(lambda y: _one_day(easter(y) + offset), year, today, direction)


def _holiday_in_year(found: re.Match[str], today: date, direction: int) -> Span | None:
    day = _SYNONYMS.get(found[1].removesuffix(" of"))
    return _span(f"{day} {found[2]}", today, direction) if day else None


_PARTS = (
    r"early|mid|late|middle|start|beginning|(?:first|second|last) (?:week|half)"
    r"|first(?: day)?(?= of )"
)
_UNITS = r"d|w|wks?|mo?|mos|y|yrs?|(?:day|week|fortnight|month|quarter|year|decade)s?"
_FORMS: tuple[tuple[str, Callable[[re.Match[str], date, int], Span | None]], ...] = (
    (r"(?:([a-z]+) the )?(\d\d?)(?:st|nd|rd|th)", _day_of_month),
    (r"(?:end(?: of |[ -])|rest of |last day of )(.+)|(year|month|quarter)s?[ -]end", _end),
    (rf"({_PARTS})(?: of |[ -])(.+)", _part),
    (r"(?:(last|this|next) )?(weekend|week|month|quarter|year|decade)", _whole_period),
    (rf"\+?(.+?) ?(?<![a-z])({_UNITS})( and a half)?(?:'? time)?( ago)?(?: from (.+))?", _gap),
    (r"(?:(last|this|next) )?(?:coming )?([a-z]{3,9})(?: (this|next) week)?", _weekday),
    (r"(.+?),? (?:of )?(last|this|next) year", _in_named_year),
    (r"(this|next) (.+)", _this_or_next),
    (r"(?:(\d{4}) )?([qh])([1-4])(?:(?: of)? ?'?(\d{4}|\d\d))?", _part_of_year),
    (rf"({'|'.join(_AROUND_EASTER)})(?: (\d{{4}}))?", _easter),
    (r"(\D+) (\d{4})", _holiday_in_year),
)


def _written(phrase: str, today: date, direction: int) -> Span:
    phrase = re.sub(rf"\b({'|'.join(month[:3] for month in MONTHS)})(\d)", r"\1 \2", phrase)
    phrase = re.sub(r" the (?=\d)", " ", re.sub(r" '(\d\d)$", r" 20\1", phrase))
    # Upper case for the T and Z of a timestamp.
    written = read_written(phrase.upper() if ":" in phrase else phrase)
    day = written.when.date()

    def in_year(year: int) -> Span | None:
        if (day.month, day.day) == (2, 29) and not calendar.isleap(year):
            return None
        return _period(day.replace(year=year), written.precision)

    return _nearest(in_year, day.year if written.has_year else None, today, direction)


def _nearest(
    in_year: Callable[[int], Span | None], year: int | None, today: date, direction: int
) -> Span:
    """Return the days that a date such as "March" covers in `year`, as `in_year` gives them.

    With no year, use the nearest one, looking ahead (`direction` 1) or back (-1) from today.
    """
    years = [year] if year else range(today.year, today.year + 9 * direction, direction)
    spans = filter(None, map(in_year, years))
    return next(
        s for s in spans if year or (s.last >= today if direction > 0 else s.first <= today)
    )


def _one_day(day: date) -> Span:
    return Span(day, day)


def _period(day: date, unit: str) -> Span:
    if unit == "week":
        monday = day - _DAY * day.weekday()
        return Span(monday, monday + _DAY * 6)
    if unit not in _MONTHS_IN:
        return _one_day(day)
    months = _MONTHS_IN[unit]
    start = (day.year * 12 + day.month - 1) // months * months
    (year, month), (last_year, last_month) = divmod(start, 12), divmod(start + months - 1, 12)
    days = calendar.monthrange(last_year, last_month + 1)[1]
    return Span(date(year, month + 1, 1), date(last_year, last_month + 1, days))
