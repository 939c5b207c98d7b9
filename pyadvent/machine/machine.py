"""The run loop.

A program is a graph of numbered nodes. A *region* is a Python function that runs from one node
and returns the next to run, 0 if its unit has returned, or -1 if the run has stopped. Regions
call each other directly; when a run stops, each caller notes where it would have gone on. So
between runs the whole state is plain data: memory, the cells, one node and a stack of nodes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from types import CellType
from typing import Any, Literal, NoReturn, Protocol

from pyadvent.errors import Error, NotDownloaded
from pyadvent.machine.core import FINISHED, LINE, RUNNING, Core, Status
from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.image import MEMORY_CELL, STORE_CELL, Image, Probes, Region
from pyadvent.machine.linker import Code, Linker
from pyadvent.machine.support import Support

__all__ = [
    "ENGINES",
    "LINE",
    "RUNNING",
    "SLICE",
    "Engine",
    "Listener",
    "Machine",
    "Observer",
    "Status",
]

Engine = Literal["python", "wasm"]
ENGINES = ("python", "wasm")

SLICE = 50_000  # statements: about a hundredth of a second in Python
STOPPED = -1
# No thought is given to WebAssembly until a run has computed for so many statements, or strides.
_LONG_RUN, _LONG_RUN_STRIDES = 100_000, 3
_SHORTEST_STRIDE = 5_000
_MOST_FUEL = 1 << 29  # Python's arithmetic is quickest below 2**30


class Observer(Protocol):
    def statement(self, index: int) -> bool:
        """Called before each statement. True stops the run there."""

    def wrote(self, address: int, count: int) -> None:
        """Called after each store, whether or not it changed the words."""


class Listener(Observer, Protocol):
    """Hears at least what its probes ask for. It cannot stop a run, and the count may lag."""

    probes: Probes
    watched: list[bool]  # by address

    def copying(self, statement: int, address: int, word: int) -> None:
        """In place of `wrote`, before an argument is copied back from a routine."""


class _Intercepted:
    """Stands in for the traced code, so that a trace with no `on_node` pays nothing for it."""

    __slots__ = ("_code", "_on_node")

    def __init__(self, code: Code, on_node: Callable[[int], int]) -> None:
        self._code, self._on_node = code, on_node

    def __getitem__(self, node: int) -> Callable[[], int]:
        return self._code[self._on_node(node)]


class Machine(Core):
    def __init__(
        self,
        image: Image[Any],
        *,
        disk: Mapping[str, bytes],
        clock: datetime,
        seed: int | None = None,
        engine: Engine | None = None,
    ) -> None:
        super().__init__(image, disk=disk, clock=clock, seed=seed)
        # `trace` calls this before each node, and runs the node that it returns.
        self.on_node: Callable[[int], int] | None = None
        self._support = Support(self.devices, self._memory, self._charge)
        # In the order in which a Region numbers them.
        self._all_cells = [*self._cells, CellType(self._memory), self._fuel, CellType(self._memory)]
        calls = {
            "finish": self._finish,
            "enter": self._enter,
            "wait": self._wait,
            "pause": self._pause,
            "stop": self._stop,
            "fail": _fail,
        }
        self._linker = Linker(image, self._all_cells, self._support, calls)
        self._globals = self._linker.globals
        self._listener: Observer | None = None
        self._computed = 0  # statements, in the strides that ran out with little input or output
        self._stride = max(_SHORTEST_STRIDE, 50 * len(image.contents.statements))
        self.first_slice = self.slice  # kept, since `Job.send` needs it in every turn
        self.engine = engine

    # Engines

    @property
    def engine(self) -> Engine | None:
        """What `run` uses, or None for whichever pays. It can be changed between any two runs."""
        return self._engine

    @engine.setter
    def engine(self, engine: Engine | None) -> None:
        check_engine(engine)
        if engine == "wasm":
            self._start_tiering()
        self._engine = engine

    @property
    def in_wasm(self) -> bool:
        """Whether the last slice ran as WebAssembly, and its state is still there."""
        return bool(self._tiering and self._tiering.is_inside)

    @property
    def pace(self) -> int:
        """How many times as long as usual a slice can be now, and still be over as soon."""
        return self._tiering.pace if self._tiering else 1

    @property
    def slice(self) -> int:
        """How many statements to run between two pauses, with the engine that is in use."""
        return max(SLICE * self.pace, self.image.shortest_slice)

    @property
    def stride(self) -> int:
        """How many statements to run before the engine is chosen again. A stop can need new code,
        which is dear in a large program, and dearer if the compiler must first be loaded."""
        return self._stride if self.image.has_ir else _MOST_FUEL

    def _start_tiering(self, computed: int = 0) -> None:
        from pyadvent.machine.wasm.engine import Parts
        from pyadvent.machine.wasm.tiering import Tiering

        if not self._tiering:
            state = self._memory, self._cells, self._fuel, self._stack
            bind = self._linker.bind
            parts = Parts(self.image, self.devices, *state, bind, self._use_memory, self._end_slice)
            self._tiering = Tiering(self, parts, computed)

    def _use_memory(self, memory: list[int]) -> None:
        self._globals["wrote"] = _ignore
        self._all_cells[MEMORY_CELL].cell_contents = memory
        self._support.use_memory(memory)

    def _end_slice(self) -> None:
        self._work_at_empty, self._fuel.cell_contents = self.work - 1, -1

    # Running

    def run(self, statements: int) -> Status:
        """Runs until the program waits or ends, or until about that many statements have run.

        In WebAssembly, a slice that often needs Python ends sooner.
        """
        if self.status is FINISHED:
            return self.status
        if self._tiering and self._engine == "wasm":
            self._tiering.run_in_module(statements)
        elif self._engine:
            self.compute(statements)
        elif self._tiering:
            self._tiering.run_where_best(statements)
        elif statements > self._stride:
            self._run_in_strides(statements)
        elif self.compute(statements):
            self._note_computing(statements)
        return self.status

    def _run_in_strides(self, statements: int) -> None:
        end, left = self.work + statements, statements
        while self.compute(stride := left if left < (most := self.stride) else most):
            self._note_computing(stride)
            if self._tiering or (left := end - self.work) <= 0:
                break
        if self.status is RUNNING and (left := end - self.work) > 0:
            (self._tiering.run_where_best if self._tiering else self.compute)(left)

    def _note_computing(self, statements: int) -> None:
        self._computed += statements
        if self._computed >= min(_LONG_RUN, _LONG_RUN_STRIDES * self._stride):
            self._computed, so_far = -_MOST_FUEL, self._computed  # so as to try but seldom
            with suppress(NotDownloaded):  # the page may be offline
                self._start_tiering(so_far)

    def compute(self, statements: int) -> bool:
        """`run`, in Python. True if the slice was used up, and hardly at all by input or output."""
        if self._tiering:
            self._tiering.leave()
        charged = self._charged
        status = self.run_code(self._linker.regions, statements)
        return status is RUNNING and 20 * (self._charged - charged) < statements

    def run_code(self, regions: Mapping[int, Callable[[], int]], statements: int) -> Status:
        """`run`, with this code for each node."""
        stack, fuel, node = self._stack, self._fuel, self._node
        given = 0 if statements < 0 else _MOST_FUEL if statements > _MOST_FUEL else statements
        self._work_at_empty += given - fuel.cell_contents
        fuel.cell_contents, self.status = given, RUNNING
        try:
            while node > 0 and fuel.cell_contents >= 0:
                node = regions[node]() or stack.pop()
        except (Fault, IndexError) as error:
            self._node = node
            raise self._fault(error) from None
        if node > 0:
            self._node = node
        elif self._unwound:
            stack += self._unwound[::-1]
            self._unwound.clear()
        return self.status

    def trace(self, statements: int, observer: Observer | None = None) -> Status:
        """Runs exactly that many statements and stops before the next, if it gets so far."""
        if self.status is Status.FINISHED:
            return self.status
        self._fetch_state()
        self._work_at_empty, self._fuel.cell_contents, self.status = self.work, 0, RUNNING
        observer = observer or self._listener
        self._globals["wrote"] = observer.wrote if observer else _ignore
        begins, indexes = self.image.contents.node_begins, self.image.contents.node_statements
        code = self._linker.traced
        traced = _Intercepted(code, self.on_node) if self.on_node else code
        stack, node = self._stack, self._node
        try:
            while node > 0:
                self._node = node
                if begins[node]:
                    if statements <= 0 or (observer and observer.statement(indexes[node])):
                        break
                    statements -= 1
                    self._work_at_empty += 1
                node = traced[node]() or stack.pop()
        except (Fault, IndexError) as error:
            raise self._fault(error) from None
        return self.status

    def probing(self, listener: Listener) -> AbstractContextManager[None]:
        """Meanwhile every run is in Python, and reports to the listener."""
        compiler = self.image.compiler()
        self._globals.update(probe=listener, watched=listener.watched)
        return self._listening(listener, lambda node: compiler.probed(node, listener.probes))

    @contextmanager
    def trapping(self, words: Collection[int]) -> Iterator[None]:
        """Meanwhile every run is in Python, and raises `traps.Trapped` at a store into one of these
        words. The machine is then of no use until it is restored."""
        from pyadvent.machine.traps import Traps

        traps, store = Traps(self._memory, self._private, words), self._all_cells[STORE_CELL]
        with self._listening(traps, lambda node: traps.planted(self.image.region(node))):
            try:
                store.cell_contents = traps.store
                yield
            finally:
                store.cell_contents = self._memory

    @contextmanager
    def _listening(
        self, listener: Observer, changed: Callable[[int], Region | None]
    ) -> Iterator[None]:
        engine = self._engine
        with self._linker.replacing(changed):
            try:
                self._listener, self._engine = listener, "python"
                yield
            finally:
                self._listener, self._engine = None, engine

    def _fault(self, error: Fault | IndexError) -> Exception:
        """The error, with the FORTRAN statements that were under way."""
        self._fetch_state()
        statements, in_program = self._linker.statements_in(error.__traceback__)
        calls = self.calls[:-1] + statements
        if isinstance(error, IndexError) and not in_program:
            return error  # the mistake is pyadvent's, not the program's
        reason = error.reason if isinstance(error, Fault) else OUTSIDE_MEMORY
        if reason == OUTSIDE_MEMORY:
            reason = self.image.compiler().describe_bad_subscript(calls[-1], self.read) or reason
        return Fault(reason, [self.image.statements[index] for index in reversed(calls)])

    # What generated code calls

    def _finish(self, node: int, back: int) -> bool:
        """Runs the rest of a routine, after its first region. True if the run has stopped."""
        regions, fuel = self._linker.regions, self._fuel
        while node and node > 0:
            if fuel.cell_contents < 0:
                self._node = node
                break
            node = regions[node]()
        if not node:
            return False
        self._unwound.append(back)
        return True

    def _enter(self, entry: int, back: int) -> int:
        """A call through the run loop."""
        contents = self.image.contents
        units = [
            contents.statements[contents.node_statements[n]].unit
            for n in (entry, back, *self._stack)
        ]
        if units[0] in units[1:]:
            language = "FORTRAN 77" if contents.rules.accepts_fortran_77 else "FORTRAN IV"
            raise Fault(f"{units[0]} is called while it is running: {language} has no recursion")
        self._stack.append(back)
        return entry

    def _wait(self, node: int) -> int:
        self._node, self.status = node, LINE
        return STOPPED

    def _pause(self, node: int, text: str) -> int:
        self._node, self.status, self.pause_text = node, Status.PAUSE, text
        return STOPPED

    def _stop(self, node: int, text: str) -> int:
        self.devices.io.stop(text)
        self._node, self.status = node, Status.FINISHED
        return STOPPED


def check_engine(engine: Engine | None) -> None:
    if engine not in (None, *ENGINES):
        raise Error(f"There is no engine {engine!r}: there are {' and '.join(ENGINES)}.")
    if engine == "wasm":
        from pyadvent.machine.wasm import hosts

        if not hosts.is_available():
            raise Error("This needs the extra `wasm`. In pyadvent's folder: pip install '.[wasm]'")


def _fail(reason: str) -> NoReturn:
    raise Fault(reason)


def _ignore(address: int, count: int) -> None:
    pass
