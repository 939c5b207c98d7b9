"""The database, SQLite or PostgreSQL, which holds all that the server's workers share.

A request uses it through `read` and `write`. These run on threads of their own, so a database that
is locked or frozen blocks nothing else, and they give up after `WAIT_SECONDS`.
"""

import asyncio
import threading
import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, delete, false, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder
from pyadvent_server.database.backend import READERS, WAIT_SECONDS, Backend
from pyadvent_server.database.sqlite import SQLite
from pyadvent_server.tables import allowances, metadata

T = TypeVar("T")


class Unavailable(Error):
    """The database failed, or did not answer in time. The request gets 503."""


@asynccontextmanager
async def deadline(seconds: float | None = None) -> AsyncIterator[asyncio.Timeout]:
    """One time limit for all the waits in a block. By default it is `WAIT_SECONDS`."""
    try:
        async with asyncio.timeout(seconds or WAIT_SECONDS) as timeout:
            yield timeout
    except TimeoutError:
        raise Unavailable("no answer in time") from None


class Database:
    def __init__(self, address: str | None) -> None:
        """Connect to a database URL, or to SQLite in the data folder, and bring it up to date."""
        default = URL.create("sqlite", database=str(data_folder() / "server.db"))
        self._url = _parse(address) if address else default
        with self._explaining_failure():
            self.backend = _backend(self._url)
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._writers = ThreadPoolExecutor(self.backend.writers, "database-writer")
        self._migrate()

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.backend.engine.connect() as connection:
                return work(connection)

        return await _run_on(self._readers, run)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Do the work in a transaction, which is on disk once this returns."""
        caller_left = threading.Event()

        def run() -> T:
            with self.backend.transaction() as connection:
                result = work(connection)
                if caller_left.is_set():
                    connection.rollback()
                return result

        try:
            return await _run_on(self._writers, run)
        finally:
            caller_left.set()

    async def check(self) -> None:
        """Raise `Unavailable` unless every table can be written. No row is left changed."""

        def probe(connection: Connection) -> None:
            for table in metadata.tables.values():
                connection.execute(delete(table).where(false()))
            # Only a real write finds that the disk is full.
            key = f"health {uuid.uuid4()}"
            connection.execute(allowances.insert().values(key=key, full_at=0))
            connection.execute(delete(allowances).filter_by(key=key))

        await self.write(probe)

    async def purge_deleted(self) -> None:
        await _run_on(self._writers, self.backend.purge_deleted)

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        """A transaction for start-up. It may take long, and only one worker has one at a time."""
        with self._explaining_failure(), self.backend.setting_up() as connection:
            yield connection

    def close(self) -> None:
        for threads in (self._readers, self._writers):
            threads.shutdown(wait=False, cancel_futures=True)
        self.backend.engine.dispose()

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, ArgumentError, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise Error(f"Cannot open the database {self._url.set(query={})}: {cause}") from None

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "pyadvent_server:migrations")
        with self.setting_up() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise Error(f"The database belongs to a newer pyadvent. {error}") from None


async def _run_on(threads: ThreadPoolExecutor, function: Callable[[], T]) -> T:
    """If time runs out while the function is still queued, it never runs."""
    try:
        async with deadline():
            return await asyncio.wrap_future(threads.submit(function))
    except DBAPIError as error:
        raise Unavailable(str(error.orig)) from None


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if "@" in (url.host or ""):  # The rest of a password, which messages would show.
        raise Error("PYADVENT_DATABASE_URL: write an @ in the password as %40.")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    is_sqlite = address.startswith(("sqlite:///", "sqlite+pysqlite:///"))
    if is_sqlite and "?" in address:  # An option could turn off locking, or name another file.
        raise Error("PYADVENT_DATABASE_URL: SQLite takes no options. Remove the ? and the rest.")
    if is_sqlite and url.database not in (None, "", ":memory:"):
        return url
    raise Error(
        "PYADVENT_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE"
    )


def _backend(url: URL) -> Backend:
    if url.get_backend_name() == "sqlite":
        return SQLite(url)
    try:
        from pyadvent_server.database.postgresql import PostgreSQL
    except ModuleNotFoundError:
        raise Error(
            "PostgreSQL needs psycopg: install pyadvent with its `postgres` extra."
        ) from None
    return PostgreSQL(url)
