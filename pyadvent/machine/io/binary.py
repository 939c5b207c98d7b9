"""Unformatted records: words as they are, five bytes to a word, most significant first.

A sequential record lies between two equal control words, so that it can be passed in either
direction. A control word holds the record's length, and in the four bits that a word leaves spare,
the version of this layout. A file that direct access began has its words alone,
except under FORTRAN 77, which may read it sequentially later.
"""

from pyadvent.machine.faults import BAD_BINARY, RECORD_TOO_LONG, DataError, Fault
from pyadvent.machine.io.conditions import MAX_ITEMS
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.units import Units
from pyadvent.machine.io.writer import Runs
from pyadvent.machine.state import BinaryReaderState
from pyadvent.machine.words import MASK, wrap
from pyadvent.rules import Rules

WORD_BYTES = 5
VERSION = 0xB  # no ASCII or UTF-8 text starts with such a byte
_UNWRITTEN = 1 << 36  # fills a record that has been passed over; no word has this bit


def write_binary(connection: Connection, runs: Runs, record: int | None, rules: Rules) -> None:
    if sum(len(words) for _, words in runs) > MAX_ITEMS:
        raise Fault(f"one statement may write at most {MAX_ITEMS:,} words")
    words = [word & MASK for _, run in runs for word in run]
    connection.check_transfer("UNFORMATTED", reads=False)
    size = connection.settings.record_size
    framed = has_control_words(connection, rules)
    if record is not None:
        _seek(connection, record, framed=framed)
    if size and len(words) > size:
        reason = f"a record of {connection.name} holds {size} words, not {len(words)}"
        raise DataError(reason, RECORD_TOO_LONG)
    words += [0] * (size - len(words))
    if not connection.settings.direct:
        if rules.checks_binary_layout and connection.offset and not is_binary(connection):
            raise DataError(f"{connection.name} does not hold sequential binary records")
        connection.write(_framed(words), 1)
    elif framed:
        filler = _UNWRITTEN if connection.settings.marks_gaps else 0
        connection.write(_framed(words), 1, gap=_framed([filler] * size))
    else:
        connection.write(_packed(words), 1)


def _packed(words: list[int]) -> bytes:
    return b"".join(word.to_bytes(WORD_BYTES) for word in words)


def _framed(words: list[int]) -> bytes:
    control = VERSION << 36 | len(words)
    return _packed([control, *words, control])


def has_control_words(connection: Connection, rules: Rules) -> bool:
    """Under direct access, a file that was written sequentially keeps them."""
    if not connection.settings.direct:
        return True
    data = connection.find() if rules.checks_binary_layout else None
    if not data:
        return rules.opens_as_fortran_77
    if data[0] >> 4 == 0:  # as in any word of 36 bits
        return False
    size = connection.settings.record_size
    if (
        not is_binary(connection)
        or _length(connection, 0) != size
        or len(data) % ((size + 2) * WORD_BYTES)
    ):
        raise DataError(f"{connection.name} does not hold binary records of {size} words")
    return True


def _seek(connection: Connection, record: int, *, framed: bool) -> None:
    connection.seek(record, (connection.settings.record_size + 2 * framed) * WORD_BYTES)


def is_binary(connection: Connection) -> bool:
    data = connection.contents()
    return bool(data) and data[0] >> 4 == VERSION


def read_record(connection: Connection, *, framed: bool) -> tuple[int, ...]:
    data, start = connection.contents(), connection.offset
    if start >= len(data):
        raise connection.end_of_file()
    connection.record += 1
    if not framed:
        after = end = start + connection.settings.record_size * WORD_BYTES
    else:
        length = _length(connection, start)
        start += WORD_BYTES
        end = start + length * WORD_BYTES
        after = end + WORD_BYTES
        if _length(connection, end) != length:
            raise _damaged(connection)
    if after > len(data):
        raise _damaged(connection)
    connection.offset = after
    connection.charge_for(end - start)
    if connection.settings.marks_gaps and data[start] >> 4:
        raise connection.unwritten()
    return tuple(
        wrap(int.from_bytes(data[at : at + WORD_BYTES])) for at in range(start, end, WORD_BYTES)
    )


def backspace(connection: Connection) -> None:
    length = _length(connection, connection.offset - WORD_BYTES)
    start = connection.offset - (length + 2) * WORD_BYTES
    if _length(connection, start) != length:
        raise _damaged(connection)
    connection.offset = start
    connection.record = max(connection.record - 1, 0)


def _length(connection: Connection, offset: int) -> int:
    control = int.from_bytes(connection.contents()[offset : offset + WORD_BYTES])
    if offset < 0 or control >> 36 != VERSION:
        raise _damaged(connection)
    return control & MASK


def _damaged(connection: Connection) -> DataError:
    return DataError(f"{connection.place()} is not a whole binary record", BAD_BINARY)


class BinaryReader:
    records_due = 0

    def __init__(
        self, units: Units, connection: Connection, record: int | None, rules: Rules
    ) -> None:
        self._rules = rules
        self._units = units
        self._connection = connection
        self._record = record
        self.words: tuple[int, ...] | None = None
        self.taken = 0
        self.spare = ""  # of the last word taken, for a CHARACTER item that comes next

    def read(self, kind: str, words: list[int], start: int, count: int) -> None:
        record = self._fetch()
        if self.taken + count > len(record):
            self._refuse_unmarked_mode()
            place = self._connection.place()
            raise DataError(f"the list asks for more than the {len(record)} words in {place}")
        words[start : start + count] = record[self.taken : self.taken + count]
        self.taken += count
        self.spare = ""

    def finish(self) -> None:
        if len(self._fetch()) > self.taken and not self._connection.settings.record_size:
            self._refuse_unmarked_mode()

    def _refuse_unmarked_mode(self) -> None:
        """On the PDP-10 such a READ would not have kept to the record that was written."""
        if mode := self._connection.settings.unmarked_mode:
            raise Fault(f"with MODE='{mode}', each READ must take the words of exactly one WRITE")

    def snapshot(self) -> BinaryReaderState:
        return BinaryReaderState(self.words, self.taken, self.spare)

    def restore(self, state: BinaryReaderState) -> None:
        self.words, self.taken, self.spare = state

    def _fetch(self) -> tuple[int, ...]:
        if self.words is None:
            connection = self._connection
            connection.check_transfer("UNFORMATTED", reads=True)
            framed = has_control_words(connection, self._rules)
            if self._record is not None:
                _seek(connection, self._record, framed=framed)
            self.words = read_record(connection, framed=framed)
            self._units.note_position(connection)
        return self.words
