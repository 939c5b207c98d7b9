"""Where a READ gets its records: the teletype, a file, or the words that DECODE is given."""

from collections.abc import Callable

from pyadvent.machine.faults import BAD_DATA, DataError, EndOfFile
from pyadvent.machine.io.conditions import Wait
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.units import ACCEPT, REREAD, Units
from pyadvent.machine.state import SourceState
from pyadvent.machine.teletype import Teletype


class Source:
    """The records of the statement under way. It keeps the last one read, for REREAD."""

    def __init__(
        self, teletype: Teletype, units: Units, on_overflow: Callable[[], None] | None
    ) -> None:
        self.on_overflow = on_overflow  # for too large a real, which without it is an error
        self._teletype = teletype
        self._units = units
        self.unit: int | None = None  # None for DECODE
        self._held: tuple[str, ...] = ()  # records that come before the unit's own
        self._direct: int | None = None  # the record to go to first
        self._last_record: str | None = None
        self._last_unit = 0

    def select(self, unit: int, record: int | None = None) -> None:
        self._held, self._direct = (), record
        if unit == REREAD:
            if self._last_record is None:
                raise DataError("REREAD needs an earlier formatted READ")
            unit, self._held = self._last_unit, (self._last_record,)
        self.unit = unit

    def select_text(self, text: str) -> None:
        self.unit, self._held = None, tuple(text.replace("\0", " ").split("\r\n"))

    def must_wait(self) -> bool:
        """Whether the next record is a line that has not been typed yet."""
        if self._teletype.typed or self._held or self.unit is None:
            return False
        return self.unit == ACCEPT or self._units.is_teletype(self.unit)

    def next_record(self) -> str:
        if self._held:
            record, self._held = self._held[0], self._held[1:]
            return record
        if self.unit is None:
            raise DataError("the format goes on past the characters given to DECODE")
        if self.unit != ACCEPT and (connection := self._units[self.unit]):
            connection.check_transfer("FORMATTED", reads=True)
            if self._direct is not None:
                connection.seek(self._direct, connection.settings.record_size + 1)
                self._direct = None
            record = self._read_line(connection)
            self._units.note_position(connection)
        elif not self._teletype.typed:
            raise Wait
        elif (line := self._teletype.next_line()) is None:
            raise EndOfFile("end of file on the teletype")
        else:
            record = line
        self._last_record, self._last_unit = record, self.unit
        return record

    def _read_line(self, connection: Connection) -> str:
        return connection.read_line()

    def is_teletype(self) -> bool:
        return self.unit is not None and self._units[self.unit] is None

    def unexpected(self, expected: str, found: str) -> DataError:
        return DataError(
            f"expected {expected} in {self._place()}, but found {found.strip()[:40]!a}", BAD_DATA
        )

    def _place(self) -> str:
        if self.unit is None:
            return "the text given to DECODE"
        connection = self._units[self.unit]
        return connection.place() if connection else "the typed line"

    def snapshot(self) -> SourceState:
        return SourceState(self.unit, self._held, self._direct, self._last_record, self._last_unit)

    def restore(self, state: SourceState) -> None:
        self.unit, self._held, self._direct, self._last_record, self._last_unit, _ = state
