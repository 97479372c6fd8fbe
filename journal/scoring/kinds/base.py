"""The pool of one question, whatever its kind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from journal.model.question import Belief
from journal.model.scope import LinkName


class Method(NamedTuple):
    lam: float
    link: LinkName = "logit"


@dataclass(frozen=True)
class Pool:
    belief: Belief
    rules: dict[str, Belief]
    people: int
    method: Method | None = None
    # For a resolved number: the mean guess over the truth.
    bias: float | None = None


# Takes everyone's latest belief, the method, and the answer if there is one.
Pooler = Callable[[list[Any], Method, str | None], Pool]
