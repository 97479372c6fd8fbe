"""Rules: short named runs of tokens, with examples. Their order in a set never matters."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from journal.parsing.lexing.matcher import Matcher, Taken
from journal.parsing.lexing.patterns import parse
from journal.parsing.lexing.tokens import Token, Tokens, text_of

M = TypeVar("M", bound=int)


class Rule(NamedTuple, Generic[M]):
    name: str
    # What a match stands for. Of two matches of the same tokens, the higher meaning wins.
    meaning: M
    pattern: str
    # Texts with " ¦ " between them: ones in which the rule must match, and ones in which not.
    examples: str
    counterexamples: str = ""


class Match(NamedTuple, Generic[M]):
    rule: Rule[M]
    # Positions in the list of tokens. The end is the first token after the match.
    start: int
    end: int
    captured: Mapping[str, list[Token]]

    @property
    def meaning(self) -> M:
        return self.rule.meaning

    def get(self, name: str) -> list[Token]:
        return self.captured.get(name, [])

    def text(self, name: str) -> str:
        return text_of(self.get(name))


class RuleSet(Generic[M]):
    def __init__(self, *rules: Rule[M]) -> None:
        self.rules = rules

    @cached_property
    def matcher(self) -> Matcher:
        """Return the matcher, which is built on first use to keep start-up quick."""
        return Matcher([parse(rule.pattern) for rule in self.rules])

    def every(self, tokens: Tokens) -> list[Match[M]]:
        """Return the longest match of each rule at each position."""
        return self._starting_in(tokens, range(len(tokens)))

    def find(self, tokens: Tokens) -> list[Match[M]]:
        """Return matches that do not overlap, in order. A longer one displaces a shorter."""
        kept, taken = [], set[int]()
        for match in sorted(self.every(tokens), key=_precedence):
            if taken.isdisjoint(range(match.start, match.end)):
                taken.update(range(match.start, match.end))
                kept.append(match)
        return sorted(kept, key=lambda match: match.start)

    def at(self, tokens: Tokens, position: int = 0) -> Match[M] | None:
        """Return the longest match that starts at a position."""
        matches = self._starting_in(tokens, range(position, min(position + 1, len(tokens))))
        return min(matches, key=_precedence) if matches else None

    def whole(self, tokens: Tokens) -> Match[M] | None:
        match = self.at(tokens)
        return match if match and match.end == len(tokens) else None

    def _starting_in(self, tokens: Tokens, starts: range) -> list[Match[M]]:
        found = self.matcher.matches(tokens, starts)
        return [_match(self.rules[place], taken, tokens) for place, taken in found]


def _precedence(match: Match[M]) -> tuple[int, int, int, str]:
    return match.start - match.end, match.start, -match.meaning, match.rule.name


def _match(rule: Rule[M], taken: Taken, tokens: Tokens) -> Match[M]:
    captured: dict[str, list[Token]] = {}
    for step, at in taken:
        for name in step.captures if at < len(tokens) else ():
            captured.setdefault(name, []).append(tokens[at])
    start = taken[0][1]
    return Match(rule, start, start + sum(not step.is_context for step, _ in taken), captured)
