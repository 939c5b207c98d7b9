"""PostgreSQL, through psycopg. Every wait has a limit, so that no thread is blocked for good."""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, cast

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Connection, Table, create_engine, event, func, select
from sqlalchemy.dialects import postgresql

from pyadvent_server.database.backend import READERS, START_UP_SECONDS, WAIT_SECONDS

T = TypeVar("T")

# Longer than the wait for a lock, which PostgreSQL should end itself: it would not notice that we
# had closed the connection until it got the lock.
ANSWER_SECONDS = WAIT_SECONDS + 2
START_UP_LOCK = 1977  # Any number that other users of the database do not lock.


class PostgreSQL:
    writers = 4

    def __init__(self, url: URL) -> None:
        self.engine = create_engine(
            url,
            connect_args={"connect_timeout": url.query.get("connect_timeout", WAIT_SECONDS)},
            # Whatever the database's default, a statement that follows a lock must see what the
            # last holder of the lock wrote.
            isolation_level="READ COMMITTED",
            pool_size=READERS + self.writers,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        event.listen(self.engine, "do_connect", _connect)

    def transaction(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    @contextmanager
    def setting_up(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            timed = cast(_TimedConnection, connection.connection.driver_connection)
            timed.answer_seconds = math.inf  # A large database may take long to migrate.
            try:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{START_UP_SECONDS}s'")
                self.lock(connection, START_UP_LOCK)
                yield connection
            finally:
                timed.answer_seconds = ANSWER_SECONDS

    def insert(self, table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    def lock(self, connection: Connection, number: int) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(number)))

    def purge_deleted(self) -> None:
        """Deleted rows stay in PostgreSQL's files until it reuses the space."""


class _TimedConnection(psycopg.Connection[Any]):
    """Closes itself if the server falls silent.

    libpq has no such limit. TCP's timeouts do not help: the host of a frozen server still answers.
    """

    answer_seconds: float = ANSWER_SECONDS

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        try:
            return super().wait(_within(self.answer_seconds, gen), *args, **options)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError("PostgreSQL does not answer") from None


def _within(seconds: float, operation: PQGen[T]) -> PQGen[T]:
    """psycopg resumes an operation several times a second, even if its socket is not ready."""
    deadline = time.monotonic() + seconds
    try:
        waiting_for = next(operation)
        while True:
            ready = yield waiting_for
            if time.monotonic() > deadline:
                raise TimeoutError
            waiting_for = operation.send(ready)
    except StopIteration as finished:
        return cast(T, finished.value)


def _connect(_dialect: object, _record: object, args: Any, options: Any) -> _TimedConnection:
    connection = _TimedConnection.connect(*args, **options)
    connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
    # Frees the locks of a worker that froze, or lost its network, in mid-transaction.
    connection.execute(f"SET idle_in_transaction_session_timeout = '{START_UP_SECONDS}s'")
    connection.commit()
    return connection
