"""The ways out of an I/O statement: END=, ERR=, IOSTAT=, and a wait for a line.

With IOSTAT=, they all lead to one node, which stores the outcome and then takes END= or ERR=.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Variable
from pyadvent.compiler.ir.graph import Branch, Node, Span, Wait
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.calls import Calls
from pyadvent.compiler.lowering.places import Memory
from pyadvent.compiler.lowering.values import (
    add,
    apply,
    compare,
    constant,
    marker,
)
from pyadvent.fortran import tree
from pyadvent.machine.io.statements import DONE, END, WAIT

_Catching = tree.Transfer | tree.Position

_TERMINAL_UNITS = (-4, -5, 5)


class _Outcome(NamedTuple):
    """Where a statement with IOSTAT= ends, and how it got there."""

    node: Node
    status: Variable


class Exits:
    def __init__(
        self, builder: Builder, memory: Memory, calls: Calls, labels: dict[int, Node]
    ) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = calls.expressions
        self._rules = calls.expressions.rules
        self._labels = labels
        self._outcome: _Outcome | None = None  # of the statement being lowered

    @contextmanager
    def reporting(self, action: _Catching) -> Iterator[None]:
        if not action.status:
            yield
            return
        builder = self._builder
        node, status = self._outcome = _Outcome(builder.node(), builder.temporary())
        yield
        self._outcome = None
        builder.go_on(node)
        at_end, failed = compare(op.EQUAL, status, END), compare(op.GREATER, status, END)
        number = apply(op.SELECT, failed, add(status, constant(-END)), constant(0))
        place = self._expressions.place(action.status)
        self._memory.store(place, apply(op.SELECT, at_end, constant(-1), number))
        self.leave_on_condition(action, status)

    def status(self) -> Variable:
        return self._outcome.status if self._outcome else self._builder.temporary()

    def leave_on_condition(self, action: _Catching, status: Variable) -> None:
        builder = self._builder
        if self._outcome:
            builder.jump_if(compare(op.GREATER, status, WAIT), self._outcome.node)
            return
        if isinstance(action, tree.Transfer) and action.end is not None:
            builder.jump_if(compare(op.EQUAL, status, END), self._labels[action.end], "choice")
        if action.error is not None:
            builder.jump_if(compare(op.GREATER, status, END), self._labels[action.error], "choice")

    def call(
        self,
        action: _Catching,
        opcode: op.Opcode,
        *arguments: Expression,
        writes: tuple[Span, ...] = (),
    ) -> None:
        """Calls a routine whose errors only FORTRAN 77 can catch."""
        if self._rules.accepts_fortran_77 and catches_error(action):
            status = self.status()
            self._builder.runtime(op.CAUGHT[opcode], *arguments, result=status, writes=writes)
            self.leave_on_condition(action, status)
        else:
            self._builder.runtime(opcode, *arguments, writes=writes)

    def begin_attempt(self, unit: Expression | None) -> Variable:
        """Starts the node that a wait comes back to. Gives the variable for its status."""
        retry = self._builder.go_on()
        if unit and (not isinstance(unit, Constant) or unit.low in _TERMINAL_UNITS):
            self._builder.unit.terminal_reads.append(retry)
        return self.status()

    def end_attempt(self, action: tree.Transfer, status: Variable) -> None:
        builder = self._builder
        retry, not_done, after = builder.here, builder.node(), builder.node()
        builder.close(Branch(compare(op.NOT_EQUAL, status, DONE), not_done, after), not_done)
        self.leave_on_condition(action, status)
        builder.close(Wait(retry), after)


def catches(action: tree.Transfer) -> tuple[Expression, Expression]:
    """Whether it catches the end of a file, and whether it catches an error.

    To FORTRAN 77, a direct-access record that is not there is an error.
    """
    catches_end = action.end is not None or bool(action.status and not action.record)
    return marker(catches_end), marker(catches_error(action))


def catches_error(action: _Catching) -> bool:
    return action.error is not None or action.status is not None
