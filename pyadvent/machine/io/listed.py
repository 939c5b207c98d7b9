"""List-directed transfers, whose format is `*`. NAMELIST shares their constants."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pyadvent.machine.faults import DataError, Fault
from pyadvent.machine.io.conditions import MAX_ITEMS
from pyadvent.machine.io.decimals import read_real
from pyadvent.machine.io.reader import read_integer, read_logical, read_octal
from pyadvent.machine.io.sources import Source
from pyadvent.machine.io.writer import Runs, field
from pyadvent.machine.reals import double_ratio
from pyadvent.machine.state import ListReaderState
from pyadvent.machine.words import pack

LINE_WIDTH = 72  # a teletype's

# [count *] constant, where the constant is 'text', (real, imaginary), anything else, or nothing.
VALUE = re.compile(r"(?:(\d{1,9})\*)?('(?:[^']|'')*+'|\([^()]*\)|[^\s,/]*)")
_BLANKS = re.compile(r"\s*")


def size_of(kind: str) -> int:
    return 2 if kind in "DC" else 1


def constants(kind: str, words: Sequence[int]) -> Iterator[str]:
    """Each item of a run, in the widths that a format without any would give it."""
    if kind == "T":
        yield "".join(field("A", 5, 0, 0, kind, (word,)) for word in words)
        return
    size = size_of(kind)
    for at in range(0, len(words), size):
        item = words[at : at + size]
        if kind == "C":
            real, imaginary = (field("G", 0, 0, 1, "R", (word,)).strip() for word in item)
            yield f" ({real},{imaginary})"
        else:
            yield field("G", 26 if kind == "D" else 2 if kind == "L" else 0, 17, 1, kind, item)


def fill_lines(pieces: Iterable[str]) -> list[str]:
    """Records that start with a blank for the carriage, and break between pieces."""
    lines = [" "]
    for piece in pieces:
        if len(lines[-1]) > 1 and len(lines[-1]) + len(piece) > LINE_WIDTH + 1:
            lines.append(" ")
        lines[-1] += piece
    return lines


def write_listed(runs: Runs) -> list[str]:
    if sum(len(words) for _, words in runs) > MAX_ITEMS:
        raise Fault(f"one statement may write at most {MAX_ITEMS:,} words")
    return fill_lines(piece for kind, words in runs for piece in constants(kind, words))


def convert(constant: str, kind: str, source: Source) -> tuple[int, ...]:
    """A constant's words, as an item of this kind. Text gives as many items as it fills."""
    size = size_of(kind)
    try:
        if constant.startswith("'"):
            if len(constant) < 2 or not constant.endswith("'"):
                raise DataError("a closing quote")
            words = pack(constant[1:-1].replace("''", "'"))
            return (*words, *pack("") * (len(words) % size))
        if constant.startswith('"'):
            return (*read_octal(constant[1:], 1), 0)[:size]
        if kind == "L":
            return (read_logical(constant),)
        if kind == "C":
            parts = constant[1:-1].split(",") if constant.startswith("(") else [constant, "0"]
            if len(parts) != 2:
                raise DataError("a complex number such as (1.5,2)")
            return _real(parts[0].strip()) + _real(parts[1].strip())
        if kind == "I":
            return (_integer(constant),)
        return _real(constant, double=kind == "D")
    except DataError as error:
        raise source.unexpected(error.reason, constant) from None


def _real(constant: str, *, double: bool = False) -> tuple[int, ...]:
    if not constant.lstrip("+-.")[:1].isdigit():
        raise DataError("a number")
    return read_real(constant, 0, 0, double=double)


def _integer(constant: str) -> int:
    """A real constant is truncated, as in an assignment."""
    high, low = _real(constant, double=True)
    numerator, denominator = double_ratio((high, low))
    return read_integer("-" * (numerator < 0) + str(abs(numerator) // denominator))


class ListReader:
    """Values are separated by commas, blanks or line ends. An empty one leaves its item as it is,
    and a slash leaves all the rest."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.record: str | None = None
        self.column = 0
        self.after_value = False  # so the next comma only separates two values
        self.stopped = False
        self.repeats = 0  # how many more items take the constant
        self.constant = ""
        self.words: tuple[int, ...] = ()  # what is left of a long text
        self.done = 0  # words of the present call that were stored before it had to wait

    def read(self, kind: str, words: list[int], start: int, count: int) -> None:
        size = size_of(kind)
        while self.done < count and not self.stopped:
            if not self.words:
                if not self.repeats:
                    self._next_value()
                    continue
                self.repeats -= 1
                if self.constant:
                    self.words = convert(self.constant, kind, self._source)
            item, self.words = self.words[:size], self.words[size:]
            at = start + self.done
            words[at : at + len(item)] = item
            self.done += size
        self.done = 0

    def finish(self) -> None:
        if self.record is None:
            self.record = self._source.next_record()

    def snapshot(self) -> ListReaderState:
        return ListReaderState(
            self.record,
            self.column,
            self.after_value,
            self.stopped,
            self.repeats,
            self.constant,
            self.words,
            self.done,
        )

    def restore(self, state: ListReaderState) -> None:
        (
            self.record,
            self.column,
            self.after_value,
            self.stopped,
            self.repeats,
            self.constant,
            self.words,
            self.done,
        ) = state

    def _next_value(self) -> None:
        """Take one record, separator or value."""
        record = self.record or ""
        blanks = _BLANKS.match(record, self.column)
        assert blanks
        column = blanks.end()
        if column == len(record):
            self.record, self.column = self._source.next_record(), 0
        elif record[column] == "/":
            self.stopped = True
        elif record[column] == ",":
            self.repeats, self.constant = int(not self.after_value), ""
            self.column, self.after_value = column + 1, False
        else:
            value = VALUE.match(record, column)
            assert value
            self.repeats, self.constant = int(value[1] or 1), value[2]
            self.column, self.after_value = value.end(), True
            if not self.repeats:
                raise self._source.unexpected("a repeat count from 1", value[0])
