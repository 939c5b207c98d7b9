"""Records from internal files, and from direct-access files."""

from collections.abc import Callable

from pyadvent.machine.faults import DataError, EndOfFile
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.sources import Source
from pyadvent.machine.io.units import Units
from pyadvent.machine.state import SourceState
from pyadvent.machine.teletype import Teletype
from pyadvent.machine.text import load_text


class Source77(Source):
    def __init__(
        self,
        teletype: Teletype,
        units: Units,
        on_overflow: Callable[[], None] | None,
        memory: list[int],
        charge_for_text: Callable[[int], None],
    ) -> None:
        super().__init__(teletype, units, on_overflow)
        self._memory = memory
        self._charge_for_text = charge_for_text
        # What is left of an internal file: a character address, a length and a count of records.
        self._internal: tuple[int, int, int] | None = None

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory

    def select_text(self, text: str) -> None:
        super().select_text(text)
        self._internal = None

    def select_internal(self, at: int, length: int, count: int) -> None:
        self.unit, self._held, self._internal = None, (), (at, length, count)

    def next_record(self) -> str:
        if self.unit is not None or self._internal is None:
            return super().next_record()
        at, length, count = self._internal
        if count < 1:
            raise EndOfFile("end of file on the internal file")
        self._internal = at + length, length, count - 1
        self._charge_for_text(length)
        return load_text(self._memory, at, length)

    def _read_line(self, connection: Connection) -> str:
        """A direct-access record is known by its size, so it can hold any character."""
        if not connection.settings.direct:
            return connection.read_line()
        data, start = connection.contents(), connection.offset
        if start >= len(data):
            raise connection.end_of_file()
        size = connection.settings.record_size
        record, end = data[start : start + size], data[start + size : start + size + 1]
        connection.offset += size + 1
        connection.record += 1
        connection.charge_for(size)
        if end == b"\0":
            raise connection.unwritten()
        if len(record) < size or end not in (b"\n", b"") or not record.isascii():
            raise DataError(f"{connection.place()} is not a line of {size} characters")
        return record.decode()

    def _place(self) -> str:
        return "the internal file" if self.unit is None and self._internal else super()._place()

    def snapshot(self) -> SourceState:
        return super().snapshot()._replace(internal=self._internal)

    def restore(self, state: SourceState) -> None:
        super().restore(state)
        self._internal = state.internal
