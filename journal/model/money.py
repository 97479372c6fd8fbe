"""Exact amounts, in any unit."""

import re
from decimal import ROUND_HALF_UP, Decimal

from journal.model.errors import JournalError, quoted

DEFAULT_UNIT = "points"
HUNDREDTH = Decimal("0.01")
LARGEST_AMOUNT = Decimal(10) ** 12

_SYMBOLS = tuple("$€£¥₹")
_AMOUNT = re.compile(r"([-+]?)(?:([1-9]\d{0,2}(?:,\d{3}){1,9}(?:\.\d+)?)|(\d*[.,]?\d+))")


def without_symbol(text: str) -> tuple[str, str]:
    """ "€5" as "5" and "€"."""
    text = text.strip()
    symbol = next((sign for sign in _SYMBOLS if sign in (text[:1], text[-1:])), "")
    return text.strip(symbol), symbol


def parse_amount(text: str, what: str) -> Decimal:
    found = _AMOUNT.fullmatch(text.strip())
    if not found:
        raise JournalError(f"The {what} {quoted(text)} is not a number; give one like 10 or 2.50.")
    amount = Decimal(found[2].replace(",", "") if found[2] else found[3].replace(",", "."))
    if found[1] == "-" or not amount:
        raise JournalError(f"The {what} must be above zero; give one like 10.")
    return _bounded(amount, what)


def to_hundredths(amount: Decimal, what: str) -> Decimal:
    rounded = _bounded(amount, what).quantize(HUNDREDTH, ROUND_HALF_UP)
    if rounded <= 0:
        raise JournalError(f"The {what} rounds to nothing; it must be 0.01 or more, so raise it.")
    return rounded


def _bounded(amount: Decimal, what: str) -> Decimal:
    if amount > LARGEST_AMOUNT:
        raise JournalError(f"The {what} is over {LARGEST_AMOUNT:,}; lower it.")
    return amount


def show_amount(amount: Decimal, unit: str, signed: bool = False) -> str:
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    sign = "−" if amount < 0 and digits != "0" else "+" if signed and digits != "0" else ""
    if unit in _SYMBOLS:
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits} {'point' if (digits, unit) == ('1', DEFAULT_UNIT) else unit}"
