"""Opening the journal file, and transactions on it."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, QueuePool
from sqlmodel import create_engine

from journal.model.moments import Clock
from journal.store import backups, schema, tables
from journal.store.faults import explained

LOCK_WAIT_SECONDS = 15.0


class Database:
    """One journal file. It is made by the first write, and never by a read."""

    def __init__(self, path: Path, clock: Clock, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self.path = path
        self._clock = clock
        self._lock_wait = lock_wait
        self._engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=QueuePool,
            max_overflow=-1,
            hide_parameters=True,
        )
        self._watcher: sqlite3.Connection | None = None
        self._watcher_lock = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent snapshot. A journal that does not exist yet reads as an empty one."""
        with explained(self.path):
            source = self._transaction("BEGIN") if self._is_ready() else _empty_journal()
            with source as connection:
                yield connection

    @contextmanager
    def write(self, create: bool = False) -> Iterator[Connection]:
        """One atomic change. Without `create`, a missing journal acts as an empty one."""
        with explained(self.path):
            ready = self._is_ready()
            if create and not ready:
                self._create()
            # A read that turns into a write can fail at once, so take the lock first.
            source = self._transaction("BEGIN IMMEDIATE") if ready or create else _empty_journal()
            with source as connection:
                yield connection

    def revision(self) -> object:
        """A value that changes whenever any process changes the journal."""
        with explained(self.path), self._watcher_lock:
            if not self.path.exists():
                return None
            self._watcher = self._watcher or self._connect()
            # SQLite counts changes for each connection, so the connection is part of the value.
            return self._watcher, self._watcher.execute("PRAGMA data_version").fetchone()

    def exists(self) -> bool:
        with explained(self.path):
            return self._is_ready()

    def close(self) -> None:
        with self._watcher_lock:
            if self._watcher:
                self._watcher.close()
            self._watcher = None
        self._engine.dispose()

    def _connect(self) -> sqlite3.Connection:
        file = backups.connect(self.path, self._lock_wait)
        file.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
            "PRAGMA journal_size_limit = 4000000"
        )
        return file

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def _version(self, connection: Connection) -> int:
        file = connection.connection.driver_connection
        assert isinstance(file, sqlite3.Connection)
        return schema.version_of(file, self.path)

    def _is_ready(self) -> bool:
        """Checked before every transaction, since another process may replace the content."""
        if not self.path.exists():
            return False
        with self._engine.connect() as connection:
            version = self._version(connection)
        if schema.BLANK < version < tables.SCHEMA_VERSION:
            self._migrate()
        return version != schema.BLANK

    def _create(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        elif self.path.stat().st_mode & 0o077:
            with suppress(PermissionError):  # Some file systems have no modes.
                self.path.chmod(0o600)
        with closing(self._connect()) as file:
            self._until_unlocked(lambda: file.execute("PRAGMA journal_mode = WAL"))
        self._migrate()

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            # Another process may have done it while this one waited for the lock.
            version = self._version(connection)
            if version == tables.SCHEMA_VERSION:
                return
            if version != schema.BLANK:
                backups.automatic(self.path, "before-upgrade", self._clock())
            schema.migrate(connection)

    def _until_unlocked(self, attempt: Callable[[], object]) -> None:
        """SQLite does not wait for the lock that changing the journal mode needs."""
        deadline = time.monotonic() + self._lock_wait
        while True:
            try:
                attempt()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


@contextmanager
def _empty_journal() -> Iterator[Connection]:
    with create_engine("sqlite://", poolclass=NullPool).connect() as connection:
        tables.METADATA.create_all(connection, checkfirst=False)
        yield connection
