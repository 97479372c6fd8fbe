"""The answered part of the journal as plain columns, for scoring. No objects are built."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

from sqlalchemy import Select, case, func, select

from journal.model.question import VOID, Belief, KindName
from journal.store.reader import Reader
from journal.store.rows import to_belief
from journal.store.tables import forecasts, questions, tags

_q, _f = questions.c, forecasts.c
_ANSWERED = _q.outcome != VOID
_UNIX_EPOCH_JULIAN_DAY = 2440587.5


def answered_questions(reader: Reader) -> Iterator[Any]:
    """Flat runs of id, outcome (1, 0, or None unless yes/no), resolved, known by, due day."""
    happened = case((_q.kind == "yes_no", _q.outcome == "yes"))
    due = func.julianday(_q.due) - _UNIX_EPOCH_JULIAN_DAY
    query = select(_q.id, happened, _q.resolved_at, _q.known_by, due)
    return _flat(reader, query.where(_ANSWERED).order_by(_q.id))


def probabilities(reader: Reader) -> Iterator[Any]:
    """Flat runs of question id, person id, time and probability, for every yes/no forecast."""
    query = select(_f.question_id, _f.person_id, _f.at, _f.probability)
    return _flat(
        reader, query.where(_f.probability.is_not(None)).order_by(_f.question_id, _f.position)
    )


def beliefs(reader: Reader, kind: KindName) -> list[tuple[int, int, int | None, Belief, Any]]:
    """Question id, person id, time, belief and truth (an option's index, or the outcome)."""
    of_kind = select(_q.id).where(_q.kind == kind, _ANSWERED)
    query = (
        select(_f.question_id, _f.person_id, _f.at, _f.belief, _q.outcome, _q.options)
        .join(questions)
        .where(_f.question_id.in_(of_kind))
        .order_by(_f.question_id, _f.position)
    )
    return [
        (number, who, at, to_belief(belief), json.loads(options).index(truth) if options else truth)
        for number, who, at, belief, truth, options in reader.connection.execute(query)
    ]


def tagged_ids(reader: Reader) -> dict[str, list[int]]:
    query = select(tags.c.name, func.json_group_array(tags.c.question_id)).group_by(tags.c.name)
    return {name: json.loads(ids) for name, ids in reader.connection.execute(query)}


def _flat(reader: Reader, query: Select[Any]) -> Iterator[Any]:
    # The driver's own cursor skips a Row object a row, which would double the time.
    result = reader.connection.execute(query)
    return chain.from_iterable(cast(Iterator[Any], result.cursor))
