"""Reading a typed line as a prediction, a bet or a pot."""

from datetime import datetime

from journal.model.errors import JournalError
from journal.parsing.betting.slip import Slip
from journal.parsing.lexing.tokens import holds
from journal.parsing.line_ends import read_ends
from journal.parsing.questions.holders import IsKnown
from journal.parsing.questions.interpretation import Mode
from journal.parsing.questions.reader import nobody_is_known, read_prediction
from journal.parsing.result import Answer, LineDoubt, Reading

# A line that reads as a prediction is also tried as a bet if a token has one of these labels.
_OF_BETTING = ("MONEY", "MONEY_PAIR", "THING", "bet", "bets", "betting", "wagered", "loser")


def read_typed(
    typed: str, at: datetime, due: str | None = None, is_known: IsKnown = nobody_is_known
) -> Reading:
    try:
        line = read_ends(typed)
    except JournalError as refusal:
        return Reading(None, refusal, [], [])
    prediction = read_prediction(line, typed, at, due, Mode.TYPED, is_known)
    if prediction.is_exact or (prediction.question and not holds(line.tokens, *_OF_BETTING)):
        return prediction
    from journal.parsing.betting import bets, pots  # Late: most lines need none of their rules.

    if not prediction.question and (pot := pots.read_pot(line)):
        return pot
    bet = bets.read_bet(line, at, Slip(due=due or ""), is_known)
    assert bet.slip
    if bet.question:
        return bet
    is_staked = bets.is_staked(line.tokens, bet.slip)
    if is_staked and prediction.question and prediction.form:
        answer = Answer("a prediction", prediction.form.line())
        return bet._replace(problem=LineDoubt("Is this a prediction, or a bet?", [answer]))
    has_belief = prediction.question or (holds(line.tokens, "PERCENT") and prediction.choices)
    if is_staked or (not has_belief and bets.looks_like_bet(line.tokens, bet.slip)):
        return bet._replace(form=prediction.form)
    return prediction


def read_as_bet(typed: str, at: datetime, given: Slip, is_known: IsKnown) -> Reading:
    """Read a line that is known to be a bet or a pot. `given` holds fields typed apart."""
    from journal.parsing.betting import bets, pots

    line = read_ends(typed)
    bet = bets.read_bet(line, at, given, is_known)
    return bet if bet.question else pots.read_pot(line) or bet
