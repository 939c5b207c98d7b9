"""A program's words in a module's memory, as the run-time system and Python's code see them."""

from array import array
from typing import Any

from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.wasm.hosts import Instance

_BLOCK = 512  # words


class Words:
    """It acts as a list of fixed length."""

    def __init__(self, instance: Instance, start: int, size: int) -> None:
        self._reach = instance.reach
        self._start = start
        self._size = size
        self._bytes = instance.memory[start : start + 8 * size]
        self._words = self._bytes.cast("q")
        # The words at the last copy, in both forms. To compare is far quicker than to convert.
        self._copied = [0] * size
        self._copied_bytes = bytearray(8 * size)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, where: int | slice) -> Any:
        if isinstance(where, slice):
            self._reach_slice(where)
            return self._words[where].tolist()
        self._reach_word(where)
        return self._words[where]

    def __setitem__(self, where: int | slice, given: Any) -> None:
        if isinstance(where, slice):
            self._reach_slice(where)
            self._words[where] = array("q", given)
        else:
            self._reach_word(where)
            self._words[where] = given

    def _reach_word(self, address: int) -> None:
        """A deposit can make a dummy's address negative. As in a list, that counts from the end."""
        if not -self._size <= address < self._size:
            raise Fault(OUTSIDE_MEMORY)
        self._reach(at := self._start + 8 * (address % self._size), at + 8)

    def _reach_slice(self, where: slice) -> None:
        first, end, _ = where.indices(self._size)
        self._reach(self._start + 8 * first, self._start + 8 * end)

    def copy_from(self, words: list[int]) -> None:
        if words != self._copied:
            for first in range(0, self._size, _BLOCK):
                block = words[first : first + _BLOCK]
                if block != self._copied[first : first + _BLOCK]:
                    self._copied_bytes[8 * first : 8 * (first + _BLOCK)] = array("q", block)
                    self._copied[first : first + _BLOCK] = block
        self._reach_slice(slice(None))
        self._bytes[:] = self._copied_bytes

    def copy_to(self, words: list[int]) -> None:
        """They must be as they were at `copy_from`."""
        self._reach_slice(slice(None))
        for first in range(0, self._size, _BLOCK):
            block = self._bytes[8 * first : 8 * (first + _BLOCK)]
            if not self._copied_bytes.startswith(block, 8 * first):
                words[first : first + _BLOCK] = changed = block.cast("q").tolist()
                self._copied[first : first + _BLOCK] = changed
                self._copied_bytes[8 * first : 8 * (first + _BLOCK)] = block
