import shutil
import sqlite3
import stat
import time
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from journal.actions import browse, record, safekeeping
from journal.actions.journal import Journal
from journal.model.errors import JournalError
from journal.store import backups, schema, tables
from tests.support import content

NEXT_REVISION = """
from alembic import op
revision, down_revision = "next", "0001"
def upgrade():
    op.execute("ALTER TABLE question ADD COLUMN mood TEXT")
    {then}
"""


def execute(path, statement):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(statement).fetchall()


def next_version(tmp_path, then="pass"):
    """A copy of the migrations with one more, as a later release would have."""
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions/next.py").write_text(NEXT_REVISION.format(then=then))
    return folder


def test_the_migrations_build_exactly_the_tables(journal):
    record.add(journal, "A 50%")
    with journal.database.read() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.METADATA) == []
        assert int(context.get_current_revision()) == tables.SCHEMA_VERSION
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE forecast SET probability = 1.7",
        "UPDATE forecast SET question_id = 99",
        "UPDATE question SET outcome = 'maybe', known_by = 1",
        "UPDATE question SET due = 'friday'",
        "DELETE FROM person",
    ],
)
def test_constraints_back_the_rules(journal, statement):
    record.add(journal, "A 50%")
    with pytest.raises(IntegrityError), journal.database.write() as connection:
        connection.exec_driver_sql(statement)


@pytest.mark.parametrize("fails", [False, True])
def test_an_upgrade_is_backed_up_and_atomic(journal, path, tmp_path, monkeypatch, fails):
    record.add(journal, "A 50%")
    before = content(path)
    monkeypatch.setattr(schema, "MIGRATIONS", next_version(tmp_path, "1 / 0" if fails else "pass"))
    monkeypatch.setattr(tables, "SCHEMA_VERSION", 2)
    if fails:
        with pytest.raises(ZeroDivisionError):
            browse.sizes(journal)
        assert content(path) == before
    else:
        assert browse.sizes(journal)["all"] == 1
    assert execute(path, "PRAGMA user_version") == [(1 if fails else 2,)]
    assert content(backups.existing(path)[0]) == before


SPOILERS = {
    "not a journal": lambda path: path.write_text("question,probability\n" * 50),
    "is not a journal": lambda path: execute(path, "PRAGMA application_id = 7"),
    "not a journal and": lambda path: path.write_text("x"),
    "newer version": lambda path: execute(path, "PRAGMA user_version = 99"),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:9000]),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_foreign_newer_or_damaged_file_is_left_untouched(cli, path, cause):
    cli("add", "A 50%")
    SPOILERS[cause](path)
    before = path.read_bytes()
    for command in (("add", "B 50%"), ("list",), ("score",), ("undo",), ("backup",)):
        assert cause in cli.refusal(*command)
    assert path.read_bytes() == before


def test_a_locked_journal_can_be_read_and_says_why_it_cannot_be_written(journal, path):
    record.add(journal, "A 50%")
    with closing(sqlite3.connect(path)) as holder, closing(Journal(path, lock_wait=0.05)) as hasty:
        holder.execute("BEGIN IMMEDIATE")
        assert browse.sizes(hasty)["all"] == 1
        with pytest.raises(JournalError, match="locked"):
            record.add(hasty, "B 50%")


def test_backup_and_restore(cli, path):
    cli("add", "A 50%")
    copy, before = cli("backup")["path"], content(path)
    assert {stat.S_IMODE(file.stat().st_mode) for file in backups.existing(path)} == {0o600}
    cli("add", "B 50%")
    after, previous = content(path), cli("restore", copy)["previous"]
    assert content(path) == before
    cli("restore", previous)
    assert content(path) == after
    path.with_name("notes.txt").write_text("no journal here")
    assert "not a journal" in cli.refusal("restore", "notes.txt")
    assert "not a journal" in cli.refusal("--db", "notes.txt", "restore", copy)
    assert "already exists" in cli.refusal("backup", "notes.txt")


@pytest.mark.parametrize("cause", ["damaged", "not a journal"])
def test_restore_rescues_a_wrecked_journal_and_keeps_the_wreck(cli, path, cause):
    cli("add", "A 50%")
    SPOILERS[cause](path)
    wreck = path.read_bytes()
    previous = cli("restore", backups.existing(path)[0].name)["previous"]
    assert [q["claim"] for q in cli("list")] == ["A"]
    assert path.with_name("journal.db.backups").joinpath(previous).read_bytes() == wreck


def test_a_large_journal_is_backed_up_by_another_process(cli, path, monkeypatch):
    monkeypatch.setattr(safekeeping, "_QUICK_BYTES", 0)
    cli("add", "A 50%")
    deadline = time.monotonic() + 30
    while not backups.existing(path) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(content(backups.existing(path)[0])["question"]) == 1


def test_daily_backups_are_bounded_and_spare_manual_ones(journal, path, clock):
    record.add(journal, "A 50%")
    safekeeping.backup(journal)
    for _ in range(40):
        safekeeping.daily_backup_unfelt(journal)
        clock.time += timedelta(hours=12)
    kinds = [file.stem.rpartition("-")[2] for file in backups.existing(path)]
    assert kinds == ["daily"] * 14 + ["manual"]
