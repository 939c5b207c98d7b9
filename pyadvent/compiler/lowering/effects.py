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

from pyadvent.compiler.lowering.expansion import ExpansionLimit
from pyadvent.fortran import tree
from pyadvent.fortran.walk import operands
from pyadvent.machine.faults import Location

# Direct calls nest on the host's stack. A unit with more levels of calls below it than this is
# called through the run loop.
DIRECT_CALL_HEIGHT = 40
_PARTS_OF_A_CALL = 4  # besides its arguments

Arguments = tuple[tree.Expression | int, ...]


@dataclass(slots=True)
class Effects:
    assigned: list[int] = field(default_factory=list)
    calls: list[tuple[tree.Routine, Arguments]] = field(default_factory=list)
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
        self._expansion = ExpansionLimit(program)
        self._where: Location  # of the statement being scanned
        for unit in program.units:
            self._scan_unit(unit)
        passed = {r.name for each in self.effects for r in each.passed_routines if not r.dummy}
        # What a dummy holds when each routine is passed for it.
        self.numbers = {name: number for number, name in enumerate(sorted(passed), 1)}
        self._routines_in: dict[int, dict[str, tree.Routine]] = defaultdict(
            dict
        )  # by a dummy's address
        if passed:
            self._follow_routines(program)
        self.copied_back: set[int] = set()  # dummies that are assigned or passed on
        self.changed: set[int | None] = {None}  # those whose value a call can really change
        self._follow_arguments()
        # The units that can be called directly, each with the most statements that it can run
        # without looping.
        self.direct: dict[tree.Unit, int] = {}
        self._find_direct_units(program.units)

    def callees(self, routine: tree.Routine) -> list[tree.Routine]:
        """The routines that a call can reach, in the order of their `numbers`."""
        if not routine.dummy:
            return [routine]
        held = self._routines_in[routine.dummy.address]
        return [held[name] for name in sorted(held)]

    def _own_callees(self, routine: tree.Routine) -> list[tuple[tree.Unit, tree.Entry]]:
        """The callees that the program itself defines."""
        names = [each.name for each in self.callees(routine) if not each.library]
        return [self.entries[name] for name in names if name in self.entries]

    def changes(self, statement: tree.Statement) -> Iterator[int]:
        """The scalars that the statement can change, directly or as arguments."""
        effects = self.effects[statement.index]
        yield from effects.assigned
        for actual, dummy in self._bindings(effects):
            if dummy in self.changed:
                yield actual

    def _bindings(self, effects: Effects) -> Iterator[tuple[int, int | None]]:
        """Each scalar that is passed, with its dummy. That is None if it is passed by address."""
        for routine, arguments in effects.calls:
            for _, entry in self._own_callees(routine):
                for argument, dummy in zip(arguments, entry.dummies, strict=False):
                    if dummy and (address := _scalar(argument)) is not None:
                        yield address, None if dummy.dimensions else dummy.address
            if any(each.library for each in self.callees(routine)):
                addresses = map(_scalar, arguments)
                yield from ((address, None) for address in addresses if address is not None)

    def _follow_routines(self, program: tree.CheckedProgram) -> None:
        """Finds the routines that each dummy can hold. A unit can pass one on as a plain scalar,
        without declaring it. Each routine that is found adds calls, which may pass more."""
        calls_of: dict[int, list[tuple[Arguments, Location]]] = defaultdict(list)
        passed_to: dict[int, dict[int, Location]] = defaultdict(dict)
        worklist: list[tuple[int, tree.Routine, Location]] = []

        def bind(routine: tree.Routine, arguments: Arguments, where: Location) -> None:
            for _, entry in self._own_callees(routine):
                for argument, dummy in zip(arguments, entry.dummies, strict=False):
                    if not dummy:
                        continue
                    source = _scalar(argument)
                    if isinstance(argument, tree.Routine):
                        if not argument.dummy:
                            worklist.append((dummy.address, argument, where))
                            continue
                        source = argument.dummy.address
                    if source is not None and dummy.address not in passed_to[source]:
                        passed_to[source][dummy.address] = where
                        worklist.extend(
                            (dummy.address, r, where) for r in self._routines_in[source].values()
                        )

        for unit in program.units:
            for statement in unit.statements:
                for routine, arguments in self.effects[statement.index].calls:
                    if routine.dummy:
                        calls_of[routine.dummy.address].append((arguments, statement.location))
                    else:
                        bind(routine, arguments, statement.location)
        what = "each routine that a dummy can stand for"
        while worklist:
            address, routine, where = worklist.pop()
            self._expansion.count(1, what, where)
            if routine.name in self._routines_in[address]:
                continue
            self._routines_in[address][routine.name] = routine
            worklist += [(dummy, routine, where) for dummy, where in passed_to[address].items()]
            for arguments, where in calls_of[address]:
                self._expansion.count(_PARTS_OF_A_CALL + len(arguments), what, where)
                bind(routine, arguments, where)

    def _follow_arguments(self) -> None:
        actuals: dict[int | None, set[int]] = defaultdict(set)
        for effects in self.effects:
            actuals[None].update(effects.assigned)
            for actual, dummy in self._bindings(effects):
                actuals[dummy].add(actual)
        self.copied_back.update(*actuals.values())
        worklist: list[int | None] = [None]
        while worklist:
            fresh = actuals[worklist.pop()] - self.changed
            self.changed |= fresh
            worklist += fresh

    def _find_direct_units(self, units: list[tree.Unit]) -> None:
        """A unit whose calls lead to a cycle, or nest too deeply, is left out."""
        callees = {
            unit: [
                callee
                for statement in unit.statements
                for routine, _ in self.effects[statement.index].calls
                for callee, _ in self._own_callees(routine)
            ]
            for unit in units
        }
        sorter = TopologicalSorter(callees)
        with suppress(CycleError):
            sorter.prepare()  # a unit that leads to a cycle never becomes ready
        for _ in range(DIRECT_CALL_HEIGHT):
            ready = sorter.get_ready()
            for unit in ready:
                self.direct[unit] = len(unit.statements) + sum(
                    map(self.direct.__getitem__, callees[unit])
                )
            sorter.done(*ready)

    def _scan_unit(self, unit: tree.Unit) -> None:
        bounds = adjustable_bounds(unit)
        for entry in unit.entries:
            self._expansion.count(
                len(bounds), "the adjustable bounds at each ENTRY", entry.location
            )
        for statement in unit.statements:
            self._where = statement.location
            self.effects.append(effects := Effects())
            self._scan_action(statement.action, effects)

    def _scan_action(self, action: tree.Action, effects: Effects) -> None:
        match action:
            case tree.Assignment(target, value):
                effects.assigned.append(target.variable.address)
                self._scan((target, value), effects)
            case tree.LogicalIf(condition, inner):
                self._scan((condition,), effects)
                self._scan_action(inner, effects)
            case tree.GoTo(label):
                effects.labels.append(label)
            case tree.Call(routine, arguments):
                effects.calls.append((routine, arguments))
                effects.labels += [label for label in arguments if isinstance(label, int)]
                self._scan(arguments, effects)
            case tree.Do(loop=loop):
                self._scan_loop(loop, effects)
            case tree.ComputedGoTo() | tree.AssignedGoTo():
                if isinstance(action, tree.AssignedGoTo) and not action.listed:
                    self._expansion.count(len(action.labels), "each GOTO's labels", self._where)
                effects.labels += action.labels
                self._scan((action.selector,), effects)
            case tree.ArithmeticIf(value, negative, zero, positive):
                effects.labels += (negative, zero, positive)
                self._scan((value,), effects)
            case tree.Transfer():
                effects.labels += filter(None, (action.end, action.error))
                format = action.format
                format = format.selector if isinstance(format, tree.AssignedFormat) else format
                self._scan((action.unit, action.record, action.buffer, format), effects)
                self._scan((action.internal,), effects)
                self._scan_stores((action.status,), effects)
                self._scan_items(action.items, action.reads, effects)
                if (buffer := action.buffer or action.internal) and not action.reads:
                    effects.assigned.append(buffer.variable.address)
                if isinstance(action.format, tree.Namelist):
                    self._expansion.count(
                        len(action.format.variables), "each NAMELIST", self._where
                    )
            case tree.BlockIf(test) | tree.ElseIf(test) | tree.DoWhile(condition=test):
                self._scan((test,), effects)
            case tree.Return(operand):
                self._scan((operand,), effects)
            case tree.Position(unit=unit, error=error, status=status):
                effects.labels += filter(None, (error,))
                self._scan((unit,), effects)
                self._scan_stores((status,), effects)
            case tree.FileControl(options=options, error=error, stores=stores):
                effects.labels += filter(None, (error,))
                self._scan((options[key] for key in options if key not in stores), effects)
                self._scan_stores((options[key] for key in stores), effects)

    def _scan_stores(self, targets: Iterable[object], effects: Effects) -> None:
        for target in targets:
            if isinstance(target, tree.Reference):
                effects.assigned.append(target.variable.address)
                self._scan((target,), effects)

    def _scan_loop(self, loop: tree.Loop, effects: Effects) -> None:
        effects.assigned.append(loop.index.variable.address)
        self._scan((loop.first, loop.last, loop.step), effects)

    def _scan_items(
        self, items: Iterable[tree.Expression | tree.ImpliedDo], reads: bool, effects: Effects
    ) -> None:
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                self._scan_loop(item.loop, effects)
                self._scan_items(item.items, reads, effects)
                continue
            if reads and isinstance(item, tree.Reference):
                effects.assigned.append(item.variable.address)
            self._scan((item,), effects)

    def _scan(self, expressions: Iterable[object], effects: Effects, inlined: bool = False) -> None:
        for expression in expressions:
            if inlined:
                self._expansion.count(1, "its statement functions", self._where)
            if isinstance(expression, tree.Routine):
                effects.passed_routines.append(expression)
            elif isinstance(expression, tree.FunctionCall) and not expression.routine.library:
                effects.calls.append((expression.routine, expression.arguments))
            elif isinstance(expression, tree.StatementFunctionCall):
                self._scan((expression.function.body,), effects, inlined=True)
            if isinstance(expression, tree.Expression) and (parts := operands(expression)):
                self._scan(parts, effects, inlined)


def adjustable_bounds(unit: tree.Unit) -> list[str]:
    """The variables that give the unit's dummy arrays their bounds, each once."""
    bounds = (bound for each in unit.variables.values() for bound in sum(each.dimensions, ()))
    return list(dict.fromkeys(bound for bound in bounds if isinstance(bound, str)))


def _scalar(argument: tree.Expression | int) -> int | None:
    """Its address, if the argument is a scalar variable."""
    if isinstance(argument, tree.Reference) and not argument.variable.dimensions:
        return argument.variable.address
    return None
