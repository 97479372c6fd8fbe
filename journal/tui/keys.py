"""Key bindings. The key bar, the palette and the help are all made from these."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual.binding import Binding
from textual.widget import Widget


def key(keys: str, action: str, label: str, help_text: str = "", show: bool = False) -> Binding:
    """A binding that runs before the next key is delivered.

    Ordinary bindings bubble up behind later keys, so the letters of a quickly typed claim
    could reach the list, and resolve or delete something, before `a` had moved the focus.
    """
    return Binding(keys, action, label, show=show, tooltip=help_text, priority=True)


def described(bindings: Iterable[Any]) -> list[Binding]:
    """The bindings that are commands in their own right."""
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.tooltip]


def key_name(binding: Binding) -> str:
    names = {
        "question_mark": "?",
        "slash": "/",
        "escape": "esc",
        "left": "←",
        "right": "→",
        "down": "↓",
    }
    first = binding.key.partition(",")[0]
    return names.get(first, first)


async def typed_out(widget: Widget) -> None:
    """Wait until a widget has taken in every key already sent to it."""
    caught_up = asyncio.Event()
    if widget.call_later(caught_up.set):
        with suppress(TimeoutError):  # A widget that is being removed never answers.
            await asyncio.wait_for(caught_up.wait(), 1)
