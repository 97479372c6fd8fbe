"""The lexer. It cuts text into pieces, and joins those that make an amount, a date or a pair."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import IntEnum, auto
from functools import lru_cache
from typing import TypeVar

from journal.parsing.lexing.dates import DATES
from journal.parsing.lexing.numbers import value_of_digits, with_amounts
from journal.parsing.lexing.rules import Match, Rule, RuleSet
from journal.parsing.lexing.tokens import Amount, Token, Tokens, holds, joined
from journal.parsing.lexing.vocabulary import mark_labels, word_labels

M = TypeVar("M", bound=int)
_LOOKALIKES = str.maketrans("’％：，（）０１２３４５６７８９", "'%:,()0123456789")
_CLITIC = r"(?:s|m|d|ll|ve|re)\b"
_PIECE = re.compile(
    r"(?P<LINK>(?:https?://|www\.)\S*[\w/]|\w[\w.+-]{0,63}@\w+\.[\w.]*\w)"
    # A capital A is a name, and not the article, in "plan A" and "A bets B".
    r"|(?P<LETTER>(?-i:(?<=[^\W\d] )A\b|A(?= bets | \S+%(?:$| [#@]| due ))))"
    rf"|(?P<WORD>[^\W\d_]\w*(?:(?<=\d)\.\d+|&\w+|'(?!{_CLITIC})\w+)*|(?<=\w)'{_CLITIC})"
    r'|(?<![^\s(\[,])(?:(?P<MENTION>@"[^"]{1,200}"|@[^\W\d]\S*?(?=(?:\'s)?[,.:;)\]]*(?!\S)))'
    r"|(?P<REFERENCE>\#\d{1,9}(?![\w-]))|(?P<TAG>\#\S*[^\s,.:;)\]]))"
    r"|(?<!/)(?P<DATE>\d{4}-\d\d-\d\d|[0-3]?\d(?:/[0-3]?\d/\d\d|[/.][0-3]?\d[/.]\d{4}))(?![\d/%])"
    r"|(?P<CLOCK>[01]?\d(?:[:.]\d\d){0,2}\s?[ap](?:m\b|\.\s?m\.)|\d\d?:\d\d:\d\d)"
    r"|(?P<ORDINAL>\d{1,3}(?:st|nd|rd|th)\b)|(?P<SHORT_YEAR>'\d\d\b)"
    r"|(?P<DIGITS>(?:\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)(?:e[-+]?\d{1,3}\b)?)"
    r"|(?P<ARROW>[-=]+>|[→⇒⟹➜])|(?P<ELLIPSIS>\.{3,}|…)|(?P<DOTS>\.\.)"
    r"|(?P<SIGN>(?<![\w%)\]+/°])[-+−](?=[$€£¥₹]?\.?\d))|(?P<CURRENCY>[$€£¥₹])"
    r"|(?P<HYPHEN>(?<=\S)[-–](?=[^\s-]))|(?P<DASH>[-–—]+)|(?P<NEWLINE>\n)"
    r"|(?P<EMOJI>[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff][\ufe0f\u200d]?)"
    r"|(?P<OR_EQUAL>[<>]=)|(?P<TIGHT>(?<=\d):(?=\d))|(?P<MARK>\S)",
    re.I,
)
_WHOLE_PIECES = {"LINK", "MENTION", "TAG", "DATE", "CLOCK", "SHORT_YEAR", "DIGITS"}


class _Joint(IntEnum):
    RANGE = auto()
    DOTS = auto()
    RATIO = auto()
    SHARE = auto()
    SERIES = auto()


PAIRS = RuleSet(
    Rule(
        "from one amount to another",
        _Joint.RANGE,
        "AMOUNT (HYPHEN|to|HYPHEN to HYPHEN) AMOUNT",
        "3-5 days ¦ 60 to 70% ¦ 3-to-1",
        "3 - 5",
    ),
    Rule("with dots", _Joint.DOTS, "AMOUNT (DOTS AMOUNT)+", "1..2..4", "1...2"),
    Rule("a ratio", _Joint.RATIO, "NUMBER (TIGHT|/) NUMBER", "3:1 ¦ 7/10", "3: 1"),
    Rule(
        "so many of so many",
        _Joint.SHARE,
        "NUMBER chance~? (in|out of|HYPHEN in HYPHEN) NUMBER",
        "1 in 20 ¦ nine out of ten",
        "1 in 3 months",
    ),
    Rule(
        "three or more",
        _Joint.SERIES,
        "AMOUNT (HYPHEN AMOUNT (HYPHEN AMOUNT)+|/ AMOUNT (/ AMOUNT)+)",
        "70/35/80 ¦ 4-4-2",
    ),
)


@lru_cache(maxsize=1024)  # Several readers look at one text, and a sheet's cells repeat.
def lex(text: str) -> Tokens:
    tokens = list(with_amounts(list(pieces(text))))
    tokens = _joining(tokens, DATES, _date)
    is_paired = sum(bool(token.amounts) for token in tokens) > 1
    return tuple(_joining(tokens, PAIRS, _pair) if is_paired else tokens)


def pieces(text: str, offset: int = 0) -> Iterator[Token]:
    for found in _PIECE.finditer(text.translate(_LOOKALIKES)):
        kind, plain, (start, end) = found.lastgroup or "", found[0], found.span()
        typed, start, end = text[start:end], start + offset, end + offset
        if kind == "LETTER":
            yield Token(typed, start, end, frozenset({"WORD", "TERM", "NAME"}))
        elif kind == "WORD":
            yield Token(typed, start, end, word_labels(plain))
        elif kind == "DIGITS" and value_of_digits(plain) is None:
            yield from _run_of_digits(plain, start)
        elif kind in _WHOLE_PIECES:
            yield Token(plain if kind == "DIGITS" else typed, start, end, frozenset({kind}))
        elif kind in ("ORDINAL", "REFERENCE"):
            number = Amount(Decimal(plain.lower().strip("#stndrh")))
            labels = {kind, "DAY"} if kind == "ORDINAL" and number.value <= 31 else {kind}
            yield Token(typed, start, end, frozenset(labels), (number,))
        else:
            yield Token(
                typed, start, end, mark_labels(plain[0] if kind == "OR_EQUAL" else plain, kind)
            )


def _run_of_digits(run: str, start: int) -> Iterator[Token]:
    """Yield "70,35,80" as three numbers, and a version such as "1.2.3" as one word."""
    if "," not in run:
        yield Token(run, start, start + len(run), frozenset({"WORD", "TERM"}))
        return
    for part in re.finditer("[^,]+|,", run):
        yield from pieces(part[0], start + part.start())


def _joining(
    tokens: list[Token], rules: RuleSet[M], join: Callable[[Match[M], Tokens], Token | None]
) -> list[Token]:
    result, end = [], 0
    for match in rules.find(tokens):
        if token := join(match, tokens[match.start : match.end]):
            result += [*tokens[end : match.start], token]
            end = match.end
    return result + tokens[end:]


def _date(match: Match[int], parts: Tokens) -> Token:
    is_next_period = parts[0].has("next") and parts[-1].has("week", "month", "year", "decade")
    is_end_of_day = parts[0].has("eod", "cob") or (parts[0].has("end") and parts[-1].has("day"))
    kinds = {"DATE": True, "NEXT_PERIOD": is_next_period, "END_OF_DAY": is_end_of_day}
    return joined(parts, frozenset(kind for kind, applies in kinds.items() if applies))


def _pair(match: Match[_Joint], parts: Tokens) -> Token | None:
    figures = [part for part in parts if part.amounts]
    amounts = [figure.amount for figure in figures]
    kinds = _kinds_of_pair(match.meaning, figures, parts[1])
    if not kinds:
        return None
    kinds |= {"PAIR", *(["PERCENTS"] if figures[-1].has("PERCENT") else [])}
    kinds |= {f"{kind}_PAIR" for kind in ("MONEY", "DURATION") if holds(figures, kind)}
    if "ODDS" in kinds and sum(a.value for a in amounts) == 100 and amounts[1].value >= 5:
        kinds.add("SPLIT")  # Two parts of a hundred: 70/30.
    kinds |= {"UNCLEAR" for figure in figures if figure.has("UNCLEAR")}
    return joined(parts, frozenset(kinds), *amounts)


def _kinds_of_pair(joint: _Joint, figures: Tokens, mark: Token) -> set[str]:
    """Return all that amounts joined by `mark` could be, or nothing if they do not go together."""
    first, last = figures[0], figures[-1]
    if joint is _Joint.DOTS:
        return {"RANGE", "DOTTED"}
    if joint is _Joint.SERIES:
        return {"SERIES"}
    if joint is _Joint.SHARE:
        return set() if last.has("YEAR") and not first.has("1") else {"SHARE"}
    if joint is _Joint.RATIO:
        kinds = {"ODDS", "RATIO", "SHARE"} if mark.has("/") else {"ODDS", "RATIO"}
        if mark.has("/") and first.has("DAY") and last.has("DAY"):
            kinds.add("SHORT_DATE")
        is_time = first.amount.value < 24 and len(last.text) == 2 and last.amount.value < 60
        return kinds | {"CLOCK"} if mark.has(":") and is_time else kinds
    if first.has("PERCENT") and not last.has("PERCENT"):
        return set()  # "30% to 100k" is a belief and a target.
    return {"RANGE", "ODDS"} if first.has("NUMBER") and last.has("NUMBER") else {"RANGE"}
