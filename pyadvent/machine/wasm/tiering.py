"""Decides whether a run is in Python or in a module.

The rule is the usual one for such a choice: do not pay a price until as much has been spent for
want of it. So a run moves once its long stretches of computing have taken as long as it takes to
load the host and to compile. A short trace first shows which units are busy, and whether the
module would have to leave for Python so often that it gained nothing. If that turns out to be so
after all, the run moves back, and waits twice as long before the next try. In Python a slice is
cut where the wait should be over, so that slow statements do not put off the move.

The choice changes only where slices end, so it may depend on the clock.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from math import inf
from time import perf_counter
from typing import Protocol

from pyadvent.errors import Error, NotDownloaded
from pyadvent.machine.wasm import hosts
from pyadvent.machine.wasm.engine import Engine, Parts, Step, compiled, compiled_units

# Costs in seconds, on the machine of docs/performance.md. Only their ratios matter much.
LOADING_HOST = 0.08
LOADING_COMPILER = 0.02
SAMPLING = 0.002
CHECKING = 150e-6  # for each statement of a program whose image has no IR
COMPILING = 200e-6  # for each statement in the module
_STATEMENT = 60e-9  # that Python's fast code runs
_RUN = 8e-6  # into the module and out again
_PYTHON_NODE = 2e-6  # more than in fast code
_MOVING_WORD = 20e-9  # both ways
_MOVING_SLOT = 400e-9

_TRACED = 2000  # statements
_FIRST_PATIENCE = 0.02
_MOST_CREDIT = 0.02  # that a module can save up against a bad stretch
_PACE = 10


class Runnable(Protocol):
    """The machine."""

    on_node: Callable[[int], int] | None

    @property
    def count(self) -> int: ...
    @property
    def work(self) -> int: ...
    @property
    def stride(self) -> int: ...
    @property
    def is_running(self) -> bool: ...
    def trace(self, statements: int) -> object: ...
    def run_code(self, code: Mapping[int, Step], statements: int) -> object: ...
    def compute(self, statements: int) -> bool: ...


class Tiering:
    def __init__(self, machine: Runnable, parts: Parts, statements_so_far: int) -> None:
        self.is_inside = False  # the state is in the module
        self.pace = 1
        self._machine = machine
        self._parts = parts
        self._engine: Engine | None = None
        self._moving = _MOVING_WORD * len(parts.memory) + _MOVING_SLOT * len(parts.cells)
        self._untimed = statements_so_far
        self._is_computing = False  # in the last slice
        self._rate = 0.0  # statements a second, when it last computed in Python
        self._spent = 0.0  # on computing in Python, since the last try
        self._price = self._first_price()
        self._wanted: set[str] = set()  # the units that this try's trace found
        self._credit = 0.0  # what the module has saved lately
        self._patience = _FIRST_PATIENCE

    def leave(self) -> None:
        if self.is_inside and self._engine:
            self._engine.leave()
            self.is_inside, self.pace = False, 1

    def run_in_module(self, statements: int) -> None:
        """With all the program's units."""
        if not (self.is_inside and self._engine and self._engine.compiled.module.is_whole):
            self._enter(self._parts.image.variables.keys())
        self._run_inside(statements)

    def run_where_best(self, statements: int) -> None:
        """Each turn begins in Python, so a short one never pays for the move."""
        machine = self._machine
        end = machine.work + statements
        while True:
            if not self._is_computing or self._spent < self._price:
                self._run_in_python(min(statements, self._statements_to_wait()))
                if machine.is_running and not self._is_computing and machine.work < end:
                    machine.compute(end - machine.work)
            elif not self._wanted:
                self._sample(statements)
            elif self.is_inside or self._move_in():
                self._take_stock(self._run_inside(statements))
                return
            if not machine.is_running or (statements := end - machine.work) <= 0:
                return

    def _enter(self, units: Collection[str]) -> None:
        """An interrupt can come at any point, so an engine is kept only once it is consistent."""
        self.leave()
        module, engine, self._engine = compiled(self._parts.image, units), self._engine, None
        if not (engine and engine.compiled is module):
            engine = Engine(self._parts, module)
        engine.copy_in()
        self._engine, self.is_inside = engine, True
        engine.take_over()

    def _run_inside(self, statements: int) -> float:
        """Gives about how much time that saved."""
        machine, engine = self._machine, self._engine
        assert engine
        count, engine.runs, engine.python_nodes = machine.count, 0, 0
        machine.run_code(engine.code, statements)
        self._is_computing = machine.is_running
        self.pace = 1 if engine.python_nodes * _PACE > statements // 1000 else _PACE
        if not machine.is_running:
            self.leave()  # whoever looks at a machine that waits finds all its state in Python
        return _saving(machine.count - count, engine.runs, engine.python_nodes)

    # Choosing

    def _first_price(self) -> float:
        image = self._parts.image
        price = SAMPLING + _loading_host() if hosts.is_available() else inf
        price += 0 if "pyadvent.compiler.wasm" in sys.modules else LOADING_COMPILER
        return price + (0 if image.has_ir else CHECKING * len(image.statements))

    def _statements_to_wait(self) -> int:
        if self._price == inf:
            return sys.maxsize
        return max(self._machine.stride, int((self._price - self._spent) * self._rate))

    def _run_in_python(self, statements: int) -> None:
        machine, image = self._machine, self._parts.image
        count, had_ir, start = machine.count, image.has_ir, perf_counter()
        self._is_computing = machine.compute(statements)
        if image.has_ir and not had_ir:  # the time went on checking, for which it need not now wait
            self._price -= CHECKING * len(image.statements)
        elif self._is_computing:
            seconds, ran = perf_counter() - start, max(machine.count - count, 1)
            self._rate = ran / max(seconds, 1e-4)  # a browser's clock is no finer
            self._spent += seconds * (1 + self._untimed / ran)
            self._untimed = 0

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
        self._is_computing = machine.is_running
        try:
            units, python_nodes = image.compiler().wasm_needs(nodes)
        except NotDownloaded:  # the page is offline
            self._price = inf
            return
        if _saving((machine.count - count) // 2, python_nodes, python_nodes) <= 0:
            self._back_off()
            return
        self._wanted, self._credit = units, 2 * self._moving + _MOST_CREDIT / 4
        if not units <= (present := compiled_units(image)):
            units = units | present
            self._price += COMPILING * sum(place.unit in units for place in image.statements)

    def _move_in(self) -> bool:
        try:
            self._enter(self._wanted)
        except (Error, NotDownloaded):
            self._price = inf
            return False
        self._credit -= self._moving
        return True

    def _take_stock(self, saving: float) -> None:
        self._credit += saving
        if self._credit < 0:
            self._back_off()
        elif self._credit >= _MOST_CREDIT:  # it has paid, so earlier failures count no more
            self._credit, self._patience = _MOST_CREDIT, _FIRST_PATIENCE

    def _back_off(self) -> None:
        self.leave()
        self._patience *= 2
        self._wanted, self._spent, self._price = set(), 0.0, self._patience + _loading_host()


def _loading_host() -> float:
    return 0.0 if hosts.is_loaded() else LOADING_HOST


def _saving(statements: int, runs: int, python_nodes: int) -> float:
    return _STATEMENT * statements - _RUN * runs - _PYTHON_NODE * python_nodes
