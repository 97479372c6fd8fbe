"""The capture line, where a new prediction is typed, and the preview of how it is being read.

The parser and the views are imported late, since the first frame does without them.
"""

import asyncio
from collections.abc import Awaitable, Callable, Container, Mapping
from functools import partial
from typing import TYPE_CHECKING

from rich.highlighter import Highlighter
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.timer import Timer
from textual.widgets import Input

from journal.model.errors import JournalError, quoted
from journal.tui.app_part import AppPart
from journal.tui.command import Command, always
from journal.tui.messages import LeaveCapture, Say
from journal.tui.refusals import for_app
from journal.tui.widgets.marked_line import MarkedLine
from journal.tui.widgets.page_view import PageView
from journal.views.blocks import muted, stack

if TYPE_CHECKING:
    from journal.actions.journal import Done
    from journal.model.questions.question import Question
    from journal.parsing.questions.prediction_form import PredictionForm
    from journal.parsing.result import Reading

_START = "What do you expect, and how sure are you? Say it your way:"
_GO_ON = "Add how sure you are, or a range:"
_FORMS = "70% chance …    …, 1 in 20    … takes 3-5 days    … between April and June"
_OPENS_SLIP = "Go on typing, or press enter to fill in its terms."
_OPENS_DOUBT = "Go on typing, or press enter to answer."
_DIGITS = "1234567890"
# The answer that ends a figure. Enter gives it, and so does a pause.
_DONE = "percent_sign"


def _hint(lead: str) -> list[Text]:
    return [muted(lead), Text(_FORMS, "faint")]


class _Line(MarkedLine):
    # While a doubt is asked, these keys pick an answer and are not typed.
    answer_keys: Container[str] = ()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # No claim starts with a question mark, so on an empty line it opens the help.
        is_command = (character == "?" and not self.value) or key in self.answer_keys
        return super().check_consume_key(key, character) and not is_command


class _PartColours(Highlighter):
    def __init__(self, capture: "Capture") -> None:
        self._capture = capture

    def highlight(self, text: Text) -> None:
        if text.plain.strip():
            from journal.views.questions.readings import PART_ROLES

            for role, start, end in self._capture.reading().highlights:
                text.stylize(self._capture.app.console.get_style(PART_ROLES[role]), start, end)


class Capture(Vertical, AppPart):
    def __init__(self) -> None:
        super().__init__()
        self.border_title = "New prediction"
        self.line = _Line("capture", "e.g. 70% chance the draft is done by Friday #work")
        self.line.highlighter = _PartColours(self)
        self._preview = PageView("preview")
        self._read: tuple[str, Reading] | None = None
        # The line that was last refused. The refusal stays in view until the line changes.
        self._refused: str | None = None
        # What each key does while a question about the line is asked.
        self._answers: dict[str, Callable[[], Awaitable[None]]] = {}
        self.line.answer_keys = self._answers
        self._next_digit_timer: Timer | None = None
        self.commands = [
            Command("enter", "Record", self._record, in_bar=always),
            Command(
                "escape,down", "To the list, where single keys act", self._leave, in_bar=always
            ),
            Command("tab,shift+tab", "Complete", self.line.complete),
            *(Command(key, "Answer", partial(self._answer, key)) for key in (*_DIGITS, _DONE)),
        ]

    def compose(self) -> ComposeResult:
        self._preview.show(stack(*_hint(_START)))
        yield self.line
        yield self._preview

    def reading(self) -> "Reading":
        from journal.parsing.typed import read_typed

        if self._read is None or self._read[0] != self.line.value:
            typed = self.line.value
            self._read = typed, read_typed(typed, self.host.now(), None, self.host.is_known)
        return self._read[1]

    def restore_draft(self) -> None:
        drafts, told = self.host.drafts, ""
        if not self.line.value and (left := drafts.load("capture").get("line")):
            self.line.value = left
            self.line.select_all()  # So that a new prediction is not glued onto it.
            told = "The line you left unrecorded is back; typing replaces it."
        if others := len(drafts.of_other_windows("capture")):
            self.host.tell(Say(told, offer=f"ctrl+r shows {others} more left unrecorded"))
        elif told:
            self.host.tell(Say(told))

    def save_draft(self) -> None:
        typed = self.line.value.strip()
        self.host.drafts.save("capture", {"line": typed} if typed else {})

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.line.value != self._refused:
            self._refused = None
            self._answers.clear()
            self.show_preview()

    def show_preview(self) -> None:
        if self._refused:
            return
        if not self.line.value.strip():
            self._show(*_hint(_START))
            return
        from journal.views.questions import readings

        reading = self.reading().with_me(self.host.own_name)
        if reading.question:
            lines = readings.preview(reading, self.host.summary)
            for line in lines:
                line.no_wrap, line.overflow = True, "ellipsis"
            self._show(*lines)
        elif reading.needs_belief:
            self._show(*_hint(_GO_ON))
        elif reading.slip or reading.pot:
            self._show(Text("That looks like a bet.", "accent"), muted(_OPENS_SLIP))
        elif reading.form:
            self._show(Text(str(reading.problem), "warn"), muted(_OPENS_DOUBT))
        else:
            self._show(Text(str(reading.problem), "warn"))

    async def _record(self) -> None:
        if not self.line.value.strip():
            return
        if _DONE in self._answers:
            await self._answer(_DONE)
            return
        await self.host.ready.wait()
        from journal.actions.questions import recording, resembling

        # The line is read again, so that it is dated now and not when it was typed.
        reading = recording.read(self.journal, self.line.value)
        if (reading.choices or reading.needs_belief) and not self._answers:
            self._ask_about(reading)
        elif reading.slip or reading.pot or (reading.problem and reading.form):
            await self.host.fill_in(reading, self._clear)
        elif old := await asyncio.to_thread(resembling.resembled, self.journal, reading):
            self._offer_update(reading, old)
        else:
            await self._store(partial(recording.add_reading, self.journal, reading))

    def _ask_about(self, reading: "Reading") -> None:
        from journal.views.questions import readings

        question = str(reading.problem)
        answers = {
            str(number): partial(self._rewrite, answer.line)
            for number, answer in enumerate(reading.choices, 1)
        }
        if reading.needs_belief and (form := reading.form):
            answers = {key: partial(self._take_digits, form, key) for key in _DIGITS}
            question = f"How likely is {quoted(form.claim)}?"
        other = readings.keyed([("enter", "a bet" if reading.slip else "other")])
        self._ask(question, Text("   ").join([readings.answers(reading), other]), answers)

    async def _take_digits(self, form: "PredictionForm", digits: str) -> None:
        """Show how sure the digits say, and record that unless another digit follows."""
        from journal.model.questions.probability import NEXT_DIGIT_WAIT, percent_of_keys

        belief = percent_of_keys(digits)
        answers = {key: partial(self._take_digits, form, digits + key) for key in _DIGITS}
        answers[_DONE] = partial(self._rewrite, form._replace(belief=belief).line())
        self._ask(f"How likely is {quoted(form.claim)}?", Text(belief, "accent"), answers)
        self._next_digit_timer = self.set_timer(NEXT_DIGIT_WAIT, partial(self._answer, _DONE))

    def _offer_update(self, reading: "Reading", old: "Question") -> None:
        from journal.actions.questions import recording, resembling
        from journal.views.questions import readings

        update = partial(resembling.update_from, self.journal, old, reading)
        add = partial(recording.add_reading, self.journal, reading)
        self._ask(
            f"That is very like #{old.id} {quoted(old.claim, 50)}.",
            readings.keyed([("1", f"update #{old.id}"), ("2", "add a new question")]),
            {"1": partial(self._store, update), "2": partial(self._store, add)},
        )

    def _ask(
        self, question: str, keys: Text, answers: Mapping[str, Callable[[], Awaitable[None]]]
    ) -> None:
        self._refused = self.line.value
        self._answers.update(answers)
        self._show(Text(question, "warn"), keys)

    async def _answer(self, key: str) -> None:
        if self._next_digit_timer and key != _DONE:
            self._next_digit_timer.stop()
        if answer := self._answers.get(key):
            self._answers.clear()
            await answer()

    async def _rewrite(self, line: str) -> None:
        self.line.value, self.line.cursor_position = line, len(line)
        await self._record()

    async def _store(self, action: "Callable[[], Done[Question]]") -> None:
        from journal.model.betting.gut_check import suggested_for

        try:
            done = await self.host.perform(action, show_newest=True)
        except JournalError as refusal:
            self._refused = self.line.value
            self._show(Text(f"✗ {for_app(refusal)}", "bad"))
            return
        self._clear()
        if suggested_for(done.value):
            self.host.tell(Say(f"{done.message} That is very sure.", True, "g gut check"))

    def _clear(self) -> None:
        self.line.clear()
        self.save_draft()

    async def _leave(self) -> None:
        await self.host.opened.wait()
        self.post_message(LeaveCapture())

    def _show(self, *lines: Text) -> None:
        self._preview.show(stack(*lines), layout=False)
        width = max(self._preview.size.width, 20)
        height = sum(
            1 if line.no_wrap else len(line.wrap(self.app.console, width)) for line in lines
        )
        self.set_class(height > 2, "-long")
