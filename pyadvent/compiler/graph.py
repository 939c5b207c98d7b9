"""The flow graph: nodes that hold lines of Python, and the builder that strings them together.

All that lives from one node to the next is in memory or in a cell, so a run can stop before any
node and go on from it. A cell is a Python closure variable, named for its place among the cells:
a private scalar is `LOC_17`, at its address, and the compiler's temporaries are `t_940` and up.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from pyadvent.compiler.values import Value


class Step(NamedTuple):
    """One line, as fast code and as traced code have it. Either may be empty."""

    fast: str
    traced: str


@dataclass(frozen=True, slots=True)
class Counter:
    """A DO whose index nothing else sets, so that it can be a `for` over a range."""

    index: str
    end: Value  # the index goes on while it is short of this
    step: Value
    most_trips: int


class Node:
    """Runs its steps and then its call, if it has one. Then it goes to its one successor, or to
    the first of two if `condition` holds; with none, it returns `ending` to the run loop."""

    __slots__ = (
        "begins",
        "call",
        "condition",
        "counter",
        "ending",
        "number",
        "slow",
        "statement",
        "steps",
        "successors",
    )

    def __init__(self, number: int, statement: int, begins: bool) -> None:
        self.number = number
        self.statement = statement
        self.begins = begins  # the first node of its statement, which counts it
        self.steps: list[Step] = []
        self.call: Node | None = None
        self.successors: tuple[Node, ...] = ()
        self.condition = ""
        self.ending = "0"  # the unit has returned
        self.counter: Counter | None = None  # on the node that steps a DO's index
        self.slow = False  # takes far longer than a line of arithmetic


class Builder:
    """Appends to the node `here`. Nodes are numbered from 1."""

    def __init__(self, private: int) -> None:
        self.nodes: list[Node] = []
        self.heads: list[Node] = []  # where the run loop is expected to come in
        self.constants: list[object] = []
        self.cells = private
        self.statement = 0
        self.here: Node
        self._temporaries: list[str] = []
        self._taken = 0

    def node(self, begins: bool = False) -> Node:
        node = Node(len(self.nodes) + 1, self.statement, begins)
        self.nodes.append(node)
        return node

    def enter_unit(self) -> None:
        """A unit's temporaries must outlive the calls that it makes, so no two share any."""
        self._temporaries = []

    def enter_statement(self, node: Node) -> None:
        self.here = node
        self.statement = node.statement
        self._taken = 0

    def cell(self) -> str:
        """A hidden variable that is never used for anything else."""
        self.cells += 1
        return f"t_{self.cells - 1}"

    def temporary(self) -> str:
        """A hidden variable that lasts to the end of the statement."""
        if self._taken == len(self._temporaries):
            self._temporaries.append(self.cell())
        self._taken += 1
        return self._temporaries[self._taken - 1]

    def constant(self, value: object) -> str:
        """Text from the source goes in a table, never into the code."""
        self.constants.append(value)
        return f"constants[{len(self.constants) - 1}]"

    def step(self, line: str) -> None:
        self.here.steps.append(Step(line, line))

    def wrote(self, address: object, count: object = 1) -> None:
        self.here.steps.append(Step("", f"wrote({address}, {count})"))

    def keep(self, value: Value, name: str = "") -> Value:
        """The value as it is now, safe from whatever runs before it is used."""
        if value.is_constant or (not name and value.text.startswith("t_") and value.is_simple):
            return value
        name = name or self.temporary()
        self.step(f"{name} = {value.text}")
        return value.named(name)

    def jump(self, target: Node) -> None:
        """What is appended after a jump or an ending goes to a node that nothing reaches."""
        self.here.successors = (target,)
        self.here = Node(0, self.statement, begins=False)

    def go_on(self, target: Node | None = None) -> Node:
        target = target or self.node()
        self.here.successors = (target,)
        self.here = target
        return target

    def branch(self, condition: str, yes: Node, no: Node) -> None:
        self.here.condition = condition
        self.here.successors = (yes, no)
        self.here = Node(0, self.statement, begins=False)

    def jump_if(self, condition: str, target: Node) -> None:
        otherwise = self.node()
        self.branch(condition, target, otherwise)
        self.here = otherwise

    def end(self, ending: str) -> None:
        self.here.ending = ending
        self.here = Node(0, self.statement, begins=False)

    def stop(self, text: str = "") -> None:
        self.end(f"stop({self.here.number}, {self.constant(text)})")

    def fail(self, reason: str) -> None:
        self.end(f"fail({self.constant(reason)})")

    def switch(self, selector: str, cases: list[tuple[int, Node]], otherwise: Node) -> None:
        """A binary search among cases that are sorted by their numbers."""
        if not cases:
            self.jump(otherwise)
        elif len(cases) == 1:
            self.branch(f"{selector} == {cases[0][0]}", cases[0][1], otherwise)
        else:
            middle = len(cases) // 2
            halves = self.node(), self.node()
            self.branch(f"{selector} < {cases[middle][0]}", *halves)
            for half, part in zip(halves, (cases[:middle], cases[middle:]), strict=True):
                self.here = half
                self.switch(selector, part, otherwise)
