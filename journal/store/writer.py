"""Saving model values, as one undoable edit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection, Table, func, select

from journal.model.archive import Deletion
from journal.model.bet import Bet, Payment
from journal.model.moments import to_micros
from journal.model.question import Question
from journal.model.text import fold
from journal.store import rows
from journal.store.history import Edit, Row, among
from journal.store.reader import Reader
from journal.store.tables import bets, deletions, forecasts, payments, people, questions, tags


class Writer(Reader):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.edit = Edit(connection)
        self._person_ids: dict[str, int] = {}

    def add_questions(self, new: Sequence[Question]) -> list[Question]:
        """Number and store questions. One that has a number keeps it if that is still ahead."""
        retired = self.connection.scalar(select(func.max(deletions.c.question_id))) or 0
        free = max(self.edit.next_id(questions), retired + 1)
        numbered = []
        for question in new:
            numbered.append(question if question.id >= free else replace(question, id=free))
            free = numbered[-1].id + 1
        self.edit.insert(questions, [rows.question_row(question) for question in numbered])
        self.edit.insert(tags, _tag_rows(numbered))
        self.edit.insert(forecasts, self._forecast_rows(numbered))
        return numbered

    def save_questions(self, pairs: Iterable[tuple[Question, Question]]) -> None:
        """Store the difference between each question as loaded and as it should be."""
        pairs = [(old, new) for old, new in pairs if old != new]
        self.edit.update(questions, [rows.question_row(new) for _, new in pairs])
        if retagged := [new for old, new in pairs if old.tags != new.tags]:
            self.edit.delete(tags, among(tags.c.question_id, (q.id for q in retagged)))
            self.edit.insert(tags, _tag_rows(retagged))
        if revised := [(old, new) for old, new in pairs if old.forecasts != new.forecasts]:
            self._save_forecasts(*zip(*revised, strict=True))

    def delete_questions(self, ids: Sequence[int]) -> None:
        for table in (bets, forecasts, tags):
            self.edit.delete(table, among(table.c.question_id, ids))
        self.edit.delete(questions, among(questions.c.id, ids))

    def add_deletions(self, new: Sequence[Deletion]) -> None:
        self.forget_deletions(deletion.key for deletion in new)
        self.edit.insert(
            deletions,
            [{"key": d.key, "at": to_micros(d.at), "question_id": d.question_id} for d in new],
        )

    def forget_deletions(self, keys: Iterable[str]) -> None:
        self.edit.delete(deletions, among(deletions.c.key, keys))

    def add_bets(self, new: Iterable[Bet]) -> list[Bet]:
        free, numbered = self.edit.next_id(bets), []
        for bet in new:
            numbered.append(replace(bet, id=max(bet.id, free)))
            free = numbered[-1].id + 1
        self.edit.insert(bets, [rows.bet_row(bet, self._person_id) for bet in numbered])
        return numbered

    def save_bets(self, revised: Iterable[Bet]) -> None:
        self.edit.update(bets, [rows.bet_row(bet, self._person_id) for bet in revised])

    def add_payments(self, new: Iterable[Payment]) -> None:
        self.edit.insert(payments, [rows.payment_row(p, self._person_id) for p in new])

    def save_payments(self, revised: Iterable[Payment]) -> None:
        ids = self._ids_by_key(payments)
        self.edit.update(
            payments, [rows.payment_row(p, self._person_id) | {"id": ids[p.key]} for p in revised]
        )

    def respell(self, name: str) -> None:
        self.edit.update(people, [{"id": self._person_id(name), "name": name}])

    def forget_person(self, name: str) -> None:
        self.edit.delete(people, people.c.key == fold(name))

    def _save_forecasts(self, old: Sequence[Question], new: Sequence[Question]) -> None:
        before, after = (
            {(row["question_id"], row["key"]): row for row in self._forecast_rows(version)}
            for version in (old, new)
        )
        stored = select(forecasts.c.question_id, forecasts.c.key, forecasts.c.id).where(
            among(forecasts.c.question_id, (question.id for question in old))
        )
        ids = {(question_id, key): number for question_id, key, number in self._all(stored)}
        if gone := [ids[key] for key in before if key not in after]:
            self.edit.delete(forecasts, among(forecasts.c.id, gone))
        self.edit.update(
            forecasts,
            [row | {"id": ids[key]} for key, row in after.items() if before.get(key, row) != row],
        )
        self.edit.insert(forecasts, [row for key, row in after.items() if key not in before])

    def _forecast_rows(self, of: Sequence[Question]) -> list[Row]:
        self._meet({f.who: None for question in of for f in question.forecasts})
        return [row for question in of for row in rows.forecast_rows(question, self._person_id)]

    def _ids_by_key(self, table: Table, keys: Iterable[str] | None = None) -> dict[str, int]:
        query = select(table.c.key, table.c.id)
        if keys is not None:
            query = query.where(among(table.c.key, keys))
        return dict(self._all(query))

    def _person_id(self, name: str) -> int:
        if name not in self._person_ids:
            self._meet([name])
        return self._person_ids[name]

    def _meet(self, names: Iterable[str]) -> None:
        """Look people up, adding those who are new."""
        keys = {name: fold(name) for name in names if name not in self._person_ids}
        if not keys:
            return
        ids = self._ids_by_key(people, keys.values())
        free, new = self.edit.next_id(people), list[Row]()
        for name, key in keys.items():
            if key not in ids:
                ids[key] = free + len(new)
                new.append({"id": ids[key], "key": key, "name": name})
            self._person_ids[name] = ids[key]
        self.edit.insert(people, new)


def _tag_rows(of: Sequence[Question]) -> list[Row]:
    return [{"question_id": question.id, "name": tag} for question in of for tag in question.tags]
