"""Unit numbers, and what they are connected to."""

from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.machine.disk import Disk, file_name
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.io.conditions import DataError
from pyadvent.machine.io.connection import Connection, old_bytes
from pyadvent.machine.io.state import State

TYPE, PUNCH, PRINT, ACCEPT, CARDS, REREAD = -1, -2, -3, -4, -5, -6
MAX_UNIT = 99  # FORnn.DAT has two digits
_PUNCH_UNIT = 7
_TELETYPES = frozenset((TYPE, PRINT, ACCEPT, CARDS, 3, 4, 5, 6))


class OpenFile(NamedTuple):
    unit: int
    name: str
    record: int  # how many records lie behind the position
    offset: int  # in bytes


UnitsState = tuple[tuple[int, State | None], ...]


class Units:
    """`units[number]` is a Connection, or None for the teletype."""

    def __init__(self, disk: Disk, memory: list[int]) -> None:
        self._disk = disk
        self._memory = memory
        self._open: dict[int, Connection | None] = {}

    def __getitem__(self, number: int) -> Connection | None:
        if number in self._open:
            return self._open[number]
        if number in _TELETYPES:
            return None
        if number == PUNCH:
            return self[_PUNCH_UNIT]
        return self.connect(number, "")

    def connect(self, number: int, name: str, *, cut_short: bool = False) -> Connection:
        """With no name, the unit's file is FORnn.DAT."""
        named = bool(name.strip(" \0"))
        names = file_name(name) if named else (f"FOR{number:02}.DAT",)
        connection = Connection(self._disk, names, self._connections)
        connection.named = named and not cut_short
        self.close(number)
        self._open[number] = connection
        return connection

    def connect_teletype(self, number: int) -> None:
        self.close(number)
        self._open[number] = None

    def rename(self, number: int, name: str) -> None:
        """As on the PDP-10, not to a name that is taken."""
        if number in self._open and self._open[number] is None:
            return  # the teletype has no name to change
        connection, names = self._open.get(number), file_name(name)
        if not connection or (data := connection.find()) is None or connection.name in names:
            return
        if self._disk.contents(names[0]) is not None:
            raise DataError(f"{connection.name} cannot be renamed {names[0]}, which exists")
        self._disk.create(names[0])
        self._disk.delete(connection.name)
        self._disk.write(names[0], 0, bytes(data), b"", truncate=True)
        connection.names = names[:1]

    def define(
        self,
        number: int,
        name: str,
        record_size: int,
        associated: int | None,
        *,
        cut_short: bool = False,
    ) -> Connection:
        if not 1 <= record_size <= MAX_RECORD:
            raise DataError(f"a record size must be from 1 to {MAX_RECORD}, not {record_size}")
        connection = self.connect(number, name, cut_short=cut_short)
        connection.record_size = record_size
        connection.associated = associated
        return connection

    def note_position(self, connection: Connection) -> None:
        """Give a direct-access file's associated variable the number of the next record."""
        if connection.associated is not None:
            self._memory[connection.associated] = connection.record + 1

    def close(self, number: int, *, delete: bool | None = None) -> None:
        """Unless `delete` says, the file is kept or deleted as its OPEN asked."""
        if not 1 <= number <= MAX_UNIT:
            raise Fault(f"there is no unit {number}: they run from 1 to {MAX_UNIT}")
        connection = self._open.pop(number, None)
        if connection and (connection.deletes if delete is None else delete):
            self._disk.delete(connection.name)

    def close_all(self) -> None:
        for number in list(self._open):
            self.close(number)

    def _connections(self) -> Iterator[Connection]:
        return filter(None, self._open.values())

    def unfinished(self) -> set[str]:
        """The files that are being written afresh, and have yet to supersede the old ones."""
        return {each.name for each in self._connections() if each.superseding}

    def stored_bytes(self) -> int:
        """How much of the disk a snapshot holds."""
        return sum(map(len, self._disk.written.values())) + old_bytes(self._connections())

    def open_files(self) -> list[OpenFile]:
        return [
            OpenFile(number, connection.name, connection.record, connection.offset)
            for number, connection in sorted(self._open.items())
            if connection
        ]

    def snapshot(self) -> UnitsState:
        return tuple(
            [
                (number, connection.snapshot() if connection else None)
                for number, connection in self._open.items()
            ]
        )

    def restore(self, state: UnitsState) -> None:
        self._open = {}
        for number, attributes in state:
            self._open[number] = None
            if attributes:
                connection = self._open[number] = Connection(self._disk, (), self._connections)
                connection.restore(attributes)
