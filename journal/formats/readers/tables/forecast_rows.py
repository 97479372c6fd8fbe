"""A table with a row for each forecast: CSV, TSV, a spreadsheet or JSON records."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from operator import itemgetter

from journal.formats.csv_export import OWN_COLUMNS, unguarded
from journal.formats.readers.drafts import ForecastDraft, QuestionDraft
from journal.formats.readers.file_content import FileContent
from journal.formats.readers.tables.cells import BLANKS, date_columns, scale_of
from journal.formats.readers.tables.columns import field_named, map_columns, plain_heading
from journal.formats.readers.tables.grid import Grid, Row
from journal.formats.readers.tables.row_grouping import RowGrouper
from journal.formats.readers.tables.verdict_cells import (
    column_like_outcomes,
    column_of_sides,
    side_in,
    verdict_in,
)
from journal.model.errors import Fix, JournalError, quoted
from journal.model.moments import local_day
from journal.model.questions.kinds.yes_no import NO, YES
from journal.model.questions.probability import exact_percent
from journal.model.questions.question import Belief, Question
from journal.model.sync.importing import FIELDS, Leftover
from journal.model.text import ME, clean_claim, clean_name, clean_note, clean_tags, listed
from journal.parsing.questions.kinds import READERS, read_outcome
from journal.parsing.questions.prediction_form import PredictionForm
from journal.parsing.sync.verdicts import judgement_doubt

_BOXES = {"true", "false", ""}
_JUDGING = r"\b(?:right|correct|nailed|called it|got it|accurate)\b"
_SUMMING_UP = re.compile(r"(?i)(?:average|avg|mean|median|total|sum|mittelwert|moyenne):?")
_NO_CELLS = dict.fromkeys((*FIELDS, *OWN_COLUMNS, "flag", "side"), "")
_YES_NO = Question("")


def add_rows(grid: Grid, header_at: int, content: FileContent) -> None:
    table = _Table(grid[header_at].cells, grid[header_at + 1 :], content)
    grouper = RowGrouper(content.questions)
    previous = None
    for row in content.tracked("Reading", table.rows):
        try:
            if table.sums_up(row):
                content.skip(row.number, "It sums up the rows above, and is no prediction.")
            elif table.continues(row, previous):
                grouper.add_to(row.cells[table.columns["id"]], table.forecast(table.named(row)))
            else:
                previous = None
                grouper.add(table.draft(row))
                previous = [*row.cells]
        except JournalError as error:
            content.refuse(row.number, error, table.leftover(row))
        row.cells.clear()  # Or a large file would be in memory twice.


class _Table:
    """The decisions that hold for a whole table, and the reading of one row under them."""

    def __init__(self, header: list[str], rows: list[Row], content: FileContent) -> None:
        self.header, self.options, self._how = header, content.options, content.how
        self.rows = [row for row in rows if row.cells != header]
        self.columns = columns = map_columns(header, self.options)
        self.is_own = "choices" in columns
        if "resolved" in columns and "resolved" not in self.options.columns:
            self._settle_resolved_column()
        self._try_status_column()
        self.extras = [at for at in range(len(header)) if at not in columns.values()]
        self._sides = None if self.is_own else column_of_sides(header, self.rows, self.extras)
        if self.is_own and not self.options.scale:
            self.options = replace(self.options, scale="fraction")
        self.scale = scale_of(
            self._cells("probability"), self._heading("probability"), self.options
        )
        dated = {name: self._heading(name) for name in ("date", "due", "resolved")}
        self.dates = date_columns(dated, self._cells, self.options)
        self._name, self._tags = cache(clean_name), cache(lambda text: clean_tags([text]))
        self._verdict = cache(verdict_in)
        self._today = local_day(content.now)
        self._outcomes = {text for _, text in self._cells("outcome")}
        self._has_boxes = {text.lower() for text in self._outcomes} <= _BOXES
        if content.hides_percent_signs and self.scale.name.startswith("percent"):
            self._refuse_a_bare_one()
        self._check_right_and_wrong()
        of_forecast = {columns.get(name) for name in ("forecaster", "probability", "date")}
        of_question = [at for at in range(len(header)) if at not in of_forecast]
        self._question_cells = itemgetter(*of_question or [0])
        self._how |= self._account()
        if "outcome" not in {*columns, *self.options.columns}:
            self._point_to_outcomes(content)

    def sums_up(self, row: Row) -> bool:
        if self.is_own or row.number < self.rows[-1].number - 5:
            return False
        claim = row.padded(len(self.header)).cells[self.columns["question"]]
        return bool(_SUMMING_UP.fullmatch(claim))

    def continues(self, row: Row, previous: list[str] | None) -> bool:
        """Return whether the row only adds a forecast to the question of the row above."""
        if previous is None or not self._has_plain_rows or len(row.cells) != len(previous):
            return False
        is_whole = len(row.cells) == len(self.header) and bool(row.cells[self.columns["id"]])
        return is_whole and self._question_cells(row.cells) == self._question_cells(previous)

    def named(self, row: Row) -> dict[str, str]:
        cells = row.cells
        if len(cells) != len(self.header):
            if any(cells[len(self.header) :]):
                raise JournalError(
                    "It has more cells than the header; put quotes around text with a separator."
                )
            cells = row.padded(len(self.header)).cells
        if self.is_own:
            cells = list(map(unguarded, cells))
        cell = _NO_CELLS.copy()
        for name, at in self.columns.items():
            cell[name] = cells[at]
        if self._sides is not None:
            cell["side"] = cells[self._sides]
        if self.extras:
            extras = (
                f"{self.header[at] or 'Also'}: {cells[at]}" for at in self.extras if cells[at]
            )
            cell["notes"] = "\n".join(filter(None, [cell["notes"], *extras]))
        if "forecaster" in self.columns and not cell["forecaster"]:
            raise JournalError("It names no forecaster; fill that in.")
        return cell

    def forecast(self, cell: dict[str, str], belief: Belief | None = None) -> ForecastDraft:
        belief = self._belief(cell)[1] if belief is None else belief
        who, made = self._name(cell["forecaster"] or ME), self.dates["date"].moment(cell["date"])
        reason = cell["reason"] and clean_note(cell["reason"])
        return ForecastDraft(who, belief, made, reason, cell["key"][:40])

    def draft(self, row: Row) -> QuestionDraft:
        """Return the row as a question with one forecast."""
        cell = self.named(row)
        shape, belief = self._belief(cell)
        notes = [cell["notes"]]
        outcome = self._outcome(cell, shape, belief)
        resolved = self.dates["resolved"].moment(cell["resolved"], True)
        due = self.dates["due"].last_day(cell["due"])
        # An unticked box does not mean "no" while the question is still open.
        is_waiting = cell["flag"].lower() in ("false", "no") or (due and due >= self._today)
        if outcome == NO and self._has_boxes and is_waiting and not resolved:
            outcome, self._how["Unticked boxes"] = None, "left open where not yet due or resolved"
        if isinstance(belief, float) and (verdict := self._verdict(cell["outcome"])):
            notes.append(verdict.remark)
        if resolved and outcome is None:
            notes.append(f"{self._heading('resolved')}: {cell['resolved']}")
        return QuestionDraft(
            clean_claim(cell["question"]) if cell["question"] or not cell["id"] else "",
            cell["id"],
            due,
            outcome,
            resolved,
            self._tags(cell["tags"]),
            clean_note("\n".join(filter(None, notes))) if any(notes) else "",
            shape.kind,
            shape.options,
            shape.unit,
            [self.forecast(cell, belief)],
            may_guess_due=not self.is_own,
            known_by=self.dates["resolved"].moment(cell["known"]),
        )

    def _belief(self, cell: dict[str, str]) -> tuple[Question, Belief]:
        for name, reader in reversed(READERS.items()) if self.is_own else ():
            if text := reader.from_cells(cell, self.scale.read):
                shape = reader.shape(Question("", name), text)
                return shape, reader.read(shape, text)
        if not cell["probability"]:
            raise JournalError("It has no probability; fill one in.")
        chance = self.scale.read(cell["probability"])
        # Beside a pick of "no", a figure below 50% must already be the chance of the event.
        is_against = cell["side"] and side_in(cell["side"]) == NO and chance > 0.5
        return _YES_NO, round(1 - chance, 12) if is_against else chance

    def _outcome(self, cell: dict[str, str], shape: Question, belief: Belief) -> str | None:
        text = cell["outcome"]
        if not isinstance(belief, float):
            return read_outcome(shape, text) if text else None
        verdict = self._verdict(text)
        if verdict is None:
            return read_outcome(_YES_NO, text)
        # If the row picks a side, "right" and "wrong" judge that pick, even at 50%.
        side = cell["side"] and side_in(cell["side"])
        leaning = float(side == YES) if side else belief
        return verdict.outcome(leaning, self.options.right_means, self._judges_forecasts)

    def leftover(self, row: Row) -> Leftover:
        """Return what can be saved of an unreadable row, for the user to mend by hand."""
        cells = row.padded(len(self.header)).cells
        cell = defaultdict(str, {name: cells[at] for name, at in self.columns.items()})
        who, tags = cell["forecaster"], cell["tags"]
        line = f"{cell['question']}: {cell['probability']}"
        at = None
        with suppress(JournalError):
            line = f"{cell['question']}: {exact_percent(self.scale.read(cell['probability']))}"
        with suppress(JournalError):
            at = self.dates["date"].moment(cell["date"])
        with suppress(JournalError):
            cell["due"] = str(self.dates["due"].last_day(cell["due"]) or "")
        markers = PredictionForm(who=who or ME, due=cell["due"]).markers()
        whole = "; ".join(filter(None, cells))
        notes = f"The row read: {whole}"
        return Leftover(line + markers, cell["outcome"], at, (tags,), notes)

    def _point_to_outcomes(self, content: FileContent) -> None:
        others = [at for at in self.extras if at != self._sides]
        if (at := column_like_outcomes(self.rows, others)) is not None:
            told = f"none found, though {quoted(self.header[at])} looks like one"
            content.advise("Outcome column", told, Fix.NAME_OUTCOME_COLUMN)

    def _refuse_a_bare_one(self) -> None:
        for row, text in self._cells("probability"):
            if text == "1":
                raise JournalError(
                    f"Row {row} holds 1, which the sheet may show as 100%; save it as xlsx or CSV."
                )

    def _check_right_and_wrong(self) -> None:
        heading = self._heading("outcome")
        # An unknown heading judges forecasts if the user named it and said what "right" means.
        is_told = (
            self.options.right_means
            and "outcome" in self.options.columns
            and not field_named(heading)
        )
        self._judges_forecasts = bool(is_told or re.search(_JUDGING, plain_heading(heading)))
        verdicts = {text: self._verdict(text) for text in self._outcomes}
        judged = {
            t for t, found in verdicts.items() if found and found.judges(self._judges_forecasts)
        }
        # Whether a row's question can be read without its forecast, as `continues` assumes.
        self._has_plain_rows = "id" in self.columns and not (judged or self.is_own)
        if self._sides is not None and not self.options.right_means:
            self.options = replace(self.options, right_means="correct")  # A pick is right or not.
        if self.options.right_means or self.is_own:
            return
        pairs = zip(self._cells("outcome"), self._cells("probability"), strict=True)
        for (row, outcome), (_, chance) in pairs if judged else ():
            try:
                unlikely = outcome in judged and self.scale.read(chance) < 0.5
            except JournalError:
                continue  # Reported with its row when the row is read.
            if unlikely:
                raise judgement_doubt(row, outcome)

    def _settle_resolved_column(self) -> None:
        """Take the outcomes from a "Resolved" column that holds no dates.

        If another column has the outcomes, this one only says whether a question is resolved.
        """
        texts = {text for _, text in self._cells("resolved")} - BLANKS
        if texts and not any(re.search(r"\d.*\d", text) for text in texts):
            at = self.columns.pop("resolved")
            if "outcome" not in self.options.columns:
                self.columns["flag" if "outcome" in self.columns else "outcome"] = at

    def _try_status_column(self) -> None:
        """Take the outcomes from a "Status" column of verdicts, if no other column has them."""
        plain = list(map(plain_heading, self.header))
        if "status" in plain and "outcome" not in {*self.columns, *self.options.columns}:
            self.columns["outcome"] = plain.index("status")
            if not all(map(verdict_in, {text for _, text in self._cells("outcome")})):
                del self.columns["outcome"]

    def _heading(self, name: str) -> str:
        return self.header[self.columns[name]] if name in self.columns else ""

    def _cells(self, name: str) -> Iterator[tuple[int, str]]:
        if (at := self.columns.get(name)) is not None:
            for number, cells in self.rows:
                yield number, cells[at] if at < len(cells) else ""

    def _account(self) -> dict[str, str]:
        used = [(name, self._heading(name)) for name in FIELDS if name in self.columns]
        how = {
            "Columns": ", ".join(n if n == h.lower() else f"{n} = {quoted(h)}" for n, h in used),
            "Scale": self.scale.name,
        }
        if self._sides is not None:
            how["Sides"] = f"where {quoted(self.header[self._sides])} is no, 90% is stored as 10%"
        if extras := [self.header[at] for at in self.extras if self.header[at]]:
            how["Kept in notes"] = listed(extras)
        orders = [
            f"{name}: {'day' if dates.day_first else 'month'} first"
            for name, dates in self.dates.items()
            if dates.settled_by_order
        ]
        if orders or self.columns.keys() & self.dates.keys():
            how["Dates"] = ", ".join(orders) or "unambiguous as written"
        return how
