"""The three kinds of input, with CHARACTER items."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyadvent.machine.formats import MAX_RECORD, Format
from pyadvent.machine.io.binary import BinaryReader
from pyadvent.machine.io.listed import VALUE, ListReader, text_of
from pyadvent.machine.io.reader import FormattedReader
from pyadvent.machine.io.sources import Source
from pyadvent.machine.io.writer import mismatch
from pyadvent.machine.text import fit, store_text
from pyadvent.machine.words import CHARACTERS, unpack_all, wrap
from pyadvent.rules import Rules

_FREE_HEXADECIMAL = re.compile(r" *([+-]?[0-9A-Fa-f]*)[^+-]?")
_HEXADECIMAL = re.compile(r"([+-]?)0*([0-9A-Fa-f]*)")
_CLOSED = r"""'(?:[^']|'')*+'|"(?:[^"]|"")*+"|\([^()]*\)"""
_TEXT = re.compile(rf"(?:(\d{{1,9}})\*)?({_CLOSED}|[^\s,/]*)")
_UNFINISHED = re.compile(r"(?:\d{1,9}\*)?(?:'(?:[^']|'')*+|(\()[^()]*+)\Z")


class TextItems(NamedTuple):
    """CHARACTER items that lie end to end."""

    memory: list[int]
    at: int
    length: int
    number: int

    def store(self, index: int, text: str) -> None:
        store_text(self.memory, self.at + index * self.length, fit(text, self.length))


class FormattedReader77(FormattedReader):
    def __init__(
        self,
        source: Source,
        format: Format,
        overwrite: Callable[[int, str], None],
        tolerant: bool,
        rules: Rules,
        blanks_are_zeros: bool,
    ) -> None:
        super().__init__(source, format, overwrite, tolerant)
        self._comma_ends_field = rules.comma_ends_field
        self.blanks_are_zeros = blanks_are_zeros

    def read_text(self, items: TextItems) -> None:
        while self.done < items.number:
            if not self.left:
                self._advance(items_left=True)
            step = self._format.steps[self.step - 1]
            if step.code not in "AG":
                raise mismatch(step.code)
            width = step.width or items.length
            items.store(self.done, self._take(width)[max(width - items.length, 0) :])
            self.done += 1
            self.left -= 1
        self.done = 0

    def _field(self, code: str, width: int, decimals: int, size: int) -> Sequence[int]:
        if code == "Q":
            return (max(len(self.record) - self.column, 0),)
        if code in "AR" or not (width or code == "Z"):
            return super()._field(code, width, decimals, size)
        if not width:
            match = _FREE_HEXADECIMAL.match(self.record, self.column)
            assert match  # every part of it is optional
            self.column = max(match.end(), self.column)
            return self._hexadecimal(match[1], size)
        found = self._take(width)
        if self._comma_ends_field and (comma := found.find(",")) >= 0:
            self.column -= width - comma - 1
            found = found[:comma]
        elif self.blanks_are_zeros and not self._source.is_teletype():
            found = found.ljust(width)
        text = found.replace("\0", " ")
        if code != "L":
            text = text.lstrip(" ").replace(" ", "0" if self.blanks_are_zeros else "")
        if code == "Z":
            return self._hexadecimal(text, size)
        return self._number(code, text, decimals, size, found)

    def _hexadecimal(self, text: str, size: int) -> Sequence[int]:
        match = _HEXADECIMAL.fullmatch(text)
        if not match or len(match[2]) > 9 * size:
            raise self._source.unexpected(f"up to {9 * size} hexadecimal digits", text)
        value = int(f"{match[1]}0{match[2]}", 16)
        return (wrap(value >> 36), wrap(value))[-size:]


class ListReader77(ListReader):
    """Quoted text and complex numbers may run on from record to record."""

    def read(self, kind: str, words: list[int], start: int, count: int) -> None:
        self._value = VALUE  # where `"` starts an octal constant
        super().read(kind, words, start, count)

    def read_text(self, items: TextItems) -> None:
        self._value, self.words = _TEXT, ()
        while self.done < items.number and not self.stopped:
            if not self.repeats:
                self._next_value()
                continue
            self.repeats -= 1
            if self.constant:
                items.store(self.done, text_of(self.constant, self._source))
            self.done += 1
        self.done = 0

    def _next_record(self) -> str:
        """The characters of an internal file that were never set are NUL."""
        return self._source.next_record().replace("\0", " ")

    def _take_value(self, record: str, column: int) -> None:
        unfinished = _UNFINISHED.match(record, column)
        if not unfinished:
            super()._take_value(record, column)
            return
        gap, closing = (" ", ")") if unfinished[1] else ("", "'")
        self.record, self.column, more = unfinished[0], 0, ""
        while closing not in more:
            if len(self.record) > MAX_RECORD:
                raise self._source.unexpected("the end of a constant", self.record)
            more = self._next_record()
            self.record += gap + more


class BinaryReader77(BinaryReader):
    """Neighbouring CHARACTER items lie end to end in a record. A number starts a new word."""

    def read_text(self, items: TextItems) -> None:
        size, text = items.length * items.number, self.spare
        words = [0] * -(-max(size - len(text), 0) // CHARACTERS)
        self.read("A", words, 0, len(words))
        text += unpack_all(words)
        store_text(items.memory, items.at, text[:size])
        self.spare = text[size:]
