"""A bordered panel with tabs in its top edge."""

from collections.abc import Mapping

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.style import Style


class Panel(Vertical):
    class TabClicked(Message):
        def __init__(self, tab: str) -> None:
            super().__init__()
            self.tab = tab

    def show_tabs(self, labels: Mapping[str, str], current: str) -> None:
        tabs = [
            Content(label)
            .stylize(
                "bold underline $text-primary" if tab == current else "not bold $foreground 65%"
            )
            .stylize(Style.from_meta({"tab": tab}))
            for tab, label in labels.items()
        ]
        self.border_title = Content("  ").join(tabs)

    def show_note(self, note: str) -> None:
        self.border_subtitle = Content(note)

    def on_click(self, event: events.Click) -> None:
        if tab := event.style.meta.get("tab"):
            self.post_message(self.TabClicked(tab))
