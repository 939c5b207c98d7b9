"""A stretch of a replay, kept node by node and store by store.

A *step* is one run of a node of the IR, numbered from 0. A *time* is a count of the words stored so
far. From these, any word can be read as it was at any time, with no machine.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pyadvent.compiler.ir import graph
from pyadvent.errors import Error
from pyadvent.fortran.evaluate import Read
from pyadvent.inspector.replay import STRIDE, TraceObserver, before_statement, time_key
from pyadvent.inspector.stops import deposits
from pyadvent.inspector.strings import Datum
from pyadvent.inspector.why.reasons import Moment
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task
from pyadvent.machine.faults import Fault

# One statement can run or store without bound, as in an implied DO. Past either of these, the
# recording starts afresh. They keep it under 100 MB.
MAX_STEPS = 500_000
MAX_STORES = 300_000

NONE = -1  # for a step or a time that is not in the recording


class Store(NamedTuple):
    step: int  # of a change by hand, the step that follows it
    report: int  # which of its node's reports it was in; NONE for a change by hand
    address: int
    word: int


class Recording(TraceObserver):
    """It starts where the job stands. Its cached properties are for when it has ended."""

    def __init__(self, job: Job, ir: graph.Program) -> None:
        self.ir = ir
        self.journal = job.turns
        self.overflowed = self.faulted = False
        self._enough: Callable[[int], bool] | None = None
        self._job, self._machine = job, job.machine
        self._nodes, self._results = ir.nodes, ir.source_map.results
        now = time_key(job.position)
        self._deposits = deque(d for d in deposits(job) if time_key(d.position) > now)
        self.characters = len(job.present.output)  # that this turn has printed
        self._dropped = job.characters_printed - self.characters  # by the end of set-up
        self._start(self._machine.count)

    def _start(self, count: int) -> None:
        self.steps: list[graph.Node] = []
        self.times: list[int] = []  # at the start of each step
        self.stores: list[Store] = []
        self.results: dict[tuple[int, graph.CallResult], Datum] = {}  # by step
        self.printed: list[tuple[int, int]] = []  # the turn's characters so far, and the step
        self.by_hand: dict[int, Position] = {}  # by time
        self.typed: set[int] = set()  # the steps that read the teletype
        self.turns = [(0, self._job.turn)]  # the first step of each turn, and its number
        self.first_count = count
        self._memory = self._machine.words()
        self._reports = 0
        self._watched: graph.Node | None = None

    # Making it

    def running(self, until: Position, enough: Callable[[int], bool] | None = None) -> Task[None]:
        """Records up to a position, a fault, or a statement before which there is `enough`."""
        job, (last_turn, last_count) = self._job, time_key(until)
        self._enough = enough
        while not self.done:
            if not job.running:
                if job.turn >= last_turn:
                    return
                job.begin_next()
                self.turns.append((len(self.steps), job.turn))
                self.printed, self.characters, self._dropped = [], 0, 0
            left = last_count - job.machine.count if job.turn == last_turn else STRIDE
            self._stride(min(left, STRIDE))
            if job.turn == last_turn and job.machine.count >= last_count:
                return
            yield job.turn

    def _stride(self, statements: int) -> None:
        self._machine.on_node = self._node
        try:
            self._job.step(statements, self)
        except Fault:  # the job has taken the turn back
            assert self._job.stopped is not None
            self.printed.append((len(self._job.stopped.output), len(self.steps) - 1))
            self.done = self.faulted = True
        else:
            self._look()
            self._note_deposits()
        finally:
            self._machine.on_node = None

    def statement(self, index: int) -> bool:
        if self._watched:
            self._look()
        if self._deposits:
            self._note_deposits()
        if self._enough and self._enough(index):
            self.done = True
        return self.done

    def wrote(self, address: int, count: int) -> None:
        step, read = len(self.steps) - 1, self._machine.read
        for at in range(address, address + count):
            self.stores.append(Store(step, self._reports, at, read(at)))
        self._reports += 1

    def _node(self, number: int) -> int:
        node = self._nodes[number - 1]
        if self._watched:
            self._look()
        if len(self.steps) >= MAX_STEPS or len(self.stores) >= MAX_STORES:
            self.overflowed = True
            self._start(self._machine.count - node.begins)
        self.steps.append(node)
        self.times.append(len(self.stores))
        self._reports = 0
        if node.slow or not node.successors or node in self._results:
            self._watched = node
        return number

    def _look(self) -> None:
        """Notes what the last node did besides storing."""
        node, step, self._watched = self._watched, len(self.steps) - 1, None
        if node is None:
            return
        for result in self._results.get(node, ()):
            self.results[step, result] = self._machine.temporary(result.variable.slot)
        job = self._job
        if isinstance(node.exit, graph.Wait) and job.running:  # the PAUSE that ends set-up
            self.printed, self.characters, self._dropped = [], 0, job.characters_printed
        characters = job.characters_printed - (self._dropped if job.running else 0)
        if characters > self.characters:
            self.characters = characters
            self.printed.append((characters, step))
        if len(self.stores) > self.times[step] and self._machine.devices.io.reads_teletype:
            self.typed.add(step)

    def _note_deposits(self) -> None:
        now = time_key(self._job.position)
        while self._deposits and time_key(self._deposits[0].position) <= now:
            deposit = self._deposits.popleft()
            self.by_hand[len(self.stores)] = deposit.position
            self.stores.append(Store(len(self.steps), NONE, deposit.address, deposit.new))

    # Memory

    @cached_property
    def _stored(self) -> dict[int, list[int]]:
        """The times of the stores into each word."""
        times: dict[int, list[int]] = {}
        for time, store in enumerate(self.stores):
            times.setdefault(store.address, []).append(time)
        return times

    def last_store(self, address: int, time: int) -> int:
        """The time of the last store into a word before `time`."""
        times = self._stored.get(address, ())
        return times[at - 1] if (at := bisect_left(times, time)) else NONE

    def memory(self, time: int) -> Read:
        def read(address: int) -> int:
            if not 0 <= address < len(self._memory):
                raise Error(f"there is no word {address}")
            last = self.last_store(address, time)
            return self._memory[address] if last == NONE else self.stores[last].word

        return read

    def instruction(self, time: int) -> graph.Instruction | None:
        """The one that made a store. None for a change by hand."""
        step, report, _, _ = self.stores[time]
        if report == NONE:
            return None
        instructions = self.steps[step].instructions
        return [each for each in instructions for _ in range(_reports(each))][report]

    def time_within(self, step: int, instructions: int) -> int:
        """The time when a step has run so many of its instructions."""
        reports = sum(map(_reports, self.steps[step].instructions[:instructions]))
        time = self.times[step]
        while time < len(self.stores) and self.stores[time][:2] < (step, reports):
            time += 1
        return time

    def time_after(self, step: int) -> int:
        return self.times[step + 1] if step + 1 < len(self.times) else len(self.stores)

    # Calls

    @cached_property
    def _links(self) -> tuple[list[int], list[int], dict[int, int]]:
        earlier, callers, returns = [], [], {}
        last = caller = NONE
        for step, node in enumerate(self.steps):
            earlier.append(last)
            callers.append(caller)
            last = step
            if node.slow or not node.successors:
                if isinstance(node.exit, graph.Call):
                    last, caller = NONE, step
                elif isinstance(node.exit, graph.Return):
                    returns[caller] = step
                    last, caller = caller, NONE if caller == NONE else callers[caller]
                elif isinstance(node.exit, graph.Stop):
                    last = caller = NONE
        return earlier, callers, returns

    @property
    def earlier(self) -> list[int]:
        """For each step, the one before it in the same call of its unit."""
        return self._links[0]

    @property
    def callers(self) -> list[int]:
        """For each step, the one that called its unit."""
        return self._links[1]

    def return_from(self, step: int) -> int:
        """The RETURN that ended the call of the unit in which a step ran."""
        caller = self.callers[step]
        return NONE if caller == NONE else self._links[2].get(caller, NONE)

    def later(self, step: int) -> int:
        """The next step in the same call of the unit."""
        exit = self.steps[step].exit
        if isinstance(exit, graph.Call):
            step = self._links[2].get(step, len(self.steps))
        elif isinstance(exit, graph.Return | graph.Stop):
            return NONE
        return step + 1 if step + 1 < len(self.steps) else NONE

    def run_of(self, step: int) -> list[int]:
        """The steps of the run of a statement that holds this one, as far as they are recorded."""
        steps, earlier = self.steps, self.earlier
        statement, first = steps[step].statement, step
        while not steps[first].begins and earlier[first] != NONE:
            if steps[earlier[first]].statement != statement:
                break
            first = earlier[first]
        run = [first]
        while (step := self.later(run[-1])) != NONE:
            if steps[step].begins or steps[step].statement != statement:
                break
            run.append(step)
        return run

    # Positions

    @cached_property
    def _counts(self) -> list[int]:
        """The machine's count before each step, and after the last."""
        return list(accumulate([node.begins for node in self.steps], initial=self.first_count))

    def turn_of(self, step: int) -> int:
        return self.turns[bisect_right(self.turns, step, key=lambda turn: turn[0]) - 1][1]

    def position(self, step: int) -> Position:
        """The last moment before a step at which a job can stand, in the same turn."""
        return Position(self.turn_of(step), self._counts[step])

    def first_step(self, turn: int, count: int = 0) -> int:
        """The first in that turn, once the machine's count has reached `count`."""
        start = max(step for step, number in self.turns if number <= turn or not step)
        return max(start, bisect_left(self._counts, count) - 1)

    def moment(self, step: int, time: int) -> Moment:
        """A time during a step, in terms that hold in any recording."""
        turn, count = self.turn_of(step), self._counts[step + 1]
        return Moment(turn, count, time - self.times[self.first_step(turn, count)])

    def time(self, moment: Moment) -> int:
        step = self.first_step(moment.turn, moment.statements)
        return self.times[step] + moment.stores if step < len(self.times) else NONE


def _reports(instruction: graph.Instruction) -> int:
    """How many times traced code calls `wrote` for it."""
    match instruction:
        case graph.Assign(observed=observed):
            return observed
        case graph.RuntimeCall(writes=writes):
            return len(writes)
    return not isinstance(instruction, graph.CheckSlice)


def starting(job: Job, ir: graph.Program, turn: int, count: int) -> Task[Recording]:
    """A recording that starts where so many statements have run, in that turn or before it.

    At the start of a turn, it holds the READ that takes the line.
    """
    count = max(count, 0)
    if count < job.turns[turn].first_count:
        turn = before_statement(job, count, turn).turn
    if turn and count <= job.turns[turn].first_count:
        yield from job.seeking(turn, count)  # which leaves a checkpoint just before the turn
        yield from job.seeking(turn - 1)
    else:
        yield from job.seeking(turn, count)
    return Recording(job, ir)
