"""Unit numbers, and what they are connected to."""

from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.machine.disk import Disk, file_name
from pyadvent.machine.faults import DataError, Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.io.connection import Connection, old_bytes
from pyadvent.machine.state import FileSettings, UnitsState

TYPE, PUNCH, PRINT, ACCEPT, CARDS, REREAD = -1, -2, -3, -4, -5, -6
MAX_UNIT = 99  # FORnn.DAT has two digits
_PUNCH_UNIT = 7
_TELETYPES = frozenset((TYPE, PRINT, ACCEPT, CARDS, 3, 4, 5, 6))


class OpenFile(NamedTuple):
    unit: int
    name: str
    record: int  # how many records lie behind the position
    offset: int  # in bytes


def checked_record_size(size: int) -> int:
    if not 1 <= size <= MAX_RECORD:
        raise DataError(f"a record size must be from 1 to {MAX_RECORD}, not {size}")
    return size


def _file_names(number: int, name: str) -> tuple[str, ...]:
    return file_name(name) if name.strip(" \0") else (f"FOR{number:02}.DAT",)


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
        return self.connect(number, "", FileSettings())

    def connect(self, number: int, name: str, settings: FileSettings) -> Connection:
        """With no name, the unit's file is FORnn.DAT."""
        names = (f"FOR{number:02}.SCRATCH",) if settings.scratch else _file_names(number, name)
        if not name.strip(" \0"):
            settings = settings._replace(named=False)
        connection = Connection(self._disk, names, settings, self._connections)
        self.close(number)
        self._open[number] = connection
        return connection

    def is_on(self, number: int, name: str) -> bool:
        connection = self._open.get(number)
        return connection is not None and connection.name in _file_names(number, name)

    def connect_teletype(self, number: int) -> None:
        self.close(number)
        self._open[number] = None

    def rename(self, number: int, name: str) -> None:
        """As on the PDP-10, the new name must be free."""
        if number in self._open and self._open[number] is None:
            return  # the teletype has no name to change
        connection, names = self._open.get(number), file_name(name)
        if not connection or connection.settings.scratch:
            return
        if (data := connection.find()) is None or connection.name in names:
            return
        if self._disk.exists(names[0]):
            raise DataError(f"{connection.name} cannot be renamed {names[0]}, which exists")
        self._disk.create(names[0])
        self._disk.delete(connection.name)
        self._disk.write(names[0], 0, bytes(data), b"", truncate=True)
        connection.names = names[:1]

    def note_position(self, connection: Connection) -> None:
        """Give a direct-access file's associated variable the number of the next record."""
        if (address := connection.settings.associated) is not None:
            self._memory[address] = connection.record + 1

    def close(self, number: int, *, delete: bool | None = None) -> None:
        """Unless `delete` says, the file is kept or deleted as its OPEN asked."""
        if not 1 <= number <= MAX_UNIT:
            raise Fault(f"there is no unit {number}: they run from 1 to {MAX_UNIT}")
        connection = self._open.get(number)
        if connection and connection.settings.scratch and delete is False:
            raise Fault("CLOSE cannot keep a file that was opened with STATUS='SCRATCH'")
        self._open.pop(number, None)
        if connection:
            connection.release()
            if connection.settings.deletes if delete is None else delete:
                self._disk.delete(connection.name)

    def close_all(self) -> None:
        for number in list(self._open):
            self.close(number)

    def _connections(self) -> Iterator[Connection]:
        return filter(None, self._open.values())

    def unfinished(self) -> set[str]:
        """The files that have been written, and not yet closed, ended or rewound."""
        return {each.name for each in self._connections() if each.unfinished}

    def truncated(self) -> set[str]:
        """The unfinished files that have lost what they held: they were not merely added to."""
        return {each.name for each in self._connections() if each.truncated}

    def temporary(self) -> set[str]:
        """The open files that are to be deleted when they are closed."""
        return {each.name for each in self._connections() if each.settings.deletes}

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
        if not self._open:
            return ()
        return tuple(
            [
                (number, connection.snapshot() if connection else None)
                for number, connection in self._open.items()
            ]
        )

    def restore(self, state: UnitsState) -> None:
        self._open = {}
        for number, saved in state:
            self._open[number] = None
            if saved:
                connection = Connection(self._disk, saved.names, saved.settings, self._connections)
                connection.restore(saved)
                self._open[number] = connection
