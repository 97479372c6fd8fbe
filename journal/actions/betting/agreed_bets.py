"""Recording a bet or a pot that was agreed away from the journal. It needs no forecast."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from journal.actions.betting.offers import NO_SMALL_PRINT, SmallPrint, one_person
from journal.actions.journal import Done, Journal
from journal.actions.questions.recording import is_known, store_bets, store_readings, with_me
from journal.model.betting.bet import Bet, Side, agreed_bet
from journal.model.betting.money import show_amount
from journal.model.betting.pot import AnyBet, Guess, PlacedPot, Pot
from journal.model.betting.units import POINTS
from journal.model.errors import UNKNOWN, Fix, JournalError, quoted
from journal.model.keys import Ref
from journal.model.moments import local_day
from journal.model.questions.kinds import kind_of
from journal.model.questions.question import Question
from journal.model.text import fold
from journal.parsing.betting import new_bet
from journal.parsing.betting.amounts import one_unit, read_stake, split_unit
from journal.parsing.betting.guesses import read_guess, shaped_by
from journal.parsing.betting.slip import Slip, SlipSide
from journal.parsing.lexing.lexer import lex
from journal.parsing.lexing.tokens import text_of
from journal.parsing.line_ends import read_ends
from journal.parsing.questions.new_question import new_claim
from journal.parsing.result import Reading
from journal.parsing.typed import read_as_bet
from journal.store.reader import Reader

_MOST_IN_A_POT = 1000


def read(
    journal: Journal, line: str, small_print: SmallPrint = NO_SMALL_PRINT, due: str | None = None
) -> Reading:
    """Read a line as a bet or a pot. What `small_print` gives goes on its slip."""
    at, conditions, arbiter = (typed or "" for typed in small_print)
    given = Slip(due=due or "", made=at, conditions=conditions, arbiter=arbiter)
    reading = read_as_bet(line, journal.now(), given, partial(is_known, journal))
    return with_me(journal, [reading])[0]


def read_slip(journal: Journal, slip: Slip) -> Reading:
    (reading,) = with_me(journal, [new_bet.read_slip(slip, journal.now())])
    if reading.problem and reading.slip and not reading.slip.gap:  # You are on both sides.
        return reading._replace(slip=slip._replace(gap="no"))
    return reading


def completed(journal: Journal, reading: Reading) -> Slip:
    """Return the reading's slip. For double or nothing, its stakes are what the two owe."""
    slip = reading.slip
    assert slip
    if not slip.doubles_debt or slip.yes.stake or not (slip.yes.who and slip.no.who):
        return slip
    with journal.reading() as reader:
        pair = {reader.spelling(side.who) for side in (slip.yes, slip.no)}
        owed = [debt for debt in reader.ledger().debts() if {debt.debtor, debt.creditor} == pair]
    if len(owed) != 1:
        return slip
    stake = show_amount(owed[0].amount, owed[0].unit)
    return slip.with_fields({"yes_stake": stake, "no_stake": stake})._replace(gap="yes")


def required(journal: Journal, reading: Reading) -> Reading:
    """Return the reading if it is whole. Otherwise refuse it, with the command that would do."""
    if reading.problem and reading.slip and not reading.choices:
        slip = completed(journal, reading)
        cause = read_slip(journal, slip).problem or reading.problem
        if slip.doubles_debt and slip.gap == "yes":
            cause = JournalError("Who wins if it happens?")
        raise JournalError(str(cause), Fix.FILL_SLIP, slip.arguments())
    reading.required()
    return reading


def slip_from(claim: str, yes: Sequence[str], no: Sequence[str]) -> Slip:
    """Return the slip for a claim, taken as it is, and sides that are each like "Ben=$20"."""
    words, tags = lex(claim), []
    sides = []
    for typed in (yes, no):
        names, stakes = zip(*(name_and_value(side, "Ben=$20") for side in typed), strict=True)
        if len(set(stakes)) > 1:
            raise JournalError(
                "Those on one side each risk the same; give other stakes a bet each."
            )
        sides.append(SlipSide(", ".join(names), stakes[0]))
    while len(words) > 1 and words[-1].has("TAG"):
        tags.append(words[-1].text[1:])
        words = words[:-1]
    return Slip(text_of(words), sides[0], sides[1], tags=tags)


def add(journal: Journal, reading: Reading) -> Done[Bet]:
    """Record the reading's bets, and return the first."""
    required(journal, reading)
    with journal.writing(create=True) as writer:
        bets = store_readings(writer, [reading])[0].bets
        return journal.done(writer, bets[0], " ".join(map(_added, bets)), bets[0].question_id)


def add_on(
    journal: Journal,
    ref: Ref,
    yes: str,
    no: str,
    option: str | None = None,
    small_print: SmallPrint = NO_SMALL_PRINT,
) -> Done[Bet]:
    """Record an agreed bet on an existing question. `yes` and `no` are its sides, like "Ben=$20".

    On a choice question, `option` is the option that `yes` backs.
    """
    with journal.writing() as writer:
        at = journal.moment(small_print.at)
        question = still_open_at(writer.question(ref), at)
        names, typed = zip(*(name_and_value(side, "Ben=$20") for side in (yes, no)), strict=True)
        amounts, units = zip(*map(split_unit, typed), strict=True)
        unit = one_unit(*units) or POINTS
        first, second = (
            Side(one_person(writer, name), read_stake(amount, unit))
            for name, amount in zip(names, amounts, strict=True)
        )
        backs = kind_of(question).backed_outcome(question, option)
        bet = agreed_bet(question, backs, first, second, unit, at)
        bet = store_bets(writer, [small_print.added_to(bet)])[0]
        return journal.done(writer, bet, _added(bet), question.id)


class TypedPot(NamedTuple):
    # The number of an existing question, or the claim of a new question.
    on: int | str
    stake: str
    # Each guess is typed as NAME=GUESS.
    guesses: Sequence[str]
    due: str | None = None
    small_print: SmallPrint = NO_SMALL_PRINT


def propose_pot(journal: Journal, typed: TypedPot) -> PlacedPot:
    with journal.reading() as reader:
        return _build_pot(journal, reader, typed)


def add_pot(journal: Journal, typed: TypedPot) -> Done[PlacedPot]:
    propose_pot(journal, typed)  # Checked first, so that a refusal creates no journal.
    with journal.writing(create=True) as writer:
        pot, question = _build_pot(journal, writer, typed)
        question = question if question.id else writer.add_questions([question])[0]
        pot = writer.add_bets([replace(pot, question_id=question.id)])[0]
        return journal.done(writer, PlacedPot(pot, question), _added(pot), question.id)


def claim_or_number(typed: str) -> int | str:
    number = re.fullmatch(r"#?([0-9]{1,15})", typed.strip())
    return int(number[1]) if number else typed


def _build_pot(journal: Journal, reader: Reader, typed: TypedPot) -> PlacedPot:
    at = journal.moment(typed.small_print.at)
    if len(typed.guesses) > _MOST_IN_A_POT:
        raise JournalError(f"A pot takes {_MOST_IN_A_POT:,} guesses at most.")
    named = (name_and_value(entry, "Ana=42") for entry in typed.guesses)
    entries = [(one_person(reader, name), guess) for name, guess in named]
    said = {fold(who): guess for who, guess in entries}
    if len(said) < max(len(entries), 2):
        raise JournalError("A pot needs two people or more, each with one guess, as in Ana=42.")
    if isinstance(typed.on, int):
        if typed.due:
            raise JournalError("That question has its own due date; leave this one out.")
        question = still_open_at(reader.question(typed.on), at)
    else:
        line = read_ends(typed.on)
        due = typed.due or next(iter(line.dues), None)
        question = new_claim(text_of(line.tokens), at, line.tags, due)
        question = shaped_by(question, list(said.values()), local_day(at))
    amount, unit = split_unit(typed.stake)
    unit = reader.unit_spelling(one_unit(unit) or POINTS)
    guesses = tuple(
        Guess(who, read_guess(question, guess, local_day(at))) for who, guess in entries
    )
    pot = Pot(
        question.id, question.claim, question.due, read_stake(amount, unit), unit, guesses, at
    )
    return PlacedPot(typed.small_print.added_to(pot), question)


def still_open_at(question: Question, at: datetime) -> Question:
    if question.resolution and question.resolution.known_by < at:
        raise JournalError(
            f"Question {question.id} is resolved; a bet on it must be dated before that."
        )
    return question


def name_and_value(typed: str, example: str) -> tuple[str, str]:
    name, _, value = typed.partition("=")
    if {name.strip(), value.strip()} & {"", UNKNOWN}:
        raise JournalError(f"{quoted(typed)} needs a name, = and a value, as in {example}.")
    return name, value.strip()


def _added(bet: AnyBet) -> str:
    kind = "" if bet.kind == "bet" else f", a {bet.kind},"
    return f"Added bet {bet.id}{kind} on #{bet.question_id} {quoted(bet.claim)}."
