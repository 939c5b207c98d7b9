"""DO loops and implied DOs.

The trip count is fixed on entry and is at least 1, and the index ends one step past. A *steady*
loop is one whose index only the loop sets, and which is entered only at its DO: there the index
can stand for the trip count, and its range is known in the body.
"""

from dataclasses import dataclass

from pyadvent.compiler import values
from pyadvent.compiler.expressions import Expressions, apply
from pyadvent.compiler.graph import Builder, Counter, Node
from pyadvent.compiler.places import Memory, Place
from pyadvent.compiler.values import Value, as_float, bounded, constant, exact_sum
from pyadvent.fortran import tree
from pyadvent.machine.variables import Type
from pyadvent.machine.words import LARGEST, SMALLEST


@dataclass(frozen=True, slots=True)
class OpenLoop:
    control: tree.Loop
    top: Node
    index: Place
    step: Value
    trips: str = ""  # the cell that counts down, unless the loop is steady
    counter: Counter | None = None


class Loops:
    def __init__(self, builder: Builder, memory: Memory, expressions: Expressions) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = expressions

    def open(self, control: tree.Loop, steady: bool) -> OpenLoop:
        builder, expressions = self._builder, self._expressions
        parts = (control.first, control.last, control.step)
        expressions.loop_depth += 1
        real = control.index.type is Type.REAL
        first, last, step = expressions.in_order(parts, expressions.word)
        first = builder.keep(first)
        last = last if last.is_simple else builder.keep(last)
        step = step if step.is_constant else builder.keep(step, builder.cell())
        if step.low <= 0 <= step.high:
            zero = builder.node()
            builder.jump_if(f"{step.text} == 0", zero)
            here, builder.here = builder.here, zero
            builder.fail("the step of this DO is zero")
            builder.here = here
        index = self._memory.keep(expressions.place(control.index))
        if real:
            span = apply("real_subtract", (as_float(last), as_float(first)), Type.REAL)
            span = apply("real_add", (span, as_float(step)), Type.REAL)
            trips = f"int(real_divide({span.text}, {as_float(step).text}))"
        else:
            trips = f"({last.text} - {first.text}) // {step.text} + 1"
        if steady and index.cell and not real:
            return self._open_steady(control, index, first, last, step, trips)
        cell = builder.cell()
        builder.step(f"{cell} = {trips}")
        self._memory.store(index, first)
        return OpenLoop(control, builder.go_on(), index, step, trips=cell)

    def _open_steady(
        self, control: tree.Loop, index: Place, first: Value, last: Value, step: Value, trips: str
    ) -> OpenLoop:
        builder = self._builder
        low = first.low if step.low >= 0 else min(first.low, last.low)
        high = first.high if step.high <= 0 else max(first.high, last.high)
        if not step.is_constant:
            end = Value(f"{first.text} + max(1, {trips}) * {step.text}")
        elif step.low > 0:
            end = exact_sum(_greater(first, last), constant(1))
        else:
            end = exact_sum(_lesser(first, last), constant(-1))
        end = end if end.is_constant else builder.keep(end, builder.cell())
        self._memory.store(index, first)
        self._expressions.known[index.address.low] = Value(index.cell, low=low, high=high)
        counter = Counter(index.cell, end, step, high - low + 1)
        return OpenLoop(control, builder.go_on(), index, step, counter=counter)

    def close(self, loop: OpenLoop) -> None:
        builder, memory, index, step = self._builder, self._memory, loop.index, loop.step
        self._expressions.loop_depth -= 1
        latch = builder.go_on()
        if not loop.counter:
            old = memory.load(index)
            if loop.control.index.type is Type.REAL:
                memory.store(index, apply("real_add", (as_float(old), as_float(step)), Type.REAL))
            else:
                memory.store(index, values.add(old, step))
            builder.step(f"{loop.trips} -= 1")
            builder.jump_if(f"{loop.trips} > 0", loop.top)
            return
        latch.counter = loop.counter
        past = exact_sum(self._expressions.known.pop(index.address.low), step)
        memory.store(index, Value(f"{index.cell} + {step.text}"))
        end = loop.counter.end.text
        if step.is_constant:
            builder.jump_if(f"{index.cell} {'<' if step.low > 0 else '>'} {end}", loop.top)
        else:
            builder.jump_if(f"({end} - {index.cell}) * {step.text} > 0", loop.top)
        if past.low < SMALLEST or past.high > LARGEST:
            builder.step(f"{index.cell} = {values.add(past.named(index.cell), constant(0)).text}")


def _greater(a: Value, b: Value) -> Value:
    text = f"({a.text} if {a.text} > {b.text} else {b.text})"
    return bounded(text, max(a.low, b.low), max(a.high, b.high))


def _lesser(a: Value, b: Value) -> Value:
    text = f"({a.text} if {a.text} < {b.text} else {b.text})"
    return bounded(text, min(a.low, b.low), min(a.high, b.high))
