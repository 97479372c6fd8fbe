"""One way of reading a line, and the doubt that is raised when there are several."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from journal.model.questions.question import KindName
from journal.parsing.questions.figures import Figure, Strength
from journal.parsing.questions.holders import Holder

MOST_ANSWERS = 4


class Mode(Enum):
    """Where a line comes from, which decides how freely it is read."""

    TYPED = auto()
    # An item of a post, which holds one forecast. A range needs dots or a confidence, since
    # "chapters 3-5" there is seldom an estimate.
    DOCUMENT = auto()


class Interpretation(NamedTuple):
    kind: KindName
    # The belief, in the kind's plain spelling. It is empty if the line gives none.
    belief: str
    # The positions of the tokens that state the belief. The rest is the claim and the reason.
    places: frozenset[int] = frozenset()
    # The figure that is the probability, or a range's confidence.
    figure: Figure | None = None
    holder: Holder | None = None
    # True if the claim is all that comes before the belief, exactly as typed.
    is_exact: bool = False
    # Friends' names and figures, where the line gives those too.
    others: Sequence[tuple[str, str]] = ()
    # Where a range starts, and what it counts if the claim needs the word: "outages".
    range_at: int = 0
    counted: str = ""


class BeliefDoubt(Exception):
    """A question about a line, with labelled ways to read it.

    `gap` names the field of the form that is in doubt, and `partial` is as much as was read.
    """

    def __init__(
        self,
        question: str,
        choices: Sequence[tuple[str, Interpretation]] = (),
        gap: str = "belief",
        partial: Interpretation | None = None,
    ) -> None:
        self.question, self.choices = question, choices[:MOST_ANSWERS]
        self.gap, self.partial = gap, partial


def as_yes_no(figure: Figure, holder: Holder | None = None) -> Interpretation:
    is_exact = figure.strength is Strength.AFTER_COLON and figure.start == figure.at and not holder
    return Interpretation("yes_no", figure.chances[0], figure.places, figure, holder, is_exact)
