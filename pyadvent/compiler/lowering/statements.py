"""A unit's statements → nodes of the flow graph."""

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.graph import CheckSlice, Node, Return, Stop, Wait
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.calls import Calls
from pyadvent.compiler.lowering.effects import Linkage, adjustable_bounds
from pyadvent.compiler.lowering.loops import Loops, OpenLoop, counted_loops
from pyadvent.compiler.lowering.places import Memory
from pyadvent.compiler.lowering.transfers import Transfers
from pyadvent.compiler.lowering.values import compare, constant
from pyadvent.fortran import tree
from pyadvent.machine.io.statements import DONE, WAIT
from pyadvent.machine.variables import Type
from pyadvent.rules import Rules

# A routine that can run this many statements without looping checks the slice on entry.
LONG_RUN = 2000


class Statements:
    """The statements of one unit."""

    def __init__(
        self,
        unit: tree.Unit,
        builder: Builder,
        memory: Memory,
        linkage: Linkage,
        entries: dict[tree.Entry, Node],
        rules: Rules,
    ) -> None:
        self._unit = unit
        self._builder = builder
        self._memory = memory
        self._linkage = linkage
        self._entries = entries
        self._starts: list[Node] = []
        self._labels: dict[int, Node] = {}
        self._calls = Calls(builder, memory, linkage, entries, rules)
        self._expressions = self._calls.expressions
        self._loops = Loops(builder, memory, self._expressions)
        self._transfers = Transfers(builder, memory, self._calls, self._loops, self._labels)
        self._open_loops: list[tuple[int, OpenLoop]] = []  # with the labels that end them
        self._takes_labels = any(None in entry.dummies for entry in unit.entries)
        self._counted = counted_loops(unit, linkage, rules, memory.private)
        self._next_clause: dict[tree.Statement, Node] = {}  # for IF ... THEN and each ELSE IF
        self._end_if: dict[tree.Statement, Node] = {}  # for each ELSE IF and ELSE

    def lower(self) -> None:
        builder, statements = self._builder, self._unit.statements
        for statement in statements:
            builder.statement = statement.index
            self._starts.append(node := builder.node(begins=True))
            if statement.label is not None:
                self._labels[statement.label] = node
        if self._expressions.rules.accepts_fortran_77:
            self._match_blocks()
        self._lower_entries()
        for statement, node in zip(statements, self._starts, strict=True):
            builder.go_on(self._end_if.get(statement, node))
            builder.enter_statement(node)
            self._action(statement.action, statement)
            while self._open_loops and self._open_loops[-1][0] == statement.label:
                self._loops.close(self._open_loops.pop()[1])

    def _match_blocks(self) -> None:
        blocks: list[list[tree.Statement]] = []  # the clauses so far of each open IF
        for statement, node in zip(self._unit.statements, self._starts, strict=True):
            action = statement.action
            if isinstance(action, tree.BlockIf):
                blocks.append([statement])
            elif isinstance(action, (tree.ElseIf, tree.Else)):
                self._next_clause[blocks[-1][-1]] = node
                blocks[-1].append(statement)
            elif isinstance(action, tree.EndIf):
                self._next_clause[blocks[-1][-1]] = node
                self._end_if |= dict.fromkeys(blocks.pop()[1:], node)

    def _lower_entries(self) -> None:
        """A bound is fixed on entry. One that is an ordinary variable is copied for that."""
        builder, memory, unit = self._builder, self._memory, self._unit
        own = {
            name: memory.load(memory.place(unit.variables[name]))
            for name in adjustable_bounds(unit)
        }
        bounds = {name: values.variable(builder.new_slot()) for name in own if name[0] != "("}
        self._expressions.bounds.update(own | bounds)
        for entry in unit.entries:
            builder.enter_statement(self._entries[entry])
            if self._linkage.direct.get(unit, 0) > LONG_RUN:
                builder.here.append(CheckSlice())
            for name, copy in bounds.items():
                builder.assign(copy, own[name])
            for name, bound in entry.bounds.items():
                memory.store(memory.place(unit.variables[name]), self._expressions.word(bound))
            builder.jump(self._starts[entry.start])

    def _action(self, action: tree.Action, statement: tree.Statement) -> None:
        builder, expressions, labels = self._builder, self._expressions, self._labels
        match action:
            case tree.Assignment(target, expression):
                if target.type is Type.CHARACTER:
                    expressions.texts.assign(target, expression)
                    return
                value = expressions.value(expression)
                if expressions.is_split(target):
                    value = builder.keep(value)
                self._memory.store(expressions.place(target), value, target.type.words)
            case tree.LogicalIf(condition, tree.GoTo(label)):
                builder.jump_if(expressions.condition(condition), labels[label], "condition")
            case tree.LogicalIf(condition, inner):
                test = expressions.condition(condition)
                yes, after = builder.node(), builder.node()
                builder.branch(test, yes, after, "condition")
                builder.here = yes
                self._action(inner, statement)
                builder.go_on(after)
            case tree.GoTo(label):
                builder.jump(labels[label])
            case tree.Call():
                self._calls.subroutine(action, labels)
            case tree.Do(label, control):
                loop = self._loops.open(control, statement in self._counted)
                self._open_loops.append((label, loop))
            case tree.DoWhile(label, condition):
                self._open_loops.append((label, self._loops.open_while(condition)))
            case tree.BlockIf(condition) | tree.ElseIf(condition):
                test, yes = expressions.condition(condition), builder.node()
                builder.branch(test, yes, self._next_clause[statement], "condition")
                builder.here = yes
            case tree.Return(alternate):
                self._return(alternate)
            case tree.ArithmeticIf():
                self._arithmetic_if(action)
            case tree.ComputedGoTo(targets, selector):
                self._switch(selector, dict(enumerate(targets, 1)))
            case tree.AssignedGoTo(selector, targets, listed):
                self._switch(selector, {label: label for label in sorted(targets)})
                if not listed:
                    builder.fail(f"{selector.text} holds no label that was ASSIGNed to it")
            case tree.Transfer():
                self._transfers.transfer(action)
            case tree.Position():
                self._transfers.position(action)
            case tree.FileControl():
                self._transfers.file_control(action)
            case tree.Pause(text):
                self._pause(text)
            case tree.Stop(text):
                builder.stop(text)
            case _:
                assert isinstance(action, (tree.Continue, tree.Else)), action

    def _return(self, alternate: tree.Expression | None) -> None:
        builder = self._builder
        if self._unit.kind == "PROGRAM":
            builder.stop()
            return
        if alternate:
            builder.assign(builder.alternate, self._expressions.word(alternate))
        elif self._takes_labels:  # a routine that this one called may have set it
            builder.assign(builder.alternate, constant(0))
        builder.close(Return())

    def _arithmetic_if(self, action: tree.ArithmeticIf) -> None:
        builder, value = self._builder, self._expressions.value(action.value)
        negative, zero, positive = (
            self._labels[label] for label in (action.negative, action.zero, action.positive)
        )
        if len({negative, zero, positive}) == 3 and not values.is_simple(value):
            value = builder.keep(value)
        value = values.as_word(value)
        if zero is positive:
            builder.branch(compare(op.LESS, value, 0), negative, zero, "choice")
        elif zero is negative:
            builder.branch(compare(op.GREATER, value, 0), positive, zero, "choice")
        elif negative is positive:
            builder.branch(compare(op.EQUAL, value, 0), zero, positive, "choice")
        else:
            builder.jump_if(compare(op.LESS, value, 0), negative, "choice")
            builder.branch(compare(op.GREATER, value, 0), positive, zero, "choice")

    def _switch(self, selector: tree.Expression, labels: dict[int, int]) -> None:
        builder = self._builder
        value = builder.keep(self._expressions.word(selector))
        after = builder.node()
        cases = [(number, self._labels[label]) for number, label in labels.items()]
        builder.switch(value, cases, after, "choice")
        builder.here = after

    def _pause(self, text: str) -> None:
        builder = self._builder
        message, retry = builder.add_data(text), builder.go_on()
        builder.unit.terminal_reads.append(retry)
        status = builder.runtime_value(op.PAUSE, message)
        builder.exit_if(compare(op.EQUAL, status, WAIT), Wait(retry, message))
        builder.exit_if(compare(op.NOT_EQUAL, status, DONE), Stop(builder.add_data("")))
