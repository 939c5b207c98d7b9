"""A machine that goes back to one moment many times, several times as fast as by `restore`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from types import CellType, CodeType, FunctionType
from typing import Any

from pyadvent.machine.machine import Machine, Status

_BLOCK = 16  # words


class RewindingMachine(Machine):
    """A turn writes few words, and mostly the same ones as the last. So `rewind` copies back the
    parts of memory that earlier runs have changed, and then checks that no other part differs."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._fill_cells = _filler(self._cells)
        self._changed_blocks: set[int] = set()
        self.mark()

    def mark(self) -> None:
        """Make this the moment that `rewind` returns to."""
        self._fetch_state()
        self._marked_memory = self._memory.copy()
        self._marked_cells = held = [cell.cell_contents for cell in self._cells]
        self._marked_lists = [
            (self._cells[slot], held[slot].copy())
            for slot in range(self._private, len(held))
            if type(held[slot]) is list
        ]
        self._marked_devices = self.devices.snapshot()
        self._marked_place: tuple[int, list[int], Status, str, int, int] = (
            self._node, self._stack.copy(), self.status, self.pause_text, self.work, self._charged
        )  # fmt: skip
        self._cut_parts()

    def rewind(self) -> None:
        self._fetch_state()
        memory, marked = self._memory, self._marked_memory
        for part, words in self._parts:
            memory[part] = words
        if memory != marked:
            self._changed_blocks.update(
                start
                for start in range(0, len(memory), _BLOCK)
                if memory[start : start + _BLOCK] != marked[start : start + _BLOCK]
            )
            self._cut_parts()
            memory[:] = marked
        self._fill_cells(self._marked_cells)
        for cell, items in self._marked_lists:  # an output list that is still growing
            cell.cell_contents = items.copy()
        (
            self._node, self._stack[:], self.status, self.pause_text,
            self._work_at_empty, self._charged,
        ) = self._marked_place  # fmt: skip
        self._fuel.cell_contents = 0
        self._unwound.clear()
        self.devices.restore(self._marked_devices)

    def _cut_parts(self) -> None:
        """Each run of changed blocks, with the words that it had at the mark."""
        blocks = self._changed_blocks
        starts = sorted(start for start in blocks if start - _BLOCK not in blocks)
        ends = sorted(start + _BLOCK for start in blocks if start + _BLOCK not in blocks)
        self._parts = [(part, self._marked_memory[part]) for part in map(slice, starts, ends)]


def _filler(cells: Sequence[CellType]) -> Callable[[Sequence[Any]], None]:
    """A function that sets every cell in one assignment, which is five times as fast as a loop."""
    code = _filler_code(len(cells))
    closure = tuple(cells[int(name[1:])] for name in code.co_freevars)
    return FunctionType(code, {}, closure=closure)


@cache
def _filler_code(count: int) -> CodeType:
    names = ", ".join(f"c{slot}" for slot in range(count))
    body = f"nonlocal {names}; [{names}] = values" if count else "pass"
    code = compile(f"def cells({names}):\n def fill(values): {body}", "<cells>", "exec")
    for _ in ("cells", "fill"):
        code = next(each for each in code.co_consts if isinstance(each, CodeType))
    return code
