"""What each statement can change and where it can go, and what each routine does to its dummies.

Variables are known by address. Only private scalars and dummies are of interest, and those have
no other name.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from pyadvent.fortran import tree
from pyadvent.fortran.walk import operands

# Python frames nest as FORTRAN's calls do. Above this height, calls go through the run loop.
DIRECT_CALL_HEIGHT = 40


@dataclass(slots=True)
class Effects:
    assigned: list[int] = field(default_factory=list)
    calls: list[tuple[tree.Routine, tuple[tree.Expression | int, ...]]] = field(
        default_factory=list
    )
    labels: list[int] = field(default_factory=list)
    passed_routines: list[tree.Routine] = field(default_factory=list)


class Linkage:
    """The whole program's effects."""

    def __init__(self, program: tree.CheckedProgram) -> None:
        self.entries = {
            entry.name: (unit, entry)
            for unit in program.units
            if unit is not program.main
            for entry in unit.entries
        }
        self.effects: list[Effects] = []  # by statement
        self._functions: dict[tree.StatementFunction, Effects] = {}
        for unit in program.units:
            for statement in unit.statements:
                self.effects.append(effects := Effects())
                self._note_action(statement.action, effects)
        passed = {r.name: r for each in self.effects for r in each.passed_routines if not r.dummy}
        self.passed = [passed[name] for name in sorted(passed)]  # numbered from 1
        self.copied_back: set[int] = set()  # dummies that are assigned or passed on
        self.changed: set[int | None] = {None}  # those whose value a call can really change
        self._follow_arguments()
        self.direct: dict[tree.Unit, int] = {}  # the most statements that one pass can run
        self._weigh_units(program.units)

    def candidates(self, routine: tree.Routine) -> list[tuple[tree.Unit, tree.Entry]]:
        """The program's own routines that a call can reach."""
        routines = self.passed if routine.dummy else [routine]
        return [self.entries[r.name] for r in routines if not r.library and r.name in self.entries]

    def changes(self, statement: tree.Statement) -> Iterator[int]:
        """The scalars that the statement can change, directly or as arguments."""
        effects = self.effects[statement.index]
        yield from effects.assigned
        for actual, dummy in self._bindings(effects):
            if dummy in self.changed:
                yield actual

    def _bindings(self, effects: Effects) -> Iterator[tuple[int, int | None]]:
        """Each scalar that is passed, with its dummy; None if that is lent its very word."""
        for routine, arguments in effects.calls:
            for position, argument in enumerate(arguments):
                if not isinstance(argument, tree.Reference) or argument.variable.dimensions:
                    continue
                address = argument.variable.address
                for _, entry in self.candidates(routine):
                    if dummy := next(iter(entry.dummies[position:]), None):
                        yield address, None if dummy.dimensions else dummy.address
                if routine.library or (routine.dummy and any(r.library for r in self.passed)):
                    yield address, None

    def _follow_arguments(self) -> None:
        actuals: dict[int | None, set[int]] = defaultdict(set)
        for effects in self.effects:
            actuals[None].update(effects.assigned)
            for actual, dummy in self._bindings(effects):
                actuals[dummy].add(actual)
        self.copied_back.update(*actuals.values())
        news: list[int | None] = [None]
        while news:
            fresh = actuals[news.pop()] - self.changed
            self.changed |= fresh
            news += fresh

    def _weigh_units(self, units: list[tree.Unit]) -> None:
        """A unit that leads to a cycle of calls, or stands too high, is left out."""
        callees = {
            unit: [
                callee
                for statement in unit.statements
                for routine, _ in self.effects[statement.index].calls
                for callee, _ in self.candidates(routine)
            ]
            for unit in units
        }
        sorter = TopologicalSorter(callees)
        with suppress(CycleError):
            sorter.prepare()  # what stands on a cycle never becomes ready
        for _ in range(DIRECT_CALL_HEIGHT):
            ready = sorter.get_ready()
            for unit in ready:
                self.direct[unit] = len(unit.statements) + sum(
                    map(self.direct.__getitem__, callees[unit])
                )
            sorter.done(*ready)

    def _note_action(self, action: tree.Action, effects: Effects) -> None:
        match action:
            case tree.Assignment(target, value):
                effects.assigned.append(target.variable.address)
                self._note((target, value), effects)
            case tree.LogicalIf(condition, inner):
                self._note((condition,), effects)
                self._note_action(inner, effects)
            case tree.GoTo(label):
                effects.labels.append(label)
            case tree.Call(routine, arguments):
                effects.calls.append((routine, arguments))
                effects.labels += [label for label in arguments if isinstance(label, int)]
                self._note(arguments, effects)
            case tree.Do(loop=loop):
                self._note_loop(loop, effects)
            case tree.ComputedGoTo() | tree.AssignedGoTo():
                effects.labels += action.labels
                self._note((action.selector,), effects)
            case tree.ArithmeticIf(value, negative, zero, positive):
                effects.labels += (negative, zero, positive)
                self._note((value,), effects)
            case tree.Transfer():
                effects.labels += filter(None, (action.end, action.error))
                self._note((action.unit, action.record, action.buffer, action.format), effects)
                self._note_items(action.items, action.reads, effects)
                if action.buffer and not action.reads:
                    effects.assigned.append(action.buffer.variable.address)
                if action.reads and isinstance(action.format, tree.Namelist):
                    effects.assigned += [member.address for member in action.format.variables]
            case tree.Return(operand) | tree.Position(unit=operand):
                self._note((operand,), effects)
            case tree.FileControl(options=options, error=error):
                effects.labels += filter(None, (error,))
                self._note(options.values(), effects)

    def _note_loop(self, loop: tree.Loop, effects: Effects) -> None:
        effects.assigned.append(loop.index.variable.address)
        self._note((loop.first, loop.last, loop.step), effects)

    def _note_items(
        self, items: Iterable[tree.Expression | tree.ImpliedDo], reads: bool, effects: Effects
    ) -> None:
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                self._note_loop(item.loop, effects)
                self._note_items(item.items, reads, effects)
                continue
            if reads and isinstance(item, tree.Reference):
                effects.assigned.append(item.variable.address)
            self._note((item,), effects)

    def _note(self, expressions: Iterable[object], effects: Effects) -> None:
        for expression in expressions:
            if isinstance(expression, tree.Routine):
                effects.passed_routines.append(expression)
            elif isinstance(expression, tree.FunctionCall) and not expression.routine.library:
                effects.calls.append((expression.routine, expression.arguments))
            elif isinstance(expression, tree.StatementFunctionCall):
                if expression.function not in self._functions:
                    self._functions[expression.function] = body = Effects()
                    self._note((expression.function.body,), body)
                body = self._functions[expression.function]
                effects.calls[:] = dict.fromkeys(effects.calls + body.calls)
                effects.passed_routines[:] = {*effects.passed_routines, *body.passed_routines}
            if isinstance(expression, tree.Expression) and (parts := operands(expression)):
                self._note(parts, effects)
