"""Helpers that several tests share."""

import sqlite3
import sys
from contextlib import closing

from pytest import approx

PROGRAM = [sys.executable, "-m", "journal"]
AWKWARD = [
    "[/] [maybe] [bold]x[/bold] [@click=app.quit]",
    "東京 🎲👨‍👩‍👧 é́ \u202eRTL",
    "\x1b[2J\x07\x9b31m bell",
    "=cmd|' /C calc'!A0 $var {x} %s \\ _ * ' \"; DROP TABLE question; --",
]


def near(value, places=5):
    return approx(value, abs=0.51 * 10**-places)


def content(path):
    """Every row of the journal but its history."""
    tables = ("person", "question", "tag", "forecast", "bet", "payment", "deletion")
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert file.execute("PRAGMA foreign_key_check").fetchall() == []
        return {
            name: file.execute(f"SELECT * FROM {name} ORDER BY id").fetchall() for name in tables
        }


def archive(journal):
    with journal.reading() as reader:
        return reader.archive()


def import_text(journal, text, name="file.csv", **options):
    from journal.actions import importing
    from journal.model.importing import ImportOptions

    file = journal.path.with_name(name)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    reading = importing.read_file(journal, file, ImportOptions(**options))
    return importing.store(journal, reading, name).value
