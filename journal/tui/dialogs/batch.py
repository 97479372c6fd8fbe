"""The batch screen, which lists pasted or imported items to be mended and stored together."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from journal.actions.questions import recording
from journal.model.errors import JournalError
from journal.model.questions.probability import HOW_SURE_KEYS, percent_of_keys
from journal.model.text import count
from journal.parsing.batch import read_lines
from journal.parsing.result import Reading
from journal.tui.command import Command, always
from journal.tui.dialogs.base import Dialog
from journal.tui.dialogs.betting.slip import SlipForm
from journal.tui.dialogs.form import Form, Next, Values
from journal.tui.host import Host
from journal.tui.messages import Say
from journal.tui.refusals import for_app
from journal.tui.widgets.fields import Field
from journal.tui.widgets.rows import Rows
from journal.views.blocks import Block, Table, muted, stack
from journal.views.questions import readings


class Row(NamedTuple):
    text: str
    reading: Reading


class BatchDialog(Dialog):
    """The batch screen. A subclass says how an edited row is read, and how the rows are stored."""

    NOUN = "prediction"

    def __init__(self, title: str, rows: Mapping[int, Row], doubt: str = "") -> None:
        """List the rows. `doubt` is a question about all of them, which is shown above."""
        super().__init__(title, "-tall -batch")
        self._doubt = doubt
        self.rows = dict(rows)
        self._list, self._order = Rows(self._show_selected), list[int]()
        self._doubt_count = 0
        self._dropped: list[dict[int, Row]] = []
        in_bar = partial(Command, in_bar=always)
        self.add_commands(
            in_bar("enter", "Store all", self.submit, available=lambda: not self._doubt_count),
            in_bar("e,enter", "Edit", self._edit, available=self.can_change_row),
            in_bar("d,delete", "Drop", self._drop, available=self.can_change_row),
            in_bar("D", "Drop doubts", self._drop_doubts, available=lambda: self._doubt_count > 1),
            in_bar("u", "Undrop", self._undrop, available=lambda: bool(self._dropped)),
            *(Command(key, "Answer", partial(self._answer, key)) for key in HOW_SURE_KEYS),
        )

    def fields(self, key: int) -> list[Field]:
        """Return the fields of the form that edits a row."""
        return [Field("line", "Line", self.rows[key].text, selected=False)]

    def reread(self, key: int, values: Values) -> Reading:
        raise NotImplementedError

    async def store(self) -> Next | None:
        raise NotImplementedError

    def keep(self, key: int, values: Values) -> None:
        self.rows[key] = Row(values["line"], self.reread(key, values))
        self.show_rows()

    async def answer(self, key: int, place: int) -> None:
        values = {field.name: field.value for field in self.fields(key)}
        self.keep(key, values | {"line": self.rows[key].reading.choices[place].line})

    def can_change_row(self) -> bool:
        return bool(self.rows)

    def contents(self) -> ComposeResult:
        if self._doubt:
            yield Static(self._doubt, id="about", markup=False)
        yield self._list
        yield self.body

    def on_mount(self) -> None:
        self.set_focus(self._list)
        self.show_rows()

    def _fit_body(self) -> None:
        """Do nothing: the body has a fixed height, and the list takes the rest."""

    def show_rows(self) -> None:
        """List the rows, doubts first, so that settling a doubt puts the cursor on the next."""
        self._order = sorted(self.rows, key=lambda key: (not self.rows[key].reading.problem, key))
        self._doubt_count = sum(bool(row.reading.problem) for row in self.rows.values())
        ready = count(len(self.rows) - self._doubt_count, self.NOUN)
        doubts = f"{self._doubt_count:,} to settle · " if self._doubt_count else ""
        self.frame.border_subtitle = f"{doubts}{ready} ready"
        self._list.load(
            self._window,
            min(self._list.cursor, max(self._doubt_count - 1, 0)) if doubts else self._list.cursor,
        )
        self.refresh_bindings()

    def _window(self, offset: int, size: int) -> tuple[Table, int]:
        keys = self._order[offset : offset + size]
        shown = [(key, self.rows[key].text, self.rows[key].reading.question) for key in keys]
        return readings.batch_table(shown, self.journal.today), len(self._order)

    def _show_selected(self) -> None:
        row = self.rows.get(self._list.current.key) if self._list.current else None
        self.body.show(
            stack(muted(row.text) if row.text else None, _explained(row.reading)) if row else ""
        )

    async def _answer(self, digit: str) -> None:
        if not self._list.current:
            return
        key = self._list.current.key
        reading = self.rows[key].reading
        if reading.needs_belief and reading.form:
            line = reading.form._replace(belief=percent_of_keys(digit)).line()
            self.keep(key, {field.name: field.value for field in self.fields(key)} | {"line": line})
        elif 0 < int(digit) <= len(reading.choices):
            await self.answer(key, int(digit) - 1)

    async def _edit(self) -> None:
        assert self._list.current
        key = self._list.current.key

        async def agree(reading: Reading) -> None:
            self.rows[key] = self.rows[key]._replace(reading=reading)
            self.show_rows()

        if self.rows[key].reading.slip:
            await self.host.push_screen(SlipForm(self.host, self.rows[key].reading, agree))
            return

        async def submit(values: Values) -> None:
            self.keep(key, values)

        def preview(values: Values) -> Block:
            return _explained(self.reread(key, values), can_answer=False)

        await self.host.push_screen(Form("Edit", self.fields(key), submit, preview, verb="Done"))

    def _drop(self) -> None:
        assert self._list.current
        self._drop_all([self._list.current.key])

    def _drop_doubts(self) -> None:
        self._drop_all(self._order[: self._doubt_count])

    def _drop_all(self, keys: list[int]) -> None:
        self._dropped.append({key: self.rows.pop(key) for key in keys})
        self.show_rows()

    def _undrop(self) -> None:
        self.rows |= self._dropped.pop()
        self.show_rows()

    async def submit(self) -> None:
        try:
            following = await self.store() if self.rows else None
        except JournalError as refusal:
            self.body.show(Text(f"✗ {for_app(refusal)}", "bad"))
            return
        self.rows = {}
        await self.close()
        if following:
            await following()


def _explained(reading: Reading, can_answer: bool = True) -> Block:
    if reading.question:
        notes = muted(" ".join(reading.question.notes[:200].split()))
        return stack(*readings.preview(reading, None), notes or None)
    answers = readings.answers(reading) if can_answer else None
    return stack(Text(str(reading.problem), "warn"), answers)


class _PastedBatch(BatchDialog):
    def reread(self, key: int, values: Values) -> Reading:
        return recording.read(self.journal, values["line"])

    async def store(self) -> None:
        lines = [self.rows[key].reading for key in sorted(self.rows)]
        await self.host.perform(partial(recording.add_all, self.journal, lines), show_newest=True)

    def save_draft(self) -> None:
        lines = "\n".join(self.rows[key].text for key in sorted(self.rows))
        self.host.drafts.save("pasted", {"lines": lines} if lines else {})

    async def close(self) -> None:
        with suppress(JournalError):  # The message below reports a failed save.
            self.save_draft()
        if self.rows:
            kept = f"Nothing was stored. {count(len(self.rows), 'line')} kept"
            if "pasted" in self.host.drafts.unwritten:
                kept += ", but only in this window until the disk can be written"
            self.host.tell(Say(f"{kept}.", offer="ctrl+r goes back"))
        await super().close()


async def open_pasted(host: Host, text: str = "") -> None:
    """Open the batch screen on the lines of `text` and any left from an earlier paste.

    With no `text`, it also lists what was left in other windows' capture lines.
    """
    waiting: list[str] = []
    for draft in host.drafts.load_all("pasted", also=None if text else "capture"):
        present = set(waiting)  # Two windows may have kept the same line.
        left = (draft.get("lines") or draft.get("line", "")).splitlines()
        waiting += [line for line in left if line not in present]
    lines = await host.compute(
        lambda: read_lines("\n".join([*waiting, text]), host.now(), None, host.is_known)
    )
    if not lines:
        raise JournalError("No pasted lines are waiting; paste some into the capture line.")
    read = recording.with_me(host.journal, [line.reading for line in lines])
    rows = {line.number: Row(line.text, reading) for line, reading in zip(lines, read, strict=True)}
    await host.push_screen(_PastedBatch("Pasted lines", rows))
