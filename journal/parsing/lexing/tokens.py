"""A token: a word, a mark, or a whole figure, range or date.

Rules know a token by its labels. One is its own text in lower case, and the others, in capitals,
are its kinds. An ambiguous token has every kind that it could be: "3/4" is a SHARE, ODDS and a
SHORT_DATE.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple


class Amount(NamedTuple):
    """A number with what is written on it: "$1.5k" is 1.5, a size of 1000, and the unit "$"."""

    number: Decimal
    size: int = 1
    unit: str = ""

    @property
    def value(self) -> Decimal:
        # Multiplying would round a very long number.
        return self.number if self.size == 1 else self.number * self.size

    @property
    def digits(self) -> str:
        return f"{self.value:f}" if self.size == 1 else f"{self.value.normalize():f}"


class Token(NamedTuple):
    text: str
    start: int
    end: int
    labels: frozenset[str]
    # The one amount of a figure, or those of a range, odds or a series.
    amounts: tuple[Amount, ...] = ()

    def has(self, *labels: str) -> bool:
        return not self.labels.isdisjoint(labels)

    @property
    def amount(self) -> Amount:
        return self.amounts[0]


Tokens = Sequence[Token]


def text_of(tokens: Tokens) -> str:
    """Return the tokens as they were typed, with one space wherever there was any."""
    parts, end = [], tokens[0].start if tokens else 0
    for token in tokens:
        parts.append(token.text if token.start == end else f" {token.text}")
        end = token.end
    return "".join(parts)


def joined(tokens: Tokens, labels: frozenset[str], *amounts: Amount) -> Token:
    """Return one token in place of several."""
    return Token(text_of(tokens), tokens[0].start, tokens[-1].end, labels, amounts)


def trimmed(tokens: Tokens, leading: Sequence[str], trailing: Sequence[str]) -> Tokens:
    """Return the tokens without those at the start or the end that have one of these labels."""
    start, end = 0, len(tokens)
    while start < end and tokens[start].has(*leading):
        start += 1
    while start < end and tokens[end - 1].has(*trailing):
        end -= 1
    return tokens[start:end]


def holds(tokens: Tokens, *labels: str) -> bool:
    return any(not token.labels.isdisjoint(labels) for token in tokens)


def position_of(tokens: Tokens, labels: Sequence[str], start: int = 0) -> int:
    """Return where the first token from `start` with one of the labels is, or else the end."""
    return next((at for at in range(start, len(tokens)) if tokens[at].has(*labels)), len(tokens))
