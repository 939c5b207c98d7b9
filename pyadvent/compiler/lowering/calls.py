"""Calls. Arrays pass by address. Scalars are copied in, and back if the routine assigns them or
passes them on. Types are not checked: an argument's words are passed as they are.

The whole program is known, so the caller does the copying, straight to and from the dummies. A
call of a dummy routine chooses among the routines that can be passed for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression, Variable
from pyadvent.compiler.ir.graph import Call, Node, PassedBack, PassedIn, Span
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.effects import Linkage
from pyadvent.compiler.lowering.expressions import Expressions
from pyadvent.compiler.lowering.places import Memory, Place
from pyadvent.compiler.lowering.values import constant
from pyadvent.fortran import tree
from pyadvent.fortran.storage import is_place
from pyadvent.machine import variables
from pyadvent.machine.library.signatures import FUNCTIONS, SUBROUTINES
from pyadvent.rules import Rules


class Actual(NamedTuple):
    """An argument that has been evaluated, to a place or else to a value."""

    argument: tree.Expression | int
    place: Place | None = None
    value: Expression = constant(0)

    @property
    def literal(self) -> tuple[int, ...]:
        argument = self.argument
        return argument.words if isinstance(argument, tree.Constant) and argument.literal else ()


class Calls:
    """The calls that one unit makes."""

    def __init__(
        self,
        builder: Builder,
        memory: Memory,
        linkage: Linkage,
        entries: dict[tree.Entry, Node],
        rules: Rules,
    ) -> None:
        self.expressions = Expressions(builder, memory, rules, self._function)
        self._builder = builder
        self._memory = memory
        self._linkage = linkage
        self._entries = entries
        self._rules = rules

    def subroutine(self, call: tree.Call, labels: dict[int, Node]) -> None:
        builder = self._builder
        self._call(call.routine, self._actuals(call.arguments), None)
        returns = [labels[label] for label in call.arguments if isinstance(label, int)]
        if returns:
            after = builder.node()
            builder.switch(builder.alternate, list(enumerate(returns, 1)), after, "choice")
            builder.here = after

    def _function(self, call: tree.FunctionCall) -> Expression:
        actuals = self._actuals(call.arguments)
        result = self._builder.temporary(op.PAIR if call.type.words == 2 else op.WORD)
        self._call(call.routine, actuals, result)
        return self._builder.note_result(call, result)

    # Arguments

    def _actuals(self, arguments: Sequence[tree.Expression | int]) -> list[Actual]:
        keep = any(not isinstance(a, int) and self.expressions.is_split(a) for a in arguments)
        return [self.actual(argument, keep) for argument in arguments]

    def actual(self, argument: tree.Expression | int, keep: bool = False) -> Actual:
        builder, memory = self._builder, self._memory
        if isinstance(argument, int):
            builder.assign(builder.alternate, constant(0))
            return Actual(argument)
        if isinstance(argument, tree.Routine):
            if argument.dummy:
                return Actual(argument, value=memory.load(memory.place(argument.dummy)))
            return Actual(argument, value=constant(self._linkage.numbers[argument.name]))
        if is_place(argument):
            return Actual(argument, memory.keep(self.expressions.place(argument)))
        if isinstance(argument, tree.Constant) and argument.literal:
            return Actual(argument, value=values.pair(*(*argument.words, 0)[:2]))
        value = self.expressions.value(argument)
        # A value that is not kept is evaluated late, and only if there is a dummy for it.
        if keep or (self._rules.evaluates_every_operand and not value.pure):
            value = builder.keep(value)
        return Actual(argument, value=value)

    def _load(self, actual: Actual, words: int) -> Expression:
        if actual.place:
            return self._memory.load(actual.place, words)
        return constant(actual.literal[0]) if words == 1 and actual.literal else actual.value

    def in_memory(self, actual: Actual) -> Place:
        """Its place in memory. If it has none, it is copied to its argument words."""
        if actual.place and not actual.place.variable:
            return actual.place
        place = self._memory.argument_words(actual.argument)
        if not actual.literal:
            value = self._load(actual, 1)
            self._memory.store(place, value, 2 if value.type is op.PAIR else 1)
            self._note_passed(actual)
        return place

    def copy_back(self, actual: Actual, place: Place) -> None:
        """Gives a private scalar what is now in the place that `in_memory` copied it to."""
        if actual.place and actual.place.variable:
            self._memory.store(actual.place, self._memory.load(place))
            self._builder.note_store(PassedBack(place.address.low))

    def _note_passed(self, actual: Actual) -> None:
        if isinstance(actual.argument, tree.Expression):
            self._builder.note_store(PassedIn(actual.argument))

    # Callees

    def _call(self, routine: tree.Routine, actuals: list[Actual], result: Variable | None) -> None:
        builder = self._builder
        if not routine.dummy:
            self._call_by_name(routine, actuals, result)
            return
        after, unknown = builder.node(), builder.node()
        callees = self._linkage.callees(routine)
        cases = [(self._linkage.numbers[callee.name], builder.node()) for callee in callees]
        builder.switch(self._memory.load(self._memory.place(routine.dummy)), cases, unknown)
        for (_, case), callee in zip(cases, callees, strict=True):
            builder.here = case
            self._call_by_name(callee, actuals, result)
            builder.jump(after)
        builder.here = unknown
        builder.fail(f"{routine.name} is called, but what was passed for it is not a routine")
        builder.here = after

    def _call_by_name(
        self, routine: tree.Routine, actuals: list[Actual], result: Variable | None
    ) -> None:
        name = routine.name
        if not routine.library and name in self._linkage.entries:
            self._call_entry(*self._linkage.entries[name], actuals, result)
        elif name == "EXIT":
            self._builder.stop()
        elif name in FUNCTIONS and len(actuals) >= len(FUNCTIONS[name].parameters):
            signature = FUNCTIONS[name]
            actuals = actuals if signature.variadic else actuals[: len(signature.parameters)]
            given = [self._load(actual, signature.parameters[0].words) for actual in actuals]
            self._set_result(result, self.expressions.library_function(name, given))
        elif name in SUBROUTINES and not result:
            self._call_library(name, actuals)
        elif routine.library:
            self._builder.fail(f"the library's {name} cannot be called in this way")
        else:
            self._builder.fail(f"{name} is called, but it is defined nowhere")

    def _call_entry(
        self, unit: tree.Unit, entry: tree.Entry, actuals: list[Actual], result: Variable | None
    ) -> None:
        builder, memory = self._builder, self._memory
        bindings = [(d, a) for d, a in zip(entry.dummies, actuals, strict=False) if d]
        arrays = {}
        for dummy, actual in bindings:
            if dummy.dimensions:
                arrays[dummy] = self.in_memory(actual)
                memory.store(memory.place(dummy), arrays[dummy].address)
            else:
                memory.store(memory.place(dummy), self._load(actual, dummy.type.words), dummy.words)
            self._note_passed(actual)
        back = builder.node()
        builder.close(Call(self._entries[entry], back, unit in self._linkage.direct), back)
        changed = {
            a.place for d, a in bindings if d.dimensions or d.address in self._linkage.changed
        }
        for dummy, actual in bindings:
            if dummy.dimensions:
                self.copy_back(actual, arrays[dummy])
            elif actual.place and self._is_copied_back(dummy, actual.place, changed):
                words = dummy.words
                memory.store(actual.place, memory.load(memory.place(dummy), words), words)
                builder.note_store(PassedBack(dummy.address))
        if entry.result:
            self._set_result(result, memory.load(memory.place(entry.result), entry.result.words))
        else:
            self._set_result(result, constant(0))

    def _is_copied_back(
        self, dummy: variables.Variable, place: Place, changed: set[Place | None]
    ) -> bool:
        """Nothing else can change a private scalar during the call, so it is copied back only if
        one of its dummies can have changed."""
        if dummy.address not in self._linkage.copied_back:
            return False
        return not place.variable or place in changed

    def _call_library(self, name: str, actuals: list[Actual]) -> None:
        writes, required = SUBROUTINES[name]
        if len(actuals) < required:
            self._builder.fail(f"{name} is called with too few arguments: it needs {required}")
            return
        places = [self.in_memory(actual) for actual in actuals[: len(writes)]]
        written = [each for each in zip(actuals, places, writes, strict=False) if each[2]]
        self._builder.runtime(
            op.LIBRARY_SUBROUTINES[name],
            *(place.address for place in places),
            writes=tuple(Span(place.address, constant(words)) for _, place, words in written),
        )
        for actual, place, _ in written:
            self.copy_back(actual, place)

    def _set_result(self, result: Variable | None, value: Expression) -> None:
        if result:
            self._builder.assign(result, values.as_type(value, result.type))
