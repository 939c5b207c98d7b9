"""Decides, between slices, whether a run is in Python or in a module.

The rule is the usual one for such a choice: do not pay a price until as much has been spent for
want of it. So a run moves once its long stretches of computing have taken as long as it takes to
load the host and to compile. A short trace first shows which units are busy, and whether the
module would have to leave for Python so often that it gained nothing. If that turns out to be so
after all, the run moves back, and waits twice as long before the next try.

The choice changes only where slices end, so it may depend on the clock.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from math import inf
from time import perf_counter
from typing import Protocol

from pyadvent.machine.wasm import hosts
from pyadvent.machine.wasm.engine import Engine, Parts, Step, compiled, compiled_units

# Costs, measured in the statements that Python's fast code runs in the same time.
_LOADING_HOST = 1_000_000
_LOADING_COMPILER = 200_000
_CHECKING = 1000  # for each statement of the program, since a cached image has no IR
_COMPILING = 4000  # for each statement in the module
_RUN = 200  # to go into the module and out again
_PYTHON_NODE = 30
_STATEMENT_SECONDS = 1e-7

_TRACED = 2000  # statements
_MOST_CREDIT = 200_000  # that a module can save up against a bad stretch


class Runnable(Protocol):
    """The machine."""

    on_node: Callable[[int], int] | None

    @property
    def count(self) -> int: ...
    @property
    def work(self) -> int: ...
    @property
    def is_running(self) -> bool: ...
    def trace(self, statements: int) -> object: ...
    def run_code(self, code: Mapping[int, Step] | None, statements: int) -> object: ...


class Tiering:
    def __init__(self, machine: Runnable, parts: Parts, statements_so_far: int) -> None:
        self.is_inside = False  # the state is in the module
        self._machine = machine
        self._parts = parts
        self._engine: Engine | None = None
        self._untimed = statements_so_far
        self._spent = 0.0  # on computing in Python, since the last try
        self._wanted: set[str] = set()  # the units that the last trace found
        self._pays = False  # the module did, when it last ran
        self._credit = 0
        self._price = self._price_of_start() if hosts.is_available() else inf
        self._patience = 1

    def leave(self) -> None:
        if self.is_inside and self._engine:
            self._engine.leave()
            self.is_inside = False

    def run_in_module(self, statements: int) -> None:
        """With all the program's units."""
        if not (self.is_inside and self._engine and self._engine.compiled.module.is_whole):
            self._enter(self._parts.image.variables.keys())
        self._run_inside(statements)

    def run_where_best(self, statements: int) -> None:
        if self._pays and self.is_inside:
            self._run_and_judge(statements)
        elif self._spent < self._price or self._wanted:
            self._run_and_time(statements)
        else:
            self._sample(statements)

    def _enter(self, units: Collection[str]) -> None:
        self.leave()
        module = compiled(self._parts.image, units)
        if not (self._engine and self._engine.compiled is module):
            self._engine = Engine(self._parts, module)
        self._engine.enter()
        self.is_inside = True

    def _run_inside(self, statements: int) -> None:
        """Whoever looks at a machine that waits finds all its state in Python."""
        assert self._engine
        self._machine.run_code(self._engine.code, statements)
        if not self._machine.is_running:
            self.leave()

    # Choosing

    def _price_of_start(self) -> float:
        checking = _LOADING_COMPILER + _CHECKING * len(self._parts.image.statements)
        return checking + (0 if hosts.is_loaded() else _LOADING_HOST)

    def _run_and_time(self, statements: int) -> None:
        machine = self._machine
        count, work, start = machine.count, machine.work, perf_counter()
        machine.run_code(None, statements)
        ran = machine.count - count
        if not (machine.is_running and 2 * ran > machine.work - work):
            return
        self._spent += (perf_counter() - start) / _STATEMENT_SECONDS * (1 + self._untimed / ran)
        self._untimed = 0
        if self._pays or (self._wanted and self._spent >= self._price):
            self._move_in()

    def _sample(self, statements: int) -> None:
        machine, image = self._machine, self._parts.image
        nodes: list[int] = []

        def record(node: int) -> int:
            nodes.append(node)
            return node

        count, on_node, machine.on_node = machine.count, machine.on_node, record
        try:
            machine.trace(min(max(statements, 1), _TRACED))
        finally:
            machine.on_node = on_node
        units, python_nodes = image.compiler().wasm_needs(nodes)
        if 2 * python_nodes * (_RUN + _PYTHON_NODE) >= machine.count - count:
            self._back_off()
            return
        self._wanted = units
        if not units <= (present := compiled_units(image)):
            units = units | present
            self._price += _COMPILING * sum(place.unit in units for place in image.statements)

    def _move_in(self) -> None:
        self._enter(self._wanted)
        self._pays, self._credit = True, 0

    def _run_and_judge(self, statements: int) -> None:
        machine, engine = self._machine, self._engine
        assert engine
        count, engine.runs, engine.python_nodes = machine.count, -1, 0
        self._run_inside(statements)
        saved = machine.count - count - _RUN * engine.runs - _PYTHON_NODE * engine.python_nodes
        self._credit = min(self._credit + saved, _MOST_CREDIT)
        if self._credit < 0:
            self.leave()
            self._back_off()

    def _back_off(self) -> None:
        self._patience *= 2
        self._pays, self._wanted, self._spent = False, set(), 0.0
        self._price = self._patience * _LOADING_COMPILER
