"""The app as its parts see it: the open journal, and ways to act on it and to read it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from journal.actions.drafts import Drafts
from journal.model.moments import Clock, local_day
from journal.tui.keyboard import KeyboardApp
from journal.tui.messages import JournalChanged, Say

if TYPE_CHECKING:
    from journal.actions.journal import Done, Journal
    from journal.actions.scores.reports import ScoreSummary
    from journal.actions.undo_guard import UndoGuard
    from journal.parsing.result import Reading

T = TypeVar("T")


class Host(KeyboardApp):
    # Both are assigned during start-up, before `ready` is set.
    journal: "Journal"
    undo_guard: "UndoGuard"

    def __init__(self, path: Path, clock: Clock, demo: bool) -> None:
        super().__init__()
        self.now, self.demo, self.drafts = clock, demo, Drafts(path)
        self.opened = asyncio.Event()
        self.summary: ScoreSummary | None = None
        self.names: list[str] = []
        # The name that stands for "me", for previews. Actions look it up for themselves.
        self.own_name: str | None = None
        self.tags: list[str] = []
        # The key of the question that last came as a surprise, until it has its lesson.
        self.surprise: str | None = None
        self._state_shown: object = None
        # One thread, so that slow reads reuse cached data and a cancelled read never starts.
        self._reader = ThreadPoolExecutor(1)
        self._is_closed = False

    async def compute(self, work: Callable[[], T]) -> T:
        """Return the result of a slow read, run in a thread so that keys still work."""
        if self._is_closed:  # A worker can start while the app is exiting.
            raise asyncio.CancelledError
        return await asyncio.get_running_loop().run_in_executor(self._reader, work)

    async def perform(
        self, action: "Callable[[], Done[T]]", show_newest: bool = False
    ) -> "Done[T]":
        """Run an action, say what it did, and bring the screen up to date."""
        done = await asyncio.to_thread(action)
        self.undo_guard.made(done.change)
        if told := f"{done.message} {self.journal.backup_warning}".strip():
            self.tell(Say(told, bool(done.change)))
        if self.has_changed():
            self.tell(JournalChanged(done.question_id, show_newest))
        return done

    async def fill_in(self, reading: "Reading", when_stored: Callable[[], None]) -> None:
        """Open the form or the slip that a line calls for. Only the app knows the dialogs."""
        raise NotImplementedError

    def is_known(self, name: str) -> bool:
        return any(name.casefold() == known.casefold() for known in self.names)

    def has_changed(self) -> bool:
        """Return whether the journal or the date has changed since the last call.

        The date counts because questions fall due at midnight.
        """
        before, self._state_shown = (
            self._state_shown,
            (self.journal.revision(), local_day(self.now())),
        )
        return before != self._state_shown

    def on_unmount(self) -> None:
        self._is_closed = True
        self._reader.shutdown(cancel_futures=True)
        if self.opened.is_set():
            self.journal.close()
