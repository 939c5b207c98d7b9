"""What each part of a statement came to, in one recorded run of it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from pyadvent.compiler.ir import graph
from pyadvent.errors import Error
from pyadvent.fortran import tree, walk
from pyadvent.fortran.evaluate import address_of
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.strings import Characters, Datum, datum_of, first_word, place_of
from pyadvent.inspector.why.recording import NONE, Recording
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.text import fit
from pyadvent.machine.variables import Type

LOGICAL_OPERATORS = (".AND.", ".OR.", ".NOT.")
BLOCK_TESTS = (tree.BlockIf, tree.ElseIf, tree.DoWhile)
_NAME = re.compile(r"(?<![.\w'])[A-Z][A-Z0-9_$]*|\.[A-Z]+\.|'[^']*'|[0-9]+|.")


@dataclass(slots=True, eq=False)
class Operand:
    expression: tree.Expression
    text: str  # with a statement function's arguments in place of its dummies
    words: Datum | None  # None if it was never worked out
    step: int
    time: int  # when it was read
    operands: list["Operand"] = field(default_factory=list)
    address: int | None = None  # of a variable, an element, or the result of the program's function
    body: "Operand | None" = None  # of a statement function
    returned: int = NONE  # the step of the RETURN that gave it
    characters: Characters | None = None  # of a string that has an address

    @property
    def word(self) -> int:
        return first_word(self.words or 0)

    @property
    def is_constant(self) -> bool:
        return isinstance(self.inner.expression, tree.Constant | tree.Text)

    @property
    def pointer(self) -> int | None:
        """Of a dummy that is passed by address, other than an array: the word that says where."""
        if not isinstance(self.expression, tree.Reference):
            return None
        dummy = self.expression.variable
        return dummy.address if dummy.indirect and dummy.dummy and not dummy.dimensions else None

    def layers(self) -> Iterator["Operand"]:
        """Itself, and in turn what is in each statement function, bracket and change of type."""
        yield self
        if self.body:
            yield from self.body.layers()
        elif isinstance(self.expression, tree.Convert | tree.Retype) or self.operator == "()":
            yield from self.operands[0].layers()

    @property
    def inner(self) -> "Operand":
        """The last of its layers."""
        return list(self.layers())[-1]

    def parts(self) -> Iterator["Operand"]:
        """Itself and all that is inside it."""
        yield self
        for part in [self.body] if self.body else self.operands:
            yield from part.parts()

    @property
    def operator(self) -> str:
        """Empty unless it is an operation."""
        expression = self.expression
        return expression.operator if isinstance(expression, tree.Unary | tree.Binary) else ""

    @property
    def is_true(self) -> bool:
        return self.word < 0

    def settling(self) -> list["Operand"]:
        """Of the operands of a logical operator, those that gave it its sign."""
        if self.operator in (".AND.", ".OR."):
            return [each for each in self.operands if each.is_true == self.is_true]
        return self.operands

    @property
    def is_settled_twice(self) -> bool:
        """Whether either operand would have done alone, as when both of an .OR. are true."""
        return len(self.settling()) > 1 and self.operator == (".OR." if self.is_true else ".AND.")

    def deciding(self) -> Iterator["Operand"]:
        """The tests that settled a condition: of a false .AND., only those that were false."""
        inner = self.inner
        if inner.operator not in LOGICAL_OPERATORS:
            yield inner
            return
        for operand in inner.settling():
            yield from operand.deciding()

    def needed(self) -> Iterator["Operand"]:
        """Those of the `deciding` tests that could not have come out otherwise."""
        inner = self.inner
        if inner.operator not in LOGICAL_OPERATORS:
            yield inner
        elif not inner.is_settled_twice:
            for operand in inner.settling():
                yield from operand.needed()


class Run:
    """One run of a statement. Its operands are evaluated in the compiler's order."""

    def __init__(self, recording: Recording, listing: Listing, steps: list[int]) -> None:
        self.statement = statement = listing.statements[recording.steps[steps[0]].statement]
        self.steps = steps
        self.is_whole = recording.steps[steps[0]].begins  # or it began before the recording
        self.condition: Operand | None = None  # of a logical IF, a block IF or a DO WHILE
        self.action: tree.Action | None = statement.action  # what it did; None if its test failed
        self.operands: list[Operand] = []  # of that action
        self.target: Operand | None = None  # of an assignment
        self.evaluated: dict[tree.Expression, Operand] = {}  # each as it first was
        self._recording, self._listing = recording, listing
        self._step, self._time = steps[0], recording.times[steps[0]]
        self._bound: dict[int, Operand] = {}  # by address: statement functions' dummies, indexes
        self._results: dict[tree.Expression, deque[tuple[int, graph.CallResult, int]]]
        self._results = defaultdict(deque)
        returned = NONE
        for step in steps:
            if step and isinstance(recording.steps[step - 1].exit, graph.Return):
                returned = step - 1
            for result in recording.ir.source_map.results.get(recording.steps[step], ()):
                self._results[result.call].append((step, result, returned))
                returned = NONE
        self._evaluate()

    @property
    def has_labels(self) -> bool:
        """Whether it chose among labels by a number."""
        return isinstance(self.action, tree.ComputedGoTo | tree.AssignedGoTo | tree.ArithmeticIf)

    @property
    def is_block_test(self) -> bool:
        return isinstance(self.statement.action, BLOCK_TESTS)

    def _evaluate(self) -> None:
        if isinstance(self.action, tree.LogicalIf):
            self.condition = self._operand(self.action.condition, {})
            self.action = self.action.action if self._passed_test() else None
        elif isinstance(self.action, BLOCK_TESTS):
            self.condition = self._operand(self.action.condition, {})
            self.action = self.action if self._passed_test() else None
        for expression in self._expressions(self.action):
            self.operands.append(self._operand(expression, {}))
        if isinstance(self.action, tree.Assignment):
            self.target = self._operand(self.action.target, {})

    def _passed_test(self) -> bool:
        """As the machine found it, unless the recording ends there."""
        assert self.condition is not None
        nodes, decisions = self._recording.steps, self._recording.ir.source_map.decisions
        for step in self.steps:
            if decisions.get(nodes[step]) == "condition" and step + 1 < len(nodes):
                return nodes[step + 1] is nodes[step].successors[0]
        return self.condition.is_true

    def _expressions(self, part: object) -> Iterator[tree.Expression]:
        """Those that a part of a statement reads. Of an implied DO, those of its first trip."""
        inner: tuple[object, ...] = ()
        match part:
            case tree.Routine():
                pass
            case tree.Expression():
                yield part
            case tree.Assignment(value=value) | tree.ArithmeticIf(value=value):
                yield value
            case tree.ComputedGoTo(selector=selector) | tree.AssignedGoTo(selector=selector):
                yield selector
            case tree.Do(loop=loop):
                yield from (loop.first, loop.last, loop.step)
            case tree.ImpliedDo(items, loop):
                yield from (loop.first, loop.last, loop.step)
                index = loop.index.variable.address
                self._bound[index] = self.evaluated[loop.first]
                yield from self._expressions(items)
                self._bound.pop(index, None)
            case tree.Call(arguments=inner) | tuple(inner):
                pass
            case tree.Return(operand) | tree.Position(unit=operand):
                inner = (operand,)
            case tree.Transfer(reads=True):
                inner = (part.internal or part.unit, part.record, part.buffer)
            case tree.Transfer():
                inner = (part.unit, part.record, part.format, *part.items)
            case tree.FileControl(options=options):
                inner = tuple(options.values())
        for each in inner:
            yield from self._expressions(each)

    def _operand(self, expression: tree.Expression, names: dict[str, Operand]) -> Operand:
        if self._is_bound(expression) and not expression.substring:
            return self._bound[expression.variable.address]
        text = expression.text
        if names:
            text = _NAME.sub(lambda name: _substitute(name, names), text)
        parts = [self._operand(part, names) for part in walk.operands(expression)]
        operand = Operand(expression, text, None, self._step, self._time, parts)
        if isinstance(expression, tree.StatementFunctionCall):
            self._apply(operand, expression.function)
        elif isinstance(expression, tree.FunctionCall) and not _is_pure(expression.routine):
            self._take_result(operand)
        elif all(part.words is not None for part in parts):
            self._compute(operand)
        self.evaluated.setdefault(expression, operand)
        return operand

    def _is_bound(self, expression: tree.Expression) -> TypeGuard[tree.Reference]:
        return isinstance(expression, tree.Reference) and expression.variable.address in self._bound

    def _apply(self, call: Operand, function: tree.StatementFunction) -> None:
        names: dict[str, Operand] = {}
        for dummy, argument in zip(function.dummies, call.operands, strict=True):
            if isinstance(argument.words, str) and len(argument.words) != dummy.length:
                argument = replace(argument, words=fit(argument.words, dummy.length))
            self._bound[dummy.address] = argument
            names[dummy.name.partition(".")[2]] = argument
        call.body = self._operand(function.body, names)
        words = call.body.words
        call.words = fit(words, function.length) if isinstance(words, str) else words

    def _take_result(self, call: Operand) -> None:
        recording = self._recording
        if not (results := self._results[call.expression]):
            return
        step, result, call.returned = results.popleft()
        call.words = recording.results.get((step, result))
        self._step, self._time = step, recording.time_within(step, result.after)
        call.step, call.time = self._step, self._time
        if call.returned != NONE:
            unit = self._listing.locations[recording.steps[call.returned].statement].unit
            if variable := self._listing.units[unit].entries[0].result:
                self._locate(call, tree.Reference(variable.type, variable.name, variable))

    def _locate(self, operand: Operand, place: tree.Reference) -> None:
        read = self._recording.memory(operand.time)
        characters = place_of(place, read)
        if characters is None or characters.length:  # an empty substring is in no word
            operand.address, operand.characters = address_of(place, read), characters

    def _compute(self, operand: Operand) -> None:
        expression, read = operand.expression, self._recording.memory(operand.time)
        known = [
            _constant(part.type, each)
            for part, each in zip(walk.operands(expression), operand.operands, strict=True)
        ]
        try:
            match expression:
                case tree.Reference() if self._is_bound(expression):  # a dummy's substring
                    whole = self._bound[expression.variable.address].words
                    first, *last = (each.word for each in operand.operands)
                    if isinstance(whole, str):
                        operand.words = whole[max(first - 1, 0) : last[0] if last else None]
                    return
                case tree.Reference(subscripts=subscripts):
                    ends = known[len(subscripts) :]
                    expression = replace(
                        expression,
                        subscripts=tuple(known[: len(subscripts)]),
                        substring=(ends[0], ends[1] if ends[1:] else None) if ends else None,
                    )
                    self._locate(operand, expression)
                case tree.Binary():
                    expression = replace(expression, left=known[0], right=known[1])
                case tree.Unary() | tree.Convert() | tree.Retype():
                    expression = replace(expression, operand=known[0])
                case tree.FunctionCall():
                    expression = replace(expression, arguments=tuple(known))
            operand.words = datum_of(expression, read, self._listing.rules)
        except Error:  # a routine's name, or an element outside memory that the program skipped
            operand.address = operand.characters = None


def _constant(kind: Type, operand: Operand) -> tree.Expression:
    if isinstance(words := operand.words, str):
        return tree.Text(kind, "", words)
    return tree.Constant(kind, "", words if isinstance(words, tuple) else (operand.word,))


def _substitute(name: re.Match[str], arguments: dict[str, Operand]) -> str:
    """A dummy's argument, in brackets if it needs them."""
    if not (argument := arguments.get(name[0])):
        return name[0]
    before, after = name.string[: name.start()][-1:], name.string[name.end() :][:1]
    is_alone = before in "(," and after in ",)"
    is_sum = isinstance(argument.expression, tree.Binary)
    return f"({argument.text})" if is_sum and not is_alone else argument.text


def _is_pure(routine: tree.Routine) -> bool:
    return routine.library and FUNCTIONS[routine.name].pure
