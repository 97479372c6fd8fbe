"""Practice: questions whose answer comes at once."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from journal.model.keys import new_key
from journal.model.questions.kinds.number import spell_number
from journal.model.questions.kinds.yes_no import NO, YES
from journal.model.questions.probability import HOW_SURE_KEYS
from journal.model.questions.question import Belief, Forecast, KindName, Question, Range, Resolution
from journal.model.text import ME

Drill = Literal["pairs", "ranges"]
ROUND_LENGTH = 20
MOST_IN_A_ROUND = 1000
# The confidence that each digit key stands for.
CONFIDENCES = {key: chance for key, chance in HOW_SURE_KEYS.items() if chance >= 0.5}
MILLIONS = "million"


class Quiz(NamedTuple):
    """A practice question, which asks for one of two options or for a quantity."""

    topic: str
    # Identifies the question, whichever order its options are shown in.
    item: str
    question: str
    # The answer in words, with its figures.
    answer: str
    source: str
    # The index of the right option, or the quantity.
    truth: float
    options: tuple[str, ...] = ()
    unit: str = ""
    # The facts that the answer gives away, which the rest of the round avoids.
    reveals: frozenset[str] = frozenset()

    @property
    def drill(self) -> Drill:
        return "pairs" if self.options else "ranges"

    @property
    def in_one_line(self) -> str:
        return f"{self.question} {' or '.join(self.options)}".strip()


@dataclass(frozen=True, slots=True)
class PracticeAnswer:
    """An answer, never edited. With two options, `belief` is the chance that the pick is right."""

    round_key: str
    at: datetime
    topic: str
    item: str
    kind: KindName
    question: str
    belief: Belief
    truth: str
    source: str
    key: str = field(default_factory=new_key)

    @property
    def drill(self) -> Drill:
        return "ranges" if isinstance(self.belief, Range) else "pairs"

    @property
    def confidence(self) -> float:
        belief = self.belief
        assert isinstance(belief, float | Range)
        return belief.confidence if isinstance(belief, Range) else belief

    @property
    def was_right(self) -> bool:
        if isinstance(self.belief, Range):
            return self.belief.low <= float(self.truth) <= self.belief.high
        return self.truth == YES

    def as_question(self, number: int) -> Question:
        resolution = Resolution(self.truth, self.at, self.at)
        forecasts = (Forecast(ME, self.belief, self.at),)
        return Question(
            self.question, self.kind, resolution=resolution, forecasts=forecasts, id=number
        )


def picked(
    quiz: Quiz, place: int, confidence: float, round_key: str, at: datetime
) -> PracticeAnswer:
    asked, truth = (
        f"{quiz.in_one_line}: you said {quiz.options[place]}",
        YES if place == quiz.truth else NO,
    )
    return PracticeAnswer(
        round_key, at, quiz.topic, quiz.item, "yes_no", asked, confidence, truth, quiz.source
    )


def ranged(quiz: Quiz, belief: Range, round_key: str, at: datetime) -> PracticeAnswer:
    truth = spell_number(quiz.truth)
    return PracticeAnswer(
        round_key, at, quiz.topic, quiz.item, "number", quiz.question, belief, truth, quiz.source
    )
