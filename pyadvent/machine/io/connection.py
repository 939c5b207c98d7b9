"""A unit's file, read and written a record at a time.

A text file is lines of 7-bit characters. In a direct-access file they all have one length.

As on the PDP-10, a file that is written afresh *supersedes* the old one only when it is closed or
rewound. Until then another unit reads the old one, which is how programs update a file.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter

from pyadvent.machine.disk import BYTES_COPIED, BYTES_SCANNED, MAX_DISK_BYTES, Disk
from pyadvent.machine.faults import (
    BAD_RECORD_NUMBER,
    NO_RECORD,
    NOT_DIRECT,
    RECORD_TOO_LONG,
    WRONG_DIRECTION,
    DataError,
    EndOfFile,
    Misuse,
)
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.state import ConnectionState, FileSettings

# What tapes and other systems add to text (the last is control-Z), and the line's own end.
_NOT_TEXT = b"\0\r\f\x1a\n"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_state_of = attrgetter(*ConnectionState._fields)


class Connection:
    """A unit's file, and its place in it. A file is not looked for until it is used."""

    def __init__(
        self,
        disk: Disk,
        names: tuple[str, ...],
        settings: FileSettings,
        all_open: Callable[[], Iterable["Connection"]],
    ) -> None:
        self._disk = disk
        self._all_open = all_open
        self.names = names  # the first of them that exists is meant
        self.settings = settings
        self.offset = 0
        self.record = 0
        self.used = False  # the file has been found or made
        self.at_end_mark = False
        self.end_is_tested = False  # by EOF1 or EOFC, so that meeting it is no fault
        self.end_was_met = False
        self.in_prompt = False  # `$` has left the last record open
        # Since it was opened, ended or rewound, the file has been written, or has lost records.
        self.unfinished = self.truncated = False
        self.superseding = False
        self.rewritten: bytes | None = None  # the file that it supersedes, if this run wrote it
        self.old_version: bytes | None = None  # what it reads while another unit supersedes that

    @property
    def name(self) -> str:
        return self.names[0]

    def exists(self) -> bool:
        """Looks for the file, without reading it."""
        for name in self.names:
            if not self.used:
                self.old_version = self._superseded(name)
            if self.old_version is not None or self._disk.exists(
                name, to_read=self.settings.readable
            ):
                self.names, self.used = (name,), True
                return True
        return False

    def find(self) -> bytes | bytearray | None:
        if not (self.used or self.exists()):
            return None
        return self._disk.contents(self.names[0]) if self.old_version is None else self.old_version

    def name_is_taken(self) -> bool:
        return self._disk.exists(self.name)

    def release(self) -> None:
        """On closing: unless another unit is on the file, nothing more of it will be read."""
        if not self._others_on(self.name):
            self._disk.release(self.name)

    def _superseded(self, name: str) -> bytes | None:
        for other in self._others_on(name):
            if other.superseding:
                return other._what_it_supersedes()
        return None

    def _what_it_supersedes(self) -> bytes | None:
        return self._disk.given(self.name) if self.rewritten is None else self.rewritten

    def _others_on(self, name: str) -> list["Connection"]:
        return [each for each in self._all_open() if each is not self and each.name == name]

    def contents(self) -> bytes | bytearray:
        data = self.find()
        if data is None:
            raise self.missing()
        return data

    def missing(self) -> DataError:
        return DataError(f"there is no file {' or '.join(self.names)} on the disk")

    def unwritten(self) -> DataError:
        return DataError(f"{self.place()} has not been written", NO_RECORD)

    def create(self) -> None:
        if old_bytes(self._all_open()) > MAX_DISK_BYTES:
            raise DataError("the disk is full of old versions of files: close some")
        readers = [other for other in self._others_on(self.name) if other.used]
        self.superseding, self.rewritten = True, self._disk.create(self.name)
        self.unfinished = self.truncated = True
        for reader in readers:
            if reader.old_version is None and not reader.superseding:
                reader.old_version = self._what_it_supersedes()
        if not self.settings.named:
            self._disk.mark_unnamed(self.name)
        self.names, self.used = (self.name,), True

    def end_of_file(self) -> EndOfFile:
        self.at_end_mark = True
        return EndOfFile(f"end of file on {self.name}, after record {self.record}")

    def check_transfer(self, form: str, *, reads: bool) -> None:
        settings = self.settings
        if settings.form and settings.form != form:
            raise DataError(
                f"{self.name} is open for {settings.form} transfers only, by FORM= or MODE="
            )
        if reads and not settings.readable:
            raise DataError(f"{self.name} is open for writing only", WRONG_DIRECTION)

    def read_line(self) -> str:
        data = self.contents()
        while self.offset < len(data):
            start = self.offset
            end = self.offset = data.find(b"\n", start) + 1 or len(data)
            if (line := self._line(data, start, end)) is not None:
                self.record += 1
                if len(line) > MAX_RECORD:
                    raise DataError(f"{self.place()} has more than {MAX_RECORD} characters")
                if not line.isascii():
                    raise DataError(f"{self.place()} has a character that is not 7-bit ASCII")
                return line.decode()
        raise self.end_of_file()

    def _line(self, data: bytes | bytearray, start: int, end: int) -> bytes | bytearray | None:
        """The record in one line of the file, or None if it is only padding or a page mark."""
        self.charge_for(end - start)
        raw = data[start:end] if start else data[:end].removeprefix(_BYTE_ORDER_MARK)
        if not raw.endswith(b"\n") and b"\r" in raw.strip(_NOT_TEXT):
            raise DataError(f"lines of {self.name} end in CR alone: save it with LF or CRLF")
        line = raw.translate(None, _NOT_TEXT)
        if line or (raw.endswith(b"\n") and b"\f" not in raw and not self._skips_empty_lines()):
            return line
        return None

    def _skips_empty_lines(self) -> bool:
        settings = self.settings
        if settings.keeps_written_records and self._disk.is_written(self.name):
            return False
        return settings.skips_empty_lines

    def charge_for(self, scanned: int) -> None:
        self._disk.charge(1 + scanned // BYTES_SCANNED)

    def write_lines(self, lines: list[str], *, ended: bool) -> None:
        self.check_transfer("FORMATTED", reads=False)
        if size := self.settings.record_size:
            if any(len(line) > size for line in lines):
                raise DataError(f"a record of {self.name} holds {size} characters", RECORD_TOO_LONG)
            lines, ended = [line.ljust(size) for line in lines], True
        text = "\n".join(lines) + "\n" * ended
        if self.offset and not self.in_prompt and not self.settings.direct:
            # An editor may have left the file's last line without an end.
            text = "\n" * (self.contents()[self.offset - 1 : self.offset] != b"\n") + text
        gap = b"\0" if self.settings.marks_gaps else b" " * size + b"\n"
        self.write(text.encode(), len(lines) - (not ended), gap)
        self.in_prompt = not ended

    def write(self, data: bytes, records: int, gap: bytes = b"\0") -> None:
        """A sequential write drops the rest of the file, as on a tape.

        A direct one keeps it, and fills any records that it passes over with `gap`.
        """
        direct = self.settings.direct
        if not self.settings.writable:
            raise DataError(f"{self.name} is open for reading only", WRONG_DIRECTION)
        if self.old_version is not None:
            raise DataError(f"another unit has begun {self.name} afresh, so this one cannot write")
        if not self.used and (not direct or self.find() is None):
            self.create()
        if not self.settings.named:
            self._disk.mark_unnamed(self.name)
        self.truncated |= self._disk.write(self.name, self.offset, data, gap, truncate=not direct)
        self.unfinished = True
        self.offset += len(data)
        self.record += records
        self.at_end_mark = False

    def seek(self, record: int, record_bytes: int) -> None:
        if not self.settings.direct:
            raise Misuse(
                f"direct access to {self.name} needs a record size, from OPEN or DEFINE FILE",
                NOT_DIRECT,
            )
        if record < 1:
            raise DataError(f"there is no record {record}: they count from 1", BAD_RECORD_NUMBER)
        self.record = record - 1
        self.offset = self.record * record_bytes
        self.at_end_mark = False

    def rewind(self) -> None:
        self.offset = self.record = 0
        self.at_end_mark = False
        self.finish_writing()

    def finish_writing(self) -> None:
        self.unfinished = self.truncated = self.superseding = False

    def backspace_line(self) -> None:
        while self.offset:
            data, end = self.contents(), self.offset
            self.offset = data.rfind(b"\n", 0, end - 1) + 1
            if self._line(data, self.offset, end) is not None:
                self.record = max(self.record - 1, 0)
                return

    def go_to_end(self) -> None:
        data = self.contents()
        if self.offset < len(data):
            self.record += self._line_ends_ahead(data) + (not data.endswith(b"\n"))
        self.offset = len(data)

    def _line_ends_ahead(self, data: bytes | bytearray) -> int:
        """Scans the shorter side of the position, so that a loop of OPENs to append is linear."""
        if self.old_version is None and 2 * self.offset < len(data):
            self._disk.charge(self.offset // BYTES_COPIED)
            return self._disk.line_ends(self.name) - data.count(b"\n", 0, self.offset)
        self._disk.charge((len(data) - self.offset) // BYTES_COPIED)
        return data.count(b"\n", self.offset)

    def place(self) -> str:
        return f"record {self.record} of {self.name}"

    def snapshot(self) -> ConnectionState:
        return ConnectionState._make(_state_of(self))

    def restore(self, state: ConnectionState) -> None:
        vars(self).update(state._asdict())


def old_bytes(connections: Iterable[Connection]) -> int:
    """The size of the superseded files that they hold on to, each counted once."""
    versions = {data for each in connections for data in (each.rewritten, each.old_version)}
    return sum(len(data) for data in versions if data)
