"""NAMELIST input, of the form ` $NAME A=1, B(2)=3.5,2*0, C='TEXT' $`."""

import re
from collections.abc import Sequence
from math import prod
from typing import Any

from pyadvent.machine.faults import DataError
from pyadvent.machine.io.conditions import MAX_ITEMS, MAX_OUTPUT
from pyadvent.machine.io.listed import VALUE, convert, size_of, text_of
from pyadvent.machine.io.sources import Source
from pyadvent.rules import Rules

Bounds = Sequence[tuple[int, int]]
Members = Sequence[tuple[str, str, int, Bounds]]

_SHORT_NAME = "[A-Za-z][A-Za-z0-9]*+"
_LONG_NAME = r"[A-Za-z](?:\w|\$(?=[\w$]*+\s*+[(=]))*+"  # with $ only where it cannot be the end
_OPENING = r".?\s*[$&]({})"
_BEFORE_CLOSING = "(?:'[^']*'{}|[^$&])*+"
_TARGET = r"({})\s*+(?:\(([^()]*)\)\s*+)?="
_TARGET_77 = r"({})\s*+(?:\(([^():]*)\)\s*+)?(?:\(([^():]*):([^()]*)\)\s*+)?="
_PADDED_VALUE = re.compile(VALUE.pattern.replace(r"\*", r"\* *", 1))
_BLANKS = re.compile(r"\s*")
_SUBSCRIPT = re.compile(r"\s*[+-]?\d{1,9}\s*")


def count_words(members: Members) -> int:
    return sum(_elements(bounds) * size_of(kind) for _, kind, _, bounds in members)


def values_of(kind: str, address: int, bounds: Bounds, memory: list[int]) -> Sequence[Any]:
    """A variable's words, or its strings."""
    size = size_of(kind)
    end = address + _elements(bounds) * size
    if kind[0] != "A":
        return memory[address:end]
    from pyadvent.machine.text import load_text

    return [load_text(memory, at, size) for at in range(address, end, size)]


def _elements(bounds: Bounds) -> int:
    return prod(high - low + 1 for low, high in bounds)


class NamelistReader:
    """`text` is what has been gathered since the group's name, or None before it is found."""

    def __init__(self, source: Source, name: str, text: str | None, rules: Rules) -> None:
        long = rules.has_long_names
        self._significant = None if long else 6
        self._opening = re.compile(_OPENING.format(r"[A-Za-z][\w$]*" if long else _SHORT_NAME))
        self._before_closing = re.compile(_BEFORE_CLOSING.format("|" + _LONG_NAME if long else ""))
        target = _TARGET_77 if rules.accepts_fortran_77 else _TARGET
        self._target = re.compile(target.format(_LONG_NAME if long else _SHORT_NAME))
        self._value = _PADDED_VALUE if rules.namelists_as_lib40 else VALUE
        self._source = source
        self._name = name
        self.text = text

    def read(self, members: Members, memory: list[int]) -> None:
        text = self._gather()
        by_name = {member[0]: member for member in members}
        kind, address, end = "", 0, 0
        column = stored = 0
        after_value = False
        while (column := _skip_blanks(text, column)) < len(text):
            if target := self._target.match(text, column):
                member = by_name.get(target[1].upper()[: self._significant])
                if member is None:
                    raise self._source.unexpected(f"a variable of {self._name}", target[1])
                _, kind, first, bounds = member
                address = first + self._element(target, bounds) * size_of(kind)
                end = first + _elements(bounds) * size_of(kind)
                if target.lastindex == 4:
                    kind, address, end = self._substring(target, kind, address)
                column, after_value = target.end(), False
            elif text[column] == ",":
                address += 0 if after_value or not kind else size_of(kind)
                column, after_value = column + 1, False
            else:
                value = self._value.match(text, column)
                if not (kind and value and value[0]):
                    raise self._source.unexpected("NAME=", text[column : column + 20])
                count = int(value[1] or 1)
                is_text = kind[0] == "A"
                words = convert(value[2], kind, self._source) if value[2] and not is_text else ()
                length = count * (len(words) or size_of(kind))
                if address + length > end:
                    raise self._source.unexpected("no more values than elements", value[0])
                stored += length
                if stored > MAX_ITEMS:
                    raise DataError(f"one statement may read at most {MAX_ITEMS:,} words")
                if not is_text:
                    memory[address : address + count * len(words)] = words * count
                elif value[2]:
                    from pyadvent.machine.text import fit, store_text

                    element = fit(text_of(value[2], self._source), size_of(kind))
                    store_text(memory, address, element * count)
                address += length
                column, after_value = value.end(), True

    def _gather(self) -> str:
        """Pass over records up to the group's name, then join them up to its closing `$`."""
        while True:
            record = self._source.next_record()
            if self.text is None:
                opening = self._opening.match(record)
                if not opening or opening[1].upper()[: self._significant] != self._name:
                    continue
                self.text, record = "", record[opening.end() :]
            part = self._before_closing.match(record)
            assert part
            text, self.text = self.text, None  # a sole reference lets += grow it in place
            text += part[0] + " "
            self.text = text
            if len(text) > MAX_OUTPUT:
                raise DataError(f"a NAMELIST group may have at most {MAX_OUTPUT:,} characters")
            if part.end() < len(record):
                return text

    def _substring(self, target: re.Match[str], kind: str, at: int) -> tuple[str, int, int]:
        """Its kind, and where it starts and ends."""
        length = size_of(kind)
        ends = target[3].strip() or "1", target[4].strip() or str(length)
        if kind[0] == "A" and all(map(_SUBSCRIPT.fullmatch, ends)):
            first, last = map(int, ends)
            if 1 <= first <= last <= length:
                return f"A{last - first + 1}", at + first - 1, at + last
        raise self._source.unexpected("a substring of a CHARACTER variable", target[0])

    def _element(self, target: re.Match[str], bounds: Bounds) -> int:
        """How many elements come before the one that the target names."""
        if target[2] is None:
            return 0
        texts = target[2].split(",")
        if len(texts) == 1 and len(bounds) > 1:
            bounds = [(1, _elements(bounds))]
        if len(texts) != len(bounds) or not all(map(_SUBSCRIPT.fullmatch, texts)):
            raise self._source.unexpected(f"{len(bounds)} subscripts", target[0])
        element = 0
        for text, (low, high) in reversed(list(zip(texts, bounds, strict=True))):
            if not low <= int(text.strip()) <= high:
                raise self._source.unexpected(f"a subscript from {low} to {high}", target[0])
            element = element * (high - low + 1) + int(text.strip()) - low
        return element


def _skip_blanks(text: str, column: int) -> int:
    blanks = _BLANKS.match(text, column)
    assert blanks
    return blanks.end()
