"""A selection as SQL: which questions, and in what order."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import and_, case, col, exists, func, select, true

from journal.model.moments import local_day, to_micros
from journal.model.questions.listing import Waiting
from journal.model.questions.selection import Selection, State
from journal.model.text import fold, searchable
from journal.parsing.questions.selections import read_period
from journal.store.friends.sealing import sealed_ids
from journal.store.reader import IN_TIME, Reader
from journal.store.sql import among
from journal.store.tables import EntryRow, ForecastRow, PersonRow, QuestionRow, TagRow

_ID, _DUE, _KNOWN_BY = col(QuestionRow.id), col(QuestionRow.due), col(QuestionRow.known_by)
_ORDERS: dict[State, list[Any]] = {
    "due": [_DUE, _ID],
    "open": [_DUE.asc().nulls_last(), _ID],
    "resolved": [_KNOWN_BY.desc(), _ID.desc()],
    "all": [_ID.desc()],
}
# Days until an untouched question is stale: without a due date, and with one.
_STALE_AFTER = (30, 90)
_MOST_WORDS = 50
_MOST_WORDS_ALIKE = 6
_UNIX_EPOCH_JULIAN_DAY = 2440587.5


def matching_ids(
    reader: Reader, selection: Selection, now: datetime, offset: int = 0, limit: int | None = None
) -> list[int]:
    query = select(QuestionRow.id).where(*_conditions(selection, now))
    sealed = sealed_ids(reader, now) if selection.order == "probability" else set()
    ordered = query.order_by(*_order(selection, sealed))
    return list(reader.session.connection().scalars(ordered.offset(offset).limit(limit)).all())


def waiting(reader: Reader, now: datetime) -> list[Waiting]:
    """Return the open questions that are due, then those with no forecast, then the stale."""
    forecast = select(func.max(ForecastRow.at)).where(ForecastRow.question_id == _ID)
    entry = select(func.max(EntryRow.at)).where(EntryRow.question_id == _ID)
    touches = (forecast.scalar_subquery(), entry.scalar_subquery(), QuestionRow.reviewed_at)
    touched = func.max(*(func.coalesce(at, 0) for at in touches))
    undated, dated = (to_micros(now - timedelta(days)) for days in _STALE_AFTER)
    # The question of a bet or a contest has `reviewed_at` set, since it needs no forecast.
    wants_forecast = col(QuestionRow.series_key).is_not(None) | col(QuestionRow.reviewed_at).is_(
        None
    )
    why = case(
        (local_day(now).isoformat() >= _DUE, "due"),
        (wants_forecast & ~exists().where(col(ForecastRow.question_id) == _ID), "needs_forecast"),
        (touched <= case((_DUE.is_(None), undated), else_=dated), "stale"),
    )
    query = select(QuestionRow.id, why).where(col(QuestionRow.outcome).is_(None))
    found = [
        Waiting(*row) for row in reader.session.exec(query.order_by(*_ORDERS["open"])) if row[1]
    ]
    return sorted(found, key=lambda one: one.why)


def _order(selection: Selection, sealed: set[int]) -> list[Any]:
    if selection.order == "probability":
        first = select(ForecastRow.probability).where(ForecastRow.question_id == _ID)
        position = col(ForecastRow.position)
        opening, latest = (first.order_by(way).limit(1) for way in (position, position.desc()))
        said = case(
            (among(_ID, sealed), None),  # Its place in the list would give a hidden answer away.
            (_KNOWN_BY.is_(None), latest.scalar_subquery()),
            else_=opening.scalar_subquery(),
        )
        return [said.desc().nulls_last(), _ID]
    by_name: dict[str, list[Any]] = {
        "newest": [_ID.desc()],
        "oldest": [_ID],
        "due": _ORDERS["open"],
        "claim": [func.substr(QuestionRow.search, 1, 60), _ID],
    }
    return by_name[selection.order] if selection.order else _ORDERS[selection.state]


def open_ids_with(reader: Reader, words: list[str], kind: str, due: date | None) -> list[int]:
    """Return a few open questions with the most of these words, due on `due` if it is given."""
    found = [case((_has_word(word), 1), else_=0) for word in words[:_MOST_WORDS_ALIKE]]
    if not found:
        return []
    shared = sum(found[1:], start=found[0])
    query = select(QuestionRow.id).where(
        col(QuestionRow.outcome).is_(None), QuestionRow.kind == kind
    )
    query = query.where(due.isoformat() == _DUE if due else true(), shared * 2 >= len(found))
    return list(
        reader.session.connection().scalars(query.order_by(shared.desc(), _ID.desc()).limit(20))
    )


def undated_ids(reader: Reader, selection: Selection, now: datetime) -> list[int]:
    """Return the questions that the selection's period leaves out only for having no date."""
    at_any_time = _conditions(replace(selection, since=None, until=None), now)
    return reader.ids(*at_any_time, period_time(now).is_(None))


def counts_by_state(reader: Reader, today: date) -> dict[State, int]:
    def counted(state: State) -> ColumnElement[int]:
        rows = select(func.count()).select_from(QuestionRow)
        return rows.where(*_in_state(state, today)).scalar_subquery()

    query = select(counted("due"), counted("open"), counted("all"))
    due, still_open, total = reader.session.exec(query).one()
    return {"due": due, "open": still_open, "resolved": total - still_open, "all": total}


def due_time(now: datetime) -> ColumnElement[float]:
    """Return SQL for local noon on the due date, which daylight saving cannot move off that day."""
    offset = now.astimezone().utcoffset()
    seconds = (func.julianday(_DUE) - _UNIX_EPOCH_JULIAN_DAY + 0.5) * 86_400
    return (seconds - (offset.total_seconds() if offset else 0)) * 1e6


def period_time(now: datetime) -> ColumnElement[float]:
    """Return SQL for the time that places a question in a period, for filters, trends and reviews.

    That is the earlier of its resolution and its due date, or failing both, its last forecast.
    """
    last_forecast = select(func.max(ForecastRow.at)).where(ForecastRow.question_id == _ID, IN_TIME)
    resolved, due = QuestionRow.resolved_at, due_time(now)
    # SQLite's min is null if either argument is.
    return func.coalesce(func.min(resolved, due), resolved, due, last_forecast.scalar_subquery())


def period_times(reader: Reader, now: datetime) -> dict[int, float | None]:
    return dict(reader.session.exec(select(QuestionRow.id, period_time(now))).all())


def _in_state(state: State, today: date) -> list[ColumnElement[bool]]:
    if state == "all":
        return []
    if state == "resolved":
        return [_KNOWN_BY.is_not(None)]
    is_open = col(QuestionRow.outcome).is_(None)
    return [is_open] if state == "open" else [is_open, col(QuestionRow.due) <= today.isoformat()]


def _conditions(selection: Selection, now: datetime) -> list[ColumnElement[bool]]:
    conditions = _in_state(selection.state, local_day(now))
    conditions += map(_has_word, searchable(selection.words).split()[:_MOST_WORDS])
    if selection.ids is not None:
        conditions.append(among(_ID, selection.ids))
    if selection.tag:
        tagged = select(TagRow.question_id).where(among(col(TagRow.name), selection.tags))
        conditions.append(_ID.in_(tagged))
    if selection.who:
        theirs = select(ForecastRow.question_id).join(PersonRow)
        conditions.append(_ID.in_(theirs.where(PersonRow.folded == fold(selection.who))))
    if selection.has_period:
        conditions.append(_in_period(selection, now))
    return conditions


def _in_period(selection: Selection, now: datetime) -> ColumnElement[bool]:
    start, end = read_period(selection, local_day(now))

    def covers(time: Any) -> ColumnElement[bool]:
        after = time >= to_micros(start) if start else true()
        return and_(after, time <= to_micros(end) if end else true())

    # "Resolved this week" includes what was resolved this week, however long ago it was due.
    if selection.state == "resolved":
        return covers(period_time(now)) | covers(col(QuestionRow.resolved_at))
    return covers(period_time(now))


def _has_word(word: str) -> ColumnElement[bool]:
    # GLOB is quicker than instr; brackets make its wildcards literal.
    pattern = "*" + re.sub(r"[*?\[]", r"[\g<0>]", word) + "*"
    found = col(QuestionRow.search).bool_op("GLOB")(pattern)
    if re.fullmatch("[0-9]{1,15}", word):
        return found | (col(QuestionRow.id) == int(word))
    return found
