"""Writing probabilities, without ever rounding one to 0% or 100%."""

from decimal import Decimal
from fractions import Fraction


def percent(p: float, decimals: int = 1) -> str:
    """Return `p` as a percentage, with more decimals near 0% and 100%."""
    if p in (0, 1):
        return f"{p:.0%}"
    if not 0.01 <= p <= 0.99:
        decimals = 2 if decimals else 1
    for places in range(decimals, 7):
        if 0 < round(p * 100, places) < 100:
            digits = f"{p * 100:.{places}f}"
            return f"{digits.rstrip('0').rstrip('.') if places else digits}%"
    return "<0.000001%" if p < 0.5 else ">99.999999%"


def exact_percent(p: float) -> str:
    """Return a percentage that parses back to exactly `p`."""
    return f"{(Decimal(repr(p)) * 100).normalize():f}%"


def exact_fraction(p: float) -> str:
    return repr(p).removesuffix(".0")


def odds(p: float) -> str:
    """Return the odds that `p` implies, such as “7:3 on”."""
    if p in (0, 1):
        return "no finite odds"
    if p == 0.5:
        return "evens"
    ratio = max(p, 1 - p) / max(min(p, 1 - p), 1e-15)
    simple = Fraction(ratio).limit_denominator(10)
    if simple.numerator <= 20 and abs(simple - ratio) < 1e-6:
        text = f"{simple.numerator}:{simple.denominator}"
    else:
        text = f"{ratio:,.0f}:1" if ratio >= 10 else f"{ratio:.3g}:1"
    return f"{text} {'on' if p > 0.5 else 'against'}"


# The chance that each digit stands for, when one key says how sure you are.
HOW_SURE_KEYS = {str(tenths % 10): tenths / 10 for tenths in range(1, 11)}
# Seconds to wait for another digit, since people type "75" where one key would do.
NEXT_DIGIT_WAIT = 0.6


def percent_of_keys(digits: str) -> str:
    """Return the percentage for the keys pressed: "7" is 70%, and "75" is 75%."""
    return percent(HOW_SURE_KEYS[digits]) if digits in HOW_SURE_KEYS else f"{int(digits)}%"
