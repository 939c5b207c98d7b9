"""Finds the statement that asked for a text, above the routines that only print it.

A routine is such plumbing if it changes nothing in COMMON but the text that it prints and a count
or a flag for that, has no words of its own, and took the text, or its number, from an argument. So
is a table of messages, which does nothing but choose among its own FORMATs by an argument.
"""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree, walk
from pyadvent.inspector.why.dependence import MAX_SLICE, Dependence
from pyadvent.inspector.why.operands import Operand, Run
from pyadvent.inspector.why.recording import NONE
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import DATA_CODES, parse_format
from pyadvent.machine.variables import Type
from pyadvent.machine.words import TRUE

_TABLE = 3  # a table of messages has at least so many, and is called from so many places
_MOST_MOVES = 8  # of a text within its buffer


class Request(NamedTuple):
    """The step that asked for a text."""

    step: int
    selectors: list[Operand]  # the values that say which text
    is_worded: bool  # it has a FORMAT with words of its own, so its values only fill that in
    folded: list[int]  # a step in each call of plumbing, innermost first


class Plumbing:
    """What it learns of a program's routines is kept."""

    def __init__(self, program: tree.CheckedProgram, ir: graph.Program) -> None:
        self._ir, self._formats = ir, program.formats
        self._is_77 = program.rules.accepts_fortran_77
        self._units = {unit.name: unit for unit in program.units}
        self._changed: dict[str, set[str]] = {}

    def request(self, dependence: Dependence, printer: int, floor: int) -> Request:
        run = dependence.run(printer)
        if not isinstance(run.action, tree.Transfer):
            return Request(printer, [], True, [])
        items = [each for each in run.operands if each.expression is not run.action.unit]
        items = [each for each in items if not _is_spelled_format(each, run.action)]
        request = Request(printer, items, self._is_worded(run.action), [])
        if request.is_worded or self._has_numbers(run.action):
            if selectors := self._table_selectors(dependence, printer, floor):
                return self._climb(dependence, request._replace(selectors=selectors), set(), True)
            shown = [each for each in items if each.expression in run.action.items]
            return Request(printer, shown, True, [])
        buffers = {block for each in items if (block := _block(each)) is not None}
        if buffered := self._buffered(dependence, items, floor):
            asked = self._climb(dependence, buffered, buffers)
            if asked.folded:
                return asked._replace(folded=[])
        return self._climb(dependence, request, buffers)

    def _climb(
        self, dependence: Dependence, request: Request, buffers: set[str], is_table: bool = False
    ) -> Request:
        while (call := dependence.recording.callers[request.step]) != NONE:
            unit = dependence.unit(request.step)
            only_prints = is_table or self._only_prints(unit, buffers)
            if not (only_prints or _hands_on(dependence, request)):
                break
            if not _is_passed(dependence, request, call, unit):
                break
            arguments = _arguments(dependence, call)
            if not only_prints:  # its other arguments are for its other work
                passed = list(map(dependence.assigned, request.selectors))
                arguments = [each for each in arguments if each in passed] or arguments
            request = Request(call, arguments, False, [*request.folded, request.step])
            is_table = False
        return request

    def _buffered(self, dependence: Dependence, items: list[Operand], floor: int) -> Request | None:
        """The assignment that put the start of the text into a buffer in COMMON, in this turn."""
        found, stores = None, dependence.recording.stores
        texts = [each for each in items if each.operands or each.characters]
        text = next((each for each in texts if _block(each) is not None), None)
        for _ in range(_MOST_MOVES):
            if text is None or text.address is None:
                break
            stored = dependence.writer(text)
            if not dependence.stored_value(stored) or stores[stored].step < floor:
                break
            run = dependence.run(stores[stored].step)
            if not isinstance(run.action, tree.Assignment):
                break
            found = Request(stores[stored].step, run.operands, False, [])
            text = run.operands[0] if _block(run.operands[0]) == _block(text) else None
        return found

    def _table_selectors(self, dependence: Dependence, printer: int, floor: int) -> list[Operand]:
        unit = dependence.unit(printer)
        if not self._callers[unit.name] >= _TABLE <= self._count_worded(unit):
            return []
        if self._callees[unit.name] or self._changes(unit.name):
            return []
        selectors = []
        for branch in dependence.local_branches(printer, floor):
            tests = _tests(dependence.run(branch.step))
            if not all(map(_selects_by_dummy, tests)):
                return []
            selectors += tests
        return selectors

    # Routines

    def _only_prints(self, unit: tree.Unit, buffers: set[str]) -> bool:
        return self._changes(unit.name) <= buffers and not self._count_worded(unit)

    def _changes(self, name: str) -> set[str]:
        """The COMMON blocks that a unit assigns to, or those that it calls do."""
        if name not in self._changed:
            units, work = {name}, [name]
            while work:
                work += (fresh := self._callees[work.pop()] - units)
                units |= fresh
            self._changed[name] = {
                block for unit in units for block in _assigned_blocks(self._units[unit])
            }
        return self._changed[name]

    @cached_property
    def _calls(self) -> list[tuple[str, str]]:
        return [
            (self._ir.unit_of(node).name, self._ir.unit_of(node.exit.entry).name)
            for node in self._ir.nodes
            if isinstance(node.exit, graph.Call)
        ]

    @cached_property
    def _callers(self) -> Counter[str]:
        return Counter(callee for _, callee in self._calls)

    @cached_property
    def _callees(self) -> dict[str, set[str]]:
        callees: dict[str, set[str]] = {name: set() for name in self._units}
        for caller, callee in self._calls:
            callees[caller].add(callee)
        return callees

    # FORMATs

    def _count_worded(self, unit: tree.Unit) -> int:
        """How many of its statements print words of their own, up to as many as make a table."""
        count = 0
        for action in _actions(unit):
            if isinstance(action, tree.Transfer) and not (
                action.reads or action.buffer or action.internal
            ):
                count += self._is_worded(action)
                if count == _TABLE:
                    break
        return count

    def _is_worded(self, transfer: tree.Transfer) -> bool:
        if any(isinstance(item, tree.Constant) and item.literal for item in transfer.items):
            return True
        texts = [self._format(transfer)[1], *map(_spelled, transfer.items)]
        return any(map(str.isalpha, "".join(texts)))

    def _has_numbers(self, transfer: tree.Transfer) -> bool:
        if transfer.format == "*":
            return not all(map(_is_string, transfer.items))
        if isinstance(transfer.format, tree.Namelist):
            return True
        return any(code in DATA_CODES and code not in "AR" for code in self._format(transfer)[0])

    def _format(self, transfer: tree.Transfer) -> tuple[list[str], str]:
        """Its descriptors' letters and its literal text, if the source has them."""
        form = transfer.format
        if not isinstance(form, int | tree.Text):
            return [], ""
        try:
            text = self._formats[form] if isinstance(form, int) else form.value
            steps = parse_format(text, whole=False, fortran_77=self._is_77).steps
        except Fault:
            return [], ""
        return [step.code for step in steps], "".join(step.text for step in steps)


def _is_spelled_format(operand: Operand, transfer: tree.Transfer) -> bool:
    return operand.expression is transfer.format and operand.is_constant


def _is_string(item: tree.Expression | tree.ImpliedDo) -> bool:
    if isinstance(item, tree.ImpliedDo):
        return all(map(_is_string, item.items))
    return item.type is Type.CHARACTER


def _spelled(item: tree.Expression | tree.ImpliedDo) -> str:
    """The CHARACTER constants that an item prints."""
    if isinstance(item, tree.Binary) and item.operator == "//":
        return "".join(map(_spelled, walk.operands(item)))
    return item.value if isinstance(item, tree.Text) else ""


def _hands_on(dependence: Dependence, request: Request) -> bool:
    """Whether its routine begins by passing on an argument to be printed, as for a question."""
    first = dependence.run(request.step).steps[0]
    is_first = dependence.recording.callers[first] == first - 2  # with the entry's node between
    return is_first and bool(request.folded) and all(map(_is_dummy, request.selectors))


def _is_dummy(operand: Operand) -> bool:
    expression = operand.expression
    return (
        isinstance(expression, tree.Reference)
        and expression.variable.dummy
        and not operand.operands
    )


def _is_passed(dependence: Dependence, request: Request, call: int, unit: tree.Unit) -> bool:
    """Whether the text came from an argument of that call.

    A blank line is taken to have done so, and so is a line that is far into a long text.
    """
    flows = 0
    for flow in dependence.slice(request.selectors, call):
        flows += 1
        if flow.stored != NONE and dependence.recording.stores[flow.stored].step == call:
            return True
    is_unknown = not request.selectors or flows >= MAX_SLICE
    return is_unknown and any(entry.dummies for entry in unit.entries)


def _arguments(dependence: Dependence, call: int) -> list[Operand]:
    run, stores = dependence.run(call), dependence.source_map.stores
    purposes = map(stores.get, dependence.recording.steps[call].instructions)
    passed = dict.fromkeys(each.argument for each in purposes if isinstance(each, graph.PassedIn))
    return [run.evaluated[each] for each in passed if each in run.evaluated]


def _tests(run: Run) -> list[Operand]:
    return [run.condition] if run.condition else run.operands


def _selects_by_dummy(test: Operand) -> bool:
    """Whether it is `N`, `N-150` or `N.EQ.2`, for a dummy N."""
    match test.expression:
        case tree.Binary(operator="+" | "-" | ".EQ." | ".NE.", right=tree.Constant()):
            return _selects_by_dummy(test.operands[0])
    return _is_dummy(test)


def _block(operand: Operand) -> str | None:
    expression = operand.expression
    return expression.variable.common if isinstance(expression, tree.Reference) else None


def _assigned_blocks(unit: tree.Unit) -> set[str]:
    """The COMMON blocks that it assigns to. A unit that prints may note that it has."""
    actions = _actions(unit)
    assignments = [each for each in actions if isinstance(each, tree.Assignment)]
    prints = any(isinstance(each, tree.Transfer) and not each.reads for each in actions)
    counters = {each.target.text for each in assignments if prints and _counts_or_flags(each)}
    blocks = (
        each.target.variable.common for each in assignments if each.target.text not in counters
    )
    return {block for block in blocks if block is not None}


def _counts_or_flags(assignment: tree.Assignment) -> bool:
    match assignment.value:
        case tree.Constant(Type.LOGICAL, words=(word,)):
            return word == TRUE and not assignment.target.subscripts
        case tree.Binary(operator="+", left=tree.Reference(subscripts=()) as counter):
            return counter.text == assignment.target.text
    return False


def _actions(unit: tree.Unit) -> list[tree.Action]:
    actions = [statement.action for statement in unit.statements]
    return [each.action if isinstance(each, tree.LogicalIf) else each for each in actions]
