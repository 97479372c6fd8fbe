"""Reading numbers with their units, and ranges of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from journal.model.betting.units import SYMBOLS, unit_key
from journal.model.errors import Doubt, JournalError, quoted
from journal.model.questions.kinds.number import (
    Number,
    spell_number,
)
from journal.model.questions.kinds.ranges import (
    DEFAULT_CONFIDENCE,
    LARGEST,
)
from journal.model.questions.question import Question, Range
from journal.model.text import fold, one_line
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import Amount, Tokens, holds, text_of
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.kinds.durations import read_duration
from journal.parsing.questions.kinds.number_ranges import find_number_ranges
from journal.parsing.questions.kinds.ranges import FoundRange, RangeReader


def read_quantity(text: str) -> tuple[float, str]:
    """Return the number in `text` and the unit written with it, if any."""
    amount, unit = _quantity(text)
    return float(amount.value), unit


def _quantity(text: str) -> tuple[Amount, str]:
    tokens = lex(text)
    if not (tokens and tokens[0].has("AMOUNT")) or holds(tokens[1:2], "AMOUNT", "PAIR", ",", "."):
        raise JournalError(f"{quoted(text)} is not a number; write one like 1272, -3.5 or 2e9.")
    amount = tokens[0].amount
    if abs(amount.value) > LARGEST or 0 < abs(amount.value) < 1 / LARGEST:
        raise JournalError(f"{quoted(text)} is out of range; use a unit nearer to its size.")
    is_attached = (
        len(tokens) > 1 and tokens[1].start == tokens[0].end and amount.unit not in SYMBOLS
    )
    return amount, f"{amount.unit}{'' if is_attached else ' '}{text_of(tokens[1:])}".strip()


def _read_range(text: str, usual: float = DEFAULT_CONFIDENCE) -> tuple[Range, str]:
    tokens, confidence = lex(text), usual
    if len(tokens) > 1 and tokens[-1].has("PERCENT") and not tokens[-2].has("DOTS"):
        confidence, tokens = parse_probability(tokens[-1].text), tokens[:-1]
    parts = text_of(tokens).split("..")
    if len(parts) not in (2, 3) or "..." in text or not all(map(str.strip, parts)):
        raise JournalError(f"{quoted(text)} is not a range; write low..high or low..best..high.")
    amounts, units = zip(*map(_quantity, parts), strict=True)
    unit = max(units, key=len)
    if any(other and not f"{unit} ".startswith(f"{other} ") for other in units):
        raise JournalError(f"{quoted(text)} mixes units; use one throughout.")
    if holds(lex(unit)[:-1], "by", "before", "until", "on"):
        raise JournalError(
            f"{quoted(unit)} is not a unit; put a date in the claim, or after “due”."
        )
    if holds(lex(unit), "PERCENT", ":"):
        raise JournalError(f"{quoted(unit)} is not a unit; write the range like 3..5 days 90%.")
    last = amounts[-1]
    if any(
        one.size == 1 < last.size and 0 < abs(one.number) <= abs(last.number) for one in amounts
    ):
        raise Doubt(
            f"In {quoted(text)} the k, M or bn could apply to one number or all; repeat it on each."
        )
    values = [float(amount.value) for amount in amounts]
    return Range(values[0], values[1] if len(values) == 3 else None, values[-1], confidence), unit


def _check_unit(question: Question, unit: str) -> None:
    if not unit or unit_key(unit) == unit_key(question.unit):
        return
    if question.unit:
        raise JournalError(
            f"This question is in {question.unit}, not {quoted(unit)}; convert the number."
        )
    if unit not in SYMBOLS and fold(unit) not in re.findall(r"\w+", fold(question.claim)):
        raise JournalError(f"This question has no unit; give the number without {quoted(unit)}.")


class NumberReader(RangeReader):
    def find(self, tokens: Tokens, today: date) -> Iterator[FoundRange]:
        return find_number_ranges(tokens)

    def recognises(self, text: str) -> bool:
        return ".." in text and not re.match(r"\d{4}-\d\d-", text)

    def shape(self, question: Question, text: str) -> Question:
        unit = _read_range(text)[1]
        return replace(question, unit=one_line(unit, "unit") if unit else "")

    def read(self, question: Question, text: str) -> Range:
        belief, unit = _read_range(text, self.usual_confidence(question))
        _check_unit(question, unit)
        Number().check(question, belief)
        return belief

    def read_outcome(self, question: Question, text: str) -> str:
        if (duration := read_duration(text, question.unit)) is not None:
            return spell_number(duration)
        value, unit = read_quantity(text)
        _check_unit(question, unit)
        return spell_number(value)
