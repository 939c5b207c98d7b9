"""A region's nested ifs and loops → fast code.

Fast code counts its statements in batches. `pending` is how many have begun since the cell `fuel`
was last charged. They are charged where paths meet or leave, so the count is exact whenever the
run loop sees it. A `for` loop with no loop, call or I/O in it is charged for its trips at its end.

After a loop that has several exits, the local `go` says which was taken.

Small regions that lie together share a function, whose argument `at` says which is to run. A jump
among them needs no run loop, so a turn of the cave calls 39 functions in place of 64.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pyadvent.compiler.analysis.structure import (
    Break,
    Choice,
    End,
    Leave,
    Limits,
    Loop,
    Run,
    Shape,
    nodes_in,
)
from pyadvent.compiler.ir.expressions import Constant
from pyadvent.compiler.ir.graph import Assign, Call, Counter, Node
from pyadvent.compiler.python.nodes import Function, Line

LIMITS = Limits(loops=12, blocks=40)  # Python allows 20 and 100

# A unit is cut into regions of about this many statements, since the time and memory that Python
# takes to compile a function grow faster than its length.
REGION_STATEMENTS = 300

# The most nodes that a loop may run without checking whether its slice is used up.
LONGEST_UNCHECKED_RUN = 1 << 18

FEW_TRIPS = 6  # as in the loops over the characters of a word
MOST_UNROLLED = 24  # statements, in all the trips of a loop

_GO_FORWARD = "continue  # to a later region"

MOST_SHARING = 8  # regions in a function; `at` is compared with each in turn

Group = dict[Node, list[Shape]]  # the regions of one function, by their heads


def groups(regions: Mapping[Node, list[Shape]]) -> Iterator[Group]:
    """A unit's regions, in the order of the source."""
    group: Group = {}
    size = 0
    for head in sorted(regions, key=lambda head: (head.statement, head.number)):
        statements = sum(node.begins for node in nodes_in(regions[head]))
        if group and (len(group) == MOST_SHARING or size + statements > REGION_STATEMENTS):
            yield group
            group, size = {}, 0
        group[head] = regions[head]
        size += statements
    yield group


def fast_function(group: Group, memory_words: int) -> Function:
    return write_regions(Function(list(group), memory_words, traced=False), group)


def write_regions(function: Function, group: Group) -> Function:
    heads = function.heads
    if len(heads) == 1:
        function.lines, _ = _Writer(function, heads[0]).block(group[heads[0]], 0, 0, None)
        return function
    lines = function.lines = [Line(0, "while True:", heads[0].statement)]
    for head, shapes in group.items():
        lines.append(Line(1, f"if at == {head.number}:", head.statement))
        lines += _Writer(function, head).block(shapes, 2, 0, None)[0]
        if lines[-1][:2] == (2, _GO_FORWARD):
            lines.pop()
    return function


class _OpenLoop:
    """A loop that is being written."""

    def __init__(self, loop: Loop, pending: int) -> None:
        self.loop = loop
        self.pending = pending  # at its top, and after it
        self.trip_cost: int | None = 0  # charged for each trip at the end; None until it is known
        self.trips_so_far = ""


class _Writer:
    def __init__(self, function: Function, head: Node) -> None:
        self._function = function
        self._head = head
        self._statement = head.statement

    def _line(self, depth: int, text: str) -> Line:
        return Line(depth, text, self._statement)

    def _charge(self, depth: int, count: int) -> list[Line]:
        return [self._line(depth, f"fuel -= {count}")] if count else []

    def _charge_trips(self, depth: int, inside: _OpenLoop | None) -> list[Line]:
        if inside and inside.trip_cost:
            return [self._line(depth, f"fuel -= {inside.trips_so_far} * {inside.trip_cost}")]
        return []

    def _return(
        self, depth: int, pending: int, inside: _OpenLoop | None, value: object
    ) -> list[Line]:
        lines = self._charge(depth, pending) + self._charge_trips(depth, inside)
        return [*lines, self._line(depth, f"return {value}")]

    def _leave(
        self, depth: int, pending: int, inside: _OpenLoop | None, target: Node
    ) -> list[Line]:
        *lines, to_run_loop = self._return(depth, pending, inside, target.number)
        heads, set_at = self._function.heads, f"at = {target.number}"
        if inside or len(heads) == 1 or target not in heads:
            return [*lines, to_run_loop]
        if heads.index(target) > heads.index(self._head):
            return [*lines, self._line(depth, set_at), self._line(depth, _GO_FORWARD)]
        return [*lines, self._line(depth, f"if fuel >= 0: {set_at}; continue"), to_run_loop]

    def _end_trip(self, depth: int, pending: int, inside: _OpenLoop) -> list[Line]:
        if inside.trip_cost is None:
            inside.trip_cost = pending - inside.pending
        return self._charge(depth, pending - inside.pending - inside.trip_cost)

    def block(
        self, shapes: list[Shape], depth: int, pending: int, inside: _OpenLoop | None
    ) -> tuple[list[Line], int | None]:
        """The lines, and what is pending at their end; None if that is never reached."""
        function = self._function
        lines: list[Line] = []
        for position, shape in enumerate(shapes):
            if isinstance(shape, Run):
                node = shape.node
                self._statement = statement = node.statement
                pending += node.begins
                lines += [Line(depth, text, statement) for text in function.instructions(node)]
                if isinstance(node.exit, Call) and node.exit.direct:
                    lines.append(self._line(depth, f"if {function.direct_call(node.exit)}:"))
                    lines += self._return(depth + 1, pending, inside, -1)
            elif isinstance(shape, Choice):
                after = self._choice(shape, lines, depth, pending, inside)
                if after is None:
                    return lines, None
                pending = after
            elif isinstance(shape, Loop):
                values = _index_values(shape, shapes[position - 1] if position else None)
                if values and _can_unroll(shape, values):
                    pending = self._unroll(shape, values, lines, depth, pending)
                    continue
                lines += self._loop(shape, values, depth, pending)
                if not shape.exits:
                    return lines, None
            elif isinstance(shape, End):
                value = function.exit_value(shape.node)
                return lines + self._return(depth, pending, inside, value), None
            elif isinstance(shape, Leave):
                return lines + self._leave(depth, pending, inside, shape.target), None
            else:
                assert inside
                if isinstance(shape, Break):
                    lines += self._charge(depth, pending - inside.pending)
                    go = f"go = {shape.exit}; " if len(inside.loop.exits) > 1 else ""
                    return [*lines, self._line(depth, f"{go}break")], None
                lines += self._end_trip(depth, pending, inside)
                return [*lines, self._line(depth, "continue")], None
        return lines, pending

    def _choice(
        self, choice: Choice, lines: list[Line], depth: int, pending: int, inside: _OpenLoop | None
    ) -> int | None:
        """Adds to `lines`, and gives what is pending after them."""
        blocks = [self.block(arm, depth + 1, pending, inside) for _, arm in choice.arms]
        # The shortest arm that falls through sets the count, so that an empty one stays empty.
        falling = [(len(body), after) for body, after in blocks if after is not None]
        common = min(falling)[1] if falling else None
        for body, after in blocks:
            if after is not None and common is not None:
                body += self._charge(depth + 1, after - common)
        arms = [(way, body) for (way, _), (body, _) in zip(choice.arms, blocks, strict=True)]
        if len(arms) == 2 and not arms[0][1]:
            arms.reverse()
        *tested, (_, otherwise) = arms
        self._statement = choice.node.statement
        for position, (way, body) in enumerate(tested):
            keyword = "elif" if position else "if"
            lines.append(self._line(depth, f"{keyword} {self._test(choice, way)}:"))
            lines += body or [self._line(depth + 1, "pass")]
        if otherwise:
            lines += [self._line(depth, "else:"), *otherwise]
        return common

    def _test(self, choice: Choice, way: int) -> str:
        if choice.after_loop:
            return f"go == {way}"
        condition = self._function.condition(choice.node)
        return f"not {condition}" if way else condition

    def _unroll(
        self, loop: Loop, values: range, lines: list[Line], depth: int, pending: int
    ) -> int:
        """Adds to `lines`, and gives what is pending after them."""
        assert loop.counter
        expressions, slot = self._function.expressions, loop.counter.index.slot
        index = expressions.cell(loop.counter.index)
        for value in values:
            expressions.constants[slot] = value
            body, after = self.block(loop.body, depth, pending, None)
            assert after is not None
            lines += body
            if value != values[-1] or not loop.counter.stays:
                lines.append(self._line(depth, f"{index} = {value + values.step}"))
            lines += self._report_step(loop.counter, depth)
            pending = after
        del expressions.constants[slot]
        return pending

    def _loop(self, loop: Loop, values: range | None, depth: int, pending: int) -> list[Line]:
        inside, header, counter = _OpenLoop(loop, pending), loop.header, loop.counter
        self._statement = header.statement
        before: list[Line] = []
        top: list[Line] = []
        if counter and loop.is_leaf and header is not self._head:
            before = self._prepare_to_charge_at_end(inside, counter, depth)
        else:
            top.append(self._line(depth + 1, "if fuel < 0:"))
            top += self._return(depth + 2, pending, None, header.number)
        body, after = self.block(loop.body, depth + 1, pending, inside)
        if after is not None:
            body += self._end_trip(depth + 1, after, inside)
        self._statement = header.statement
        if not counter:
            return [self._line(depth, "while True:"), *top, *body]
        index, end, step = self._counter_texts(counter)
        bounds = f"{index}, {end}" if _steps_by_one(counter) else f"{index}, {end}, {step}"
        top = self._report_step(counter, depth + 1) + top
        # To make a range takes as long as three statements.
        trips = f"{(*values,)}" if values else f"range({bounds})"
        # What is left to do after the last trip: its step, or else just its charge.
        last = [f"fuel -= {inside.trip_cost}"] if inside.trip_cost else []
        last = last if counter.stays else [f"{index} += {step}"]
        last += self._function.report(counter.index)
        last += ["go = 0"] if len(loop.exits) > 1 else []
        return [
            *before,
            self._line(depth, f"for {index} in {trips}:"),
            *(top + body or [self._line(depth + 1, "pass")]),
            self._line(depth, "else:"),
            self._line(depth + 1, "; ".join(last) or "pass"),
            *self._charge_trips(depth, inside),
        ]

    def _prepare_to_charge_at_end(
        self, inside: _OpenLoop, counter: Counter, depth: int
    ) -> list[Line]:
        """Works out the cost of a trip, and gives the lines that go before the loop."""
        loop, pending = inside.loop, inside.pending
        index, end, step = self._counter_texts(counter)
        per_step = "" if _steps_by_one(counter) else f" // {step}"
        lines = []
        if counter.most_trips * loop.size > LONGEST_UNCHECKED_RUN:
            # The run loop then comes in at the header, whose region checks on every trip.
            test = f"({end} - {index}){per_step} > {LONGEST_UNCHECKED_RUN // loop.size}"
            lines.append(self._line(depth, f"if {test}:"))
            lines += self._return(depth + 1, pending, None, loop.header.number)
        lines.append(self._line(depth, f"first = {index}"))
        inside.trips_so_far = f"({index} - first){per_step}"
        inside.trip_cost = None
        _, after = self.block(loop.body, depth + 1, pending, inside)
        if after is not None:
            inside.trip_cost = after - pending
        return lines

    def _report_step(self, counter: Counter, depth: int) -> list[Line]:
        return [self._line(depth, text) for text in self._function.report(counter.index)]

    def _counter_texts(self, counter: Counter) -> tuple[str, str, str]:
        text = self._function.expressions.text
        return text(counter.index), text(counter.end), text(counter.step)


def _index_values(loop: Loop, before: Shape | None) -> range | None:
    """If they are few and known. The DO sets the index in the last node before the loop."""
    counter = loop.counter
    if not (counter and isinstance(counter.end, Constant) and isinstance(counter.step, Constant)):
        return None
    match before:
        case Run(Node(instructions=[*_, Assign(variable, Constant() as first)])):
            values = range(first.low, counter.end.low, counter.step.low)
            if variable.slot == counter.index.slot and not values[FEW_TRIPS:]:
                return values
    return None


def _can_unroll(loop: Loop, values: range) -> bool:
    """Python then works out the addresses as it compiles, which saves a third of the time."""
    statements = sum(node.begins for node in nodes_in(loop.body))
    return loop.is_leaf and len(values) * statements <= MOST_UNROLLED and _has_no_jump(loop.body)


def _has_no_jump(shapes: list[Shape]) -> bool:
    return all(
        all(_has_no_jump(arm) for _, arm in shape.arms)
        if isinstance(shape, Choice)
        else isinstance(shape, Run)
        for shape in shapes
    )


def _steps_by_one(counter: Counter) -> bool:
    return isinstance(counter.step, Constant) and counter.step.low == 1
