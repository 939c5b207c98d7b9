"""A unit → a function, which takes a label to start at and the fuel, and gives the fuel.

Its nodes stand in a line (`analysis.nesting`). A jump forward leaves a block that ends just before
its target. To come into the middle of a loop, from a jump or from the engine, it sets `label`, and
each loop on the way in looks at that. A loop with no such way in, as most inner ones are, has no
test. Label 0 is the first node of the function, or of the loop.

Statements are counted in batches, as in Python. `pending` is how many have begun since the fuel
was last charged, and each exit records its own. The fuel is checked at each jump back.
"""

from __future__ import annotations

import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pyadvent.compiler.analysis.nesting import Nesting, Stretch, following
from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Operation, Variable
from pyadvent.compiler.ir.graph import (
    Assign,
    Branch,
    Call,
    CheckSlice,
    Instruction,
    Jump,
    Node,
    Program,
    Return,
    RuntimeCall,
    Store,
    Unit,
)
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import Code, i32, i64
from pyadvent.compiler.wasm.expressions import Expressions, reads
from pyadvent.compiler.wasm.frame import Copy, Frame, register
from pyadvent.compiler.wasm.operations import OPERATIONS, is_native
from pyadvent.machine.memo import Memo
from pyadvent.machine.wasm import module
from pyadvent.machine.wasm.module import Exit
from pyadvent.rules import Rules

STOPPED = -(1 << 31)  # in place of the fuel, which is then in its register

# A loop keeps its slots in locals if it has no call and is short. More would not fit in registers.
_MOST_NODES = 80
_MOST_COPIES = 10

_RAN = op.LIBRARY_FUNCTIONS["RAN"]
_ROUTINES = {op.STORE_CHARACTER, _RAN}

Part = Node | Stretch


def operands(node: Node) -> list[Expression] | None:
    """None if an instruction or the exit is of a kind that has no code here."""
    found: list[Expression] = []
    for instruction in node.instructions:
        if isinstance(instruction, Assign):
            found.append(instruction.value)
        elif isinstance(instruction, Store):
            found += instruction.value, instruction.address
        elif isinstance(instruction, RuntimeCall) and instruction.opcode in _ROUTINES:
            found += instruction.arguments
        elif not isinstance(instruction, CheckSlice):
            return None
    if isinstance(node.exit, Branch):
        found.append(node.exit.condition)
    return found if node.successors or isinstance(node.exit, Return) else None


def has_code(node: Node) -> bool:
    expressions = operands(node)
    return expressions is not None and all(map(is_native, expressions))


class Plan:
    """The order of a unit's nodes, and their labels."""

    def __init__(self, unit: Unit) -> None:
        self.has_code = Memo(has_code, sys.maxsize)
        self.nesting = nesting = Nesting(unit.entries.values(), self.jumps)
        labelled = {*unit.entries.values(), *nesting.loops, *self._after_python()}
        self.ways_in: Counter[Node] = Counter()
        for node in nesting.line:
            if isinstance(node.exit, Call) and self.has_code[node.exit.back]:
                labelled.add(node.exit.back)
            for target in self.jumps(node):
                self.ways_in[target] += 1
                is_forward = nesting.position[target] > nesting.position[node]
                if is_forward and nesting.entered(node, target):
                    labelled.add(target)
        self.labelled = sorted(labelled, key=nesting.position.__getitem__)
        self.labels = {node: label for label, node in enumerate(self.labelled)}
        self._positions = [nesting.position[node] for node in self.labelled]

    def jumps(self, node: Node) -> tuple[Node, ...]:
        return node.successors if self.has_code[node] else ()

    def _after_python(self) -> Iterator[Node]:
        """Python keeps the rest of a statement, since that is likely to need it again."""
        work = [node for node in self.nesting.line if not self.has_code[node]]
        seen = set(work)
        while work:
            node = work.pop()
            for after in following(node):
                if after.begins or after.statement != node.statement:
                    yield from [after] if self.has_code[after] else []
                elif after not in seen:
                    seen.add(after)
                    work.append(after)

    def labels_in(self, part: Part) -> range:
        if isinstance(part, Node):
            label = self.labels.get(part)
            return range(0) if label is None else range(label, label + 1)
        positions = self._positions
        return range(bisect_left(positions, part.first), bisect_right(positions, part.last))


class Callee(NamedTuple):
    function: int
    label: int


class _Arrival(NamedTuple):
    """What holds at a node that has one way in."""

    pending: int
    copied: set[Copy]


def unit_function(
    program: Program, rules: Rules, plan: Plan, callees: Mapping[Node, Callee], exits: list[Exit]
) -> Code:
    """It adds to `exits`. `callees` has the entries of all the module's units."""
    return _Writer(program, rules, plan, callees, exits).function()


class _Writer:
    def __init__(
        self,
        program: Program,
        rules: Rules,
        plan: Plan,
        callees: Mapping[Node, Callee],
        exits: list[Exit],
    ) -> None:
        self._plan = plan
        self._nesting = plan.nesting
        self._callees = callees
        self._frame = frame = Frame(program, exits)
        self._code = frame.code
        self._emit = frame.emit
        self._expressions = Expressions(frame, rules, OPERATIONS)
        self._blocks: dict[Part, int] = {}  # each ends just before its part
        self._tops: dict[Stretch, int] = {}
        self._copied: dict[Stretch, set[Copy]] = {}
        self._arrivals: dict[Node, _Arrival] = {}
        self._unwinding = 0  # the block to leave when a call has stopped, with its way back
        self._pending = 0

    def function(self) -> Code:
        frame, code, emit = self._frame, self._code, self._emit
        self._unwinding, frame.exit_block = code.open(w.BLOCK, w.I64), code.open(w.BLOCK, w.I64)
        whole = self._nesting.whole
        self._copied[whole] = set()
        path = [self._open(whole)]
        while path:  # a long unit can nest too deeply for recursion
            part = next(path[-1], None)
            if part is None:
                path.pop()
                emit(w.UNREACHABLE)
                code.close()
                continue
            if part in self._blocks:
                code.close()
            if isinstance(part, Node):
                self._node(part)
            else:
                path.append(self._open(part))
        value, count = code.local(w.I64), register(module.UNWOUND)
        emit(value.set, w.store_at(register(module.EXIT), value.get))
        emit(w.store_at(register(module.FUEL), frame.fuel.get), i64(STOPPED), w.RETURN)
        code.close()
        emit(
            value.set, w.load_at(count), w.TO_I32, i32(3), w.I32_SHL, value.get, w.store(count + 8)
        )
        emit(w.store_at(count, w.load_at(count) + i64(1) + w.ADD), i64(STOPPED))
        return code

    # Loops and labels

    def _open(self, stretch: Stretch) -> Iterator[Part]:
        frame, code, plan = self._frame, self._code, self._plan
        if stretch.outer:
            outer = self._copied[stretch.outer]
            self._copied[stretch] = copied = outer | self._worth_copying(stretch)
            frame.copied = set(outer)
            for copy in sorted(copied - outer):
                self._expressions.copy(copy)
            self._tops[stretch] = code.open(w.LOOP)
        first, *others = stretch.parts
        for before, part in reversed(list(zip(stretch.parts, others, strict=False))):
            if self._needs_block(before, part):
                self._blocks[part] = code.open(w.BLOCK)
        labels = plan.labels_in(stretch)
        if len(labels) > 1:
            self._blocks[first] = code.open(w.BLOCK)
            self._emit(frame.label.get, w.I32_EQZ, code.br_if(self._blocks[first]))
            self._dispatch([part for part in stretch.parts if plan.labels_in(part)])
        return iter(stretch.parts)

    def _needs_block(self, before: Part, part: Part) -> bool:
        plan = self._plan
        if isinstance(part, Stretch) or isinstance(before, Stretch) or self._is_join(part):
            return True
        targets = plan.jumps(before)
        return part not in targets or any(self._is_back(before, target) for target in targets)

    def _dispatch(self, choices: list[Part]) -> None:
        """A binary search for the part that has the label."""
        code, label, labels_in = self._code, self._frame.label, self._plan.labels_in
        while len(choices) > 1:
            middle = len(choices) // 2
            self._emit(label.get, i32(labels_in(choices[middle]).start), w.I32_LT_U)
            code.open(w.IF)
            self._dispatch(choices[:middle])
            code.close()
            choices = choices[middle:]
        if len(labels_in(choices[0])) == 1:
            self._emit(i32(0), label.set)
        self._emit(code.br(self._blocks[choices[0]]))

    def _worth_copying(self, loop: Stretch) -> set[Copy]:
        """The slots that it reads most, outside its inner loops."""
        if loop.last - loop.first >= _MOST_NODES:
            return set()
        nodes = self._nesting.line[loop.first : loop.last + 1]
        if any(isinstance(node.exit, Call) for node in nodes):
            return set()
        own = [part for part in loop.parts if isinstance(part, Node) and self._plan.has_code[part]]
        times = Counter(
            copy for node in own for each in operands(node) or () for copy in reads(each)
        )
        return {copy for copy, _ in times.most_common(_MOST_COPIES)}

    # Nodes

    def _node(self, node: Node) -> None:
        frame, exit = self._frame, node.exit
        self._pending, frame.copied = self._arrivals.pop(node, _Arrival(0, set()))
        frame.copied |= self._copied[self._nesting.innermost[node]]
        frame.begin_step(Exit(node.number, None, self._pending))
        if not self._plan.has_code[node]:
            frame.leave()
            return
        if CheckSlice in map(type, node.instructions[:1]):
            frame.leave_if(frame.fuel.get, i64(0), w.LT)
        self._pending += node.begins
        for done, instruction in enumerate(node.instructions):
            frame.begin_step(Exit(node.number, done, self._pending))
            self._instruction(instruction)
        frame.begin_step(Exit(node.number, len(node.instructions), self._pending))
        if isinstance(exit, Jump):
            self._go(node, exit.target)
        elif isinstance(exit, Branch):
            self._branch(node, exit)
        elif isinstance(exit, Call):
            self._call(node, exit)
        else:
            self._charge()
            self._emit(frame.fuel.get, w.RETURN)

    def _instruction(self, instruction: Instruction) -> None:
        expressions = self._expressions
        if isinstance(instruction, Assign):
            expressions.assign(instruction.variable, instruction.value)
        elif isinstance(instruction, Store):
            expressions.store(instruction.address, instruction.value)
        elif isinstance(instruction, RuntimeCall) and instruction.opcode is op.STORE_CHARACTER:
            expressions.store_character(*instruction.arguments)
        elif isinstance(instruction, RuntimeCall):
            assert instruction.opcode is _RAN and instruction.result
            for unused in instruction.arguments:
                expressions.held(unused)
            expressions.reals.random()
            self._frame.assign(instruction.result.slot)

    def _charge(self) -> None:
        if self._pending:
            fuel = self._frame.fuel
            self._emit(fuel.get, i64(self._pending), w.SUB, fuel.set)
            self._pending = 0

    def _call(self, node: Node, call: Call) -> None:
        frame = self._frame
        if not (callee := self._callees.get(call.entry)):
            frame.leave()
            return
        self._charge()
        self._emit(i64(call.back.number), i32(callee.label), frame.fuel.get)
        self._emit(w.CALL, w.unsigned(callee.function), frame.fuel.tee, i64(STOPPED), w.EQ)
        self._emit(self._code.br_if(self._unwinding), w.DROP)
        frame.copied = set()
        self._go(node, call.back)

    def _branch(self, node: Node, branch: Branch) -> None:
        self._condition(node, branch.condition)
        taken, other = branch.yes, branch.no
        # Compilers put the `if` out of line, so it should not be what goes round a loop.
        if not self._is_back(node, other) and (
            self._is_next(node, taken) or self._is_back(node, taken)
        ):
            taken, other = other, taken
            self._emit(w.I32_EQZ)
        pending = self._pending
        self._code.open(w.IF)
        self._go(node, taken, can_fall=False)
        self._code.close()
        self._pending = pending
        self._go(node, other)

    def _condition(self, node: Node, condition: Expression) -> None:
        """A counted loop whose step is a variable meets its end exactly, which is a simple test."""
        match node.counter, condition:
            case counter, Operation(operands=(Operation(opcode=op.MULTIPLY), _)) if counter:
                index, end = (self._number(each) for each in (counter.index, counter.end))
                self._emit(index, end, w.NE)
            case _:
                self._expressions.value(condition)

    def _number(self, simple: Expression) -> bytes:
        if isinstance(simple, Constant):
            return i64(simple.low)
        assert isinstance(simple, Variable)
        return self._frame.read(simple.slot)

    def _is_join(self, node: Node) -> bool:
        return node in self._plan.labels or self._plan.ways_in[node] > 1

    def _is_back(self, node: Node, target: Node) -> bool:
        return self._nesting.position[target] <= self._nesting.position[node]

    def _is_next(self, node: Node, target: Node) -> bool:
        nesting = self._nesting
        at = nesting.position[node]
        return nesting.position[target] == at + 1 and nesting.innermost[node].last > at

    def _go(self, node: Node, target: Node, can_fall: bool = True) -> None:
        nesting, code, frame = self._nesting, self._code, self._frame
        if self._is_join(target):
            self._charge()
        else:
            self._arrivals[target] = _Arrival(self._pending, set(self._frame.copied))
        if self._is_back(node, target):
            self._emit(frame.fuel.get, i64(0), w.GE, code.br_if(self._tops[nesting.loops[target]]))
            frame.begin_step(Exit(target.number, None, 0))
            frame.leave()
        elif not (can_fall and self._is_next(node, target)):
            loop = nesting.entered(node, target)
            if loop and loop.first != nesting.position[target]:
                self._emit(i32(self._plan.labels[target]), self._frame.label.set)
            self._emit(code.br(self._blocks[loop or target]))
