"""SQLite, with a write-ahead log. One transaction writes at a time, and readers never wait."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Table, create_engine, event
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import OperationalError

from pyadvent_server.database.backend import START_UP_SECONDS, WAIT_SECONDS

PURGE_SECONDS = 1


class SQLite:
    writers = 1  # More would only poll for the lock.

    def __init__(self, url: URL) -> None:
        file = Path(str(url.database))
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
        # The driver begins no transactions. We do, and take the write lock at once.
        options = {"timeout": WAIT_SECONDS, "isolation_level": None}
        self.engine = create_engine(url, connect_args=options, hide_parameters=True)
        event.listen(self.engine, "connect", _configure)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            _retry_while_locked(connection, "PRAGMA journal_mode = WAL")
            _retry_while_locked(connection, "BEGIN IMMEDIATE")
            yield connection

    def insert(self, table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    def lock(self, connection: Connection, number: int) -> None:
        """Every transaction has the whole database locked already."""

    def purge_deleted(self) -> None:
        """Empty the write-ahead log, which still holds rows that have been deleted.

        This blocks all writers while it waits for readers, so it soon gives up on a backup.
        """
        with self.engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {PURGE_SECONDS * 1000}").close()
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}").close()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")  # Overwrites what is deleted.


def _retry_while_locked(connection: Connection, statement: str) -> None:
    """SQLite's own timeout is too short for start-up, and a change of journal mode ignores it."""
    deadline = time.monotonic() + START_UP_SECONDS
    while True:
        try:
            connection.exec_driver_sql(statement).close()
            return
        except OperationalError as error:
            locked = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not locked or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
