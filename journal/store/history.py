"""Every write goes through an Edit, which notes how to reverse it."""

import json
import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func
from sqlmodel import select

from journal.model.listing import Change
from journal.model.moments import from_micros, to_micros
from journal.store.tables import METADATA, changes

Row = dict[str, Any]


def among(column: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """`column IN values`, for more values than SQLite allows parameters."""
    listed = func.json_each(json.dumps(list(values))).table_valued("value")
    return column.in_(select(listed.c.value))


class Edit:
    """Row changes inside one transaction, with the steps that would take them back."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._steps: list[tuple[str, str, list[Any]]] = []

    def next_id(self, table: Table) -> int:
        return (self.connection.scalar(select(func.max(table.c.id))) or 0) + 1

    def insert(self, table: Table, rows: Sequence[Row]) -> None:
        if not rows:
            return
        if "id" not in rows[0]:
            rows = [row | {"id": n} for n, row in enumerate(rows, self.next_id(table))]
        self.connection.execute(table.insert(), rows)
        self._steps.append(("delete", table.name, [row["id"] for row in rows]))

    def update(self, table: Table, rows: Sequence[Row]) -> None:
        """Each row holds its id and the same columns as the others."""
        if not rows:
            return
        before = self._rows(table, list(rows[0]), among(table.c.id, (row["id"] for row in rows)))
        statement = table.update().where(table.c.id == bindparam("target"))
        self.connection.execute(
            statement,
            [{("target" if name == "id" else name): row[name] for name in row} for row in rows],
        )
        self._steps.append(("update", table.name, before))

    def delete(self, table: Table, where: ColumnElement[bool]) -> None:
        if before := self._rows(table, table.c.keys(), where):
            self.connection.execute(table.delete().where(where))
            self._steps.append(("insert", table.name, before))

    def log(self, summary: str, at: datetime, question_id: int | None = None) -> None:
        """Enter this edit in the history, unless it changed nothing."""
        if not self._steps:
            return
        # What was undone can no longer be redone on top of a different past.
        self.connection.execute(
            changes.update().where(changes.c.state == "undone").values(state="dropped", steps=b"")
        )
        entry = {"at": to_micros(at), "summary": summary, "question_id": question_id}
        self.connection.execute(
            changes.insert(), entry | {"state": "done", "steps": self._packed()}
        )

    def step(self, direction: Literal["undo", "redo"]) -> Change | None:
        """Undo the newest change, or redo the one undone last."""
        undoing = direction == "undo"
        found = self.connection.execute(
            changes.select()
            .where(changes.c.state == ("done" if undoing else "undone"))
            .order_by(changes.c.id.desc() if undoing else changes.c.id)
            .limit(1)
        ).first()
        if found is None:
            return None
        for operation, name, content in reversed(json.loads(zlib.decompress(found.steps))):
            table = METADATA.tables[name]
            if operation == "delete":
                self.delete(table, among(table.c.id, content))
            else:
                rows = [dict(zip(content[0], values, strict=True)) for values in content[1:]]
                (self.insert if operation == "insert" else self.update)(table, rows)
        self.connection.execute(
            changes.update()
            .where(changes.c.id == found.id)
            .values(state="undone" if undoing else "done", steps=self._packed())
        )
        return Change(found.id, from_micros(found.at), found.summary, undoing, found.question_id)

    def _rows(self, table: Table, names: list[str], where: ColumnElement[bool]) -> list[Any]:
        """Column names, then each row's values; empty if no row matches."""
        query = table.select().with_only_columns(*(table.c[name] for name in names)).where(where)
        values = [tuple(row) for row in self.connection.execute(query).all()]
        return [names, *values] if values else []

    def _packed(self) -> bytes:
        return zlib.compress(json.dumps(self._steps, separators=(",", ":")).encode(), 1)


def recent_changes(connection: Connection, limit: int, question_id: int | None) -> list[Change]:
    c = changes.c
    query = changes.select().with_only_columns(c.id, c.at, c.summary, c.state, c.question_id)
    if question_id is not None:
        query = query.where(c.question_id == question_id, c.state == "done")
    return [
        Change(row.id, from_micros(row.at), row.summary, row.state != "done", row.question_id)
        for row in connection.execute(query.order_by(c.id.desc()).limit(limit))
    ]
