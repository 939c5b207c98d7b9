"""Regions → Python text, fast or traced.

Fast code pays for its statements late: `owed` is the count of those that have run since the cell
`fuel` was last charged. It is settled where paths meet or leave, so the count is exact whenever
the run loop sees it. A plain `for` loop is charged for all its trips at its end.
"""

from __future__ import annotations

from typing import NamedTuple

from pyadvent.compiler.graph import Node
from pyadvent.compiler.structure import Break, Choice, Loop, Return, Run, Shape

# The most nodes that a loop may run without looking whether its slice is used up.
UNWATCHED_RUN = 1 << 18


class Line(NamedTuple):
    depth: int
    text: str
    statement: int


def traced_lines(node: Node) -> list[Line]:
    """One node alone. The run loop does the counting."""
    texts = [step.traced for step in node.steps if step.traced]
    successors = [successor.number for successor in node.successors]
    if node.call:
        texts.append(f"return enter({node.call.number}, {successors[0]})")
    elif len(successors) == 2:
        texts.append(f"return {successors[0]} if {node.condition} else {successors[1]}")
    else:
        texts.append(f"return {successors[0] if successors else node.ending}")
    return [Line(0, text, node.statement) for text in texts]


def fast_lines(head: Node, shapes: list[Shape]) -> list[Line]:
    return _Writer(head).block(shapes, 0, 0, None)[0]


class _Open:
    """A loop that is being written."""

    def __init__(self, loop: Loop, owed: int) -> None:
        self.loop = loop
        self.owed = owed  # at its top, and after it
        self.trip: int | None = 0  # what each trip is charged afterwards; None until it is known
        self.trips_so_far = ""


class _Writer:
    def __init__(self, head: Node) -> None:
        self._head = head
        self._statement = head.statement

    def _line(self, depth: int, text: str) -> Line:
        return Line(depth, text, self._statement)

    def _charge(self, depth: int, count: int) -> list[Line]:
        return [self._line(depth, f"fuel -= {count}")] if count else []

    def _leave(self, depth: int, owed: int, inside: _Open | None, value: object) -> list[Line]:
        lines = self._charge(depth, owed)
        if inside and inside.trip:
            lines.append(self._line(depth, f"fuel -= {inside.trips_so_far} * {inside.trip}"))
        return [*lines, self._line(depth, f"return {value}")]

    def _go_round(self, depth: int, owed: int, inside: _Open) -> list[Line]:
        if inside.trip is None:
            inside.trip = owed - inside.owed
        return self._charge(depth, owed - inside.owed - inside.trip)

    def block(
        self, shapes: list[Shape], depth: int, owed: int, inside: _Open | None
    ) -> tuple[list[Line], int | None]:
        """The lines, and what is owed at their end; None if that is never reached."""
        lines: list[Line] = []
        for shape in shapes:
            if isinstance(shape, Run):
                node = shape.node
                self._statement = statement = node.statement
                owed += node.begins
                lines += [Line(depth, step.fast, statement) for step in node.steps if step.fast]
                if node.call:
                    back = node.successors[0].number
                    test = f"if (w := routine_{node.call.number}()) and finish(w, {back}):"
                    lines += [self._line(depth, test), *self._leave(depth + 1, owed, inside, -1)]
            elif isinstance(shape, Choice):
                after = self._choice(shape, lines, depth, owed, inside)
                if after is None:
                    return lines, None
                owed = after
            elif isinstance(shape, Loop):
                lines += self._loop(shape, depth, owed)
                if not shape.exits:
                    return lines, None
            elif isinstance(shape, Return):
                return lines + self._leave(depth, owed, inside, shape.value), None
            else:
                assert inside
                if isinstance(shape, Break):
                    lines += self._charge(depth, owed - inside.owed)
                    go = f"go = {shape.exit}; " if len(inside.loop.exits) > 1 else ""
                    return [*lines, self._line(depth, f"{go}break")], None
                lines += self._go_round(depth, owed, inside)
                return [*lines, self._line(depth, "continue")], None
        return lines, owed

    def _choice(
        self, choice: Choice, lines: list[Line], depth: int, owed: int, inside: _Open | None
    ) -> int | None:
        tests = [test for test, _ in choice.arms]
        arms = [self.block(arm, depth + 1, owed, inside) for _, arm in choice.arms]
        # The shortest arm that goes on sets the count, so that an empty one stays empty.
        going_on = [(len(body), after) for body, after in arms if after is not None]
        settled = min(going_on)[1] if going_on else None
        for body, after in arms:
            if after is not None and settled is not None:
                body += self._charge(depth + 1, after - settled)
        bodies = [body for body, _ in arms]
        if len(bodies) == 2 and not bodies[0]:
            tests[0] = (
                tests[0].removeprefix("not ") if tests[0][:4] == "not " else f"not {tests[0]}"
            )
            bodies.reverse()
        self._statement = choice.node.statement
        for position, (test, body) in enumerate(zip(tests, bodies, strict=True)):
            if test or body:
                keyword = "else" if not test else f"elif {test}" if position else f"if {test}"
                lines += [
                    self._line(depth, f"{keyword}:"),
                    *(body or [self._line(depth + 1, "pass")]),
                ]
        return settled

    def _loop(self, loop: Loop, depth: int, owed: int) -> list[Line]:
        inside, header, counter = _Open(loop, owed), loop.header, loop.counter
        self._statement = header.statement
        before: list[Line] = []
        top: list[Line] = []
        # A run that is too long to go unwatched starts again from the header, as a head.
        if counter and loop.is_plain and header is not self._head:
            index, step = counter.index, counter.step.text
            per_step = "" if step == "1" else f" // {step}"
            if counter.most_trips * loop.size > UNWATCHED_RUN:
                test = f"({counter.end.text} - {index}){per_step} > {UNWATCHED_RUN // loop.size}"
                before.append(self._line(depth, f"if {test}:"))
                before += self._leave(depth + 1, owed, None, header.number)
            before.append(self._line(depth, f"first = {index}"))
            inside.trips_so_far = f"({index} - first){per_step}"
            inside.trip = None
            _, after = self.block(loop.body, depth + 1, owed, inside)
            if after is not None:
                inside.trip = after - owed
        else:
            top.append(self._line(depth + 1, "if fuel < 0:"))
            top += self._leave(depth + 2, owed, None, header.number)
        body, after = self.block(loop.body, depth + 1, owed, inside)
        if after is not None:
            body += self._go_round(depth + 1, after, inside)
        self._statement = header.statement
        if not counter:
            return [self._line(depth, "while True:"), *top, *body]
        index, step = counter.index, counter.step.text
        bounds = f"{index}, {counter.end.text}" + ("" if step == "1" else f", {step}")
        go = "; go = 0" if len(loop.exits) > 1 else ""
        lines = [
            *before,
            self._line(depth, f"for {index} in range({bounds}):"),
            *(top + body or [self._line(depth + 1, "pass")]),
            self._line(depth, "else:"),
            self._line(depth + 1, f"{index} += {step}{go}"),
        ]
        if inside.trip:
            lines.append(self._line(depth, f"fuel -= {inside.trips_so_far} * {inside.trip}"))
        return lines
