"""The result of reading a line: a question, a refusal or a doubt."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from journal.model.betting.bet import Bet, Side
from journal.model.errors import Fix, JournalError
from journal.model.friends.identity import as_me, with_me
from journal.model.questions.question import Question
from journal.parsing.betting.slip import PotForm, Slip
from journal.parsing.questions.prediction_form import PredictionForm

Role = Literal["belief", "date", "tag", "person", "reason"]


class Highlight(NamedTuple):
    """A stretch of a line that was read as a belief, a date, a tag, a person or a reason.

    The text outside all such stretches is the claim.
    """

    role: Role
    start: int
    end: int


class Answer(NamedTuple):
    label: str
    # The user's line, rewritten so that it can only mean this answer.
    line: str


class LineDoubt(JournalError):
    """A question about a line, with the possible answers. It is asked in place of a guess."""

    def __init__(self, question: str, answers: list[Answer], needs_belief: bool = False) -> None:
        lines = [answer.line for answer in answers]
        super().__init__(question, Fix.REWRITE_LINE if lines else None, lines)
        self.answers = answers
        # True if the line lacks a belief. Any probability will do, and `answers` is an example.
        self.needs_belief = needs_belief


class Reading(NamedTuple):
    """The result of reading a line. It holds either a question or a problem."""

    question: Question | None
    problem: JournalError | None
    highlights: list[Highlight]
    # What the user should know, though the line was understood.
    remarks: list[str]
    # The bets that the line makes. Its question then needs no forecast.
    bets: Sequence[Bet] = ()
    # A prediction's fields, as far as they were read.
    form: PredictionForm | None = None
    # The same for whatever looks like a bet, or a pot.
    slip: Slip | None = None
    pot: PotForm | None = None
    # True if the belief follows a colon, which makes the line a prediction whatever it holds.
    is_exact: bool = False
    # True if the line says that it changes an earlier forecast: "Update: …", "now 60%".
    is_update: bool = False

    def required(self) -> Question:
        if self.question is None:
            raise self.problem or JournalError("The line could not be read.")
        return self.question

    def with_me(self, own_name: str | None) -> "Reading":
        """Return the reading with `own_name` as "me", or a refusal if it names the user twice."""
        if not (own_name and self.question):
            return self

        def own(side: Side) -> Side:
            return Side(side.who and as_me(side.who, own_name), side.stake)

        question = with_me(self.question, own_name)
        bets = [replace(bet, yes=own(bet.yes), no=own(bet.no)) for bet in self.bets]
        is_twice = len(question.latest()) < len(self.question.latest())
        if is_twice or any(bet.yes.who == bet.no.who for bet in bets):
            problem = f"{own_name} is you, so this names you twice; call a friend something else."
            return self._replace(question=None, problem=JournalError(problem), bets=())
        return self._replace(question=question, bets=bets)

    @property
    def bet(self) -> Bet | None:
        return self.bets[0] if self.bets else None

    @property
    def choices(self) -> list[Answer]:
        """Return the doubt's answers, if the user can pick one with a single key."""
        doubt = self.problem
        return doubt.answers if isinstance(doubt, LineDoubt) and not doubt.needs_belief else []

    @property
    def needs_belief(self) -> bool:
        return isinstance(self.problem, LineDoubt) and self.problem.needs_belief
