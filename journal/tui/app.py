"""The app. It starts in three stages, so that the user can type before everything has loaded.

First it draws the capture line, then it opens the journal and lists it, and then it loads the
other views and the dialogs. The late imports here are those stages.
"""

import asyncio
import gc
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.screen import Screen
from textual.theme import Theme
from textual.timer import Timer

from journal.model.errors import JournalError, LostJournalError, printable
from journal.model.moments import Clock, system_clock
from journal.tui import themes
from journal.tui.app_part import AppPart
from journal.tui.home import Home
from journal.tui.host import Host
from journal.tui.messages import JournalChanged, SummaryChanged

if TYPE_CHECKING:
    from journal.parsing.result import Reading

_POLL_SECONDS = 0.5
# Long enough for the list to be drawn before more loading competes with it.
_FRAME_SECONDS = 0.04
# Scores wait for a pause in the changes, so that a run of resolving is not slowed by them.
# Reading the scores blocks changes, so the slower the last read was, the longer the pause.
_SUMMARY_AFTER_SECONDS = 0.5
_LULL_PER_SUMMARY_SECOND = 5
_LOCK_WAIT_SECONDS = 5.0


class JournalApp(Host):
    TITLE = "journal"
    CSS_PATH = "app.tcss"

    def __init__(
        self, path: Path, theme_file: Path, clock: Clock = system_clock, demo: bool = False
    ) -> None:
        super().__init__(path, clock, demo)
        self.home = Home()
        # Why the journal could not be opened, for the command line to say once the app is gone.
        self.refusal: JournalError | None = None
        self._path, self._theme_file = path, theme_file
        self._drawn = False
        self._summary_timer: Timer | None = None
        self._summary_took = 0.0
        self.animation_level = "none"
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(theme)
        name = themes.remembered(theme_file)
        self.theme = name if name in self.available_themes else themes.DARK.name
        self.stylesheet.set_variables(self._apply_roles())

    def refresh_css(self, animate: bool = True) -> None:
        # The first stylesheet is made with the right theme, so it need not be parsed again.
        if self._drawn:
            super().refresh_css(animate)

    def get_default_screen(self) -> Screen[None]:
        return self.home

    def on_ready(self) -> None:
        self._drawn = True
        self.theme_changed_signal.subscribe(self, self._theme_changed)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        # Switch threads often, so that a busy worker does not delay keys.
        sys.setswitchinterval(0.001)
        self.run_worker(self._start())

    def exit(self, *arguments: Any, **keywords: Any) -> None:
        self._save_drafts()
        if unwritten := self.drafts.unwritten.values():
            # These drafts could not be written to disk, so print them on exit.
            texts = [t for one in unwritten for f, t in one.items() if not f.endswith(" before")]
            told = "\n".join(["This could not be saved; copy it if you need it:", *texts])
            keywords["message"] = Text(printable(told))
        super().exit(*arguments, **keywords)

    async def paste_at_home(self, text: str) -> None:
        await self.home.start_adding()
        line, lines = self.home.journal_pane.capture.line, text.strip().splitlines()
        if len(lines) < 2:
            line.replace(text.strip("\r\n"), *line.selection)
            return
        await self.ready.wait()
        from journal.tui.dialogs.batch import open_pasted

        with self.home.refusals_shown():
            await open_pasted(self, text)

    async def fill_in(self, reading: "Reading", when_stored: Callable[[], None]) -> None:
        from journal.tui.dialogs.filling_in import fill_in

        await fill_in(self, reading, when_stored)

    def on_journal_changed(self) -> None:
        if self._summary_timer:
            self._summary_timer.stop()
        lull = max(_SUMMARY_AFTER_SECONDS, _LULL_PER_SUMMARY_SECOND * self._summary_took)
        self._summary_timer = self.set_timer(lull, self._refresh_summary)

    async def _start(self) -> None:
        lost = None
        try:
            await self.compute(self._open_journal)
            await self.home.journal_pane.open()
        except LostJournalError as refusal:
            lost = refusal
        except JournalError as refusal:
            self.refusal = refusal
            self.exit()
            self.ready.set()
            return
        finally:
            self.opened.set()
        self.home.journal_pane.capture.restore_draft()
        await asyncio.sleep(_FRAME_SECONDS)
        await self._load_the_rest(lost)

    def _open_journal(self) -> None:
        import journal.tui.panes.question_list  # noqa: F401 (loaded here, off the UI thread)
        from journal.actions.journal import Journal

        self.journal = Journal(self._path, self.now, _LOCK_WAIT_SECONDS)
        self.journal.exists()
        self.has_changed()

    async def _load_the_rest(self, lost: LostJournalError | None) -> None:
        def load() -> None:
            import journal.tui.command_tables  # noqa: F401 (loaded here, off the UI thread)

        await self.compute(load)
        from journal.actions.sync.backups import backup_if_due
        from journal.actions.undo_guard import UndoGuard
        from journal.tui import command_tables
        from journal.tui.dialogs.sync.history_and_backups import restore

        self.undo_guard = UndoGuard(self.journal)
        command_tables.install(self.home)
        if lost:
            await restore(self, lost)
        else:
            self.undo_guard.start_afresh()
        self.ready.set()
        if not gc.isenabled():
            gc.freeze()
            gc.set_threshold(50_000)
            gc.enable()
        self.set_interval(_POLL_SECONDS, self._poll)
        self._refresh_summary()
        # Back up now, so that the day's first change does not wait for the daily backup.
        self.home.in_background("backup", lambda: backup_if_due(self.journal), lambda _: None)

    def _poll(self) -> None:
        self._save_drafts()
        with self.home.refusals_shown():
            if self.is_running and self.has_changed():
                self.tell(JournalChanged())

    def _save_drafts(self) -> None:
        self.drafts.try_again()
        for screen in self.screen_stack:
            if isinstance(screen, AppPart):
                with self.home.refusals_shown():
                    screen.save_draft()

    def _refresh_summary(self) -> None:
        def look() -> None:
            from journal.actions.betting import ledgers
            from journal.actions.questions import browse
            from journal.actions.scores import reports

            started = time.thread_time()
            self.names, self.tags = browse.names(self.journal), browse.tags(self.journal)
            self.own_name = browse.own_name(self.journal)
            self.summary = reports.summary(self.journal)
            ledgers.ledger(self.journal).debts()  # So that Bets opens at once.
            self._summary_took = time.thread_time() - started

        self.home.in_background("summary", look, lambda _: self.tell(SummaryChanged()))

    def _apply_roles(self) -> dict[str, str]:
        variables = self.get_css_variables()
        self.console.push_theme(themes.role_styles(self.current_theme, variables))
        return variables

    def _theme_changed(self, theme: Theme) -> None:
        self.console.pop_theme()
        self._apply_roles()
        themes.remember(self._theme_file, theme.name)
        self.home.repaint()
