"""The journal's list: which questions, in what order, a window at a time."""

import re
from collections import defaultdict
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select

from journal.model.listing import Entry, Query, Shelf
from journal.model.scope import Scope
from journal.model.text import ME, fold, searchable
from journal.store.history import among
from journal.store.reader import IN_TIME, Reader, forecast_by
from journal.store.tables import bets, forecasts, people, questions, tags

_q = questions.c
_MOST_WORDS = 50


def shelf_sizes(reader: Reader, today: date) -> dict[Shelf, int]:
    def size(*conditions: ColumnElement[bool]) -> Any:
        return select(func.count()).select_from(questions).where(*conditions).scalar_subquery()

    due, still_open, total = reader.connection.execute(
        select(size(*_on_shelf("due", today)), size(*_on_shelf("open", today)), size())
    ).one()
    return {"due": due, "open": still_open, "resolved": total - still_open, "all": total}


def matching_ids(
    reader: Reader,
    query: Query,
    today: date,
    offset: int = 0,
    limit: int | None = None,
    only: list[int] | None = None,
) -> list[int]:
    ordered = _ordered(query, today)
    if only is not None:
        ordered = ordered.where(among(_q.id, only))
    return list(reader.connection.scalars(ordered.offset(offset).limit(limit)))


def entries(reader: Reader, ids: list[int], scored: Scope | None) -> list[Entry]:
    """List lines for `ids`, without loading whole forecast histories."""
    f = forecasts.c
    whose = fold(scored.who.lstrip("@")) if scored else ME
    me = select(people.c.id).where(people.c.key == whose).scalar_subquery()
    order = f.position if scored and scored.basis == "first" else f.position.desc()
    newest = select(f.id).where(f.question_id == _q.id).order_by(order).limit(1)
    timely = newest.where(IN_TIME)
    # Adding 0 keeps SQLite on the index that is already in forecast order.
    choices = (timely.where(f.person_id + 0 == me), timely, newest)
    opener = forecasts.alias()
    first_person = (
        select(opener.c.person_id)
        .where(opener.c.question_id == _q.id, opener.c.position == 0)
        .correlate(questions)
        .scalar_subquery()
    )
    found = reader.connection.execute(
        select(
            _q.id,
            func.coalesce(*(choice.scalar_subquery() for choice in choices)),
            exists().where(f.question_id == _q.id, f.person_id != first_person),
        ).where(among(_q.id, ids))
    ).all()
    shared = {number: bool(has_company) for number, _, has_company in found}
    statuses = defaultdict(list)
    for number, status in reader.connection.execute(
        select(bets.c.question_id, bets.c.status).where(among(bets.c.question_id, ids))
    ):
        statuses[number].append(status)
    return [
        Entry(question, shared[question.id], tuple(statuses[question.id]))
        for question in reader.questions(ids, only_forecasts=(row[1] for row in found))
    ]


def _on_shelf(shelf: Shelf, today: date) -> list[ColumnElement[bool]]:
    conditions: dict[Shelf, list[ColumnElement[bool]]] = {
        "due": [_q.outcome.is_(None), _q.due <= today.isoformat()],
        "open": [_q.outcome.is_(None)],
        "resolved": [_q.known_by.is_not(None)],
        "all": [],
    }
    return conditions[shelf]


def _ordered(query: Query, today: date) -> Select[Any]:
    conditions = _on_shelf(query.shelf, today)
    for word in searchable(query.words).split()[:_MOST_WORDS]:
        # GLOB is quicker than instr; brackets make its wildcards literal.
        pattern = "*" + re.sub(r"[*?\[]", r"[\g<0>]", word) + "*"
        found = _q.search.bool_op("GLOB")(pattern)
        conditions.append(
            found | (_q.id == int(word)) if re.fullmatch("[0-9]{1,15}", word) else found
        )
    if query.tag is not None:
        conditions.append(_q.id.in_(select(tags.c.question_id).where(tags.c.name == query.tag)))
    if query.who is not None:
        conditions.append(forecast_by(query.who))
    orders: dict[Shelf, list[Any]] = {
        "due": [_q.due, _q.id],
        "open": [_q.due.asc().nulls_last(), _q.id],
        "resolved": [_q.known_by.desc(), _q.id.desc()],
        "all": [_q.id.desc()],
    }
    return select(_q.id).where(*conditions).order_by(*orders[query.shelf])
