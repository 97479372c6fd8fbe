"""This program's own JSON: everything in a journal but its undo history."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from journal.model.archive import Archive
from journal.model.bet import Bet, Payment
from journal.model.errors import JournalError, quoted
from journal.model.importing import Reading
from journal.model.kinds import kind_of, read_outcome
from journal.model.kinds.choice import option_names
from journal.model.moments import check_year
from journal.model.money import to_hundredths
from journal.model.question import Question, in_time_order
from journal.model.text import clean_claim, clean_name, clean_note, clean_tags, one_line

VERSION = 1
_LARGEST_NUMBER = 10**12


@dataclass(frozen=True)
class _Document:
    format: Literal["prediction-journal"]
    version: int
    journal: Archive


@cache
def _adapter() -> TypeAdapter[_Document]:
    return TypeAdapter(_Document)


def write(archive: Archive) -> bytes:
    return _adapter().dump_json(_Document("prediction-journal", VERSION, archive)) + b"\n"


def recognises(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"format"\s*:\s*"prediction-journal"', text))


def read(text: str) -> Reading:
    version = re.search(r'"version"\s*:\s*(\d{1,9})', text)
    if version and int(version[1]) > VERSION:
        raise JournalError("This export is from a newer version of journal; upgrade to read it.")
    try:
        archive = _adapter().validate_json(text).journal
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "its text"
        raise JournalError(
            f"This export is broken at {where} ({fault['msg']}); export it again."
        ) from None
    _check(archive)
    how = {"Format": "journal export, merged by record", "You": "me stays me"}
    return Reading(archive, how, is_journal=True)


def _check(archive: Archive) -> None:
    """A file can be edited by hand, so it has to meet the same rules as typed input."""
    questions = {question.id: question for question in archive.questions}
    where = "its keys"
    try:
        _require(len(questions) == len(archive.questions), "Two questions share a number.")
        for records in (archive.questions, archive.bets, archive.payments, archive.deletions):
            _require(len({r.key for r in records}) == len(records), "Two records share a key.")
        for question in archive.questions:
            where = f"question {question.id}"
            _check_question(question)
        for bet in archive.bets:
            where = f"bet {bet.id}"
            _require(bet.question_id in questions, "Its question is missing.")
            _check_bet(bet, questions[bet.question_id])
        where = "its payments and deletions"
        for payment in archive.payments:
            _check_payment(payment)
        _check_times(deletion.at for deletion in archive.deletions)
        numbers = [*questions, *(b.id for b in archive.bets)]
        numbers += [deletion.question_id for deletion in archive.deletions]
        _require(all(0 <= n < _LARGEST_NUMBER for n in numbers), "A number is out of range.")
    except JournalError as error:
        raise JournalError(f"This export is broken at {where}: {error}") from None


def _check_question(question: Question) -> None:
    forecasts, resolution = question.forecasts, question.resolution
    _require(len({f.key for f in forecasts}) == len(forecasts) > 0, "It needs distinct forecasts.")
    _check_times(question.stamps.values())
    _unchanged(question.claim, clean_claim(question.claim))
    _unchanged(question.notes, clean_note(question.notes))
    _unchanged(question.tags, clean_tags(question.tags))
    _unchanged(question.unit, question.unit and one_line(question.unit, "unit"))
    _unchanged(
        question.options, option_names(question.options) if question.kind == "choice" else ()
    )
    if question.due:
        check_year(question.due)
    if resolution:
        _check_times([resolution.known_by, resolution.at or resolution.known_by])
        _unchanged(resolution.outcome, read_outcome(question, resolution.outcome))
    for forecast in forecasts:
        kind_of(question).check(question, forecast.belief)
        _check_times([*filter(None, [forecast.at]), *forecast.stamps.values()])
        _check_name(forecast.who)
        _unchanged(forecast.note, forecast.note and clean_note(forecast.note))
    _require(in_time_order(list(forecasts)) == forecasts, "Its forecasts are out of order.")


def _check_bet(bet: Bet, question: Question) -> None:
    _require(0 < bet.price < 1 and bet.taker.who is not None, "Its terms are incomplete.")
    _unchanged(bet.backs, kind_of(question).backed_outcome(question, bet.backs))
    _unchanged(bet.claim, clean_claim(bet.claim))
    _unchanged(bet.unit, one_line(bet.unit, "unit"))
    _check_times([bet.offered_at, *bet.stamps.values()])
    for side in (bet.yes, bet.no):
        _unchanged(side.stake, to_hundredths(side.stake, "stake"))
        if side.who is not None:
            _check_name(side.who)


def _check_payment(payment: Payment) -> None:
    _check_name(payment.payer)
    _check_name(payment.payee)
    _unchanged(payment.unit, one_line(payment.unit, "unit"))
    _unchanged(payment.amount, to_hundredths(payment.amount, "amount"))
    _check_times([payment.at, *payment.stamps.values()])


@cache
def _check_name(name: str) -> None:
    _unchanged(name, clean_name(name))


def _check_times(moments: Iterable[datetime]) -> None:
    for moment in moments:
        _require(moment.tzinfo is not None and 1898 < moment.year < 9999, "A time lacks its zone.")


def _unchanged(given: object, cleaned: object) -> None:
    if given != cleaned:
        raise JournalError(f"{quoted(str(given))} should be {quoted(str(cleaned))}.")


def _require(holds: bool, sentence: str) -> None:
    if not holds:
        raise JournalError(sentence)
