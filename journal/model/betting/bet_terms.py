"""A bet's terms in words, fit to paste into a chat."""

from collections.abc import Callable, Sequence
from typing import Any

from journal.model.betting.bet import Bet, Side
from journal.model.betting.money import show_amount
from journal.model.betting.pot import AnyBet, Placed, PlacedPot
from journal.model.moments import show_day, show_due
from journal.model.questions.kinds import describe_outcome, kind_of
from journal.model.questions.kinds.yes_no import YES
from journal.model.questions.question import Question
from journal.model.text import ME, listed


def terms(bet: Bet) -> str:
    event = f"“{bet.claim}” " + ("happens" if bet.backs == YES else f"turns out “{bet.backs}”")
    return f"If {event}, {payouts(bet)} {_small_print(bet)}"


def terms_of(placed: Placed) -> str:
    return _TERMS[placed.bet.kind](placed)


def _pot_terms(placed: PlacedPot) -> str:
    pot, question = placed
    guesses = "; ".join(f"{who}: {describe_outcome(question, guess)}" for who, guess in pot.guesses)
    rule = "The right answer takes the pot, a tie shares it, and if nobody wins it is returned."
    if kind_of(question).form == "range":
        rule = "The closest guess takes the pot, and a tie shares it."
    return (
        f"We each put {show_amount(pot.stake, pot.unit)} on “{pot.claim}” ({guesses}). "
        f"{rule} {_small_print(pot)}"
    )


def payouts(bet: Bet) -> str:
    """Return two sentences: who pays whom if the backed outcome happens, and if it does not."""
    return f"{_pays(bet, bet.no, bet.yes)}. If not, {_pays(bet, bet.yes, bet.no)}."


def slip_lines(question: Question, bets: Sequence[Bet]) -> list[str]:
    """Return what is agreed on a slip: the claim, who pays if it happens and if not, and when."""
    when = f"Decided by {show_due(question.due)}." if question.due else "No due date."
    if question.resolution:
        when = f"Decided already: {describe_outcome(question, question.resolution.outcome)}."
    return [
        f"“{question.claim}”",
        f"If it happens, {listed(_pays(bet, bet.no, bet.yes) for bet in bets)}.",
        f"If not, {listed(_pays(bet, bet.yes, bet.no) for bet in bets)}.",
        f"{when} Conditions: {bets[0].conditions}." if bets[0].conditions else when,
    ]


def _pays(bet: Bet, loser: Side, winner: Side) -> str:
    amount = show_amount(loser.stake, bet.unit)
    if bet.hypothetical:
        verb = "lose" if loser.who else "win"
        who = bet.taker.who
        return f"{'I' if who == ME else who} would {verb} {amount}"
    return f"{'I pay' if loser.who == ME else f'{loser.who} pays'} {winner.who} {amount}"


def _small_print(bet: AnyBet) -> str:
    sentences = [
        f"Decided by {show_due(bet.due)}." if bet.due else "",
        "If the question is void, nobody pays.",
        f"Conditions: {bet.conditions.rstrip('.')}." if bet.conditions else "",
        f"{'I am' if bet.arbiter == ME else f'{bet.arbiter} is'} the arbiter."
        if bet.arbiter
        else "",
        f"Dated {show_day(bet.dated)}." if bet.dated else "",
    ]
    return " ".join(filter(None, sentences))


_TERMS: dict[str, Callable[[Any], str]] = {
    "bet": lambda placed: terms(placed.bet),
    "pot": _pot_terms,
}
