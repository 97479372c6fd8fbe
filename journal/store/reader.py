"""Loading records as model values."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, exists, func, select, true

from journal.model.archive import Archive, Deletion
from journal.model.bet import Payment, Wager
from journal.model.errors import JournalError
from journal.model.importing import Progress, no_progress
from journal.model.ledger import Ledger
from journal.model.moments import from_micros
from journal.model.question import Question
from journal.model.text import ME, fold
from journal.store import rows
from journal.store.history import among
from journal.store.tables import bets, deletions, forecasts, payments, people, questions, tags

_LARGEST_ID = 2**62
_BATCH = 5_000
IN_TIME = func.coalesce(forecasts.c.at <= questions.c.known_by, True)
_QUESTIONS = select(*(column for column in questions.c if column.name != "search"))
_FORECASTS = (
    select(
        forecasts.c.question_id,
        people.c.name,
        *forecasts.c["probability", "belief", "at", "note", "key", "stamps"],
    )
    .join(people)
    .order_by(forecasts.c.question_id, forecasts.c.position)
)


class Reader:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def question(self, number: int) -> Question:
        found = self.questions([number]) if abs(number) < _LARGEST_ID else []
        if not found:
            raise JournalError(f"There is no question {number}; `journal list` shows the numbers.")
        return found[0]

    def questions(
        self, ids: Sequence[int], only_forecasts: Iterable[int] | None = None
    ) -> list[Question]:
        """The questions that exist among `ids`, in that order."""
        wanted = (
            among(forecasts.c.question_id, ids)
            if only_forecasts is None
            else among(forecasts.c.id, only_forecasts)
        )
        made, tagged = defaultdict(list), defaultdict(list)
        for row in self._all(_FORECASTS.where(wanted)):
            made[row[0]].append(rows.to_forecast(row))
        for number, name in self._all(
            select(tags.c.question_id, tags.c.name).where(among(tags.c.question_id, ids))
        ):
            tagged[number].append(name)
        found = {
            row[0]: rows.to_question(row, sorted(tagged[row[0]]), made[row[0]])
            for row in self._all(_QUESTIONS.where(among(questions.c.id, ids)))
        }
        return [found[number] for number in ids if number in found]

    def ids(self, where: ColumnElement[bool] | None = None) -> list[int]:
        query = select(questions.c.id).where(true() if where is None else where)
        return list(self.connection.scalars(query.order_by(questions.c.id)))

    def questions_by_key(self, keys: Iterable[str]) -> dict[str, Question]:
        return {q.key: q for q in self.questions(self.ids(among(questions.c.key, keys)))}

    def questions_by(self, who: str) -> list[Question]:
        return self.questions(self.ids(forecast_by(who)))

    def names(self) -> dict[int, str]:
        """Everyone ever named, by id."""
        return dict(self._all(select(people.c.id, people.c.name)))

    def people(self) -> list[str]:
        """You, and then everyone with a forecast, a bet or a payment."""
        active = exists().where(forecasts.c.person_id == people.c.id)
        for column in (bets.c.yes_id, bets.c.no_id, payments.c.payer_id, payments.c.payee_id):
            active = active | people.c.id.in_(select(column))  # type: ignore[assignment]
        others = select(people.c.name).where(active, people.c.key != ME).order_by("key")
        return [ME, *self.connection.scalars(others)]

    def spelling(self, name: str) -> str:
        """A name as it was first entered."""
        query = select(people.c.name).where(people.c.key == fold(name))
        return self.connection.scalar(query) or name

    def tag_names(self) -> list[str]:
        return list(self.connection.scalars(select(tags.c.name).distinct().order_by(tags.c.name)))

    def units(self) -> list[str]:
        return list(self.connection.scalars(select(bets.c.unit).distinct()))

    def wagers(self, question_id: int | None = None, bet_id: int | None = None) -> list[Wager]:
        query = select(bets, questions.c.outcome).join(questions).order_by(bets.c.id)
        if question_id is not None:
            query = query.where(bets.c.question_id == question_id)
        if bet_id is not None:
            query = query.where(bets.c.id == bet_id)
        found = self._all(query)
        names = self.names() if found else {}
        return [Wager(rows.to_bet(row, names), row.outcome) for row in found]

    def wager(self, number: int) -> Wager:
        found = self.wagers(bet_id=number) if abs(number) < _LARGEST_ID else []
        if not found:
            raise JournalError(f"There is no bet {number}; `journal bet list` shows the numbers.")
        return found[0]

    def payments(self) -> list[Payment]:
        found = self._all(select(payments).order_by(payments.c.id))
        names = self.names() if found else {}
        return [rows.to_payment(row, names) for row in found]

    def ledger(self) -> Ledger:
        return Ledger(tuple(self.wagers()), tuple(self.payments()))

    def deletions(self) -> dict[str, Deletion]:
        return {
            row.key: Deletion(row.key, from_micros(row.at), row.question_id)
            for row in self._all(select(deletions).order_by(deletions.c.key))
        }

    def archive(self, progress: Progress = no_progress) -> Archive:
        ids, loaded = self.ids(), list[Question]()
        for start in range(0, len(ids), _BATCH):
            progress("Reading", start / len(ids))
            loaded += self.questions(ids[start : start + _BATCH])
        return Archive(
            tuple(loaded),
            tuple(wager.bet for wager in self.wagers()),
            tuple(self.payments()),
            tuple(self.deletions().values()),
        )

    def _all(self, query: Select[Any]) -> Sequence[Any]:
        return self.connection.execute(query).all()


def forecast_by(who: str) -> ColumnElement[bool]:
    theirs = select(forecasts.c.question_id).join(people).where(people.c.key == fold(who))
    return questions.c.id.in_(theirs)
