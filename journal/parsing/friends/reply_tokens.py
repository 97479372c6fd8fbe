"""A reply's tokens, with its topics labelled and run-on numbering parted."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import Amount, Token, Tokens, holds, joined

_NUMBERED = re.compile(r"[qQ](\d{1,3})")
_RUN_ON = re.compile(r"(\d\d?)([-.:])(\d{1,3}%?)")


class Claims:
    """A contest's claims, to tell which of them a word or a quotation is about."""

    def __init__(self, claims: Sequence[str]) -> None:
        self.words = [
            [token.text.lower() for token in lex(claim.rstrip("?. "))] for claim in claims
        ]
        self._by_opening: dict[str, list[int]] = {}
        self._by_stem: dict[str, set[int]] = {}
        for number, words in enumerate(self.words, 1):
            self._by_opening.setdefault("".join(words[:1]), []).append(number)
            for word in words:
                self._by_stem.setdefault(_stem(word), set()).add(number)

    def with_word(self, token: Token) -> set[int]:
        return self._by_stem.get(_stem(token.text.lower()), set())

    def quoted_at(self, tokens: Tokens, at: int) -> int | None:
        """Return the number of the longest claim that is written out at a position."""
        found = [
            number
            for number in self._by_opening.get(tokens[at].text.lower(), ())
            if len(words := self.words[number - 1]) > 1
            and [token.text.lower() for token in tokens[at : at + len(words)]] == words
        ]
        return max(found, key=lambda number: len(self.words[number - 1]), default=None)


def _stem(word: str) -> str:
    return word.removesuffix("s")[:5]


def prepared(tokens: Tokens, claims: Claims) -> list[Token]:
    return list(_with_topics(list(_parted(tokens, len(claims.words))), claims))


def _with_topics(tokens: Tokens, claims: Claims) -> Iterator[Token]:
    """Make each quoted claim, and each word that only one claim has, a TOPIC with its number."""
    at, is_quoted_line = 0, False
    while at < len(tokens):
        token, size = tokens[at], 1
        starts_line = not at or tokens[at - 1].has("NEWLINE")
        is_quoted_line = token.has(">") if starts_line else is_quoted_line
        if number := claims.quoted_at(tokens, at):
            size = len(claims.words[number - 1])
            yield joined(tokens[at : at + size], frozenset({"TOPIC"}), Amount(Decimal(number)))
        elif token.has("TERM", "DATE") and len(numbers := claims.with_word(token)) == 1:
            yield joined([token], token.labels | {"TOPIC"}, Amount(Decimal(min(numbers))))
        elif numbered := _NUMBERED.fullmatch(token.text):
            yield joined([token], frozenset({"NUMBERED"}), Amount(Decimal(numbered[1])))
        elif token.has("NEWLINE") or not (is_quoted_line or token.has("STAR")):
            yield token
        at += size


def _parted(tokens: Tokens, total: int) -> Iterator[Token]:
    """Part "70/35/80" into its figures, and "1.70 2.35" or "1 70⏎2 35" into numbers and figures."""
    run_on = {at: found for at, one in enumerate(tokens) if (found := _RUN_ON.fullmatch(one.text))}
    if not _counts_up([int(found[1]) for found in run_on.values()], total):
        run_on = {}
    bare = [
        at
        for at, token in enumerate(tokens)
        if token.has("INTEGER") and holds(tokens[at + 1 : at + 2], "AMOUNT", "WORD")
        if not at or tokens[at - 1].has("NEWLINE")
    ]
    figures = [at for at, token in enumerate(tokens) if token.has("AMOUNT")]
    if [tokens[at].text for at in figures[::2]] == [str(n + 1) for n in range(total)] and total > 1:
        is_paired = all(at + 1 in figures for at in figures[::2]) and len(figures) == 2 * total
        bare = figures[::2] if is_paired else bare
    labels = (
        set(bare) if _counts_up([int(tokens[at].amount.value) for at in bare], total) else set()
    )
    for at, token in enumerate(tokens):
        if at in run_on:
            yield joined([token], frozenset({"NUMBERED"}), Amount(Decimal(run_on[at][1])))
            yield from _moved(run_on[at][3], token.start + run_on[at].start(3))
        elif at in labels:
            yield token._replace(labels=frozenset({"NUMBERED"}))
        elif token.has("SERIES") or (token.has("DATE") and total == 3 and _is_three_figures(token)):
            yield from _moved(re.sub("[-–/]", ";", token.text), token.start)
        else:
            yield token


def _is_three_figures(token: Token) -> bool:
    return bool(re.fullmatch(r"\d?[05]/\d?[05]/\d[05]", token.text))


def _counts_up(numbers: list[int], total: int) -> bool:
    return numbers[:2] == [1, 2] and numbers == sorted(set(numbers)) and numbers[-1] <= total


def _moved(text: str, start: int) -> Iterator[Token]:
    for token in lex(text):
        yield token._replace(start=token.start + start, end=token.end + start)
