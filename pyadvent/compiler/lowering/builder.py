"""Appends instructions to the graph, links its nodes, and hands out temporaries."""

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Data, Expression, Variable
from pyadvent.compiler.ir.graph import (
    Assign,
    Branch,
    CallResult,
    Decision,
    Exit,
    Fail,
    Jump,
    Node,
    PassedBack,
    PassedIn,
    RuntimeCall,
    SourceMap,
    Span,
    Stepped,
    Stop,
    Unit,
)
from pyadvent.compiler.lowering import values
from pyadvent.fortran import tree
from pyadvent.machine.words import LARGEST, SMALLEST


class Builder:
    """Appends to the node `here`."""

    def __init__(self, private: int) -> None:
        self.nodes: list[Node] = []
        self.data: list[object] = []
        self.source_map = SourceMap()
        self.slots = private
        self.statement = 0
        self.loop_depth = 0
        self.unit: Unit
        self.here: Node
        self.alternate = values.variable(self.new_slot())  # where `RETURN n` leaves its n
        self._temporaries: list[int] = []
        self._taken = 0

    def node(self, begins: bool = False) -> Node:
        node = Node(len(self.nodes) + 1, self.statement, begins, self.loop_depth)
        self.nodes.append(node)
        return node

    def enter_unit(self, unit: Unit) -> None:
        """A unit's temporaries must outlive the calls that it makes, so no two units share any."""
        self.unit = unit
        self._temporaries = []

    def enter_statement(self, node: Node) -> None:
        self.here = node
        self.statement = node.statement
        node.loop_depth = self.loop_depth
        self._taken = 0

    # Values

    def new_slot(self) -> int:
        """A slot that is never used for anything else."""
        self.slots += 1
        return self.slots - 1

    def temporary(self, type: op.Type = op.WORD) -> Variable:
        """A variable that lasts to the end of the statement."""
        return values.variable(self._temporary_slot(), type)

    def _temporary_slot(self) -> int:
        if self._taken == len(self._temporaries):
            self._temporaries.append(self.new_slot())
        self._taken += 1
        return self._temporaries[self._taken - 1]

    def add_data(self, value: object) -> Data:
        self.data.append(value)
        return Data(op.DATA, SMALLEST, LARGEST, True, len(self.data) - 1)

    def keep(self, value: Expression) -> Expression:
        """The value as it is now, safe from whatever runs later in the statement."""
        if isinstance(value, Constant) or (isinstance(value, Variable) and not value.name):
            return value
        return self._copy(value, self._temporary_slot())

    def keep_for_loop(self, value: Expression) -> Expression:
        """The value as it is now, safe from later statements too."""
        return value if isinstance(value, Constant) else self._copy(value, self.new_slot())

    def _copy(self, value: Expression, slot: int) -> Variable:
        copy = Variable(value.type, value.low, value.high, True, slot, "", values.holds_real(value))
        self.assign(copy, value)
        return copy

    # Instructions

    def assign(self, variable: Variable, value: Expression, observed: bool = False) -> None:
        self.here.append(Assign(variable, value, observed))

    def runtime(
        self,
        opcode: op.Opcode,
        *arguments: Expression,
        result: Variable | None = None,
        writes: tuple[Span, ...] = (),
    ) -> None:
        self.here.append(RuntimeCall(opcode, arguments, result, writes))

    def runtime_value(self, opcode: op.Opcode, *arguments: Expression) -> Variable:
        assert opcode.result
        result = self.temporary(opcode.result)
        self.runtime(opcode, *arguments, result=result)
        return result

    def note_store(self, purpose: PassedIn | PassedBack | Stepped) -> None:
        """Says what the last instruction is for."""
        self.source_map.stores[self.here.instructions[-1]] = purpose

    def note_result(self, call: tree.FunctionCall, value: Expression) -> Expression:
        if isinstance(value, Variable):
            result = CallResult(call, value, len(self.here.instructions))
            self.source_map.results.setdefault(self.here, []).append(result)
        return value

    # Exits

    def close(self, exit: Exit, then: Node | None = None) -> None:
        """Without `then`, what is appended next goes to a node that is not in the graph."""
        self.here.close(exit)
        self.here = then or Node(0, self.statement, False, self.loop_depth)

    def jump(self, target: Node) -> None:
        self.close(Jump(target))

    def go_on(self, target: Node | None = None) -> Node:
        """Jumps to the target, or to a new node, and appends there."""
        target = target or self.node()
        self.close(Jump(target), target)
        return target

    def branch(
        self, condition: Expression, yes: Node, no: Node, decision: Decision | None = None
    ) -> None:
        if decision:
            self.source_map.decisions[self.here] = decision
        self.close(Branch(condition, yes, no))

    def jump_if(
        self, condition: Expression, target: Node, decision: Decision | None = None
    ) -> None:
        otherwise = self.node()
        self.branch(condition, target, otherwise, decision)
        self.here = otherwise

    def exit_if(self, condition: Expression, exit: Exit) -> None:
        node = self.node()
        node.close(exit)
        self.jump_if(condition, node)

    def stop(self, text: str = "") -> None:
        self.close(Stop(self.add_data(text)))

    def fail(self, reason: str) -> None:
        self.close(Fail(self.add_data(reason)))

    def switch(
        self,
        selector: Expression,
        cases: list[tuple[int, Node]],
        otherwise: Node,
        decision: Decision | None = None,
    ) -> None:
        """A binary search among cases that are sorted by their numbers."""
        if not cases:
            self.jump(otherwise)
        elif len(cases) == 1:
            ((number, target),) = cases
            self.branch(values.compare(op.EQUAL, selector, number), target, otherwise, decision)
        else:
            middle = len(cases) // 2
            halves = self.node(), self.node()
            self.branch(values.compare(op.LESS, selector, cases[middle][0]), *halves, decision)
            for half, part in zip(halves, (cases[:middle], cases[middle:]), strict=True):
                self.here = half
                self.switch(selector, part, otherwise, decision)
