"""Reading a probability as people type it: 70%, 0.7, 1 in 20, or 3:1 on."""

from fractions import Fraction

from journal.model.errors import Doubt, JournalError, quoted
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import Token, Tokens

# No probability is longer, even with every digit of the smallest float.
_LONGEST = 400


def is_probability(tokens: Tokens) -> bool:
    """Return whether the tokens have the form of a probability, whatever its value."""
    if len(tokens) == 2:
        return tokens[0].has("ODDS") and tokens[1].has("on", "against")
    return len(tokens) == 1 and tokens[0].has("PERCENT", "NUMBER", "SHARE", "ODDS")


def looks_like_probability(text: str) -> bool:
    return is_probability(_tokens(text))


def bare_number(text: str) -> Fraction | None:
    """Return the number in `text`, or None unless it is a plain number without "%" or "percent"."""
    tokens = _tokens(text)
    return _exact(tokens[0])[0] if len(tokens) == 1 and tokens[0].has("NUMBER") else None


def parse_probability(text: str) -> float:
    tokens, text = _tokens(text), text.strip()
    if is_probability(tokens) and (chance := _chance(tokens, text)) is not None:
        return from_fraction(chance, text)
    raise JournalError(f"{quoted(text)} is not a probability; type one like 70%, 0.7 or 1 in 20.")


def from_fraction(value: Fraction, typed: str) -> float:
    if not 0 <= value <= 1:
        raise JournalError(f"{quoted(typed)} is not a probability; give one from 0% to 100%.")
    p = float(value)
    if p in (0, 1) and p != value:
        raise JournalError(
            f"{quoted(typed)} is too close to {p:.0%} to be told from it; use fewer digits."
        )
    return p


def _chance(tokens: Tokens, text: str) -> Fraction | None:
    figure, (first, *others) = tokens[0], _exact(tokens[0])
    if not others:
        if first == 1 and figure.has("NUMBER"):
            raise Doubt(f"{quoted(text)} could mean 1% or 100%; type one of those.")
        return first / 100 if figure.has("PERCENT") or first > 1 else first
    (second,) = others
    if len(tokens) == 2:
        favour = first if tokens[1].has("on") else second
        return favour / (first + second) if first + second else None
    if not figure.has("SHARE"):
        raise Doubt(f"{quoted(text)} could be odds on or odds against; add “on” or “against”.")
    if figure.has("SPLIT"):
        raise Doubt(
            f"{quoted(text)} could be a fraction or a split; type a percentage such as {first}%."
        )
    return first / second if second else None


def _tokens(text: str) -> Tokens:
    return lex(text.strip()) if len(text) <= _LONGEST else ()


def _exact(token: Token) -> list[Fraction]:
    return [Fraction(amount.value) for amount in token.amounts]
