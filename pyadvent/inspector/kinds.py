"""Which kind of number each variable and expression holds, by a program's notes.

An expression's kind is that of its variable or its function. Failing that it is the kind that its
place calls for: as an argument, as a subscript, or beside another value in a comparison or an
assignment. That is how the 5 in RSPEAK(5) comes to be a message.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from pyadvent.fortran import tree, walk
from pyadvent.fortran.conversions import RELATIONS
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.sections import Sections
from pyadvent.inspector.symbols import Symbols
from pyadvent.machine.variables import Variable
from pyadvent.programs.notes import Kind, Notes, RoutineNote, VariableNote

_NO_NOTE = VariableNote()

Calls = Sequence[int]  # the statements under way, whose sections may give a variable another kind


class Sense(NamedTuple):
    """An expression's kind. `element` is the one whose subscript picks among its choices."""

    kind: Kind
    element: tree.Reference | None = None


class Kinds:
    def __init__(
        self, notes: Notes, listing: Listing, symbols: Symbols, sections: Sections
    ) -> None:
        self._notes, self._listing, self._symbols = notes, listing, symbols
        self._sections = sections
        self._senses: dict[tree.Expression, Sense | None] = {}

    @cached_property
    def dummies(self) -> dict[str, list[Sequence[Variable | None]]]:
        """By routine. A statement function has a set in each routine that includes it."""
        dummies: dict[str, list[Sequence[Variable | None]]] = {}
        for unit in self._listing.units.values():
            for entry in unit.entries:
                dummies.setdefault(entry.name, []).append(entry.dummies)
            for function in unit.functions.values():
                dummies.setdefault(function.name, []).append(function.dummies)
        return dummies

    @cached_property
    def _noted(self) -> dict[int, VariableNote]:
        """By each variable's address, so that a note holds under all its names in COMMON."""
        noted, known = {}, self._symbols.everywhere
        for name, routine in self._notes.routines.items():
            for dummies in self.dummies.get(name, ()):
                for dummy, kind in zip(dummies, routine.takes, strict=False):
                    if dummy and kind and not dummy.dimensions:
                        noted[dummy.address] = VariableNote(holds=kind)
            if result := known.get(f"{name}.{name}"):
                noted[result.address] = VariableNote(routine.about, routine.gives)
        for name, note in self._notes.variables.items():
            if name in known:
                taken = noted.get(known[name].address, _NO_NOTE).holds
                noted[known[name].address] = note._replace(holds=note.holds or taken)
        return noted

    def note(self, variable: Variable) -> VariableNote:
        return self._noted.get(variable.address, _NO_NOTE)

    def local(self, calls: Calls) -> dict[int, Kind]:
        """What sections say of the variables that a routine uses for many things, by address."""
        kinds: dict[int, Kind] = {}
        for section in filter(None, map(self._sections.holding, calls)):
            own, holds = self._listing.units[section.unit].variables, section.note.holds
            kinds |= {own[name].address: kind for name, kind in holds.items() if name in own}
        return kinds

    def own(self, node: tree.Expression, local: dict[int, Kind]) -> Sense | None:
        """Its kind, wherever it stands."""
        kind = None
        match node:
            case tree.Reference(variable=variable):
                kind = local.get(variable.address) or self.note(variable).holds
                return kind and Sense(kind, node if kind.each else None)
            case tree.FunctionCall() | tree.StatementFunctionCall():
                kind = self._notes.routines.get(callee(node), RoutineNote()).gives
            case tree.Unary(operator="()") | tree.Retype():
                return self.own(node.operand, local)
            case tree.Binary(operator=".AND." | ".OR." | ".XOR."):
                senses = (self.own(operand, local) for operand in walk.operands(node))
                return next((sense for sense in senses if sense and sense.kind.flags), None)
        return kind and Sense(kind)

    def sense(self, node: tree.Expression) -> Sense | None:
        """The kind of a node of the listing, in its place."""
        if not self._senses and (self._notes.variables or self._notes.routines):
            for statement in self._listing.statements:
                self._in_action(statement.action, self.local([statement.index]))
        return self._senses[node] if node in self._senses else self.own(node, {})

    def _in_action(self, action: tree.Action, local: dict[int, Kind]) -> None:
        match action:
            case tree.Assignment(target, value):
                self._in_pair(target, value, local)
            case tree.Call(routine, arguments):
                takes = self._notes.routines.get(routine.name, RoutineNote()).takes
                self._in_list(arguments, takes, local)
            case _:
                self._in_list(list(walk.expressions(action)), (), local)
        if isinstance(action, tree.LogicalIf):
            self._in_action(action.action, local)

    def _in_pair(
        self, one: tree.Expression, other: tree.Expression, local: dict[int, Kind]
    ) -> None:
        self._visit(one, self.own(other, local), local)
        self._visit(other, self.own(one, local), local)

    def _in_list(
        self,
        nodes: Sequence[tree.Expression | int],
        kinds: Sequence[Kind | None],
        local: dict[int, Kind],
    ) -> None:
        for position, node in enumerate(nodes):
            kind = kinds[position] if position < len(kinds) else None
            if not isinstance(node, int):
                self._visit(node, kind and Sense(kind), local)

    def _visit(self, node: tree.Expression, wanted: Sense | None, local: dict[int, Kind]) -> None:
        sense = self.own(node, local) or wanted
        self._senses[node] = self._senses.get(node) or sense  # a PARAMETER's uses share one node
        match node:
            case tree.Reference():
                self._in_list(node.subscripts, self.note(node.variable).subscripts, local)
            case tree.FunctionCall() | tree.StatementFunctionCall():
                takes = self._notes.routines.get(callee(node), RoutineNote()).takes
                self._in_list(node.arguments, takes, local)
            case tree.Binary(operator=".EQ." | ".NE."):
                self._in_pair(node.left, node.right, local)
            case tree.Binary() if node.operator in RELATIONS:  # a bound is no one thing's state
                senses = self.own(node.right, local), self.own(node.left, local)
                self._in_list(walk.operands(node), [each and each.kind for each in senses], local)
            case tree.Binary(operator=".AND." | ".OR." | ".XOR." | "+") if (
                sense and sense.kind.flags
            ):
                self._in_list(walk.operands(node), [sense.kind] * 2, local)
            case tree.Unary(operator="()") | tree.Retype():
                self._visit(node.operand, sense, local)
            case _:
                self._in_list(walk.operands(node), (), local)


def callee(call: tree.FunctionCall | tree.StatementFunctionCall) -> str:
    return call.routine.name if isinstance(call, tree.FunctionCall) else call.function.name
