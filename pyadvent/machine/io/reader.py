"""Formatted input, by LIB40's rules: records and a format become words.

The reader's state is plain data, and changes only once a record has arrived. So a call that has to
wait for the teletype can be made again, even in another process, and goes on where it was.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from pyadvent.machine.faults import DataError
from pyadvent.machine.formats import DATA_CODES, Format
from pyadvent.machine.io.conditions import MAX_STEPS, no_descriptor, too_many_steps
from pyadvent.machine.io.sources import Source
from pyadvent.machine.state import FormattedReaderState
from pyadvent.machine.words import BLANKS, FALSE, LARGEST, MASK, PACKED, SMALLEST, TRUE, pack, wrap

# A field without a width ends at one delimiter, which is used up unless it is a sign.
_FREE_INTEGER = re.compile(r" *([+-]?\d*)[^+-]?")
_FREE_OCTAL = re.compile(r" *([+-]?[0-7]*)[^+-]?")
_FREE_LOGICAL = re.compile(r" *([.A-Za-z]*).?")


_LONGEST_COMMAND = 27  # words, which hold any typed line


@lru_cache(maxsize=256)  # players repeat themselves
def _command_words(text: str, count: int) -> list[int]:
    return [PACKED[text[column : column + 5]] for column in range(0, 5 * count, 5)]


class FormattedReader:
    """`overwrite(offset, text)` puts what was read in place of a literal of the format."""

    __slots__ = ("_format", "_overwrite", "_source", "_tolerant", *FormattedReaderState._fields)

    def __init__(
        self, source: Source, format: Format, overwrite: Callable[[int, str], None], tolerant: bool
    ) -> None:
        self._source = source
        self._overwrite = overwrite
        self.start(format, tolerant)

    def start(self, format: Format, tolerant: bool) -> None:
        """Begin another statement, which takes a third as long as to make another reader."""
        self._format = format
        self._tolerant = tolerant
        self.record = ""
        self.column = 0
        self.records_due = 1  # records to read before the next step
        self.step = 0  # the next one
        self.left = 0  # fields left in the step before it
        self.counts: tuple[int, ...] = ()  # passes left in each open group
        self.scale = 0
        self.done = 0  # words of the present call that were stored before it had to wait
        self.obeyed = 0
        self.blanks_are_zeros: bool | None = None  # until BN or BZ says

    def read(self, kind: str, words: list[int], start: int, count: int) -> None:
        at, end = start + self.done, start + count
        if not self.obeyed and (first := self._format.rows[0])[0] == "A" and count:
            # The usual way to read a command. This is `_advance` without its search.
            self.record = self._source.next_record()
            self.records_due, self.step, self.left, self.obeyed = 0, 1, first[1], 1
            if first[2] == 5 and kind != "D" and count <= first[1] and count <= _LONGEST_COMMAND:
                self.column, self.left = 5 * count, first[1] - count
                words[start:end] = _command_words(self.record[: self.column], count)
                return
        while at < end:
            if not self.left:
                self.done = at - start
                self._advance(items_left=True)
            code, _, width, decimals, _, _ = self._format.rows[self.step - 1]
            if code == "G" and kind in "IL":
                code = kind
            if code == "A" and width == 5 and kind != "D":
                record, column, left = self.record, self.column, self.left
                while left and at < end:
                    text = record[column : column + 5]
                    words[at] = PACKED[text] if text else BLANKS
                    at, column, left = at + 1, column + 5, left - 1
                self.column, self.left = column, left
            elif code == "I" and not width and kind != "D" and self.column >= len(self.record):
                fields = min(self.left, end - at)
                words[at : at + fields] = [0] * fields
                at += fields
                self.left -= fields
            else:
                size = 2 if kind == "D" else 1
                item = self._field(code, width, decimals, size)
                words[at] = item[0]
                if size == 2:
                    words[at + 1] = item[1] if len(item) == 2 else 0
                at += size
                self.left -= 1
        self.done = 0

    def finish(self) -> None:
        if not self.left and (self.records_due or self._format.rows[self.step][0] != "."):
            self._advance(items_left=False)

    def snapshot(self) -> FormattedReaderState:
        return FormattedReaderState(
            self.record,
            self.column,
            self.records_due,
            self.step,
            self.left,
            self.counts,
            self.scale,
            self.done,
            self.obeyed,
            self.blanks_are_zeros,
        )

    def restore(self, state: FormattedReaderState) -> None:
        (
            self.record,
            self.column,
            self.records_due,
            self.step,
            self.left,
            self.counts,
            self.scale,
            self.done,
            self.obeyed,
            self.blanks_are_zeros,
        ) = state

    def _advance(self, *, items_left: bool) -> None:
        """Obey the format up to its next data descriptor, or to where it stops."""
        while self.obeyed <= MAX_STEPS:
            while self.records_due:
                self.record, self.column = self._source.next_record(), 0
                self.records_due -= 1
            code, repeat, width, offset, _, _ = self._format.rows[self.step]
            if code in ".:" and not items_left:
                return
            self.step += 1
            self.obeyed += repeat if code == "/" else 1
            if code in DATA_CODES:
                self.left = repeat
                return
            if code in "X>":
                self.column += width
            elif code == "T":
                self.column = width - 1
            elif code == "/":
                self.records_due = repeat
            elif code == "(":
                self.counts += (repeat,)
            elif code == ")":
                passes = self.counts[-1] - 1
                self.counts = self.counts[:-1]
                if passes:
                    self.counts += (passes,)
                    self.step = width
            elif code == ".":
                if not self._format.reverts:
                    raise no_descriptor()
                self.step, self.records_due = width, 1
            elif code == "P":
                self.scale = width
            elif code == "H":
                self._overwrite(offset, self._take(width).ljust(width))
                self.obeyed += self._format.length >> 4  # the format's text is copied
            elif code == "<":
                self.column = max(self.column - width, 0)
            elif code == "B":
                self.blanks_are_zeros = bool(width)
        raise too_many_steps()

    def _field(self, code: str, width: int, decimals: int, size: int) -> Sequence[int]:
        if code in "AR":
            room = 5 * size
            width = width or room
            text = self._take(width).ljust(width)[-room:]
            if code == "A":
                return pack(text.ljust(room))
            # Under R the spare bit is the sign, so that R1 gives a character's code.
            return [(word & MASK) >> 1 for word in pack(text.rjust(room, "\0"))]
        found = self._take(width) if width else self._take_free(code)
        text = found
        if width and code != "L":
            # Blanks are zeros, and a file's short record is filled with them.
            if len(text) < width and not self._source.is_teletype():
                text = text.ljust(width)
            text = text.lstrip(" ").replace(" ", "0")
        return self._number(code, text, decimals if width else 0, size, found)

    def _number(self, code: str, text: str, decimals: int, size: int, found: str) -> Sequence[int]:
        """`text` is the field that was `found`, with its blanks dealt with."""
        try:
            if code == "I":
                return (read_integer(text),)
            if code == "O":
                return read_octal(text, size)
            if code == "L":
                return (read_logical(text),)
            from pyadvent.machine.io.decimals import read_real

            on_overflow = self._source.on_overflow
            return read_real(text, decimals, self.scale, double=size == 2, on_overflow=on_overflow)
        except DataError as error:
            if self._tolerant and code in "FEDG":
                return (0,)
            raise self._source.unexpected(error.reason, found) from None

    def _take(self, width: int) -> str:
        self.column += width
        return self.record[self.column - width : self.column]

    def _take_free(self, code: str) -> str:
        if code in "IOL":
            pattern = (
                _FREE_INTEGER if code == "I" else _FREE_OCTAL if code == "O" else _FREE_LOGICAL
            )
        else:
            from pyadvent.machine.io.decimals import FREE_NUMBER as pattern
        match = pattern.match(self.record, self.column)
        assert match  # every part of a pattern is optional
        self.column = max(match.end(), self.column)
        return match[1]


# These take a field without blanks. The reason of their DataError is what they expected.


def read_integer(text: str) -> int:
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not digits:
        return 0
    if not digits.isdigit():
        raise DataError("an integer")
    value = int(digits.lstrip("0")[:12] or 0)
    if text[0] == "-":
        value = -value
    if not SMALLEST <= value <= LARGEST:
        raise DataError("an integer that fits in 36 bits")
    return value


def read_octal(text: str, size: int) -> Sequence[int]:
    digits = (text[1:] if text.startswith(("+", "-")) else text).lstrip("0")
    if digits.strip("01234567") or len(digits) > 12 * size:
        raise DataError(f"up to {12 * size} octal digits")
    value = int(digits or "0", 8) * (-1 if text.startswith("-") else 1)
    return (wrap(value >> 36), wrap(value))[-size:]


def read_logical(text: str) -> int:
    letter = text.lstrip(" ").removeprefix(".")[:1].upper()
    if letter not in ("T", "F", ""):
        raise DataError("T or F")
    return TRUE if letter == "T" else FALSE
