"""The run loop.

A program is a graph of numbered nodes. A *region* is a Python function that runs from one node
and returns the next to run, 0 if its unit has returned, or -1 if the run has stopped. Regions
call each other directly; when a run stops, each caller notes where it would have gone on. So
between runs the whole state is plain data: memory, the cells, one node and a stack of nodes.

Private scalars, the lowest addresses, live in closure cells, which Python reaches nearly as
quickly as locals. Their words in `memory` are unused. A REAL there can be held as a float.

*Fuel* is how many statements are left of the slice. Fast code counts statements by using it up.

A long run can move to WebAssembly (`machine.wasm`). The words and the slots then stay in the
module's memory from one slice to the next, so whatever uses `_memory` or `_cells` must first call
`_fetch_state`. They are always back once the program waits or ends.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from enum import Enum
from functools import partial
from operator import attrgetter, itemgetter
from types import CellType, FunctionType, TracebackType
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Protocol

from pyadvent.errors import Error, NotDownloaded
from pyadvent.machine.devices import Devices
from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.image import (
    CODE_FILE,
    MEMORY_CELL,
    PREAMBLE_LINES,
    STORE_CELL,
    Image,
    Probes,
    Region,
)
from pyadvent.machine.memo import Memo
from pyadvent.machine.reals import to_word
from pyadvent.machine.snapshot import Snapshot
from pyadvent.machine.support import HELPERS, Support
from pyadvent.machine.words import wrap

if TYPE_CHECKING:
    from pyadvent.machine.wasm.tiering import Tiering

Engine = Literal["python", "wasm"]
ENGINES = ("python", "wasm")

STOPPED = -1
# No thought is given to WebAssembly until a run has computed for so many statements, or strides.
_LONG_RUN, _LONG_RUN_STRIDES = 100_000, 3
_SHORTEST_STRIDE = 5_000
_MOST_FUEL = 1 << 29  # Python's arithmetic is quickest below 2**30

_CONTENTS = attrgetter("cell_contents")

_Code = Memo[int, Callable[[], int]]


class Status(Enum):
    RUNNING = "running"
    LINE = "line"
    PAUSE = "pause"
    FINISHED = "finished"


# To look a member up takes as long as two calls, and each turn would do so four times.
RUNNING, LINE, FINISHED = Status.RUNNING, Status.LINE, Status.FINISHED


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

    def __init__(self, code: _Code, on_node: Callable[[int], int]) -> None:
        self._code, self._on_node = code, on_node

    def __getitem__(self, node: int) -> Callable[[], int]:
        return self._code[self._on_node(node)]


class Machine:
    def __init__(
        self,
        image: Image[Any],
        *,
        disk: Mapping[str, bytes],
        clock: datetime,
        seed: int | None = None,
        engine: Engine | None = None,
    ) -> None:
        contents = image.contents
        self.image = image
        self.status = Status.RUNNING
        self.pause_text = ""
        self.size = len(contents.memory)
        # `trace` calls this before each node, and runs the node that it returns.
        self.on_node: Callable[[int], int] | None = None
        self._memory = list(contents.memory)
        self._private = contents.private
        self.devices = Devices(
            self._memory, contents.formats, disk=disk, clock=clock, seed=seed, rules=image.rules
        )
        temporaries = [0] * (contents.slots - contents.private)
        self._cells = [CellType(word) for word in self._memory[: self._private] + temporaries]
        self._fuel, charge = self._make_fuel()
        # In the order in which a Region numbers them.
        self._all_cells = [*self._cells, CellType(self._memory), self._fuel, CellType(self._memory)]
        self._work_at_empty = 0  # what `work` will be when the fuel is gone
        self._charged = 0
        self._node = contents.start
        self._stack: list[int] = []
        self._unwound: list[int] = []  # the part of the stack that was Python's, innermost first
        self._globals: dict[str, Any] = {
            # To add a name later would undo Python's specialised look-ups of all the others.
            **dict.fromkeys([*image.linked_names, "wrote", "probe", "watched"]),
            **HELPERS,
            "data": contents.data,
            "finish": self._finish,
            "enter": self._enter,
            "wait": self._wait,
            "pause": self._pause,
            "stop": self._stop,
            "fail": _fail,
        }
        self._support = Support(self.devices, self._memory, charge)
        nodes = len(contents.node_begins)
        self._regions: _Code = Memo(lambda node: self._bind(image.region(node)), nodes)
        self._traced: _Code = Memo(lambda node: self._bind(image.traced(node)), nodes)
        self._bound: dict[int, Region] = {}  # by the identity of their code
        self._callees: dict[str, int] = {}  # the routines that bound code calls, with their heads
        self._listener: Observer | None = None
        self._tiering: Tiering | None = None
        self._computed = 0  # statements, in the strides that ran out with little input or output
        self._stride = max(_SHORTEST_STRIDE, 50 * len(contents.statements))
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
    def stride(self) -> int:
        """How many statements to run before the engine is chosen again. A stop can need new code,
        which is dear in a large program, and dearer if the compiler must first be loaded."""
        return self._stride if self.image.has_ir else _MOST_FUEL

    def _start_tiering(self, computed: int = 0) -> None:
        from pyadvent.machine.wasm.engine import Parts
        from pyadvent.machine.wasm.tiering import Tiering

        if not self._tiering:
            state = self._memory, self._cells, self._fuel, self._stack
            parts = Parts(
                self.image, self.devices, *state, self._bind, self._use_memory, self._end_slice
            )
            self._tiering = Tiering(self, parts, computed)

    def _use_memory(self, memory: list[int]) -> None:
        self._globals["wrote"] = _ignore
        self._all_cells[MEMORY_CELL].cell_contents = memory
        self._support.use_memory(memory)

    def _end_slice(self) -> None:
        self._work_at_empty, self._fuel.cell_contents = self.work - 1, -1

    def _fetch_state(self) -> None:
        if self._tiering:
            self._tiering.leave()

    # State

    @property
    def count(self) -> int:
        """How many statements have begun."""
        fuel: int = self._fuel.cell_contents
        return self._work_at_empty - fuel - self._charged

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def work(self) -> int:
        """The count, plus the time that input and output took, measured in statements."""
        fuel: int = self._fuel.cell_contents
        return self._work_at_empty - fuel

    @property
    def calls(self) -> list[int]:
        """The statements under way, outermost first. The last is about to run, or waiting."""
        statements = self.image.contents.node_statements
        return [statements[node] for node in (*self._stack, self._node)]

    def read(self, address: int) -> int:
        if self._tiering:  # lenses read many words, so this saves a call
            self._tiering.leave()
        if 0 <= address < self._private:
            word: int = self._cells[address].cell_contents
            return to_word(word) if type(word) is float else word
        if not 0 <= address < self.size:
            raise Error(f"there is no word {address}: this program has {self.size} words")
        return self._memory[address]

    def temporary(self, slot: int) -> Any:
        """What one of the compiler's own slots holds. A REAL is given as its word."""
        self._fetch_state()
        held = self._cells[slot].cell_contents
        return to_word(held) if type(held) is float else held

    def write(self, address: int, word: int) -> None:
        self.read(address)
        self._refuse_running_index(address)
        if address < self._private:
            self._cells[address].cell_contents = wrap(word)
        else:
            self._memory[address] = wrap(word)

    def _refuse_running_index(self, address: int) -> None:
        """A loop's code relies on the range of its index, and may count its trips by it."""
        under_way = [] if self.status is Status.FINISHED else self.calls
        for index, do, last in self.image.contents.loops:
            if index == address and any(do < statement <= last for statement in under_way):
                place = self.image.statements[do]
                raise Error(
                    f"That word is the index of the DO at {place.file}:{place.line}. "
                    "FORTRAN does not let it change while the loop runs."
                )

    def words(self) -> list[int]:
        self._fetch_state()
        words = self._memory.copy()
        words[: self._private] = self.private_words()
        return words

    def private_words(self) -> list[int]:
        """The first words of memory. The rest can be read in `devices.memory`."""
        self._fetch_state()
        held = list(map(_CONTENTS, self._cells[: self._private]))
        if type(sum(held)) is int:  # which is the quickest way to see that none is a float
            return held
        return [to_word(each) if type(each) is float else each for each in held]

    def snapshot(self) -> Snapshot:
        self._fetch_state()
        cells = [cell.cell_contents for cell in self._cells]
        cells[self._private :] = _unshared(cells[self._private :])
        return Snapshot(
            tuple(self._memory),
            cells,
            self._node,
            tuple(self._stack),
            self.status.value,
            self.pause_text,
            self.count,
            self._charged,
            self.devices.snapshot(),
        )

    def restore(self, snapshot: Snapshot) -> None:
        self._fetch_state()
        self._memory[:] = snapshot.memory
        held = snapshot.cells[: self._private] + _unshared(snapshot.cells[self._private :])
        for cell, contents in zip(self._cells, held, strict=True):
            cell.cell_contents = contents
        self._node, self._stack[:] = snapshot.node, snapshot.stack
        self._unwound.clear()  # which an interrupt can leave
        self.status, self.pause_text = Status(snapshot.status), snapshot.pause_text
        self._work_at_empty = snapshot.statements + snapshot.charged
        self._charged, self._fuel.cell_contents = snapshot.charged, 0
        self.devices.restore(snapshot.devices)

    def restart(self) -> None:
        """As when a core image is run: from the top, with every variable kept."""
        self._node, self.status = self.image.contents.start, Status.RUNNING
        self._stack.clear()
        self.devices.restart()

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
        end = self.work + statements
        while self.compute(stride := min(end - self.work, self.stride)):
            self._note_computing(stride)
            if self._tiering or self.work >= end:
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
        status = self.run_code(self._regions, statements)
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
        traced = _Intercepted(self._traced, self.on_node) if self.on_node else self._traced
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
        """`changed` gives a node's region, or None for the usual one."""
        usual, engine, bound = self._regions, self._engine, set[int]()

        def code(node: int) -> Callable[[], int]:
            if not (region := changed(node)):
                return usual[node]
            bound.add(id(region.code))
            return self._bind(region)

        try:
            self._listener, self._engine = listener, "python"
            self._use_regions(Memo(code, len(self.image.contents.node_begins)))
            yield
        finally:
            self._listener, self._engine = None, engine
            self._use_regions(usual)
            for key in bound:
                self._bound.pop(key, None)

    def _use_regions(self, regions: _Code) -> None:
        self._regions = regions
        for name, node in self._callees.items():
            self._globals[name] = partial(self._call_first_time, name, node)

    def _bind(self, region: Region) -> Callable[[], int]:
        names = self._globals
        for name, owner, routine in region.routines:
            if not names.get(name):
                names[name] = self._support.find(owner, routine)
        for name, node in region.callees:
            if not names.get(name):
                self._callees[name] = node
                names[name] = partial(self._call_first_time, name, node)
        self._bound[id(region.code)] = region
        closure = itemgetter(*region.cells)(self._all_cells)
        return FunctionType(region.code, names, None, region.defaults, closure)

    def _call_first_time(self, name: str, node: int) -> int:
        region = self._globals[name] = self._regions[node]
        return region()

    def _fault(self, error: Fault | IndexError) -> Exception:
        """The error, with the FORTRAN statements that were under way."""
        self._fetch_state()
        calls = self.calls[:-1]
        link: TracebackType | None = error.__traceback__
        in_program = False
        while link:
            code = link.tb_frame.f_code
            if in_program := code.co_filename == CODE_FILE:
                lines = self._bound[id(code)].statements
                calls.append(lines[link.tb_lineno - code.co_firstlineno - PREAMBLE_LINES])
            link = link.tb_next
        if isinstance(error, IndexError) and not in_program:
            return error  # the mistake is pyadvent's, not the program's
        reason = error.reason if isinstance(error, Fault) else OUTSIDE_MEMORY
        if reason == OUTSIDE_MEMORY:
            reason = self.image.compiler().describe_bad_subscript(calls[-1], self.read) or reason
        return Fault(reason, [self.image.statements[index] for index in reversed(calls)])

    # What generated code calls

    def _finish(self, node: int, back: int) -> bool:
        """Runs the rest of a routine, after its first region. True if the run has stopped."""
        regions, fuel = self._regions, self._fuel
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

    def _make_fuel(self) -> tuple[CellType, Callable[[int], None]]:
        """Its cell, and `charge`. That is a closure because `cell_contents` takes twice as long."""
        fuel = 0

        def charge(statements: int) -> None:
            """Uses up some of the slice, and leaves the count as it is."""
            nonlocal fuel
            fuel -= statements
            self._charged += statements

        assert charge.__closure__
        return charge.__closure__[charge.__code__.co_freevars.index("fuel")], charge


def check_engine(engine: Engine | None) -> None:
    if engine not in (None, *ENGINES):
        raise Error(f"There is no engine {engine!r}: there are {' and '.join(ENGINES)}.")
    if engine == "wasm":
        from pyadvent.machine.wasm import hosts

        if not hosts.is_available():
            raise Error("This needs the extra `wasm`. In pyadvent's folder: pip install '.[wasm]'")


def _unshared(temporaries: list[Any]) -> list[Any]:
    """A temporary can hold an output list that is still growing."""
    return [each.copy() if type(each) is list else each for each in temporaries]


def _fail(reason: str) -> NoReturn:
    raise Fault(reason)


def _ignore(address: int, count: int) -> None:
    pass
