"""Reading a number, in digits or in words, together with its size and its unit."""

import re
from collections.abc import Iterator
from decimal import Decimal

from journal.model.betting.units import NAMES, OTHER_MONEY, POINTS, SYMBOLS
from journal.parsing.lexing.tokens import Amount, Token, Tokens, joined

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_ONES += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_BELOW_100 = {word: n for n, word in enumerate(_ONES.split())}
_BELOW_100 |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SIZE_WORDS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "grand": 10**3, "mil": 10**6}
_SIZE_WORDS |= {"million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_SIZE_LETTERS = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "t": 10**12}
_SIZE_LETTERS |= {"tn": 10**12}
_NOTES = {"fiver": 5, "tenner": 10}
_ONE_OF = ("dollar", "buck", "pound", "quid", "euro")
_PERCENT_WORDS = ("%", "percent", "percents", "pct", "pc")
_MONEY_WORDS = {name for name, unit in NAMES.items() if unit != POINTS}
_MONEY_WORDS |= {f"{name}{ending}" for name in OTHER_MONEY for ending in ("", "s")}
_TIME_UNITS = "minute min hour hr day week wk fortnight month mo quarter year yr decade"
TIME_UNITS = {f"{unit}{ending}" for unit in _TIME_UNITS.split() for ending in ("", "s")}
_STARTS = frozenset({"DIGITS", "SIGN", "CURRENCY", "a", *_BELOW_100, *_NOTES})
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|[1-9]\d?(?:,\d\d)+,\d{3}")
_GROUPED_BY_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")


def with_amounts(atoms: Tokens) -> Iterator[Token]:
    """Yield the tokens, with each number and what is written on it made into one."""
    at = 0
    while at < len(atoms):
        reader = None if _STARTS.isdisjoint(atoms[at].labels) else _AmountReader(atoms, at)
        if reader and (amount := reader.amount()):
            parts, at = atoms[at : reader.at], reader.at
            yield joined(parts, _labels(amount, parts), amount)
        else:
            yield atoms[at]
            at += 1


def value_of_digits(digits: str) -> Decimal | None:
    """Return the value of "1,200.5", "0,7" or "1.200,50", or None for a run such as "1.2.3"."""
    if _GROUPED.fullmatch(digits):
        return Decimal(digits.replace(",", ""))
    if digits.count(".") + digits.count(",") < 2:
        return Decimal(digits.replace(",", "."))
    if _GROUPED_BY_DOTS.fullmatch(digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    return None


def _labels(amount: Amount, parts: Tokens) -> frozenset[str]:
    unit, value = amount.unit.lower(), amount.value
    labels = {"AMOUNT"}
    if any(part.has("DIGITS") and _GROUPED_BY_DOTS.fullmatch(part.text) for part in parts):
        labels |= {"UNCLEAR"} if value < 1000 else set()  # "1.000" is one or a thousand.
    if parts[0].has("SIGN"):
        labels.add("SIGNED")
    if unit:
        kind = "PERCENT" if unit == "%" else "DURATION" if unit in TIME_UNITS else "MONEY"
        return frozenset({*labels, kind})
    labels.add("NUMBER")
    if len(parts) == 1:
        labels.add(parts[0].text.lower())
    if "SIGNED" in labels:
        return frozenset(labels)
    is_whole = value.as_tuple().exponent == 0
    in_digits = len(parts) == 1 and parts[0].text.isdecimal()
    kinds = {
        "SPELLED": not parts[0].has("DIGITS"),
        "FRACTION": not is_whole and value <= 1,
        "SMALL": is_whole and value <= 100,
        "INTEGER": in_digits,
        "DAY": in_digits and 1 <= value <= 31,
        "YEAR": in_digits and 1900 <= value < 2200,
    }
    return frozenset(labels.union(kind for kind, applies in kinds.items() if applies))


class _AmountReader:
    def __init__(self, atoms: Tokens, at: int) -> None:
        self._atoms, self.at = atoms, at

    def amount(self) -> Amount | None:
        sign, currency = self._take("SIGN"), self._take("CURRENCY")
        sign = sign or self._take("SIGN")
        if self._word() in _NOTES or (self._word() == "a" and self._word(1) in _NOTES):
            self._take("a")
            return Amount(Decimal(_NOTES[self._take("WORD").lower()]), 1, "£")
        digits = self._take("DIGITS")
        number = value_of_digits(digits) if digits else self._spelled()
        if number is None:
            return None
        size = self._size(bool(currency))
        number = number.copy_negate() if sign in ("-", "−") else number
        return Amount(number, size, currency or self._unit())

    def _word(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self._atoms[at].text.lower() if at < len(self._atoms) else ""

    def _take(self, label: str) -> str:
        if self.at == len(self._atoms) or label not in self._atoms[self.at].labels:
            return ""
        self.at += 1
        return self._atoms[self.at - 1].text

    def _is_attached(self, ahead: int = 0) -> bool:
        return self._atoms[self.at + ahead].start == self._atoms[self.at + ahead - 1].end

    def _spelled(self) -> Decimal | None:
        """Read a number in words, such as "a thousand two hundred and fifty"."""
        if self._word() == "a" and (self._word(1) in _SIZE_WORDS or self._word(1) in _ONE_OF):
            self.at, part = self.at + 1, 1
        elif self._word() in _BELOW_100:
            part = self._below_100()
        else:
            return None
        total = 0
        while size := _SIZE_WORDS.get(self._word()):
            total, part = (total, part * size) if size <= 100 else (total + part * size, 0)
            self.at += 1
            linked = self._word() == "and"
            if self._word(linked) not in _BELOW_100:
                if self._word() not in _SIZE_WORDS or not part:
                    break
                continue
            self.at += linked
            part += self._below_100()
        if [self._word(ahead) for ahead in range(3)] == ["and", "a", "half"]:
            self.at += 3
            return Decimal(total + part) + Decimal("0.5")
        decimals = ""
        while self._word() == "point" or decimals:
            if _BELOW_100.get(self._word(not decimals), 10) > 9:
                break
            self.at += not decimals
            decimals += str(self._below_100())
        return Decimal(f"{total + part}.{decimals}")

    def _below_100(self) -> int:
        value = _BELOW_100[self._take("WORD").lower()]
        hyphen = self._word() == "-" and self._is_attached()
        if value >= 20 and 0 < _BELOW_100.get(self._word(hyphen), 0) < 10:
            value += _BELOW_100[self._word(hyphen)]
            self.at += hyphen + 1
        return value

    def _size(self, is_money: bool) -> int:
        word = self._word()
        size = _SIZE_WORDS.get(word)
        if word in _SIZE_LETTERS and self._is_attached():
            # Without a currency, "5m" may be metres or minutes.
            is_plain = word in ("k", "mn", "tn") or self._atoms[self.at].text.isupper()
            is_money = is_money or self._word(1) in _MONEY_WORDS or self._word(1) in SYMBOLS
            size = _SIZE_LETTERS[word] if is_plain or is_money else None
        self.at += bool(size)
        return size or 1

    def _unit(self) -> str:
        word = self._word()
        if word in _PERCENT_WORDS or (word, self._word(1)) == ("per", "cent"):
            self.at += 1 + (word == "per")
            return "%"
        # In "10 $20" the sign is the next figure's.
        is_next_ones = self._word(1)[:1].isdigit() and self._is_attached(1)
        is_own_sign = word in SYMBOLS and (self._is_attached() or not is_next_ones)
        if is_own_sign or word in _MONEY_WORDS or word in TIME_UNITS:
            self.at += 1
            return self._atoms[self.at - 1].text
        return ""
