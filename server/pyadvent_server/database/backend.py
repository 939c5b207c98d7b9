"""What differs between SQLite and PostgreSQL."""

from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite

WAIT_SECONDS = 8  # The manual promises an answer within 10.
START_UP_SECONDS = 60  # How long a worker that is starting waits for a lock.
READERS = 4  # Threads in each worker. Each needs a connection.


class Backend(Protocol):
    engine: Engine
    writers: int  # Threads in each worker.

    def transaction(self) -> AbstractContextManager[Connection]:
        """Commits at the end of the block, unless that raises."""

    def setting_up(self) -> AbstractContextManager[Connection]:
        """A transaction with the time limits of start-up. Only one is open at a time."""

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can have ON CONFLICT."""

    def lock(self, connection: Connection, number: int) -> None:
        """Until this transaction ends, make any other that locks the same number wait."""

    def purge_deleted(self) -> None:
        """Remove deleted rows from the disk, as far as the database allows."""
