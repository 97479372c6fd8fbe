"""The capture line and its live preview."""

import re
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.suggester import Suggester
from textual.widgets import Input

from journal.model.errors import JournalError, NoBeliefError
from journal.tui.hosted import Hosted
from journal.tui.keys import key
from journal.tui.widgets.reading import Shown
from journal.views.layout import muted, stack

_START = "What do you expect, and how sure are you? End with your belief:"
_GO_ON = "End with your belief, then any @person, #tag or due DATE:"
_FORMS = "… 70%    …: 1 in 20    … | Red 35% | Blue 60%    …: 10..15..30 kg"


def _hint(lead: str) -> list[Text]:
    return [muted(lead), Text(_FORMS, "faint")]


class _Completions(Suggester):
    """Finishes an @name or a #tag."""

    def __init__(self, capture: "Capture") -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._capture = capture

    async def get_suggestion(self, value: str) -> str | None:
        if not (started := re.search(r" ([@#])(\w\S*)$", value)):
            return None
        host, typed = self._capture.host, started[2].lower()
        for word in host.names if started[1] == "@" else host.tags:
            if word.lower().startswith(typed) and " " not in word:
                return value + word[len(typed) :]
        return None


class _Line(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        # No claim starts with a question mark, so there it can still mean help.
        return super().check_consume_key(key, character) and (character != "?" or bool(self.value))


class Capture(Vertical, Hosted):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "record", "Record", show=True),
        key("escape", "leave", "To the list, where single keys act", show=True),
        key("down,tab", "leave", "To the list"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "New prediction"
        self.line = _Line(
            id="capture",
            placeholder="e.g. The draft is done by Friday 70% #work",
            compact=True,
            select_on_focus=False,
            suggester=_Completions(self),
        )
        self._preview = Shown("preview")
        self._refused: str | None = None

    def compose(self) -> ComposeResult:
        self._preview.show(stack(*_hint(_START)))
        yield self.line
        yield self._preview

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.line.value != self._refused:
            self.show_preview()

    def show_preview(self) -> None:
        self._refused = None
        if not self.line.value.strip():
            self._show(*_hint(_START))
            return
        from journal.model.capture import parse_capture
        from journal.views.questions import preview

        try:
            lines = preview(parse_capture(self.line.value, self.host.now()), self.host.glance)
        except NoBeliefError:
            lines = _hint(_GO_ON)
        except JournalError as refusal:
            self._show(Text(str(refusal), "warn"))
            return
        for line in lines:
            line.no_wrap, line.overflow = True, "ellipsis"
        self._show(*lines)

    async def action_record(self) -> None:
        from journal.model.gut_check import suggested_for

        typed = self.line.value
        if not typed.strip():
            await self.action_leave()
            return
        await self.host.opened.wait()
        from journal.actions import record

        try:
            done = await self.host.perform(lambda: record.add(self.journal, typed))
        except JournalError as refusal:
            self._refused = typed
            self._show(Text(f"✗ {refusal}", "bad"))
            return
        self.line.clear()
        self.host.home.journal_pane.show_new()
        if suggested_for(done.value):
            self.host.home.say(f"{done.message} That is very sure.", True, "g gut check")

    async def action_leave(self) -> None:
        await self.host.opened.wait()
        self.host.home.journal_pane.take_focus()

    def _show(self, *lines: Text) -> None:
        self._preview.show(stack(*lines), layout=False)
        width = max(self._preview.size.width, 20)
        self.set_class(len(lines) == 1 and len(lines[0].wrap(self.app.console, width)) > 2, "-long")
