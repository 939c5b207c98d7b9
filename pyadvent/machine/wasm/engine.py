"""Runs a machine's program in a module.

Between `take_over` and `leave`, the words and the slots are in the module's memory. The machine's
own run loop goes on, with `code` in place of its regions. Where the module leaves off, Python
runs one node as traced code, with just that node's slots copied to their cells and back.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from types import CellType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from pyadvent.machine.devices import Devices
from pyadvent.machine.image import Image, Region
from pyadvent.machine.memo import Memo
from pyadvent.machine.wasm import hosts, module
from pyadvent.machine.wasm.memory import Words
from pyadvent.machine.wasm.module import (
    DRAWN,
    ENTRY,
    EXIT,
    FIRST_SLOT,
    FLOAT_ZERO,
    FUEL,
    IN_CELL,
    OVERFLOWS,
    PAIR_ZERO,
    RETURNED,
    SEED,
    SLOT_LIMIT,
    UNWOUND,
    Module,
)
from pyadvent.machine.words import LARGEST, SMALLEST

_MOST_PYTHON_NODES = 4000  # in a slice: they take about as long as a slice in Python

Step = Callable[[], int]  # gives what a region does


class Parts(NamedTuple):
    """What an engine shares with its machine."""

    image: Image[Any]
    devices: Devices
    memory: list[int]
    cells: list[CellType]
    fuel: CellType
    stack: list[int]
    bind: Callable[[Region], Step]
    use_memory: Callable[[Any], None]
    end_slice: Callable[[], None]


class Compiled(NamedTuple):
    module: Module
    instantiate: hosts.Instantiate


_COMPILED: WeakKeyDictionary[Image[Any], Compiled] = WeakKeyDictionary()


def compiled_units(image: Image[Any]) -> frozenset[str]:
    return _COMPILED[image].module.units if image in _COMPILED else frozenset()


def compiled(image: Image[Any], units: Collection[str]) -> Compiled:
    """A module that has at least these units. All the machines of a program share it."""
    found = _COMPILED.get(image)  # once, since another thread may replace it
    before = found.module.units if found else frozenset()
    if not (found and before.issuperset(units)):
        made: Module = image.compiler().wasm(before.union(units), image.rules)
        found = _COMPILED[image] = Compiled(made, hosts.compile_binary(made.binary))
    return found


class Engine:
    def __init__(self, parts: Parts, compiled: Compiled) -> None:
        contents = parts.image.contents
        self.compiled = compiled
        self.code: Memo[int, Step] = Memo(self._step_at, len(contents.node_begins))
        self.runs = self.python_nodes = 0  # in this slice
        self._parts = parts
        self._fuel = parts.fuel
        self._cells = parts.cells
        words_at = module.words_at(contents.slots)
        self._instance = compiled.instantiate()
        self._reach_slots = partial(self._instance.reach, module.REGISTERS, words_at)
        self._library = parts.devices.library
        registers = self._instance.memory[module.REGISTERS : words_at]
        self._words = Words(self._instance, words_at, len(parts.memory))
        self._registers = registers.cast("q")
        self._slots = self._registers[FIRST_SLOT:]
        self._floats = registers.cast("d")[FIRST_SLOT:]
        self._after_exit: Memo[int, Step] = Memo(self._step_after, len(compiled.module.exits))

    def copy_in(self) -> None:
        self._words.copy_from(self._parts.memory)
        self._reach_slots()
        self._registers[OVERFLOWS] = self._registers[DRAWN] = self._registers[UNWOUND] = 0
        self._from_cells(range(len(self._cells)))

    def take_over(self) -> None:
        self._parts.use_memory(self._words)

    def leave(self) -> None:
        self._words.copy_to(self._parts.memory)
        self._reach_slots()
        self._to_cells(range(len(self._cells)))
        self._parts.use_memory(self._parts.memory)

    def _from_cells(self, slots: Iterable[int]) -> None:
        cells, integers = self._cells, self._slots
        for slot in slots:
            held = cells[slot].cell_contents
            if isinstance(held, int) and -SLOT_LIMIT < held < SLOT_LIMIT:
                integers[slot] = held
            elif type(held) is float and held:
                self._floats[slot] = held
            elif type(held) is float:
                integers[slot] = FLOAT_ZERO
            elif type(held) is tuple and _is_pair(held):
                integers[slot], integers[len(cells) + slot] = held[0] + PAIR_ZERO, held[1]
            else:
                integers[slot] = IN_CELL

    def _to_cells(self, slots: Iterable[int]) -> None:
        cells, integers = self._cells, self._slots
        for slot in slots:
            held = integers[slot]
            if -SLOT_LIMIT < held < SLOT_LIMIT:
                cells[slot].cell_contents = held
            elif held < IN_CELL:
                cells[slot].cell_contents = self._floats[slot] + 0.0  # which is never -0.0
            elif held > IN_CELL:
                cells[slot].cell_contents = held - PAIR_ZERO, integers[len(cells) + slot]

    # Steps

    def _step_at(self, node: int) -> Step:
        if (entry := self.compiled.module.entries.get(node)) is not None:
            return partial(self._run, entry)
        image = self._parts.image
        return self._in_python(image.traced(node), image.contents.node_begins[node])

    def _step_after(self, exit: int) -> Step:
        node, done, statements = self.compiled.module.exits[exit]
        if done is None:
            return partial(self._reach, node, statements)
        return self._in_python(self._parts.image.traced(node, done), statements)

    def _in_python(self, region: Region, statements: int) -> Step:
        slots = [cell for cell in region.cells if cell >= 0]
        return partial(self._run_node, self._parts.bind(region), slots, statements)

    def _run(self, entry: int) -> int:
        registers, fuel = self._registers, self._fuel
        registers[ENTRY], registers[FUEL] = entry, fuel.cell_contents
        registers[SEED] = self._library.seed
        self.runs += 1
        self._instance.run()
        self._reach_slots()
        fuel.cell_contents = registers[FUEL]
        if registers[DRAWN]:
            registers[DRAWN] = 0
            self._library.seed, self._library.consulted = registers[SEED], True
        if overflows := registers[OVERFLOWS]:
            registers[OVERFLOWS] = 0
            self._parts.devices.notices.overflows("INTEGER OVERFLOW", overflows)
        if calls := registers[UNWOUND]:
            registers[UNWOUND] = 0
            self._parts.stack.extend(registers[UNWOUND + calls : UNWOUND : -1])
        exit = registers[EXIT]
        return 0 if exit == RETURNED else self._after_exit[exit]()

    def _reach(self, node: int, statements: int) -> int:
        self._fuel.cell_contents -= statements
        return node

    def _run_node(self, code: Step, slots: list[int], statements: int) -> int:
        self._fuel.cell_contents -= statements
        self.python_nodes += 1
        if self.python_nodes == _MOST_PYTHON_NODES:
            self._parts.end_slice()
        self._to_cells(slots)
        try:
            return code()
        finally:
            self._from_cells(slots)


def _is_pair(held: tuple[Any, ...]) -> bool:
    return len(held) == 2 and all(type(x) is int and SMALLEST <= x <= LARGEST for x in held)
