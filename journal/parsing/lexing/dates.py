"""The runs of words that make one date: "5 March", "next friday", "end of Q3".

A month, a year or "the 15th" alone may be something else, so each keeps its own kind. The rules
that look for deadlines judge those by the words around them.
"""

from journal.parsing.lexing.rules import Rule, RuleSet

_OF_YEAR = "(,? of? YEAR|,? of? (this|next) year|SHORT_YEAR)"
_PERIOD = "(weekend|wknd|week|wk|month|quarter|year|decade)"
_PART = (
    "((early|mid|late|end) HYPHEN?|(middle|start|beginning|end|rest) of|end HYPHEN of HYPHEN"
    "|(first|second|last) (week|half) of|(first|last) day of|first of)"
)
_HOLIDAY = (
    "((christmas|xmas) (day|eve)?|boxing day|halloween|valentine 's? day|valentines day?|nye"
    "|new (year 's|years) (day|eve)?|good friday|easter (sunday|monday)?)"
)

DATES = RuleSet(
    Rule(
        "day and month",
        0,
        f"[!(TIGHT|/)] (WEEKDAY ,? the?)? DAY of? MONTH {_OF_YEAR}?",
        "5 March ¦ Friday the 6th of March, 2026",
        "5% March ¦ 50 March",
    ),
    Rule(
        "month and day",
        0,
        f"[!in] (WEEKDAY ,?)? MONTH .? the? DAY {_OF_YEAR}? [!(TIGHT|/)]",
        "by Sept. 1 ¦ March the 5th '27",
        "by March 15% ¦ in March 10 people come",
    ),
    Rule("weekday and day", 0, "WEEKDAY the ORDINAL", "Friday the 13th"),
    Rule(
        "month of a year", 0, f"(this|next) MONTH|MONTH {_OF_YEAR}", "next May ¦ June 2028", "May"
    ),
    Rule(
        "weekday of a week",
        0,
        "(this coming?|next) WEEKDAY|WEEKDAY (this|next) week",
        "next fri ¦ Monday next week",
    ),
    Rule(
        "near day",
        0,
        "today|tonight|tonite|tomorrow|tmrw|tmr|tomorow|tommorow|day after tomorrow"
        "|this (morning|afternoon|evening)|eod|cob|end of the? day",
        "tmrw ¦ this evening",
        "that evening",
    ),
    Rule(
        "holiday",
        0,
        f"(this|next)? {_HOLIDAY} {_OF_YEAR}?",
        "New Year's Eve ¦ Easter 2027",
        "a new year",
    ),
    Rule("this or next period", 0, f"(this|next) {_PERIOD}", "next week", "last week"),
    Rule(
        "quarter of a year",
        0,
        f"QUARTER {_OF_YEAR}|YEAR QUARTER|(first|second|third|fourth) quarter of? YEAR",
        "Q3 2027 ¦ the first quarter of 2027",
        "the first quarter of the game",
    ),
    Rule(
        "part of a period",
        0,
        f"{_PART} the? ((this|next)? ((MONTH|QUARTER) {_OF_YEAR}?|{_PERIOD})|YEAR)",
        "mid-April ¦ end of the year ¦ late 2027",
        "end of sprint",
    ),
    Rule(
        "end of a period",
        0,
        "(year|month|quarter) ('s|HYPHEN)? end|eow|eom|eoq|eoy",
        "year-end ¦ EOY",
    ),
)
