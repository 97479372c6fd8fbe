"""The one boundary between table rows and model values."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from journal.model.bet import Bet, Payment, Side
from journal.model.moments import from_micros, to_micros
from journal.model.question import Belief, Forecast, Question, Range, Resolution, Stamps
from journal.model.text import ME, searchable
from journal.store.history import Row

PersonId = Callable[[str], int]


def question_row(question: Question) -> Row:
    resolution = question.resolution
    people = dict.fromkeys(f"@{f.who}" for f in question.forecasts if f.who != ME)
    words = (
        *(question.claim, *question.options, *(f"#{tag} " for tag in question.tags), *people),
        *(question.notes, *(f.note for f in question.forecasts)),
    )
    return {
        "id": question.id,
        "key": question.key,
        "kind": question.kind,
        "due": question.due and question.due.isoformat(),
        "outcome": question.outcome,
        "resolved_at": _micros(resolution.at) if resolution else None,
        "known_by": to_micros(resolution.known_by) if resolution else None,
        "search": searchable("\n".join(filter(None, words))),
        "claim": question.claim,
        "options": json.dumps(question.options) if question.options else None,
        "unit": question.unit,
        "stamps": _stamps_text(question.stamps),
        "notes": question.notes,
    }


def to_question(row: Sequence[Any], tags: Sequence[str], forecasts: Sequence[Forecast]) -> Question:
    number, key, kind, due, outcome, at, known_by, claim, options, unit, stamps, notes = row
    return Question(
        claim,
        kind,
        tuple(json.loads(options)) if options else (),
        unit,
        due and date.fromisoformat(due),
        tuple(tags),
        notes,
        None if outcome is None else Resolution(outcome, _moment(at), from_micros(known_by)),
        tuple(forecasts),
        number,
        key,
        _stamps(stamps),
    )


def forecast_rows(question: Question, person_id: PersonId) -> list[Row]:
    return [
        {
            "key": forecast.key,
            "question_id": question.id,
            "position": position,
            "person_id": person_id(forecast.who),
            "at": _micros(forecast.at),
            "probability": forecast.belief if isinstance(forecast.belief, float) else None,
            "belief": _belief_text(forecast.belief),
            "stamps": _stamps_text(forecast.stamps),
            "note": forecast.note,
        }
        for position, forecast in enumerate(question.forecasts)
    ]


def to_forecast(row: Sequence[Any]) -> Forecast:
    _, who, probability, belief, at, note, key, stamps = row
    held = probability if belief is None else to_belief(belief)
    return Forecast(who, held, _moment(at), note, key, _stamps(stamps))


def to_belief(text: str) -> Belief:
    value = json.loads(text)
    return Range(**value) if isinstance(value, dict) else tuple(value)


def bet_row(bet: Bet, person_id: PersonId) -> Row:
    return {
        "id": bet.id,
        "key": bet.key,
        "question_id": bet.question_id,
        "claim": bet.claim,
        "due": bet.due and bet.due.isoformat(),
        "backs": bet.backs,
        "price": bet.price,
        "yes_id": bet.yes.who and person_id(bet.yes.who),
        "yes_stake": int(bet.yes.stake * 100),
        "no_id": bet.no.who and person_id(bet.no.who),
        "no_stake": int(bet.no.stake * 100),
        "unit": bet.unit,
        "offered_to": bet.offered_to,
        "offered_at": to_micros(bet.offered_at),
        "status": bet.status,
        "stamps": _stamps_text(bet.stamps),
    }


def to_bet(row: Any, names: Mapping[int, str]) -> Bet:
    return Bet(
        row.question_id,
        row.claim,
        row.due and date.fromisoformat(row.due),
        row.backs,
        row.price,
        Side(names.get(row.yes_id), _amount(row.yes_stake)),
        Side(names.get(row.no_id), _amount(row.no_stake)),
        row.unit,
        row.offered_to,
        from_micros(row.offered_at),
        row.status,
        row.id,
        row.key,
        _stamps(row.stamps),
    )


def payment_row(payment: Payment, person_id: PersonId) -> Row:
    return {
        "key": payment.key,
        "payer_id": person_id(payment.payer),
        "payee_id": person_id(payment.payee),
        "amount": int(payment.amount * 100),
        "unit": payment.unit,
        "at": to_micros(payment.at),
        "stamps": _stamps_text(payment.stamps),
    }


def to_payment(row: Any, names: Mapping[int, str]) -> Payment:
    payer, payee, at = names[row.payer_id], names[row.payee_id], from_micros(row.at)
    return Payment(payer, payee, _amount(row.amount), row.unit, at, row.key, _stamps(row.stamps))


def _belief_text(belief: Belief) -> str | None:
    if isinstance(belief, float):
        return None
    return json.dumps(asdict(belief) if isinstance(belief, Range) else belief)


def _amount(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2)


def _micros(moment: datetime | None) -> int | None:
    return None if moment is None else to_micros(moment)


def _moment(micros: int | None) -> datetime | None:
    return None if micros is None else from_micros(micros)


def _stamps_text(stamps: Stamps) -> str | None:
    if not stamps:
        return None
    return json.dumps({name: to_micros(at) for name, at in stamps.items()}, sort_keys=True)


def _stamps(text: str | None) -> Stamps:
    return {name: from_micros(at) for name, at in json.loads(text).items()} if text else {}
