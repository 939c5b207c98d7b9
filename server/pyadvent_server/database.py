"""The database, SQLite or PostgreSQL, which holds all that the server's workers share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder

WAIT_SECONDS = 10
MIGRATION_LOCK = 1977  # Any number that other users of the database do not lock.


class Database:
    def __init__(self, address: str | None) -> None:
        """Connect to a database URL, or to SQLite in the data folder, and bring it up to date."""
        default = URL.create("sqlite", database=str(data_folder() / "server.db"))
        url = _parse(address) if address else default
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # SQLite's own wait for its one writer sleeps and polls, so our threads queue here instead.
        self._turn: AbstractContextManager[object] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        try:
            self.engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)
            self._migrate()
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise Error(f"Cannot open the database {url.set(query={})}: {cause}") from None

    def reading(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that is on disk once the block ends. On SQLite, one runs at a time."""
        with self._turn, self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can have ON CONFLICT."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds rows that have been deleted."""
        if self.is_sqlite:
            with self._turn, self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "pyadvent_server:migrations")
        with self.writing() as connection:
            if not self.is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise Error(f"The database belongs to a newer pyadvent. {error}") from None


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Error(
        "PYADVENT_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE"
    )


def _postgresql_engine(url: URL) -> Engine:
    try:
        return create_engine(
            url,
            connect_args={"connect_timeout": WAIT_SECONDS},
            pool_pre_ping=True,
            pool_timeout=WAIT_SECONDS,
            hide_parameters=True,
        )
    except ModuleNotFoundError:
        raise Error(
            "PostgreSQL needs psycopg: install pyadvent with its `postgres` extra."
        ) from None


def _sqlite_engine(url: URL) -> Engine:
    file = Path(str(url.database))
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)
    _use_write_ahead_log(file)
    # The driver begins no transactions: `writing` does, and takes the write lock as it does so.
    options = {"timeout": WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=options, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # Overwrites what is deleted.

    return engine


def _use_write_ahead_log(file: Path) -> None:
    """SQLite does not wait its turn for this change, and several workers may try it together."""
    deadline = time.monotonic() + WAIT_SECONDS
    with closing(sqlite3.connect(file)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
