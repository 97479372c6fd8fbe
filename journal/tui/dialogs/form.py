"""A form: fields, a live preview, and one action. A refusal keeps what was typed."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Static, TextArea

from journal.actions.drafts import Draft
from journal.model.errors import JournalError
from journal.tui.command import Command, always
from journal.tui.dialogs.base import Dialog
from journal.tui.messages import Refused
from journal.tui.refusals import for_app
from journal.tui.widgets.fields import Field, Picker
from journal.views.blocks import Block

Values = dict[str, str]
# What to open once the form has closed.
Next = Callable[[], Awaitable[object]]


class Form(Dialog):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], Awaitable[object]],
        preview: Callable[[Values], Block] = lambda values: "",
        *,
        about: str = "",
        verb: str = "Save",
        classes: str = "",
        draft: str = "",
        start_at: str = "",
    ) -> None:
        """Build the form. If `submit` returns an async function, it runs after the form closes.

        Unsaved text in fields marked `drafted` is kept in a draft, whose name is `draft`. The
        cursor starts in the field named `start_at`, or else in the first.
        """
        super().__init__(title, classes)
        self._draft_name, self._restored = draft, False
        self._has_loaded_draft, self._start_at = False, start_at
        # Each field's value before any typing. A restored draft brings back its own.
        self.started_from = {field.name: field.value for field in fields}
        self._fields, self._submit, self._preview, self._about = fields, submit, preview, about
        self.inputs = {field.name: field.widget() for field in fields}
        self._previewed: Values | None = None
        self._hidden = {field.name for field in fields if field.rare}
        self.add_commands(
            Command("enter", verb, self.submit, available=self._in_one_line, in_bar=always),
            Command("ctrl+s", "Save", self.submit, in_bar=lambda: not self._in_one_line()),
            Command("tab", "Next field", partial(self._move, 1), in_bar=lambda: len(fields) > 1),
            Command(
                "ctrl+o", "More", self.show_all, available=lambda: bool(self._hidden), in_bar=always
            ),
            Command("shift+tab", "Previous field", partial(self._move, -1)),
            Command("down", "Next field", partial(self._move, 1), available=self._in_one_line),
            Command("up", "Previous field", partial(self._move, -1), available=self._in_one_line),
            Command(
                "ctrl+r",
                "Discard the draft",
                self._discard_draft,
                available=lambda: self._restored,
                in_bar=always,
            ),
            Command("escape", "Cancel", self.close, in_bar=always),
        )

    def contents(self) -> ComposeResult:
        if self._about:
            yield Static(self._about, id="about", markup=False)
        for field in self._fields:
            with Horizontal(classes="field -rare" if field.rare else "field"):
                yield Static(field.label, classes="label", markup=False)
                yield self.inputs[field.name]
        yield self.body

    @property
    def values(self) -> Values:
        return {
            name: (widget.text if isinstance(widget, TextArea) else widget.value).strip()
            for name, widget in self.inputs.items()
        }

    def on_mount(self) -> None:
        if self._draft_name and (draft := self.host.drafts.load(self._draft_name)):
            self._show_draft(draft)
        self._has_loaded_draft = True
        self.go_to(self._start_at if self._start_at in self.inputs else next(iter(self.inputs)))
        self.changed()

    def go_to(self, name: str) -> None:
        if name in self._hidden:
            self.show_all()
        self.set_focus(self.inputs[name])

    def fill(self, values: Values) -> None:
        for name, value in values.items():
            if isinstance(widget := self.inputs[name], Input):
                widget.value = value

    def show_all(self) -> None:
        self._hidden.clear()
        self.add_class("-whole")
        self.on_resize()
        self.refresh_bindings()

    def save_draft(self) -> None:
        # Drafts are saved on a timer, and a form that is still opening would save an empty one.
        if not (self._draft_name and self._has_loaded_draft):
            return
        draft, values = {}, self.values
        for field in self._fields:
            if field.drafted and values[field.name] != field.value:
                draft[field.name] = values[field.name]
                draft[f"{field.name} before"] = self.started_from[field.name]
        self.host.drafts.save(self._draft_name, draft)

    def _show_draft(self, draft: Draft) -> None:
        self._restored = bool(draft)
        self.frame.border_subtitle = "your unsaved draft is back" if draft else None
        for field in self._fields:
            widget = self.inputs[field.name]
            if field.drafted and not isinstance(widget, Picker):
                self.started_from[field.name] = draft.get(f"{field.name} before", field.value)
                widget.clear()
                if isinstance(widget, Input):
                    widget.select_on_focus = False  # Or the first key would wipe the draft.
                    widget.insert_text_at_cursor(draft.get(field.name, field.value))
                else:
                    widget.insert(draft.get(field.name, field.value))

    def _discard_draft(self) -> None:
        self._show_draft({})
        self.refresh_bindings()

    async def close(self) -> None:
        try:
            self.save_draft()
        except JournalError as refusal:
            self.host.tell(Refused(refusal))
        await super().close()

    @on(Input.Changed)
    @on(Picker.Changed)
    @on(TextArea.Changed)
    def changed(self) -> None:
        if self.values != self._previewed:
            self._previewed = self.values
            self.show_preview(self.values)

    def show_preview(self, values: Values) -> None:
        try:
            self.body.show(self._preview(values))
        except JournalError as refusal:
            self.body.show(Text(for_app(refusal), "warn"))

    def refuse(self, refusal: JournalError) -> None:
        self._previewed = self.values
        self.body.show(Text(f"✗ {for_app(refusal)}", "bad"))

    def _in_one_line(self) -> bool:
        """Return False in a multi-line field, which needs Enter and the arrows for itself."""
        return not isinstance(self.focused, TextArea)

    def _move(self, step: int) -> None:
        widgets = [widget for name, widget in self.inputs.items() if name not in self._hidden]
        at = next((at for at, widget in enumerate(widgets) if widget is self.focused), 0)
        self.set_focus(widgets[(at + step) % len(widgets)])

    async def submit(self) -> None:
        try:
            following = await self._submit(self.values)
        except JournalError as refusal:
            self.refuse(refusal)
            return
        if self._draft_name:
            self.host.drafts.save(self._draft_name, {})
            self._draft_name = ""
        await self.close()
        if callable(following):
            await following()
