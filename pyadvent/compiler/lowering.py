"""A unit's statements → nodes of the flow graph."""

from bisect import bisect_right
from collections import defaultdict

from pyadvent.compiler.calls import ALTERNATE, Calls
from pyadvent.compiler.effects import Linkage, adjustable_bounds
from pyadvent.compiler.graph import Builder, Node, Step
from pyadvent.compiler.loops import Loops, OpenLoop
from pyadvent.compiler.places import Memory
from pyadvent.compiler.transfers import WAIT, Transfers
from pyadvent.compiler.values import Value, as_number
from pyadvent.fortran import tree

# A unit is cut into regions of about this many statements, outside loops if it can be, since
# the time and memory that Python takes to compile a function grow faster than its length.
REGION_STATEMENTS = 300
# A routine that can run this many statements without looping looks at the slice on entry.
LONG_RUN = 2000


class UnitLowering:
    def __init__(
        self,
        unit: tree.Unit,
        builder: Builder,
        memory: Memory,
        linkage: Linkage,
        entries: dict[tree.Entry, Node],
    ) -> None:
        self._unit = unit
        self._builder = builder
        self._memory = memory
        self._linkage = linkage
        self._entries = entries
        self._starts: list[Node] = []
        self._labels: dict[int, Node] = {}
        self._calls = Calls(builder, memory, linkage, entries)
        self._expressions = self._calls.expressions
        self._loops = Loops(builder, memory, self._expressions)
        self._transfers = Transfers(builder, memory, self._calls, self._loops, self._labels)
        self._open: list[tuple[int, OpenLoop]] = []
        self._takes_labels = any(None in entry.dummies for entry in unit.entries)
        self._steady = _steady_loops(unit, linkage)

    def lower(self) -> None:
        builder, statements = self._builder, self._unit.statements
        builder.enter_unit()
        for statement in statements:
            builder.statement = statement.index
            self._starts.append(node := builder.node(begins=True))
            if statement.label is not None:
                self._labels[statement.label] = node
        self._lower_entries()
        last_cut = 0
        for position, statement in enumerate(statements):
            node = self._starts[position]
            if position - last_cut > REGION_STATEMENTS * (3 if self._open else 1):
                builder.heads.append(node)
                last_cut = position
            builder.go_on(node)
            builder.enter_statement(node)
            self._action(statement.action, statement)
            while self._open and self._open[-1][0] == statement.label:
                self._loops.close(self._open.pop()[1])

    def _lower_entries(self) -> None:
        builder, memory, variables = self._builder, self._memory, self._unit.variables
        bounds = self._expressions.bounds
        for name in adjustable_bounds(self._unit):
            bounds[name] = Value(builder.cell())
        for entry in self._unit.entries:
            builder.enter_statement(self._entries[entry])
            builder.heads.append(builder.here)
            if self._linkage.direct.get(self._unit, 0) > LONG_RUN:
                builder.here.steps.append(Step(f"if fuel < 0: return {builder.here.number}", ""))
            for name, cell in bounds.items():
                builder.keep(memory.load(memory.place(variables[name])), cell.text)
            builder.jump(self._starts[entry.start])

    def _action(self, action: tree.Action, statement: tree.Statement) -> None:
        builder, expressions, labels = self._builder, self._expressions, self._labels
        match action:
            case tree.Assignment(target, expression):
                value = expressions.value(expression)
                if expressions.is_heavy(target):
                    value = builder.keep(value)
                self._memory.store(expressions.place(target), value, target.type.words)
            case tree.LogicalIf(condition, tree.GoTo(label)):
                builder.jump_if(expressions.condition(condition).text, labels[label])
            case tree.LogicalIf(condition, inner):
                test = expressions.condition(condition).text
                yes, after = builder.node(), builder.node()
                builder.branch(test, yes, after)
                builder.here = yes
                self._action(inner, statement)
                builder.go_on(after)
            case tree.GoTo(label):
                builder.jump(labels[label])
            case tree.Call():
                self._calls.subroutine(action, labels)
            case tree.Do(label, control):
                self._open.append((label, self._loops.open(control, statement in self._steady)))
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
                self._pause(builder.constant(text))
            case tree.Stop(text):
                builder.stop(text)

    def _return(self, alternate: tree.Expression | None) -> None:
        builder = self._builder
        if self._unit.kind == "PROGRAM":
            builder.stop()
            return
        if alternate:
            builder.step(f"{ALTERNATE} = {self._expressions.word(alternate).text}")
        elif self._takes_labels:
            builder.step(f"{ALTERNATE} = 0")  # a routine that this one called may have set it
        builder.end("0")

    def _arithmetic_if(self, action: tree.ArithmeticIf) -> None:
        builder = self._builder
        value = as_number(self._expressions.value(action.value))
        negative, zero, positive = (
            self._labels[label] for label in (action.negative, action.zero, action.positive)
        )
        if zero is positive:
            builder.branch(f"{value.text} < 0", negative, zero)
        elif zero is negative:
            builder.branch(f"{value.text} > 0", positive, zero)
        elif negative is positive:
            builder.branch(f"{value.text} == 0", zero, positive)
        else:
            value = value if value.is_simple else builder.keep(value)
            builder.jump_if(f"{value.text} < 0", negative)
            builder.branch(f"{value.text} > 0", positive, zero)

    def _switch(self, selector: tree.Expression, labels: dict[int, int]) -> None:
        builder = self._builder
        value = builder.keep(self._expressions.word(selector))
        after = builder.node()
        cases = [(number, self._labels[label]) for number, label in labels.items()]
        builder.switch(value.text, cases, after)
        builder.here = after

    def _pause(self, text: str) -> None:
        builder = self._builder
        builder.heads.append(attempt := builder.go_on())
        status = builder.temporary()
        builder.step(f"{status} = io.pause({text})")
        attempt.slow = True
        waiting, leaving = builder.node(), builder.node()
        waiting.ending = f"pause({attempt.number}, {text})"
        leaving.ending = f"stop({leaving.number}, '')"
        builder.jump_if(f"{status} == {WAIT}", waiting)
        builder.jump_if(status, leaving)


def _steady_loops(unit: tree.Unit, linkage: Linkage) -> set[tree.Statement]:
    """The DOs whose ranges never change the index, and are not jumped into."""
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
    steady = set()
    for at, statement in enumerate(statements):
        if isinstance(action := statement.action, tree.Do):
            end = positions[action.label]
            setters = changes[action.loop.index.variable.address]
            if (
                bisect_right(setters, at) == bisect_right(setters, end)
                and min(first_source[at + 1 : end + 1]) > at
                and max(last_source[at + 1 : end + 1]) <= end
            ):
                steady.add(statement)
    return steady
