"""Which forecasts a score is about."""

from dataclasses import dataclass
from typing import Literal

from journal.model.text import ME

Basis = Literal["first", "last", "time"]
BASES: tuple[Basis, ...] = ("first", "last", "time")
LinkName = Literal["logit", "probit"]


@dataclass(frozen=True)
class Scope:
    """As typed, so that a period such as "last year" keeps its meaning."""

    who: str = ME
    tag: str | None = None
    since: str | None = None
    until: str | None = None
    basis: Basis = "first"


SCORE_PAGES = (
    *("overview", "bins", "certain", "misses", "curve"),
    *("parts", "trend", "tags", "ahead", "kinds"),
)
