"""A program's words in a module's memory, as the run-time system and Python's code see them."""

from array import array
from collections.abc import Sequence
from typing import Any

from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.wasm.hosts import Instance

_BLOCK = 512  # words


class Words:
    """It acts as a list of fixed length."""

    def __init__(self, instance: Instance, start: int, size: int) -> None:
        self._read, self._write = instance.read, instance.write
        self._start = start
        self._size = size
        # The words at the last copy, both ways. To compare them is far quicker than to convert.
        self._copied = [0] * size
        self._copied_bytes = bytearray(8 * size)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, where: int | slice) -> Any:
        if isinstance(where, slice):
            first, end, _ = where.indices(self._size)
            return self._bytes(first, end).cast("q").tolist() if first < end else []
        if not 0 <= where < self._size:
            raise Fault(OUTSIDE_MEMORY)
        return self._bytes(where, where + 1).cast("q")[0]

    def __setitem__(self, where: int | slice, given: Any) -> None:
        first, words = (where.start, given) if isinstance(where, slice) else (where, (given,))
        if words:
            if not 0 <= first <= self._size - len(words):
                raise Fault(OUTSIDE_MEMORY)
            self._write(self._start + 8 * first, _packed(words))

    def _bytes(self, first: int, end: int) -> memoryview:
        return self._read(self._start + 8 * first, self._start + 8 * end)

    def copy_from(self, words: list[int]) -> None:
        if words != self._copied:
            for first in range(0, self._size, _BLOCK):
                block = words[first : first + _BLOCK]
                if block != self._copied[first : first + _BLOCK]:
                    self._copied_bytes[8 * first : 8 * (first + _BLOCK)] = _packed(block)
                    self._copied[first : first + _BLOCK] = block
        self._write(self._start, memoryview(self._copied_bytes))

    def copy_to(self, words: list[int]) -> None:
        """They must be as they were at `copy_from`."""
        now, before = bytearray(self._bytes(0, self._size)), self._copied_bytes
        for first in range(0, self._size, _BLOCK):
            block = now[8 * first : 8 * (first + _BLOCK)]
            if not before.startswith(block, 8 * first):
                words[first : first + _BLOCK] = changed = memoryview(block).cast("q").tolist()
                self._copied[first : first + _BLOCK] = changed
                before[8 * first : 8 * (first + _BLOCK)] = block


def _packed(words: Sequence[int]) -> memoryview:
    return memoryview(array("q", words)).cast("B")
