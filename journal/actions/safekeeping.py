"""Backing the journal up, and putting a backup back."""

import sys
from contextlib import suppress
from pathlib import Path

from journal.actions.journal import Done, Journal
from journal.model.errors import JournalError, printable
from journal.store import backups
from journal.store.faults import explained

# Copying and checking more than this would be felt, so another process does it.
_QUICK_BYTES = 5_000_000


def backup(journal: Journal, target: Path | None = None, force: bool = False) -> Done[Path]:
    from journal.actions.exporting import check_target

    if not journal.exists():
        raise JournalError("There is no journal to back up yet; add a prediction first.")
    if target is None:
        with explained(journal.path):
            target = backups.place_for(journal.path, "manual", journal.now())
    check_target(journal, target, force)
    backups.copy(journal.path, target)
    return Done(target, f"Backed up to {printable(str(target))}")


def existing(journal: Journal) -> list[Path]:
    return backups.existing(journal.path)


def restore(journal: Journal, source: Path) -> Done[Path | None]:
    if not source.exists() and (listed := backups.folder_of(journal.path) / source.name).exists():
        source = listed
    journal.close()
    former = backups.restore(source, journal.path, journal.now())
    kept = f" What was there before is in {former}" if former else ""
    return Done(former, printable(f"Restored {source.name}.{kept}"))


def daily_backup(journal: Journal) -> Path | None:
    """Make today's backup, unless there is one."""
    with explained(journal.path):
        if journal.exists() and backups.daily_is_due(journal.path, journal.now()):
            return backups.automatic(journal.path, "daily", journal.now())
    return None


def daily_backup_unfelt(journal: Journal) -> None:
    """After a change, keep today's backup without making the user wait for it."""
    if not (journal.wrote and backups.daily_is_due(journal.path, journal.now())):
        return
    with suppress(OSError):
        if journal.path.stat().st_size <= _QUICK_BYTES:
            daily_backup(journal)
            return
        from subprocess import DEVNULL, Popen

        # -P keeps a folder called journal in the working directory from being imported.
        program = [sys.executable, "-P", "-m", "journal", "--db", str(journal.path)]
        Popen(
            [*program, "backup", "--daily"],
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )
