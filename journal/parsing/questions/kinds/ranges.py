"""What the readers of ranges have in common, whether of numbers or of dates."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from journal.model.questions.kinds.ranges import (
    DEFAULT_CONFIDENCE,
    with_unit,
)
from journal.model.questions.probability import exact_percent
from journal.model.questions.question import Question, Range
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import Tokens, text_of, trimmed
from journal.parsing.questions.kinds.base import KindReader

_SURE = ("sure", "confident", "confidence", "ci")


class FoundRange(NamedTuple):
    """A range inside a sentence."""

    # The positions of its tokens. A best guess may stand apart from the rest.
    places: frozenset[int]
    # In the spelling that `read` takes, without a confidence. A missing end is left blank.
    spelled: str
    is_dotted: bool = False
    # What is counted, if that is not a standard unit: "outages".
    counted: str = ""
    # What to ask before taking it as an estimate.
    doubt: str = ""

    @property
    def start(self) -> int:
        return min(self.places)

    @property
    def end(self) -> int:
        return max(self.places) + 1

    @property
    def has_best_guess(self) -> bool:
        return self.spelled.count("..") > 1

    @property
    def is_whole(self) -> bool:
        return not self.spelled.startswith("..")


class RangeReader(KindReader[Range]):
    @abstractmethod
    def find(self, tokens: Tokens, today: date) -> Iterator[FoundRange]:
        """Yield each run of tokens that is a range of this kind."""

    def plain_belief(self, text: str, today: date) -> str:
        tokens = lex(text)
        for found in self.find(tokens, today):
            rest = trimmed(tokens[found.end :], (",", "OPEN"), ("CLOSE", *_SURE))
            is_all = not found.start and all(token.has("PERCENT") for token in rest)
            if is_all and len(rest) < 2 and found.is_whole:
                return f"{found.spelled} {text_of(rest)}".strip()
        return text

    def usual_confidence(self, question: Question) -> float:
        """Return the confidence of the question's first forecast, or else the default."""
        first = question.forecasts[0].belief if question.forecasts else None
        return first.confidence if isinstance(first, Range) else DEFAULT_CONFIDENCE

    def from_cells(self, cells: Mapping[str, str], chance: Callable[[str], float]) -> str | None:
        ends = "..".join(filter(None, (cells["low"], cells["best"], cells["high"])))
        if not (ends and cells["probability"] and self.recognises(f"{ends}..")):
            return None
        return f"{with_unit(ends, cells['unit'])} {exact_percent(chance(cells['probability']))}"
