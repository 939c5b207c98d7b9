"""Dynamic dependence in a recording: the branches that a step hung on, and the store that gave a
word its value."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from pyadvent.compiler.analysis.control import Control
from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.why.operands import Operand, Run
from pyadvent.inspector.why.recording import NONE, Recording

MAX_SLICE = 40  # stores that are followed back from one statement
_LONGEST_SKIP = 100  # nodes


class Branch(NamedTuple):
    step: int
    led_to: int  # the step that hung on it
    goal: int  # the step in its unit that was asked about
    repeated: bool  # it was in an earlier trip of a loop


class Flow(NamedTuple):
    """A value that was read, on the way to another."""

    address: int
    read: int  # the time
    step: int  # that read it
    stored: int  # the time, or NONE
    direct: bool  # it went into the other value, and not just into a subscript


class Dependence:
    def __init__(self, recording: Recording, listing: Listing, control: Control) -> None:
        self.recording, self.listing, self.control = recording, listing, control
        self.source_map = recording.ir.source_map
        self._runs: dict[int, Run] = {}

    def run(self, step: int) -> Run:
        if step not in self._runs:
            run = Run(self.recording, self.listing, self.recording.run_of(step))
            self._runs |= dict.fromkeys(run.steps, run)
        return self._runs[step]

    def unit(self, step: int) -> tree.Unit:
        return self.listing.units[self.listing.locations[self.recording.steps[step].statement].unit]

    def calls(self, step: int) -> Iterator[int]:
        """The steps of the calls under way, innermost first, and then NONE."""
        while step != NONE:
            yield (step := self.recording.callers[step])

    # Control

    def branches(self, step: int, floor: int) -> Iterator[Branch]:
        """The branches back to `floor` whose ways had not yet joined at a step, the latest first.
        Those of its unit come first, and then those that each call under way hung on."""
        while step >= max(floor, 0):
            yield from self.local_branches(step, floor)
            step = self.recording.callers[step]

    def local_branches(self, step: int, floor: int) -> Iterator[Branch]:
        recording, decisions = self.recording, self.source_map.decisions
        nodes, path = recording.steps, self._path(step, floor)
        if not any(nodes[each] in decisions for each in path[1:]):
            return
        joins = self.control.joins(recording.ir.unit_of(nodes[step]))
        last_trips = self._without_loops(path)
        passed, repeats, goal = {nodes[step]}, set(), step
        for each in path[1:]:
            node = nodes[each]
            if node in decisions and joins.get(node) not in passed:
                if each in last_trips:
                    yield Branch(each, step, goal, repeated=False)
                    step = each
                elif node not in passed and node not in repeats:
                    repeats.add(node)
                    yield Branch(each, step, goal, repeated=True)
            passed.add(node)

    def _path(self, step: int, floor: int) -> list[int]:
        """The steps of one call of a unit, from this one backwards."""
        earlier, path = self.recording.earlier, []
        while step >= max(floor, 0):
            path.append(step)
            step = earlier[step]
        return path

    def _without_loops(self, path: list[int]) -> set[int]:
        """Going forwards, each return to a node forgets the steps since it was last run."""
        nodes = self.recording.steps
        last = {nodes[step]: at for at, step in reversed(list(enumerate(path)))}
        kept, at = set(), len(path) - 1
        while at >= 0:
            at = last[nodes[path[at]]]
            kept.add(path[at])
            at -= 1
        return kept

    def other_way(self, step: int) -> graph.Node:
        """The way that a branch did not go."""
        yes, no = self.recording.steps[step].successors
        return no if self.recording.steps[step + 1] is yes else yes

    def may_lead(self, branch: Branch, step: int) -> bool:
        """Whether its other way might well have led to the node of that step too."""
        nodes, other = self.recording.steps, self.other_way(branch.step)
        return self.control.may_lead(nodes[branch.step], other, nodes[step])

    def is_in_loop(self, step: int) -> bool:
        """Whether it is in a DO, or ran more than once in that call."""
        node = self.recording.steps[step]
        return node.loop_depth > 0 or self._times_run[self.recording.callers[step], node] > 1

    @cached_property
    def _times_run(self) -> Counter[tuple[int, graph.Node]]:
        return Counter(zip(self.recording.callers, self.recording.steps, strict=True))

    def skipped_stores(self, flow: Flow, floor: int) -> Iterator[int]:
        """The branches since a word was stored that kept it from being replaced, the latest first.

        They are in the call that read it and, if that is another, in the call that stored it.
        """
        recording = self.recording
        step = floor if flow.stored == NONE else recording.stores[flow.stored].step
        since = max(floor, step)
        if flow.stored == NONE or flow.stored in recording.by_hand:
            yield from self._skips(flow.step, since, flow.address, set())
            return
        guards = {recording.steps[each.step] for each in self.local_branches(step, floor)}
        yield from self._skips(flow.step, since, flow.address, guards)
        if step < (end := recording.return_from(step)) < flow.step:
            yield from self._skips(end, since, recording.stores[flow.stored].address, guards)

    def _skips(self, last: int, first: int, address: int, guards: set[graph.Node]) -> Iterator[int]:
        """Each was passed with a store as its other way, or jumped round statements with one.

        The `guards` let the word be stored. Failing on a later trip, one does not explain it,
        unless it ends the loop.
        """
        recording, decisions = self.recording, self.source_map.decisions
        path = self._path(last, first)
        passed, earliest = {recording.steps[last]}, {recording.steps[step]: step for step in path}
        for step in path[1:]:
            node = recording.steps[step]
            if node not in passed and decisions.get(node, "loop") != "loop":
                join = self.control.joins(recording.ir.unit_of(node)).get(node)
                other = self.other_way(step)
                jumped = decisions[node] == "choice" or other is node.successors[1]
                at_once = not jumped or self.is_in_loop(step)
                is_later_trip = node in guards and join in earliest and earliest[join] < step
                if (
                    join in passed
                    and not is_later_trip
                    and _may_store(other, join, address, at_once)
                ):
                    yield step
            passed.add(node)

    # Data

    def purpose(self, time: int) -> graph.PassedIn | graph.PassedBack | graph.Stepped | None:
        instruction = self.recording.instruction(time)
        return self.source_map.stores.get(instruction) if instruction else None

    def writer(self, address: int, time: int) -> int:
        """The time of the store that gave a word its value, or NONE."""
        return self.trace_back([address], time)

    def trace_back(self, words: list[int], time: int) -> int:
        """An argument that was copied back has the value that its routine gave the dummy, or else
        the one that it had. `words` ends with the one in question, after the arguments that it is
        a dummy for. It is left as it was at the store, or at the start of the recording."""
        while (time := self.recording.last_store(words[-1], time)) != NONE:
            purpose = self.purpose(time)
            if isinstance(purpose, graph.PassedBack):
                words.append(purpose.dummy)
            elif isinstance(purpose, graph.PassedIn) and len(words) > 1:
                words.pop()
            else:
                break
        return time

    def stored_value(self, time: int) -> list[Operand]:
        """What a store took its value from."""
        if time == NONE or time in self.recording.by_hand:
            return []
        purpose = self.purpose(time)
        if isinstance(purpose, graph.Stepped):
            start = self.loop_start(time)
            run, wanted = self.run(self.recording.stores[start].step), purpose.loop.first
        elif isinstance(purpose, graph.PassedIn):
            run, wanted = self.run(self.recording.stores[time].step), purpose.argument
        else:
            return self.run(self.recording.stores[time].step).operands
        return [run.evaluated[wanted]] if wanted in run.evaluated else []

    def assigned(self, operand: Operand) -> Operand | None:
        """What was assigned or passed to a variable, or to a function's result."""
        if operand.address is None:
            return None
        values = self.stored_value(self.writer(operand.address, operand.time))
        return values[0] if len(values) == 1 and values[0].words == operand.words else None

    def stores_again(self, run: Run) -> bool:
        """Whether it assigned to a word that the same statement had stored last."""
        if run.target is None or run.target.address is None:
            return False
        stored = self.writer(run.target.address, run.target.time)
        if stored == NONE or stored in self.recording.by_hand:
            return False
        return self.run(self.recording.stores[stored].step).statement is run.statement

    def is_from_loop(self, flow: Flow) -> bool:
        """Whether it is the index of a DO, or was stored in a loop."""
        if flow.stored == NONE or flow.stored in self.recording.by_hand:
            return False
        is_index = isinstance(self.purpose(flow.stored), graph.Stepped)
        return is_index or self.is_in_loop(self.recording.stores[flow.stored].step)

    def loop_start(self, time: int) -> int:
        """From a store into the index of a DO, the first such store that was recorded."""
        recording, address = self.recording, self.recording.stores[time].address
        while not self.opens_loop(time):
            if (before := recording.last_store(address, time)) == NONE:
                break
            time = before
        return time

    def opens_loop(self, time: int) -> bool:
        if time in self.recording.by_hand:
            return False
        node = self.recording.steps[self.recording.stores[time].step]
        is_stepped = isinstance(self.purpose(time), graph.Stepped)
        return is_stepped and self.source_map.decisions.get(node) != "loop"

    def slice(
        self, operands: Iterable[Operand], floor: int, ignores: Callable[[int], bool] | None = None
    ) -> Iterator[Flow]:
        """The values that these came from, the closest first, back to the step `floor`.

        It leaves out the stores of the steps that it `ignores`, with all that went into them.
        """
        work = deque((operand, True) for operand in operands)
        met: set[tuple[int, int]] = set()
        while work and len(met) < MAX_SLICE:
            operand, direct = work.popleft()
            inner = operand.inner
            if inner.returned == NONE:
                is_element = isinstance(inner.expression, tree.Reference)
                work += [(each, direct and not is_element) for each in inner.operands]
            for address in _words_read(inner):
                stored = self.writer(address, inner.time)
                if stored != NONE and self.recording.stores[stored].step < floor:
                    stored = NONE
                if stored != NONE and ignores and ignores(self.recording.stores[stored].step):
                    continue
                if (address, stored) not in met:
                    met.add((address, stored))
                    yield Flow(address, inner.time, inner.step, stored, direct)
                    work += [(each, direct) for each in self.stored_value(stored)]


def _words_read(operand: Operand) -> Iterator[int]:
    if operand.address is not None:
        yield operand.address
    match operand.expression:
        case tree.Reference(variable=array) if array.dummy and array.dimensions:
            yield array.address  # which says where the array is


def _may_store(way: graph.Node, join: graph.Node | None, address: int, at_once: bool) -> bool:
    """Whether a word is stored on a way before it joins or, `at_once`, before it branches."""
    met, work = {join}, deque([way])
    while work and len(met) < _LONGEST_SKIP:
        if (node := work.popleft()) not in met:
            met.add(node)
            if any(_fixed_target(each) == address for each in node.instructions):
                return True
            if not at_once or len(node.successors) == 1:
                work += node.successors
    return False


def _fixed_target(instruction: graph.Instruction) -> int | None:
    match instruction:
        case graph.Assign(variable=variable, observed=True):
            return variable.slot
        case graph.Store(address=address) if address.low == address.high:
            return address.low
    return None
