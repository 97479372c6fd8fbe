"""The notation in which a rule describes a run of tokens, and its translation into steps.

chance        the word itself, in any case     rise~        also rises, rised, rising
PERCENT       a token of that kind             !(of|to)     any one token but those
(a|b c)       either                           x? x* x+     optional, any number, one or more
who=NAME      captured under that name         ^ $          the start and the end
[x]           must be there, but is no part of the match; only first (one token) or last
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

_PIECE = re.compile(r"[a-z_]+=(?=\S)|[()\[\]|?*+!]|[^\s()\[\]|?*+!]+")
Form = Literal["label", "sequence", "either", "not", "context", "capture", "?", "*", "+"]


class Node(NamedTuple):
    form: Form
    parts: tuple["Node", ...] = ()
    # The label, or the name of the capture.
    name: str = ""


@dataclass(eq=False, slots=True)
class Step:
    """A place in a pattern, which takes one token. A step with none following is the end."""

    labels: frozenset[str]
    is_negated: bool = False
    captures: tuple[str, ...] = ()
    is_context: bool = False
    following: list["Step"] = field(default_factory=list)


def parse(pattern: str) -> Node:
    pieces = _PIECE.findall(pattern)[::-1]
    node = _either(pieces)
    assert not pieces, pattern
    return node


def _either(pieces: list[str]) -> Node:
    choices = [_sequence(pieces)]
    while pieces and pieces[-1] == "|":
        pieces.pop()
        choices.append(_sequence(pieces))
    return choices[0] if len(choices) == 1 else Node("either", tuple(choices))


def _sequence(pieces: list[str]) -> Node:
    parts = []
    while pieces and pieces[-1] not in ("|", ")", "]"):
        parts.append(_element(pieces))
    return parts[0] if len(parts) == 1 else Node("sequence", tuple(parts))


def _element(pieces: list[str]) -> Node:
    piece = pieces.pop()
    if len(piece) > 1 and piece.endswith("="):
        return Node("capture", (_element(pieces),), piece[:-1])
    is_negated = piece == "!"
    piece = pieces.pop() if is_negated else piece
    if piece in ("(", "["):
        node = _either(pieces) if piece == "(" else Node("context", (_either(pieces),))
        pieces.pop()
    else:
        node = Node("label", name=piece)
    node = Node("not", (node,)) if is_negated else node
    repeats: tuple[Form, ...] = ("?", "*", "+")
    if pieces and pieces[-1] in repeats:
        return Node(repeats[repeats.index(pieces.pop())], (node,))
    return node


def one_token(node: Node) -> Step:
    """Return the step for a part of a pattern that takes exactly one token."""
    is_negated = node.form == "not"
    return Step(frozenset(_labels(node.parts[0] if is_negated else node)), is_negated)


def _labels(node: Node) -> Iterator[str]:
    assert node.form in ("label", "either"), node
    for part in node.parts:
        yield from _labels(part)
    if len(node.name) > 1 and node.name.endswith("~"):
        word = node.name[:-1]
        stem = word.removesuffix("e")
        yield from (word, f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing")
    elif node.name:
        yield node.name


def first_steps(
    node: Node, following: list[Step], captures: tuple[str, ...] = (), is_context: bool = False
) -> list[Step]:
    """Return the steps with which `node` can begin, each linked on as far as `following`."""
    form = node.form
    if form in ("label", "not"):
        step = one_token(node)
        return [Step(step.labels, step.is_negated, captures, is_context, following)]
    if form == "sequence":
        for part in reversed(node.parts):
            following = first_steps(part, following, captures, is_context)
        return following
    if form == "either":
        # The single words share one step, so that a long list costs no more than a short one.
        words = one_token(Node("either", tuple(p for p in node.parts if p.form == "label")))
        steps = [Step(words.labels, False, captures, is_context, following)] if words.labels else []
        for part in node.parts:
            if part.form != "label":
                steps += first_steps(part, following, captures, is_context)
        return steps
    (inner,) = node.parts
    if form in ("capture", "context"):
        named = (*captures, node.name) if node.name else captures
        return first_steps(inner, following, named, is_context or form == "context")
    if form == "?":
        return [*first_steps(inner, following, captures, is_context), *following]
    again: list[Step] = []
    first = first_steps(inner, again, captures, is_context)
    again += [*first, *following]
    return first if form == "+" else again
