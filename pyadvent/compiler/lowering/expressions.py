"""Checked expressions → IR expressions.

Most become one tree. One that calls a routine with effects, or is very deep, is *split*: its parts
are evaluated from left to right into temporaries. That lets a run stop inside the call.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Local
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.places import Memory, Place, without_constant
from pyadvent.compiler.lowering.values import (
    apply,
    as_pair,
    as_truth,
    as_type,
    as_word,
    constant,
    exact_difference,
    exact_product,
    exact_sum,
)
from pyadvent.fortran import tree
from pyadvent.fortran.storage import is_place
from pyadvent.fortran.walk import operands
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.variables import Bound, Type, Variable
from pyadvent.rules import Rules

if TYPE_CHECKING:
    from pyadvent.compiler.lowering.texts import Texts

# The deepest expression that is not split. In Python a level can take seven brackets, of 200.
DEEPEST_TREE = 12

_RELATIONS = {
    ".LT.": op.LESS,
    ".LE.": op.LESS_EQUAL,
    ".EQ.": op.EQUAL,
    ".NE.": op.NOT_EQUAL,
    ".GE.": op.GREATER_EQUAL,
    ".GT.": op.GREATER,
}
_CONNECTIVES = {".AND.": op.AND, ".OR.": op.OR, ".XOR.": op.XOR, ".EQV.": op.EQV}
_SHORT_CIRCUITS = {".AND.": op.AND_THEN, ".OR.": op.OR_ELSE}
_BITWISE = {".AND.": op.BIT_AND, ".OR.": op.BIT_OR, ".XOR.": op.BIT_XOR, ".EQV.": op.BIT_XOR}
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power"}
_ON_INTEGERS = {"+": values.add, "-": values.subtract, "*": values.multiply, "/": values.divide}
_INTRINSICS: dict[str, Callable[..., Expression]] = {
    "MOD": values.remainder,
    "IABS": values.absolute,
    "FLOAT": values.integer_to_real,
    "IAND": partial(apply, op.BIT_AND),
    "IOR": partial(apply, op.BIT_OR),
    "IEOR": partial(apply, op.BIT_XOR),
    "NOT": partial(apply, op.BIT_NOT),
}

Lower = Callable[[tree.Expression], Expression]


class _Measure(NamedTuple):
    calls: bool
    depth: int


_LEAF = _Measure(False, 0)


class Expressions:
    """The expressions of one unit."""

    def __init__(
        self,
        builder: Builder,
        memory: Memory,
        rules: Rules,
        call: Callable[[tree.FunctionCall], Expression],
    ) -> None:
        self.known: dict[int, Expression] = {}  # by address: DO indexes, statement function dummies
        self.bounds: dict[str, Expression] = {}  # adjustable bounds, as they were on entry
        self.rules = rules
        self._builder = builder
        self._memory = memory
        self._evaluates_all = rules.evaluates_every_operand
        self._connectives = _CONNECTIVES if self._evaluates_all else _CONNECTIVES | _SHORT_CIRCUITS
        self._limits_reals = rules.limits_every_real
        self._call = call
        self._measures: dict[tree.Expression, _Measure] = {}
        self._locals = 0

    @cached_property
    def texts(self) -> Texts:
        from pyadvent.compiler.lowering.texts import Texts

        return Texts(self._builder, self._memory, self)

    def is_split(self, expression: tree.Expression) -> bool:
        measure = self._measure(expression)
        return measure.calls or measure.depth > DEEPEST_TREE

    def _measure(self, expression: tree.Expression) -> _Measure:
        if isinstance(expression, tree.Constant) or (
            isinstance(expression, tree.Reference)
            and not (expression.subscripts or expression.substring)
        ):
            return _LEAF
        if measure := self._measures.get(expression):
            return measure
        parts, calls, depth = operands(expression), False, 0
        if isinstance(expression, tree.StatementFunctionCall):
            parts = (*parts, expression.function.body)
        elif isinstance(expression, tree.FunctionCall):
            routine = expression.routine
            calls = not (routine.library and FUNCTIONS[routine.name].pure)
        elif isinstance(expression, tree.Reference) and expression.substring:
            calls = not is_place(expression)  # a statement function's dummy must be stored first
        for part in parts:
            measure = self._measure(part)
            calls |= measure.calls
            depth = max(depth, measure.depth)
        measure = self._measures[expression] = _Measure(calls, depth + 1)
        return measure

    def in_order(self, expressions: Sequence[tree.Expression], lower: Lower) -> list[Expression]:
        """Their values, each safe from the calls in those after it."""
        split = [at for at, expression in enumerate(expressions) if self.is_split(expression)]
        if not split:
            return [lower(expression) for expression in expressions]
        return [
            self._builder.keep(lower(expression)) if at <= split[-1] else lower(expression)
            for at, expression in enumerate(expressions)
        ]

    def word(self, expression: tree.Expression) -> Expression:
        return as_word(self.value(expression))

    def condition(self, expression: tree.Expression) -> Expression:
        """Whether the word is negative. That is all that `.AND.` needs of its operands, too."""
        if isinstance(expression, tree.Binary) and expression.operator in _CONNECTIVES:
            left, right = self.in_order((expression.left, expression.right), self.condition)
            return apply(self._connectives[expression.operator], left, right)
        if isinstance(expression, tree.Unary) and expression.operator == ".NOT.":
            return apply(op.NOT, *self.in_order((expression.operand,), self.condition))
        if isinstance(expression, tree.StatementFunctionCall):
            return self._inline(expression, self.condition)
        return as_truth(self.value(expression))

    def value(self, expression: tree.Expression) -> Expression:
        """In whichever type is at hand: a REAL can be a word or a real, a LOGICAL a truth."""
        if isinstance(expression, tree.Reference):
            if expression.type is Type.CHARACTER:
                return self.texts.reference(expression)
            if known := self.known.get(expression.variable.address):
                return known
            return self._memory.load(self.place(expression), expression.type.words)
        if isinstance(expression, tree.Constant):
            if expression.type.words == 2:
                return values.pair(*(*expression.words, 0)[:2])
            return constant(expression.words[0])
        if isinstance(expression, tree.Binary):
            return self._fold(self._binary(expression))
        if isinstance(expression, tree.StatementFunctionCall):
            return self._fold(self._inline(expression, self.value))
        if isinstance(expression, tree.Text):
            return self.texts.literal(expression.value)
        if isinstance(expression, tree.FunctionCall):
            if not expression.routine.library:
                return self._call(expression)
            if expression.routine.name == "LEN" and _is_whole(whole := expression.arguments[0]):
                return self.texts.length(whole.variable)
        parts = self.in_order(operands(expression), self.value)
        if isinstance(expression, tree.FunctionCall):
            name = expression.routine.name
            result = self.library_function(name, parts)
            return result if FUNCTIONS[name].pure else self._builder.note_result(expression, result)
        if isinstance(expression, tree.Unary):
            return self._limit(_unary(expression, parts[0]))
        if isinstance(expression, tree.Convert):
            return self._limit(_convert(parts[0], expression.operand.type, expression.type))
        assert isinstance(expression, tree.Retype)
        if expression.type.words == 2:
            return as_pair(parts[0])
        return parts[0] if parts[0].type is op.TRUTH else as_word(parts[0])

    def _fold(self, value: Expression) -> Expression:
        """Unless the rules evaluate every operand, `0*(I/J)` is just 0, with no notice or fault."""
        if value.low == value.high and not self._evaluates_all:
            return Constant(value.type, value.low, value.high, True)
        return value

    def _limit(self, value: Expression) -> Expression:
        return values.limited(value) if self._limits_reals else value

    def _binary(self, expression: tree.Binary) -> Expression:
        operator, type = expression.operator, expression.left.type
        left, right = self.in_order((expression.left, expression.right), self.value)
        if type is Type.CHARACTER:
            if operator in _RELATIONS:
                return self.texts.relation(_RELATIONS[operator], left, right)
            return self.texts.concatenate(left, right)
        if operator in _RELATIONS:
            return _relation(_RELATIONS[operator], left, right, type)
        if operator in _CONNECTIVES:
            if left.type is right.type is op.TRUTH:
                return apply(self._connectives[operator], left, right)
            bits = apply(_BITWISE[operator], as_word(left), as_word(right))
            return apply(op.BIT_NOT, bits) if operator == ".EQV." else bits
        if type is Type.INTEGER and operator in _ON_INTEGERS:
            return _ON_INTEGERS[operator](as_word(left), as_word(right))
        suffix = "" if expression.right.type is type else "_integer"
        return self._limit(arithmetic(type, _VERBS[operator] + suffix, left, right))

    def library_function(self, name: str, given: Sequence[Expression]) -> Expression:
        opcode = op.LIBRARY_FUNCTIONS[name]
        types = opcode.operands + opcode.operands[-1:] * len(given)
        arguments = [as_type(value, type) for value, type in zip(given, types, strict=False)]
        if op.TEXT in (*opcode.operands, opcode.result):
            return self.texts.function(name, arguments)
        if name in _INTRINSICS:
            return self._fold(_INTRINSICS[name](*arguments))
        if FUNCTIONS[name].pure:
            return self._limit(apply(opcode, *arguments))
        return self._builder.runtime_value(opcode, *arguments)

    def _inline(self, call: tree.StatementFunctionCall, lower: Lower) -> Expression:
        """The function's body, with the arguments' values in place of its dummies."""
        split = self.is_split(call)
        arguments = self.in_order(call.arguments, self.value)
        bindings: list[tuple[Local, Expression]] = []
        for dummy, argument in zip(call.function.dummies, arguments, strict=True):
            if argument.type is op.TEXT:
                argument = self.texts.fit(argument, dummy.length)
            held = self._builder.keep(argument) if split else self.bind(argument, bindings)
            self.known[dummy.address] = held
        body = lower(call.function.body)
        if body.type is op.TEXT:
            body = self.texts.fit(body, call.function.length)
        return self._builder.keep(body) if split else values.let(bindings, body)

    def bind(self, value: Expression, bindings: list[tuple[Local, Expression]]) -> Expression:
        """What stands for the value in the body of a `let` that has these bindings."""
        if values.is_simple(value):
            return value
        self._locals += 1
        bindings.append((Local(value.type, value.low, value.high, True, self._locals), value))
        return bindings[-1][0]

    # Arrays

    def place(self, reference: tree.Reference) -> Place:
        """A scalar, an element, or the first word of a whole array."""
        variable = reference.variable
        if not variable.dimensions:
            own = self._memory.place(variable)
            return Place(self._memory.load(own)) if variable.indirect else own
        offset: Expression = constant(0)
        base = variable.address
        if variable.dummy:
            offset, base = self._memory.load(self._memory.place(variable)), 0
        offset, base = self.subscripted(reference, offset, base, constant(variable.type.words))
        return Place(self._fold(self._memory.element(offset, base)))

    def subscripted(
        self, reference: tree.Reference, offset: Expression, base: int, stride: Expression
    ) -> tuple[Expression, int]:
        """Moves the address `offset + base` on to the element. Each takes up `stride`."""
        parts = [without_constant(subscript) for subscript in reference.subscripts]
        subscripts = self.in_order([subscript for subscript, _ in parts], self.word)
        for subscript, (_, shift), bounds in zip(
            subscripts, parts, reference.variable.dimensions, strict=False
        ):
            start = exact_difference(constant(shift), self._bound(bounds[0]))
            if not (isinstance(start, Constant) and isinstance(stride, Constant)):
                offset = exact_sum(offset, exact_product(exact_sum(subscript, start), stride))
            elif isinstance(subscript, Constant):
                base += (subscript.low + start.low) * stride.low
            else:
                base += start.low * stride.low
                offset = exact_sum(offset, exact_product(subscript, stride))
            if len(subscripts) > 1:
                stride = exact_product(self._extent(bounds), stride)
        return offset, base

    def size(self, variable: Variable) -> Expression:
        """How many words a whole variable has."""
        return exact_product(self.elements(variable), constant(variable.type.words))

    def elements(self, variable: Variable) -> Expression:
        count: Expression = constant(1)
        for bounds in variable.dimensions:
            count = exact_product(self._extent(bounds), count)
        return count

    def _extent(self, bounds: tuple[Bound, Bound]) -> Expression:
        before = exact_difference(self._bound(bounds[0]), constant(1))
        return exact_difference(self._bound(bounds[1]), before)

    def _bound(self, bound: Bound) -> Expression:
        return constant(bound) if isinstance(bound, int) else self.bounds[bound]


def arithmetic(type: Type, verb: str, *operands: Expression) -> Expression:
    """An operation that the run-time system defines, such as the `add` of a REAL."""
    opcode = op.ARITHMETIC[f"{type.name.lower()}_{verb}"]
    return apply(opcode, *map(as_type, operands, opcode.operands))


def _is_whole(argument: tree.Expression) -> TypeGuard[tree.Reference]:
    return is_place(argument) and not (argument.subscripts or argument.substring)


def _unary(expression: tree.Unary, operand: Expression) -> Expression:
    if expression.operator == "()":
        return operand
    if expression.operator == ".NOT.":
        if operand.type is op.TRUTH:
            return apply(op.NOT, operand)
        return apply(op.BIT_NOT, as_word(operand))
    if op.TYPES[expression.type] is op.WORD:
        return values.negate(as_word(operand))
    return arithmetic(expression.type, "negate", operand)


def _convert(value: Expression, source: Type, target: Type) -> Expression:
    if source is Type.INTEGER and target is Type.REAL:
        return values.integer_to_real(as_word(value))
    return arithmetic(source, f"to_{target.name.lower()}", value)


def _relation(opcode: op.Opcode, left: Expression, right: Expression, type: Type) -> Expression:
    if type is Type.DOUBLE:
        return values.compare(opcode, apply(op.DOUBLE_COMPARE, as_pair(left), as_pair(right)), 0)
    if type is Type.COMPLEX:
        equal = apply(op.PAIRS_EQUAL, as_pair(left), as_pair(right))
        return equal if opcode is op.EQUAL else apply(op.NOT, equal)
    return apply(opcode, as_word(left), as_word(right))
