"""Calls. Arrays pass by address; scalars are copied in, and back if the routine assigns them or
passes them on. Types are not checked: words are words.

The whole program is known, so the caller does the copying, straight to and from the dummies. A
call of a dummy routine chooses among the routines that can be passed for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyadvent.compiler.effects import Linkage
from pyadvent.compiler.expressions import Expressions
from pyadvent.compiler.graph import Builder, Node
from pyadvent.compiler.places import Memory, Place
from pyadvent.compiler.values import Form, Value, as_pair, as_word, constant
from pyadvent.fortran import tree
from pyadvent.machine.signatures import FUNCTIONS, SUBROUTINES
from pyadvent.machine.variables import Type, Variable

ALTERNATE = "alternate"  # the cell in which `RETURN n` leaves its n


class Actual(NamedTuple):
    """An argument that has been worked out: a place, or else a value."""

    place: Place | None
    value: Value = constant(0)
    literal: tuple[int, ...] = ()


class Calls:
    """The calls that one unit makes."""

    def __init__(
        self, builder: Builder, memory: Memory, linkage: Linkage, entries: dict[tree.Entry, Node]
    ) -> None:
        self.expressions = Expressions(builder, memory, self._function)
        self._builder = builder
        self._memory = memory
        self._linkage = linkage
        self._entries = entries

    def subroutine(self, call: tree.Call, labels: dict[int, Node]) -> None:
        builder = self._builder
        self._call(call.routine, self.actuals(call.arguments), None)
        returns = [labels[label] for label in call.arguments if isinstance(label, int)]
        if returns:
            after = builder.node()
            builder.switch(ALTERNATE, list(enumerate(returns, 1)), after)
            builder.here = after

    def _function(self, call: tree.FunctionCall) -> Value:
        actuals = self.actuals(call.arguments)
        result = Value(self._builder.temporary(), Form.PAIR if call.type.words == 2 else Form.WORD)
        self._call(call.routine, actuals, result)
        return result

    def actuals(self, arguments: Sequence[tree.Expression | int]) -> list[Actual]:
        keep = any(not isinstance(a, int) and self.expressions.is_heavy(a) for a in arguments)
        return [self._actual(argument, keep) for argument in arguments]

    def _actual(self, argument: tree.Expression | int, keep: bool) -> Actual:
        if isinstance(argument, int):
            self._builder.step(f"{ALTERNATE} = 0")
            return Actual(None)
        if isinstance(argument, tree.Routine):
            if argument.dummy:
                return Actual(None, self._memory.load(self._memory.place(argument.dummy)))
            return Actual(None, constant(self._linkage.numbers[argument.name]))
        if isinstance(argument, tree.Reference) and "." not in argument.variable.name:
            return Actual(self._memory.keep(self.expressions.place(argument)))
        if isinstance(argument, tree.Constant) and argument.literal:
            words = (*argument.words, 0)
            return Actual(None, Value(str(words[:2]), Form.PAIR), words)
        value = self.expressions.value(argument)
        return Actual(None, self._builder.keep(value) if keep else value)

    def _call(self, routine: tree.Routine, actuals: list[Actual], result: Value | None) -> None:
        builder = self._builder
        if not routine.dummy:
            self._call_by_name(routine, actuals, result)
            return
        after, unknown = builder.node(), builder.node()
        meanings = self._linkage.meanings(routine)
        cases = [(self._linkage.numbers[meaning.name], builder.node()) for meaning in meanings]
        number = self._memory.load(self._memory.place(routine.dummy))
        builder.switch(number.text, cases, unknown)
        for (_, case), meaning in zip(cases, meanings, strict=True):
            builder.here = case
            self._call_by_name(meaning, actuals, result)
            builder.jump(after)
        builder.here = unknown
        builder.fail(f"{routine.name} is called, but what was passed for it is not a routine")
        builder.here = after

    def _call_by_name(
        self, routine: tree.Routine, actuals: list[Actual], result: Value | None
    ) -> None:
        name = routine.name
        if not routine.library and name in self._linkage.entries:
            self._call_entry(*self._linkage.entries[name], actuals, result)
        elif name == "EXIT":
            self._builder.stop()
        elif name in FUNCTIONS and len(actuals) >= len(FUNCTIONS[name].parameters):
            signature = FUNCTIONS[name]
            actuals = actuals if signature.variadic else actuals[: len(signature.parameters)]
            given = [self._load(actual, signature.parameters[0]) for actual in actuals]
            self._give(self.expressions.library_function(name, given), result)
        elif name in SUBROUTINES and not result and len(actuals) >= SUBROUTINES[name].required:
            self._call_library(name, actuals)
        elif routine.library:
            self._builder.fail(f"the library's {name} cannot be called in this way")
        else:
            self._builder.fail(f"{name} is called, but it is defined nowhere")

    def _call_entry(
        self, unit: tree.Unit, entry: tree.Entry, actuals: list[Actual], result: Value | None
    ) -> None:
        builder, memory = self._builder, self._memory
        bindings = [(d, a) for d, a in zip(entry.dummies, actuals, strict=False) if d]
        loans = {}
        for dummy, actual in bindings:
            if dummy.dimensions:
                loans[dummy] = self.address(actual)
                memory.store(memory.place(dummy), loans[dummy].address)
            else:
                memory.store(memory.place(dummy), self._load(actual, dummy.type), dummy.words)
        back = builder.node()
        if unit in self._linkage.direct:
            builder.here.call = self._entries[entry]
            builder.here.slow = True
            builder.go_on(back)
        else:
            builder.end(f"enter({self._entries[entry].number}, {back.number})")
            builder.heads.append(back)
            builder.here = back
        changed = {
            a.place for d, a in bindings if d.dimensions or d.address in self._linkage.changed
        }
        for dummy, actual in bindings:
            if dummy.dimensions:
                self.take_back(actual, loans[dummy])
            elif actual.place and self._is_copied_back(dummy, actual.place, changed):
                memory.store(
                    actual.place, memory.load(memory.place(dummy), dummy.words), dummy.words
                )
        if entry.result:
            self._give(memory.load(memory.place(entry.result), entry.result.words), result)
        else:
            self._give(constant(0), result)

    def _is_copied_back(self, dummy: Variable, place: Place, changed: set[Place | None]) -> bool:
        """Nothing else can reach a cell during the call, so to put its own value back is idle."""
        return dummy.address in self._linkage.copied_back and (not place.cell or place in changed)

    def _call_library(self, name: str, actuals: list[Actual]) -> None:
        writes = SUBROUTINES[name].writes
        places = [self.address(actual) for actual in actuals[: len(writes)]]
        self._builder.step(f"subroutine_{name}({', '.join(p.address.text for p in places)})")
        self._builder.here.slow = True
        for actual, place, words in zip(actuals, places, writes, strict=False):
            if words:
                self._builder.wrote(place.address.text, words)
                self.take_back(actual, place)

    def _give(self, value: Value, result: Value | None) -> None:
        if result:
            value = as_pair(value) if result.form is Form.PAIR else as_word(value)
            self._builder.step(f"{result.text} = {value.text}")

    def _load(self, actual: Actual, type: Type) -> Value:
        if actual.place:
            return self._memory.load(actual.place, type.words)
        return constant(actual.literal[0]) if actual.literal and type.words == 1 else actual.value

    def address(self, actual: Actual) -> Place:
        """Where the argument is in `m`. One that is not there is lent two words, the second 0."""
        if actual.place and not actual.place.cell:
            return actual.place
        if actual.literal:
            return self._memory.lend(actual.literal)
        loan = self._memory.lend((0, 0))
        value = self._load(actual, Type.INTEGER)
        self._memory.store(loan, value, 2 if value.form is Form.PAIR else 1)
        return loan

    def take_back(self, actual: Actual, loan: Place) -> None:
        if actual.place and actual.place.cell:
            self._memory.store(actual.place, self._memory.load(loan))
