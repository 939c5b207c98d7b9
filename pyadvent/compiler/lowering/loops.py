"""DO loops, implied DOs and DO WHILE.

The trip count is fixed on entry, and the index ends one step past. The count is at least 1, unless
the rules say that a DO may not run. A *counted* loop is one whose index only the loop sets, and
which is entered only at its DO. Its index can stand for the trip count, and has a known range in
the body. Any other loop counts its trips down.

Under other rules a loop steps only if that keeps its index within the limit, which it reads again.
It can still be counted if the limit cannot change.
"""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Operation, Variable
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
from pyadvent.machine import variables
from pyadvent.machine.variables import Type
from pyadvent.machine.words import LARGEST, SMALLEST
from pyadvent.rules import Rules

_ONE = constant(1)


class CountedLoop(NamedTuple):
    control: tree.Loop
    top: Node
    counter: Counter
    after: Node | None  # where it goes if it makes no trips


class GeneralLoop(NamedTuple):
    control: tree.Loop
    top: Node
    place: Place  # of its index
    step: Expression
    trips: Variable  # those that are left
    after: Node | None


class LimitedLoop(NamedTuple):
    control: tree.Loop
    top: Node
    place: Place
    step: Expression
    last: Expression
    after: None = None


class WhileLoop(NamedTuple):
    top: Node  # its statement's first, since each test counts as a statement
    after: Node


OpenLoop = CountedLoop | GeneralLoop | LimitedLoop | WhileLoop


class Loops:
    def __init__(self, builder: Builder, memory: Memory, expressions: Expressions) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = expressions

    def open(self, control: tree.Loop, counted: bool = False) -> OpenLoop:
        builder, expressions, type = self._builder, self._expressions, control.index.type
        builder.loop_depth += 1
        parts = (control.first, control.last, control.step)
        first, last, step = expressions.in_order(parts, lambda part: self._words(part, type))
        first = builder.keep(first)
        last = last if values.is_simple(last) else builder.keep(last)
        step = builder.keep_for_loop(step)
        if step.low <= 0 <= step.high:
            zero = Fail(builder.add_data("the step of this DO is zero"))
            builder.exit_if(compare(op.EQUAL, values.as_word(step), 0), zero)
        index = self._memory.keep(expressions.place(control.index))
        if counted and index.variable and type is Type.INTEGER:
            return self._open_counted(control, index.variable, first, last, step)
        if expressions.rules.do_tests_before_stepping:
            return self._open_limited(control, index, first, last, step)
        count = (
            _trips(first, last, step)
            if type is Type.INTEGER
            else _real_trips(type, first, last, step)
        )
        trips = values.with_range(
            values.variable(builder.new_slot()), min(count.low - 1, 0), count.high, op.NUMBER
        )
        builder.assign(trips, count)
        self._store_index(control, index, first)
        after = self._skip_unless(compare(op.GREATER, trips, 0), always=count.low > 0)
        return GeneralLoop(control, builder.go_on(), index, step, trips, after)

    def open_while(self, condition: tree.Expression) -> WhileLoop:
        builder = self._builder
        top, after = builder.here, builder.node()
        builder.loop_depth = top.loop_depth = builder.loop_depth + 1
        test, body = self._expressions.condition(condition), builder.node()
        builder.branch(test, body, after, "condition")
        builder.here = body
        return WhileLoop(top, after)

    def _words(self, part: tree.Expression, type: Type) -> Expression:
        value = self._expressions.value(part)
        return values.as_pair(value) if type.words == 2 else values.as_word(value)

    def _store_index(self, control: tree.Loop, index: Place, value: Expression) -> None:
        self._memory.store(index, value, control.index.type.words)
        self._builder.note_store(Stepped(control))

    def _skip_unless(self, runs: Expression, always: bool) -> Node | None:
        """Tests for a first trip, if the loop may make none. Gives the node for after the loop."""
        builder = self._builder
        if always or not self._expressions.rules.do_may_not_run:
            return None
        builder.go_on()
        body, after = builder.node(), builder.node()
        after.loop_depth -= 1
        builder.branch(runs, body, after, "loop")
        builder.here = body
        return after

    def _open_limited(
        self,
        control: tree.Loop,
        index: Place,
        first: Expression,
        last: Expression,
        step: Expression,
    ) -> LimitedLoop:
        if _limit_variable(control):
            last = self._expressions.word(control.last)
        else:
            last = self._builder.keep_for_loop(last)
        self._store_index(control, index, first)
        return LimitedLoop(control, self._builder.go_on(), index, step, last)

    def _open_counted(
        self,
        control: tree.Loop,
        index: Variable,
        first: Expression,
        last: Expression,
        step: Expression,
    ) -> CountedLoop:
        builder, may_not_run = self._builder, self._expressions.rules.do_may_not_run
        if not isinstance(step, Constant):
            trips = apply(
                op.MAXIMUM, constant(0) if may_not_run else _ONE, _trips(first, last, step)
            )
            end = exact_sum(first, exact_product(trips, step))
        elif may_not_run:
            end = exact_sum(last, constant(1 if step.low > 0 else -1))
        elif step.low > 0:
            end = exact_sum(apply(op.MAXIMUM, first, last), _ONE)
        else:
            end = exact_sum(apply(op.MINIMUM, first, last), constant(-1))
        end = builder.keep_for_loop(end)
        builder.assign(index, first, observed=True)
        builder.note_store(Stepped(control))
        always = (step.low > 0 and first.high <= last.low) or (
            step.high < 0 and first.low >= last.high
        )
        after = self._skip_unless(_is_short_of(index, end, step), always)
        low = first.low if step.low >= 0 else min(first.low, last.low)
        high = first.high if step.high <= 0 else max(first.high, last.high)
        index = values.with_range(index, low, high)
        self._expressions.known[index.slot] = constant(low) if low == high else index
        stays = self._expressions.rules.do_tests_before_stepping
        counter = Counter(index, end, step, high - low + 1, stays)
        return CountedLoop(control, builder.go_on(), counter, after)

    def close(self, loop: OpenLoop) -> None:
        builder = self._builder
        builder.go_on()
        builder.loop_depth -= 1
        if isinstance(loop, CountedLoop):
            self._close_counted(loop.control, loop.top, loop.counter)
        elif isinstance(loop, GeneralLoop):
            self._close_general(loop)
        elif isinstance(loop, LimitedLoop):
            self._close_limited(loop)
        else:
            builder.jump(loop.top)
        if loop.after:
            builder.go_on(loop.after)

    def _close_general(self, loop: GeneralLoop) -> None:
        builder, type = self._builder, loop.control.index.type
        old = self._memory.load(loop.place, type.words)
        if type is Type.INTEGER:
            self._store_index(loop.control, loop.place, values.add(old, loop.step))
        else:
            self._store_index(loop.control, loop.place, arithmetic(type, "add", old, loop.step))
        builder.assign(loop.trips, exact_difference(loop.trips, _ONE))
        builder.jump_if(compare(op.GREATER, loop.trips, 0), loop.top, "loop")

    def _close_limited(self, loop: LimitedLoop) -> None:
        builder, step, old = self._builder, loop.step, self._memory.load(loop.place)
        if loop.control.index.type is Type.REAL:
            stepped = builder.keep(values.as_word(arithmetic(Type.REAL, "add", old, step)))
        else:
            stepped = exact_sum(old, step)
        if step.low > 0 or step.high < 0:
            within = apply(op.LESS_EQUAL if step.low > 0 else op.GREATER_EQUAL, stepped, loop.last)
        else:
            rest = exact_product(exact_difference(loop.last, stepped), step)
            within = compare(op.GREATER_EQUAL, rest, 0)
        self._step_if(within, stepped, loop.control, loop.place, loop.top)

    def _step_if(
        self, within: Expression, stepped: Expression, control: tree.Loop, index: Place, top: Node
    ) -> None:
        """A value that is within the limit is a word."""
        goes_on, old = self._builder.keep(within), self._memory.load(index)
        value = Operation(op.WORD, SMALLEST, LARGEST, True, op.SELECT, (goes_on, stepped, old))
        self._store_index(control, index, value)
        self._builder.jump_if(goes_on, top, "loop")

    def _close_counted(self, control: tree.Loop, top: Node, counter: Counter) -> None:
        """The index is stepped exactly, and is wrapped to a word only when the loop is over."""
        builder, end, step = self._builder, counter.end, counter.step
        del self._expressions.known[counter.index.slot]
        stepped = exact_sum(counter.index, step)
        index = values.with_range(counter.index, stepped.low, stepped.high)
        builder.here.counter = counter
        if counter.stays:
            place = self._memory.place(control.index.variable)
            self._step_if(_is_short_of(stepped, end, step), stepped, control, place, top)
            return
        builder.assign(index, stepped, observed=True)
        builder.note_store(Stepped(control))
        builder.jump_if(_is_short_of(index, end, step), top, "loop")
        if index.type is op.NUMBER:
            builder.assign(values.variable(index.slot, name=index.name), values.wrapped(index))


def _is_short_of(index: Expression, end: Expression, step: Expression) -> Expression:
    if isinstance(step, Constant):
        return apply(op.LESS if step.low > 0 else op.GREATER, index, end)
    return compare(op.GREATER, exact_product(exact_difference(end, index), step), 0)


def _trips(first: Expression, last: Expression, step: Expression) -> Expression:
    """Less than 1 if the range is empty."""
    steps = exact_difference(last, first)
    if not (isinstance(step, Constant) and step.low == 1):
        steps = apply(op.FLOOR_DIVIDE, steps, step)
    return exact_sum(steps, _ONE)


def _real_trips(type: Type, first: Expression, last: Expression, step: Expression) -> Expression:
    span = arithmetic(type, "add", arithmetic(type, "subtract", last, first), step)
    trips = arithmetic(type, "divide", span, step)
    return apply(op.TRUNCATE, trips) if type is Type.REAL else arithmetic(type, "to_integer", trips)


def _limit_variable(control: tree.Loop) -> variables.Variable | None:
    """Only a limit that is a plain variable is read again, under the rules that do so."""
    limit = control.last
    return limit.variable if isinstance(limit, tree.Reference) and not limit.subscripts else None


def counted_loops(
    unit: tree.Unit, linkage: Linkage, rules: Rules, private: int
) -> set[tree.Statement]:
    """The DOs whose ranges never change the index, nor a limit that is read again, and are not
    jumped into."""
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
            fixed = [action.loop.index.variable.address]
            if rules.do_tests_before_stepping and (limit := _limit_variable(action.loop)):
                if limit.address >= private or limit.address in fixed:
                    continue
                fixed.append(limit.address)
            if (
                all(bisect_right(changes[a], at) == bisect_right(changes[a], end) for a in fixed)
                and min(first_source[at + 1 : end + 1]) > at
                and max(last_source[at + 1 : end + 1]) <= end
            ):
                counted.add(statement)
    return counted
