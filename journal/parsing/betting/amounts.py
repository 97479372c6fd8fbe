"""Reading an amount and its unit: “€5”, “5 euros” or “a beer”."""

import re
from decimal import Decimal

from journal.model.betting.money import (
    to_hundredths,
    within_limit,
)
from journal.model.betting.units import (
    NAMES,
    USUAL_THINGS,
    is_thing,
    unit_key,
)
from journal.model.errors import Doubt, JournalError, quoted
from journal.model.text import one_line
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import text_of


def split_unit(text: str) -> tuple[str, str]:
    """Return the amount and the unit in "€5", "5 euros" or "a beer". Either may be empty."""
    tokens = lex(text)
    if len(tokens) == 2 and tokens[1].has("NUMBER") and tokens[0].has("usd", "eur", "gbp", "chf"):
        tokens = tokens[::-1]
    if not tokens or any(token.amounts and not token.has("SPELLED") for token in tokens[1:]):
        return text.strip(), ""
    first, rest = tokens[0], text_of(tokens[1:])
    if first.has("UNCLEAR"):
        raise Doubt(f"{quoted(first.text)} could hold a decimal point or thousands; leave it out.")
    if first.has("NUMBER") and rest == "p":
        return str(first.amount.value / 100), "£"
    if first.has("AMOUNT") and not first.has("PERCENT"):
        own, more = (NAMES.get(unit.lower(), unit) for unit in (first.amount.unit, rest))
        return first.amount.digits, one_unit(own, more) if first.has(
            "MONEY"
        ) else f"{own} {more}".strip()
    if first.has("a", "an") and rest:
        return "1", NAMES.get(rest.lower(), rest)
    return (
        ("1", text_of(tokens)) if re.fullmatch(USUAL_THINGS, text.strip().lower()) else (text, "")
    )


def one_unit(*units: str | None) -> str:
    """Return the one unit that is named, or "" if none is. Different units are refused."""
    named = [one_line(unit, "unit") for unit in units if unit]
    if other := next((unit for unit in named if unit_key(unit) != unit_key(named[0])), None):
        raise JournalError(f"{quoted(named[0])} and {quoted(other)} are different units; keep one.")
    return named[0] if named else ""


def read_stake(text: str, unit: str, what: str = "stake") -> Decimal:
    amount = to_hundredths(parse_amount(text, what), what)
    if is_thing(unit) and amount % 1:
        raise JournalError(f"{quoted(unit)} comes only whole; make the {what} a whole number.")
    return amount


def parse_amount(text: str, what: str) -> Decimal:
    tokens = lex(text)
    if len(tokens) != 1 or not tokens[0].has("NUMBER"):
        raise JournalError(f"The {what} {quoted(text)} is not a number; give one like 10 or 2.50.")
    if (amount := tokens[0].amount.value) <= 0:
        raise JournalError(f"The {what} must be above zero; give one like 10.")
    return within_limit(amount, what)
