"""Unit numbers, and what they are connected to."""

from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.machine.disk import Disk, file_name
from pyadvent.machine.faults import BAD_UNIT, DataError, Misuse
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.io.connection import Connection, old_bytes
from pyadvent.machine.state import FileSettings, UnitsState
from pyadvent.rules import Rules

TYPE, PUNCH, PRINT, ACCEPT, CARDS, REREAD = -1, -2, -3, -4, -5, -6
MAX_UNIT = 99  # FORnn.DAT has two digits
_PUNCH_UNIT = 7
_TELETYPES = frozenset((TYPE, PRINT, ACCEPT, CARDS, 5, 6))


class OpenFile(NamedTuple):
    unit: int
    name: str
    record: int  # how many records lie behind the position
    offset: int  # in bytes


def checked_record_size(size: int) -> int:
    if not 1 <= size <= MAX_RECORD:
        raise DataError(f"a record size must be from 1 to {MAX_RECORD}, not {size}")
    return size


def is_teletype(number: int, rules: Rules) -> bool:
    """Until it is opened on a file."""
    return number in _teletypes(rules)


def _teletypes(rules: Rules) -> frozenset[int]:
    return _TELETYPES if rules.opens_as_fortran_77 else _TELETYPES | {3, 4}


class Units:
    """`units[number]` is a Connection, or None for the teletype."""

    def __init__(self, disk: Disk, memory: list[int], rules: Rules) -> None:
        self._rules = rules
        self._teletypes = _teletypes(rules)
        self.numbers = range(0 if rules.opens_as_fortran_77 else 1, MAX_UNIT + 1)
        self._disk = disk
        self._memory = memory
        self._open: dict[int, Connection | None] = {}

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory

    def __getitem__(self, number: int) -> Connection | None:
        if number in self._open:
            return self._open[number]
        if number in self._teletypes:
            return None
        if number == PUNCH:
            return self[_PUNCH_UNIT]
        return self.connect(number, "", FileSettings())

    def __contains__(self, number: int) -> bool:
        """Whether the unit is connected, to a file or to the teletype."""
        return number in self._open or number in self._teletypes

    def is_teletype(self, number: int) -> bool:
        """Unlike `units[number]`, this connects nothing."""
        return self._open[number] is None if number in self._open else number in self._teletypes

    def assign(self, number: int) -> None:
        """Before a run, make one of the teletype's units a file. No snapshot has that."""
        self._teletypes -= {number}

    def file_names(self, name: str, number: int = 0) -> tuple[str, ...]:
        """What a name can stand for. With no name, a unit's file is FORnn.DAT."""
        if not name.strip(" \0"):
            return (f"FOR{number:02}.DAT",)
        return file_name(name, long=self._rules.opens_as_fortran_77)

    def connect(self, number: int, name: str, settings: FileSettings) -> Connection:
        # Where names may be long, an extension of seven letters can be spelled.
        scratch = " (SCRATCH)" if self._rules.opens_as_fortran_77 else ".SCRATCH"
        names = (f"FOR{number:02}{scratch}",) if settings.scratch else self.file_names(name, number)
        if settings.skips_empty_lines and self._rules.keeps_empty_records:
            settings = settings._replace(keeps_written_records=True)
        if settings.direct and self._rules.refuses_unwritten_records:
            settings = settings._replace(marks_gaps=True)
        if not name.strip(" \0"):
            settings = settings._replace(named=False)
        connection = Connection(self._disk, names, settings, self._connections)
        self.close(number)
        self._open[number] = connection
        return connection

    def is_on(self, number: int, name: str) -> bool:
        connection = self._open.get(number)
        return connection is not None and connection.name in self.file_names(name, number)

    def exists(self, name: str) -> bool:
        return self._disk.exists(name)

    def connect_teletype(self, number: int) -> None:
        self.close(number)
        self._open[number] = None

    def rename(self, number: int, name: str) -> None:
        """As on the PDP-10, the new name must be free."""
        if number in self._open and self._open[number] is None:
            return  # the teletype has no name to change
        connection, names = self._open.get(number), self.file_names(name)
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
        if number not in self.numbers:
            raise Misuse(
                f"there is no unit {number}: they run from {self.numbers[0]} to {MAX_UNIT}",
                BAD_UNIT,
            )
        connection = self._open.get(number)
        if connection and connection.settings.scratch and delete is False:
            raise Misuse("CLOSE cannot keep a file that was opened with STATUS='SCRATCH'")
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
