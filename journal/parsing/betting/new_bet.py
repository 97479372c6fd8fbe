"""The question and the bets that a slip makes."""

from dataclasses import replace
from datetime import datetime

from journal.model.betting.bet import Side, agreed_bet
from journal.model.betting.units import POINTS
from journal.model.errors import UNKNOWN, JournalError
from journal.model.questions.kinds.yes_no import YES
from journal.model.questions.question import Forecast, Resolution
from journal.model.text import ME, clean_conditions, clean_name, fold
from journal.parsing.betting.amounts import one_unit, read_stake, split_unit
from journal.parsing.betting.slip import Slip, SlipSide
from journal.parsing.deadlines import parse_moment
from journal.parsing.probabilities import parse_probability
from journal.parsing.questions.kinds import read_outcome
from journal.parsing.questions.new_question import FieldError, new_claim, reading_field
from journal.parsing.result import Reading

_MOST_BETS = 100


def read_slip(slip: Slip, now: datetime) -> Reading:
    """Return the slip's question and bets, or else a refusal and the field that caused it."""
    try:
        return _read(slip, now)
    except FieldError as refusal:
        return Reading(None, refusal, [], [], slip=slip._replace(gap=refusal.field))


def _read(slip: Slip, now: datetime) -> Reading:
    with reading_field("made"):
        at = parse_moment(slip.made, now) if slip.made else now
    with reading_field("claim"):
        _require(slip.claim, "What is the bet on?")
        question = new_claim(slip.claim, at, list(slip.tags), "none")
    yes_names, no_names = _names(slip.yes, "yes"), _names(slip.no, "no")
    with reading_field("no"):
        if min(len(yes_names), len(no_names)) > 1 or len(yes_names + no_names) > _MOST_BETS:
            raise JournalError(
                f"A bet is one against up to {_MOST_BETS - 1}; for more, make a pot."
            )
        if len(set(map(fold, yes_names + no_names))) < len(yes_names + no_names):
            raise JournalError("Someone is named twice; a bet needs two people.")
    amounts = []
    for field, side in (("yes_stake", slip.yes), ("no_stake", slip.no)):
        with reading_field(field):
            _require(side.stake, f"What does {side.names[0]} risk?".replace("does me", "do you"))
            amounts.append(split_unit(side.stake))
            unit = one_unit(*(unit for _, unit in amounts)) or POINTS
            stakes = [read_stake(amount, unit) for amount, _ in amounts]
    with reading_field("due"):
        question = replace(question, due=new_claim(slip.claim, at, [], slip.due or None).due)
    with reading_field("belief"):
        forecasts = [Forecast(ME, parse_probability(slip.belief), at)] if slip.belief else []
    with reading_field("outcome"):
        outcome = read_outcome(question, slip.outcome) if slip.outcome else None
    with reading_field("conditions"):
        conditions = clean_conditions(slip.conditions)
        arbiter = clean_name(slip.arbiter) if slip.arbiter else ""
    bets = [
        agreed_bet(question, YES, Side(yes, stakes[0]), Side(no, stakes[1]), unit, at)
        for yes in yes_names
        for no in no_names
    ]
    bets = [replace(bet, conditions=conditions, arbiter=arbiter) for bet in bets]
    resolution = Resolution(outcome, now, now) if outcome else None
    question = replace(question.adding(forecasts), resolution=resolution)
    return Reading(question, None, [], [], bets, slip=slip)


def _names(side: SlipSide, field: str) -> list[str]:
    with reading_field(field):
        for name in side.names or [""]:
            _require(name, "Who is the bet with?")
        return [clean_name(name) for name in side.names]


def _require(typed: str, question: str) -> None:
    if typed.strip() in ("", UNKNOWN):
        raise JournalError(question)
