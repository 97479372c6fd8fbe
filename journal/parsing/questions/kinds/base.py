"""What the reader of a kind of question has to define."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from datetime import date
from typing import Generic

from journal.model.questions.kinds.base import B
from journal.model.questions.question import Question


class KindReader(ABC, Generic[B]):
    """Reads the beliefs and outcomes of one kind, whose forecasts hold beliefs of type B."""

    def plain_belief(self, text: str, today: date) -> str:
        """Return a belief such as "3-5 days" in the spelling that `read` takes."""
        return text

    def plain_outcome(self, text: str, today: date) -> str:
        return text

    @abstractmethod
    def recognises(self, text: str) -> bool:
        """Return whether `text` is a belief in this kind's plain spelling."""

    def accepts_loosely(self, text: str) -> bool:
        """Return whether this kind should try to read `text` when no kind `recognises` it."""
        return False

    def shape(self, question: Question, text: str) -> Question:
        """Return a new question with its options or unit taken from its first belief."""
        return question

    @abstractmethod
    def read(self, question: Question, text: str) -> B: ...

    def from_cells(self, cells: Mapping[str, str], chance: Callable[[str], float]) -> str | None:
        """Return the belief in a CSV export row as text for `read`, or None if of another kind.

        `cells` holds the row's text by column, and `chance` reads one probability.
        """
        return None

    @abstractmethod
    def read_outcome(self, question: Question, text: str) -> str: ...
