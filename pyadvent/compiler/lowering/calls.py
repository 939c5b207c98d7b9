"""Calls. Arrays pass by address. Scalars are copied in, and back if the routine assigns them or
passes them on. Types are not checked: an argument's words are passed as they are.

Where scalars pass by address, a private one is copied to its argument words and back. Nothing else
can reach it during the call, so no program can tell, and it stays as quick as any other.

The whole program is known, so the caller does the copying, straight to and from the dummies. A
call of a dummy routine chooses among the routines that can be passed for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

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
from pyadvent.machine.library.signatures import library
from pyadvent.rules import Rules

if TYPE_CHECKING:
    from pyadvent.compiler.lowering.texts import TextPlace

_CHARACTER = variables.Type.CHARACTER


class Actual(NamedTuple):
    """An argument that has been evaluated, to a place or else to a value."""

    argument: tree.Expression | int
    place: Place | None = None
    value: Expression = constant(0)
    text: TextPlace | None = None  # of a CHARACTER argument, whose `place` is its first word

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
        self._library = library(rules)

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
        if call.type is _CHARACTER:
            least, most = (call.length, call.length) if call.length > 0 else (0, op.OUTSIDE)
            result = values.with_range(result, least, most, op.TEXT)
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
        if argument.type is _CHARACTER:
            text = self.expressions.texts.argument(argument)
            return Actual(argument, self.expressions.texts.first_word(text), text=text)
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

    def in_memory(self, actual: Actual, words: int = 2) -> Place:
        """Its place in memory. If it has none, it is copied to its argument words."""
        if actual.place and not actual.place.variable:
            return actual.place
        value = self._load(actual, 1)
        size = 2 if value.type is op.PAIR else 1
        place = self._memory.argument_words(actual.argument, max(words, size))
        if not actual.literal:
            self._memory.store(place, value, size)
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
        name, (functions, subroutines) = routine.name, self._library
        if not routine.library and name in self._linkage.entries:
            self._call_entry(*self._linkage.entries[name], actuals, result)
        elif name == "EXIT":
            self._builder.stop()
        elif name in functions and len(actuals) >= len(functions[name].parameters):
            signature = functions[name]
            actuals = actuals if signature.variadic else actuals[: len(signature.parameters)]
            if (type := signature.parameters[0]) is _CHARACTER:
                given = [self.expressions.texts.load(self._text(actual)) for actual in actuals]
            else:
                given = [self._load(actual, type.words) for actual in actuals]
            self._set_result(result, self.expressions.library_function(name, given))
        elif name in subroutines and not result:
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
        if len(unit.entries) > 1 or len(actuals) < len(entry.dummies):
            memory.partly_bound.add(unit)
        passed = self._pass_in(bindings)
        room = None
        if entry.result and entry.result.indirect:
            expected = result.low if result and result.type is op.TEXT else 0
            room = self.expressions.texts.room_for_result(entry.result, expected)
        back = builder.node()
        builder.close(Call(self._entries[entry], back, unit in self._linkage.direct), back)
        changed = {
            a.place for d, a in bindings if d.dimensions or d.address in self._linkage.changed
        }
        for dummy, actual in bindings[:: -1 if self._rules.copies_back_in_reverse else 1]:
            if dummy.dimensions or dummy.indirect:
                if dummy in passed and actual.place in changed:
                    self.copy_back(actual, passed[dummy])
            elif actual.place and self._is_copied_back(dummy, actual.place, changed):
                words = dummy.words
                memory.store(actual.place, memory.load(memory.place(dummy), words), words)
                builder.note_store(PassedBack(dummy.address))
        if room:
            self._set_result(result, self.expressions.texts.load(room))
        elif entry.result:
            self._set_result(result, memory.load(memory.place(entry.result), entry.result.words))
        else:
            self._set_result(result, constant(0))

    def _pass_in(
        self, bindings: list[tuple[variables.Variable, Actual]]
    ) -> dict[variables.Variable, Place]:
        """Gives the places that were passed by address. One that two dummies share comes once."""
        memory = self._memory
        passed: dict[variables.Variable, Place] = {}
        shared: dict[Place | None, Place] = {}
        for dummy, actual in bindings:
            if not (dummy.dimensions or dummy.indirect):
                memory.store(memory.place(dummy), self._load(actual, dummy.type.words), dummy.words)
                self._note_passed(actual)
                continue
            if not (place := shared.get(actual.place)):
                words = 2 if dummy.dimensions else dummy.type.words
                place = passed[dummy] = self.in_memory(actual, words)
                if actual.place and self._rules.passes_scalars_by_address:
                    shared[actual.place] = place
            if dummy.type is _CHARACTER:
                self.expressions.texts.bind(dummy, self._text(actual, place), actual.argument)
                continue
            if not dummy.dimensions:
                memory.check(place, dummy.type.words)
            memory.store(memory.place(dummy), place.address)
            self._note_passed(actual)
        return passed

    def _text(self, actual: Actual, place: Place | None = None) -> TextPlace:
        """The argument as a CHARACTER dummy sees it. `place` is where it lies in memory."""
        return actual.text or self.expressions.texts.over_words(
            place or self.in_memory(actual), len(actual.literal) or 1
        )

    def _is_copied_back(
        self, dummy: variables.Variable, place: Place, changed: set[Place | None]
    ) -> bool:
        """Nothing else can change a private scalar during the call, so it is copied back only if
        one of its dummies can have changed."""
        if dummy.address not in self._linkage.copied_back:
            return False
        return not place.variable or place in changed

    def _call_library(self, name: str, actuals: list[Actual]) -> None:
        writes, required = self._library.subroutines[name]
        if len(actuals) < required:
            self._builder.fail(f"{name} is called with too few arguments: it needs {required}")
            return
        places = [self._for_library(actual) for actual in actuals[: len(writes)]]
        written = [each for each in zip(actuals, places, writes, strict=False) if each[2]]
        self._builder.runtime(
            op.LIBRARY_SUBROUTINES[name],
            *(place.address for place in places),
            writes=tuple(Span(place.address, constant(words)) for _, place, words in written),
        )
        for actual, place, words in written:
            if actual.text:
                texts = self.expressions.texts
                texts.store(actual.text, texts.load(texts.over_words(place, words)))
            else:
                self.copy_back(actual, place)

    def _for_library(self, actual: Actual) -> Place:
        """The library takes whole words, so a CHARACTER argument is copied to two of its own."""
        if not actual.text or isinstance(actual.argument, tree.Text):
            return self.in_memory(actual)
        texts, place = self.expressions.texts, self._memory.argument_words(actual.argument, 2)
        texts.store(texts.over_words(place, 2), texts.load(actual.text))
        return place

    def _set_result(self, result: Variable | None, value: Expression) -> None:
        if not result:
            return
        if (result.type is op.TEXT) != (value.type is op.TEXT):
            self._builder.fail("a function and its caller must agree on whether it is CHARACTER")
        elif result.type is op.TEXT:
            length = result.low or variables.ASSUMED
            self._builder.assign(result, self.expressions.texts.fit(value, length))
        else:
            self._builder.assign(result, values.as_type(value, result.type))
