"""The flow graph: nodes that run their instructions and then take their exit.

All that lives from one node to the next is in memory or in a slot, so a run can stop before any
node and go on from it. Every node belongs to one statement, and one node of each statement counts
it. Only instructions change anything: slots by `Assign`, memory by `Store`, and the rest through
the run-time system.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pyadvent.compiler.ir.expressions import Data, Expression, Marker, Variable
from pyadvent.compiler.ir.opcodes import Opcode
from pyadvent.fortran import tree
from pyadvent.machine.faults import Location

# Instructions


@dataclass(slots=True, eq=False)
class Assign:
    variable: Variable
    value: Expression
    observed: bool  # a store of the program's own, which a trace reports


@dataclass(slots=True, eq=False)
class Store:
    """A word or a pair. The value is evaluated before the address."""

    address: Expression
    value: Expression


class Span(NamedTuple):
    address: Expression
    words: Expression


@dataclass(slots=True, eq=False)
class RuntimeCall:
    """A routine of the run-time system that has state: I/O, a library subroutine, RAN."""

    opcode: Opcode
    arguments: tuple[Expression, ...]
    result: Variable | None
    writes: tuple[Span, ...]  # the memory that it has written; these are evaluated after it


@dataclass(slots=True, eq=False)
class ReadVariable:
    """Reads an item of an input list into a private scalar. Input can leave it as it was."""

    kind: Marker
    variable: Variable
    status: Variable


class CheckSlice:
    """Returns to the run loop if the slice is used up. It comes first in its node."""


Instruction = Assign | Store | RuntimeCall | ReadVariable | CheckSlice

# Exits


@dataclass(slots=True, eq=False)
class Jump:
    target: Node


@dataclass(slots=True, eq=False)
class Branch:
    condition: Expression
    yes: Node
    no: Node


@dataclass(slots=True, eq=False)
class Call:
    """The caller has already copied the arguments in.

    A direct call cannot recurse or nest deeply, so it can use the host's stack. Any other goes
    through the run loop, which refuses recursion.
    """

    entry: Node
    back: Node
    direct: bool


class Return:
    """From the unit."""


@dataclass(slots=True, eq=False)
class Wait:
    """For a line from the teletype, and then goes on from `retry`. A PAUSE has its text."""

    retry: Node
    pause_text: Data | None = None


@dataclass(slots=True, eq=False)
class Stop:
    text: Data


@dataclass(slots=True, eq=False)
class Fail:
    reason: Data


Exit = Jump | Branch | Call | Return | Wait | Stop | Fail

_RETURN = Return()

# The graph


@dataclass(slots=True, eq=False)
class Counter:
    """Says that a node does nothing but add `step` to `index`, and branch back to the top of its
    loop while the index is short of `end`. Nothing else in the loop changes these three.

    If the index `stays`, the step that would reach `end` is not taken."""

    index: Variable
    end: Expression
    step: Expression
    most_trips: int
    stays: bool


class Node:
    __slots__ = (
        "begins",
        "counter",
        "exit",
        "instructions",
        "loop_depth",
        "number",
        "slow",
        "statement",
        "successors",
    )

    def __init__(self, number: int, statement: int, begins: bool, loop_depth: int) -> None:
        self.number = number
        self.statement = statement  # an index into `Program.statements`
        self.begins = begins  # it is the first node of its statement, and counts it
        self.loop_depth = loop_depth  # how many DO loops are round it in the source
        self.instructions: list[Instruction] = []
        self.exit: Exit = _RETURN
        self.successors: tuple[Node, ...] = ()  # where it can go without the run loop
        self.counter: Counter | None = None
        self.slow = False  # it calls a routine or does I/O

    def append(self, instruction: Instruction) -> None:
        self.instructions.append(instruction)
        if isinstance(instruction, RuntimeCall):
            self.slow |= instruction.opcode.slow
        elif isinstance(instruction, ReadVariable):
            self.slow = True

    def close(self, exit: Exit) -> None:
        self.exit = exit
        if isinstance(exit, Jump):
            self.successors = (exit.target,)
        elif isinstance(exit, Branch):
            self.successors = (exit.yes, exit.no)
        elif isinstance(exit, Call) and exit.direct:
            self.successors, self.slow = (exit.back,), True


@dataclass(slots=True, eq=False)
class Unit:
    name: str
    entries: dict[str, Node]
    # The `retry` of each Wait that is likely to happen: all but reads from a known disk unit.
    terminal_reads: list[Node] = field(default_factory=list)


# The source map

Decision = Literal["condition", "choice", "loop"]
"""What a branch is to the program's author: the test of an IF, ELSE IF or DO WHILE; part of another
choice among labels, such as a computed GOTO or END=; or whether a DO makes a trip."""


class PassedIn(NamedTuple):
    argument: tree.Expression


class PassedBack(NamedTuple):
    dummy: int  # the address that it is copied from


class Stepped(NamedTuple):
    loop: tree.Loop


class CallResult(NamedTuple):
    """After so many instructions of its node, `variable` holds what a function gave."""

    call: tree.FunctionCall
    variable: Variable
    after: int


@dataclass(slots=True, eq=False)
class SourceMap:
    """What parts of the graph stand for. No emitter needs it: it is for those who explain a run."""

    decisions: dict[Node, Decision] = field(default_factory=dict)
    # The stores that a statement makes without spelling them out.
    stores: dict[Instruction, PassedIn | PassedBack | Stepped] = field(default_factory=dict)
    results: dict[Node, list[CallResult]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Program:
    units: dict[str, Unit]
    nodes: list[Node]  # numbered from 1
    start: Node
    statements: list[Location]
    memory: list[int]  # as loaded, with the argument words
    private: int  # how many of the slots are private scalars
    slots: int
    data: list[object]
    source_map: SourceMap

    def node(self, number: int) -> Node:
        return self.nodes[number - 1]

    def unit_of(self, node: Node) -> Unit:
        return self.units[self.statements[node.statement].unit]
