"""DO loops and implied DOs.

The trip count is fixed on entry and is at least 1, and the index ends one step past. A *counted*
loop is one whose index only the loop sets, and which is entered only at its DO. Its index can
stand for the trip count, and has a known range in the body. Any other loop counts its trips down.
"""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Variable
from pyadvent.compiler.ir.graph import Counter, Fail, Node, Stepped
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.effects import Linkage
from pyadvent.compiler.lowering.expressions import Expressions, arithmetic
from pyadvent.compiler.lowering.places import Memory, Place
from pyadvent.compiler.lowering.values import (
    apply,
    compare,
    constant,
    exact_difference,
    exact_product,
    exact_sum,
)
from pyadvent.fortran import tree
from pyadvent.machine.variables import Type

_ONE = constant(1)


class CountedLoop(NamedTuple):
    control: tree.Loop
    top: Node
    counter: Counter


class GeneralLoop(NamedTuple):
    control: tree.Loop
    top: Node
    place: Place  # of its index
    step: Expression
    is_real: bool
    trips: Variable  # those that are left


OpenLoop = CountedLoop | GeneralLoop


class Loops:
    def __init__(self, builder: Builder, memory: Memory, expressions: Expressions) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = expressions

    def open(self, control: tree.Loop, counted: bool = False) -> OpenLoop:
        builder, expressions = self._builder, self._expressions
        builder.loop_depth += 1
        parts = (control.first, control.last, control.step)
        first, last, step = expressions.in_order(parts, expressions.word)
        first = builder.keep(first)
        last = last if values.is_simple(last) else builder.keep(last)
        step = builder.keep_for_loop(step)
        if step.low <= 0 <= step.high:
            zero = Fail(builder.add_data("the step of this DO is zero"))
            builder.exit_if(compare(op.EQUAL, step, 0), zero)
        index = self._memory.keep(expressions.place(control.index))
        is_real = control.index.type is Type.REAL
        if counted and index.variable and not is_real:
            return self._open_counted(control, index.variable, first, last, step)
        count = (_real_trips if is_real else _trips)(first, last, step)
        trips = values.with_range(
            values.variable(builder.new_slot()), min(count.low - 1, 0), count.high, op.NUMBER
        )
        builder.assign(trips, count)
        self._memory.store(index, first)
        builder.note_store(Stepped(control))
        return GeneralLoop(control, builder.go_on(), index, step, is_real, trips)

    def _open_counted(
        self,
        control: tree.Loop,
        index: Variable,
        first: Expression,
        last: Expression,
        step: Expression,
    ) -> CountedLoop:
        builder = self._builder
        if not isinstance(step, Constant):
            trips = apply(op.MAXIMUM, _ONE, _trips(first, last, step))
            end = exact_sum(first, exact_product(trips, step))
        elif step.low > 0:
            end = exact_sum(apply(op.MAXIMUM, first, last), _ONE)
        else:
            end = exact_sum(apply(op.MINIMUM, first, last), constant(-1))
        end = builder.keep_for_loop(end)
        builder.assign(index, first, observed=True)
        builder.note_store(Stepped(control))
        low = first.low if step.low >= 0 else min(first.low, last.low)
        high = first.high if step.high <= 0 else max(first.high, last.high)
        index = values.with_range(index, low, high)
        self._expressions.known[index.slot] = constant(low) if low == high else index
        return CountedLoop(control, builder.go_on(), Counter(index, end, step, high - low + 1))

    def close(self, loop: OpenLoop) -> None:
        self._builder.go_on()
        self._builder.loop_depth -= 1
        if isinstance(loop, CountedLoop):
            self._close_counted(*loop)
            return
        builder, old = self._builder, self._memory.load(loop.place)
        if loop.is_real:
            self._memory.store(loop.place, arithmetic(Type.REAL, "add", old, loop.step))
        else:
            self._memory.store(loop.place, values.add(old, loop.step))
        builder.note_store(Stepped(loop.control))
        builder.assign(loop.trips, exact_difference(loop.trips, _ONE))
        builder.jump_if(compare(op.GREATER, loop.trips, 0), loop.top, "loop")

    def _close_counted(self, control: tree.Loop, top: Node, counter: Counter) -> None:
        """The index is stepped exactly, and is wrapped to a word only when the loop is over."""
        builder, end, step = self._builder, counter.end, counter.step
        del self._expressions.known[counter.index.slot]
        stepped = exact_sum(counter.index, step)
        index = values.with_range(counter.index, stepped.low, stepped.high)
        builder.here.counter = counter
        builder.assign(index, stepped, observed=True)
        builder.note_store(Stepped(control))
        if isinstance(step, Constant):
            goes_on = apply(op.LESS if step.low > 0 else op.GREATER, index, end)
        else:
            goes_on = compare(op.GREATER, exact_product(exact_difference(end, index), step), 0)
        builder.jump_if(goes_on, top, "loop")
        if index.type is op.NUMBER:
            builder.assign(values.variable(index.slot, name=index.name), values.wrapped(index))


def _trips(first: Expression, last: Expression, step: Expression) -> Expression:
    """Less than 1 if the range is empty."""
    steps = exact_difference(last, first)
    if not (isinstance(step, Constant) and step.low == 1):
        steps = apply(op.FLOOR_DIVIDE, steps, step)
    return exact_sum(steps, _ONE)


def _real_trips(first: Expression, last: Expression, step: Expression) -> Expression:
    span = arithmetic(Type.REAL, "add", arithmetic(Type.REAL, "subtract", last, first), step)
    return apply(op.TRUNCATE, arithmetic(Type.REAL, "divide", span, step))


def counted_loops(unit: tree.Unit, linkage: Linkage) -> set[tree.Statement]:
    """The DOs whose ranges never change the index, and are not jumped into."""
    statements = unit.statements
    positions = {s.label: at for at, s in enumerate(statements) if s.label is not None}
    changes: dict[int, list[int]] = defaultdict(list)
    # For each statement, the first and the last from which it can be jumped to.
    first_source, last_source = list(range(len(statements))), list(range(len(statements)))
    for at, statement in enumerate(statements):
        for address in linkage.changes(statement):
            changes[address].append(at)
        for label in linkage.effects[statement.index].labels:
            target = positions[label]
            first_source[target] = min(first_source[target], at)
            last_source[target] = max(last_source[target], at)
    for entry in unit.entries:
        first_source[entry.start] = -1
    counted = set()
    for at, statement in enumerate(statements):
        if isinstance(action := statement.action, tree.Do):
            end = positions[action.label]
            setters = changes[action.loop.index.variable.address]
            if (
                bisect_right(setters, at) == bisect_right(setters, end)
                and min(first_source[at + 1 : end + 1]) > at
                and max(last_source[at + 1 : end + 1]) <= end
            ):
                counted.add(statement)
    return counted
