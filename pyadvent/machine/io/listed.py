"""List-directed input, whose format is `*`. NAMELIST shares their constants."""

import re
from collections.abc import Callable

from pyadvent.machine.faults import DataError
from pyadvent.machine.io.decimals import read_real
from pyadvent.machine.io.reader import read_integer, read_logical, read_octal
from pyadvent.machine.io.sources import Source
from pyadvent.machine.reals import double_ratio
from pyadvent.machine.state import ListReaderState
from pyadvent.machine.words import pack

# [count *] constant, where the constant is 'text', (real, imaginary), anything else, or nothing.
VALUE = re.compile(r"(?:(\d{1,9})\*)?('(?:[^']|'')*+'|\([^()]*\)|[^\s,/]*)")
_BLANKS = re.compile(r"\s*")


def size_of(kind: str) -> int:
    """In words; or in characters, for a kind such as A12."""
    return int(kind[1:]) if kind[1:] else 2 if kind in "DC" else 1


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
            return tuple(_real(part.strip(), source.on_overflow)[0] for part in parts)
        if kind == "I":
            return (_integer(constant),)
        return _real(constant, source.on_overflow, double=kind == "D")
    except DataError as error:
        raise source.unexpected(error.reason, constant) from None


def text_of(constant: str, source: Source) -> str:
    """A constant as a CHARACTER item takes it. One word needs no quotes."""
    quote = constant[0]
    if quote not in "'\"":
        return constant
    if len(constant) < 2 or not constant.endswith(quote):
        raise source.unexpected("a closing quote", constant)
    return constant[1:-1].replace(2 * quote, quote)


def _real(
    constant: str, on_overflow: Callable[[], None] | None, *, double: bool = False
) -> tuple[int, ...]:
    if not constant.lstrip("+-.")[:1].isdigit():
        raise DataError("a number")
    return read_real(constant, 0, 0, double=double, on_overflow=on_overflow)


def _integer(constant: str) -> int:
    """A real constant is truncated, as in an assignment."""
    high, low = _real(constant, None, double=True)
    numerator, denominator = double_ratio((high, low))
    return read_integer("-" * (numerator < 0) + str(abs(numerator) // denominator))


class ListReader:
    """Values are separated by commas, blanks or line ends. An empty one leaves its item as it is,
    and a slash leaves all the rest."""

    records_due = 0

    def __init__(self, source: Source) -> None:
        self._source = source
        self._value = VALUE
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
            self.record, self.column = self._next_record(), 0
        elif record[column] == "/":
            self.stopped = True
        elif record[column] == ",":
            self.repeats, self.constant = int(not self.after_value), ""
            self.column, self.after_value = column + 1, False
        else:
            self._take_value(record, column)

    def _next_record(self) -> str:
        return self._source.next_record()

    def _take_value(self, record: str, column: int) -> None:
        value = self._value.match(record, column)
        assert value
        self.repeats, self.constant = int(value[1] or 1), value[2]
        self.column, self.after_value = value.end(), True
        if not self.repeats:
            raise self._source.unexpected("a repeat count from 1", value[0])
