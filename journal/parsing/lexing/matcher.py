"""Running many patterns over a list of tokens at once, in time that grows with its length."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from journal.parsing.lexing.patterns import Node, Step, first_steps, one_token
from journal.parsing.lexing.tokens import Tokens

# The most tokens that one match takes.
LONGEST = 40
_START, _END = frozenset("^"), frozenset("$")
_MOST_REMEMBERED = 5000
# The steps of a match in order, each with the position of its token.
Taken = list[tuple[Step, int]]


class _Pattern(NamedTuple):
    # What the token before a match must be, if the pattern says.
    before: Step | None
    first: list[Step]


class _State(NamedTuple):
    """The steps, of any pattern, that may take the next token."""

    steps: frozenset[Step]
    # The patterns that may end here, by their place in the list.
    ended: frozenset[int]
    # Every label that one of the steps names.
    named: frozenset[str]
    # The state after a token with these labels. It is worked out when first needed.
    onward: dict[frozenset[str], "_State"]


class Matcher:
    def __init__(self, trees: Sequence[Node]) -> None:
        self._patterns, self._ends = list[_Pattern](), dict[Step, int]()
        for place, tree in enumerate(trees):
            before, end = None, Step(frozenset())
            if tree.form == "sequence" and tree.parts[0].form == "context":
                before, tree = (
                    one_token(tree.parts[0].parts[0]),
                    tree._replace(parts=tree.parts[1:]),
                )
            first = first_steps(tree, [end])
            assert not any(step.is_context or step is end for step in first), tree
            self._patterns.append(_Pattern(before, first))
            self._ends[end] = place
        self._states: dict[frozenset[Step], _State] = {}
        self._start = self._state(frozenset(step for one in self._patterns for step in one.first))

    def matches(self, tokens: Tokens, starts: range) -> Iterator[tuple[int, Taken]]:
        """Yield the place and the longest match of each pattern that matches at one of `starts`.

        One pass tells which patterns match at all. Only those are then followed step by step.
        """
        first, total = self._start, len(tokens)
        for start in starts:
            labels = tokens[start].labels
            state = first.onward.get(labels) or self._after(first, labels)
            ended, at = state.ended, start + 1
            while state.steps and at <= total and at < start + LONGEST:
                labels = tokens[at].labels if at < total else _END
                state = state.onward.get(labels) or self._after(state, labels)
                ended, at = ended | state.ended if state.ended else ended, at + 1
            for place in sorted(ended) if ended else ():
                before, steps = self._patterns[place]
                if before and not _takes(before, tokens[start - 1].labels if start else _START):
                    continue
                if taken := _longest(steps, tokens, start):
                    yield place, taken

    def _after(self, state: _State, labels: frozenset[str]) -> _State:
        if len(state.onward) > _MOST_REMEMBERED:
            state.onward.clear()
        # Most words and numbers are alike to the rules, since no step names them.
        telling = labels & state.named
        if telling not in state.onward:
            steps = (step for step in state.steps if _takes(step, telling))
            following = frozenset(one for step in steps for one in step.following)
            state.onward[telling] = self._state(following)
        state.onward[labels] = state.onward[telling]
        return state.onward[labels]

    def _state(self, steps: frozenset[Step]) -> _State:
        if steps not in self._states:
            ends = steps.intersection(self._ends)
            ended = frozenset(self._ends[end] for end in ends)
            named = frozenset[str]().union(*(step.labels for step in steps))
            self._states[steps] = _State(steps - ends, ended, named, {})
        return self._states[steps]


def _takes(step: Step, labels: frozenset[str]) -> bool:
    return labels.isdisjoint(step.labels) == step.is_negated


def _longest(first: list[Step], tokens: Tokens, start: int) -> Taken:
    """Follow every way through a pattern at once, and return the one that takes most tokens."""
    best: Taken = []
    best_end, total = start, len(tokens)
    # Each step that may come next, with the way that led to it and where its match ends so far.
    ways: dict[Step, tuple[Taken, int]] = dict.fromkeys(first, ([], start))
    for at in range(start, min(start + LONGEST, total + 1)):
        labels = tokens[at].labels if at < total else _END
        onward: dict[Step, tuple[Taken, int]] = {}
        for step, (taken, end) in ways.items():
            if labels.isdisjoint(step.labels) != step.is_negated or (
                at == total and not step.is_context
            ):
                continue
            way = ([*taken, (step, at)], end if step.is_context else at + 1)
            for following in step.following:
                if following.following:
                    onward.setdefault(following, way)
                elif way[1] > best_end:
                    best, best_end = way
        if not onward:
            break
        ways = onward
    return best
