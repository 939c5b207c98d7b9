"""For the Tape tab: the disk files that a program has used, and their records."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pyadvent.inspector.readings import visible
from pyadvent.machine import carriage
from pyadvent.machine.io.binary import VERSION, WORD_BYTES
from pyadvent.machine.machine import Machine
from pyadvent.machine.words import BITS, MASK, octal

MAX_RECORD = 200  # characters shown
_MOST_WORDS = 16  # that are shown of a binary record


class DiskFile(NamedTuple):
    """A file that the program has used. Its lines, or binary records, count from 1."""

    name: str
    unit: int | None  # None once it is closed
    line: int  # the last one read or written; 0 at the start, or if it is closed
    lines: int


def files_used(machine: Machine) -> list[DiskFile]:
    """The open files, then the others."""
    disk = machine.devices.disk
    found = [
        DiskFile(file.name, file.unit, _count(data, file.offset), _count(data))
        for file in machine.devices.io.open_files()
        for data in [_contents(machine, file.name)]
    ]
    closed = {*disk.read, *disk.written} - {file.name for file in found}
    return found + [
        DiskFile(name, None, 0, _count(_contents(machine, name))) for name in sorted(closed)
    ]


def records(machine: Machine, name: str, first: int, count: int) -> list[str]:
    """So many lines of a file, after skipping `first`. Control characters are made visible,
    and a binary record is given as its first words, in octal."""
    data = _contents(machine, name)
    if ends := _binary_ends(data):
        return [
            _in_octal(data[start:end]) for start, end in pairwise([0, *ends][first:][: count + 1])
        ]
    lines = data.split(b"\n", first + count)[first : min(first + count, _count(data))]
    texts = (line[:MAX_RECORD].decode("ascii", "replace").rstrip("\r") for line in lines)
    return [visible(text.expandtabs()) for text in texts]


def printed_lines(machine: Machine, name: str) -> list[str]:
    """The file as a printer would take its first column; empty if it is not meant for one.

    A line that starts a page begins with a form feed. One that is overprinted has each pass after
    a carriage return.
    """
    return _printed(_contents(machine, name))


@lru_cache(maxsize=1)  # each scroll of the tab asks again
def _printed(data: bytes) -> list[str]:
    if not carriage.has_carriage_control(data):
        return []
    text = carriage.printed(data).replace("\n\r", "\r").replace("\f\n", "\f")
    return [
        re.sub(r"[^\r\f]+", lambda run: visible(run[0][:MAX_RECORD].expandtabs()), line)
        for line in text.removesuffix("\n").split("\n")
    ]


def _contents(machine: Machine, name: str) -> bytes:
    """Looking at a file does not count as opening it, so the save does not gain it."""
    disk = machine.devices.disk
    for spelling in (name, name.removesuffix(".DAT")):
        if (data := disk.written.get(spelling, disk.original(spelling))) is not None:
            return data
    return b""


def _binary_ends(data: bytes) -> list[int]:
    """Where each record ends, if they lie between control words."""
    ends, offset = [], 0
    while (control := int.from_bytes(data[offset : offset + WORD_BYTES])) >> BITS == VERSION:
        offset += ((control & MASK) + 2) * WORD_BYTES
        ends.append(min(offset, len(data)))
    return ends


def _in_octal(record: bytes) -> str:
    starts = range(WORD_BYTES, len(record) - WORD_BYTES, WORD_BYTES)
    words = (int.from_bytes(record[at : at + WORD_BYTES]) for at in starts[:_MOST_WORDS])
    return " ".join(map(octal, words)) + " …" * (len(starts) > _MOST_WORDS)


def _count(data: bytes, offset: int | None = None) -> int:
    """Of its records, or of those before an offset."""
    if ends := _binary_ends(data):
        return len(ends) if offset is None else bisect_right(ends, offset)
    data = data[:offset]
    return data.count(b"\n") + (not data.endswith(b"\n")) if data else 0
