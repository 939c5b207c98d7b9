"""Dynamic dependence in a recording: the branches that a step hung on, and the store that gave a
word its value."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pyadvent.compiler.analysis.control import Control
from pyadvent.compiler.ir import expressions, graph
from pyadvent.compiler.ir import opcodes as op
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Read
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.strings import Characters, is_written
from pyadvent.inspector.why.operands import BLOCK_TESTS, Operand, Run
from pyadvent.inspector.why.recording import NONE, Recording

MAX_SLICE = 40  # stores that are followed back from one statement
_LONGEST_SKIP = 100  # nodes
_MOST_PIECES = 4  # statements that are followed, of those that put a string together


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

    def chose(self, run: Run) -> bool:
        """Whether it was taken or led to an ELSE, and was not just a check that passed."""
        if run.action or not run.is_block_test:
            return bool(run.action)
        after = self.recording.later(run.steps[-1])
        action = after != NONE and self.listing.action(self.recording.steps[after].statement)
        return isinstance(action, tree.Else)

    def may_lead(self, branch: Branch, step: int) -> bool:
        """Whether its other way might well have led to the node of that step too."""
        nodes, other = self.recording.steps, self.other_way(branch.step)
        return self.control.may_lead(nodes[branch.step], other, nodes[step])

    def is_in_loop(self, step: int) -> bool:
        """Whether it is in a DO, or ran more than once in that call.

        A DO that lasts all through the recording does not count: it goes round once a turn.
        """
        node, caller = self.recording.steps[step], self.recording.callers[step]
        outer = self._outer_depths.get(self.recording.ir.unit_of(node), 0) if caller == NONE else 0
        return node.loop_depth > outer or self._times_run[caller, node] > 1

    @cached_property
    def _outer_depths(self) -> dict[graph.Unit, int]:
        """For each call that was under way at the start, the loops that it never left."""
        depths: dict[graph.Unit, int] = {}
        for caller, node in self._times_run:
            if caller == NONE:
                unit = self.recording.ir.unit_of(node)
                depths[unit] = min(node.loop_depth, depths.get(unit, node.loop_depth))
        return depths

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
                jumped |= isinstance(self.listing.action(node.statement), BLOCK_TESTS)
                at_once = not jumped or self.is_in_loop(step)
                read = recording.memory(recording.times[step])
                is_later_trip = node in guards and join in earliest and earliest[join] < step
                if (
                    join in passed
                    and not is_later_trip
                    and _may_store(other, join, address, at_once, read)
                ):
                    yield step
            passed.add(node)

    # Data

    def purpose(self, time: int) -> graph.PassedIn | graph.PassedBack | graph.Stepped | None:
        instruction = self.recording.instruction(time)
        return self.source_map.stores.get(instruction) if instruction else None

    def writer(self, operand: Operand) -> int:
        """The time of the last store that went into its value, or NONE."""
        return self.writers(operand)[0][1]

    def writers(self, operand: Operand) -> list[tuple[int, int]]:
        """Words of it, each with the time of its store, the latest first. A string has one for
        each statement that put it together. A dummy that is as it was passed has the call's."""
        if operand.address is None:
            return [(NONE, NONE)]
        if operand.characters:
            found = self.string_stores(operand.characters, operand.time)
        else:
            found = [(operand.address, self.trace_back([operand.address], operand.time))]
        passed = NONE
        if operand.pointer is not None:
            passed = self.recording.last_store(operand.pointer, operand.time)
        return [each for each in found if each[1] > passed] or [(operand.address, passed)]

    def string_stores(self, characters: Characters, time: int) -> list[tuple[int, int]]:
        """For each statement, the last word of a string that still has its store."""
        stores = self.recording.stores
        times = [self._last_into(characters, each, time) for each in characters.addresses]
        by_statement: dict[int, int] = {}
        for stored in sorted(set(times) - {NONE}, reverse=True):
            by_statement.setdefault(self._statement_of(stored), stored)
        return [(stores[each].address, each) for each in by_statement.values()][:_MOST_PIECES]

    def _last_into(self, characters: Characters, address: int, time: int) -> int:
        """The last store into those of the characters that are in one word."""
        recording, part = self.recording, characters.common(Characters.of_word(address))
        while (time := recording.last_store(address, time)) != NONE:
            before, after = recording.memory(time), recording.memory(time + 1)
            if part.text(before) != part.text(after):
                break
            statement = self._statement_of(time)
            if statement != NONE and is_written(part, self.listing.action(statement), after):
                break
        return time

    def _statement_of(self, time: int) -> int:
        recording = self.recording
        is_by_hand = time in recording.by_hand
        return NONE if is_by_hand else recording.steps[recording.stores[time].step].statement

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
        values = self.stored_value(self.writer(operand))
        return values[0] if len(values) == 1 and values[0].words == operand.words else None

    def stores_again(self, run: Run) -> bool:
        """Whether it assigned to a word that the same statement had stored last."""
        stored = self.writer(run.target) if run.target else NONE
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
            for address, stored in self._words_read(inner):
                if stored != NONE and self.recording.stores[stored].step < floor:
                    stored = NONE
                if stored != NONE and ignores and ignores(self.recording.stores[stored].step):
                    continue
                if (address, stored) not in met:
                    met.add((address, stored))
                    yield Flow(address, inner.time, inner.step, stored, direct)
                    work += [(each, direct) for each in self.stored_value(stored)]

    def _words_read(self, operand: Operand) -> Iterator[tuple[int, int]]:
        """Each with the time of its store. A dummy array's own word says where the array is."""
        if operand.address is not None:
            yield from self.writers(operand)
        match operand.expression:
            case tree.Reference(variable=array) if array.dummy and array.dimensions:
                yield array.address, self.trace_back([array.address], operand.time)


def _may_store(
    way: graph.Node, join: graph.Node | None, address: int, at_once: bool, read: Read
) -> bool:
    """Whether a word is stored on a way before it joins or, `at_once`, before it branches."""
    met, work = {join}, deque([way])
    while work and len(met) < _LONGEST_SKIP:
        if (node := work.popleft()) not in met:
            met.add(node)
            if any(address in _known_targets(each, read) for each in node.instructions):
                return True
            if not at_once or len(node.successors) == 1:
                work += node.successors
    return False


def _known_targets(instruction: graph.Instruction, read: Read) -> Sequence[int]:
    """The words that it stores, if no subscript comes into that."""
    match instruction:
        case graph.Assign(variable=variable, observed=True):
            return [variable.slot]
        case graph.Store(address=address) if address.low == address.high:
            return [address.low]
        case graph.Store(address=expressions.Variable(name=name, slot=slot)) if name:
            return [read(slot)]  # a dummy that is passed by address
        case graph.RuntimeCall(op.STORE_TEXT | op.STORE_CHARACTER, writes=[(address, words)]) if (
            address.low == address.high
        ):
            return range(address.low, address.low + words.low)
    return []
