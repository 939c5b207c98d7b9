"""Checked expressions → Python expressions.

A *light* expression becomes one Python expression. A *heavy* one calls a routine that has effects,
or nests deeper than Python's parser likes: its parts are worked out left to right into
temporaries, so that the run can stop inside the call, and so that `.AND.` skips no call.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyadvent.compiler import values
from pyadvent.compiler.graph import Builder
from pyadvent.compiler.places import Memory, Place
from pyadvent.compiler.values import (
    Form,
    Value,
    as_float,
    as_number,
    as_pair,
    as_truth,
    as_word,
    constant,
    exact_difference,
    exact_product,
    exact_sum,
    truth,
)
from pyadvent.fortran import tree
from pyadvent.fortran.walk import operands
from pyadvent.machine.signatures import FUNCTIONS
from pyadvent.machine.variables import Bound, Type, Variable
from pyadvent.machine.words import MEMORY_WORDS

LIGHT_DEPTH = 12  # a level can take seven brackets, and Python allows 200

_RELATIONS = {".LT.": "<", ".LE.": "<=", ".EQ.": "==", ".NE.": "!=", ".GE.": ">=", ".GT.": ">"}
_CONNECTIVES = {".AND.": "and", ".OR.": "or", ".XOR.": "!=", ".EQV.": "=="}
_OPERATIONS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power"}
_ON_INTEGERS = {"+": values.add, "-": values.subtract, "*": values.multiply, "/": values.divide}
_FORMS = {Type.REAL: Form.FLOAT, Type.DOUBLE: Form.PAIR, Type.COMPLEX: Form.PAIR}


class _Measure(NamedTuple):
    calls: bool
    depth: int


_LEAF = _Measure(False, 0)


def in_type(value: Value, type: Type) -> Value:
    """The form in which the run-time system takes values of a type."""
    if type is Type.REAL:
        return as_float(value)
    return as_pair(value) if type.words == 2 else as_word(value)


def apply(routine: str, arguments: Sequence[Value], result: Type) -> Value:
    text = f"{routine}({', '.join(argument.text for argument in arguments)})"
    return Value(text, _FORMS.get(result, Form.WORD))


class Expressions:
    """The expressions of one unit."""

    def __init__(
        self, builder: Builder, memory: Memory, call: Callable[[tree.FunctionCall], Value]
    ) -> None:
        self.known: dict[int, Value] = {}  # by address: DO indexes, statement functions' dummies
        self.bounds: dict[str, Value] = {}  # adjustable bounds, as they were on entry
        self.loop_depth = 0
        self._builder = builder
        self._memory = memory
        self._call = call
        self._measures: dict[tree.Expression, _Measure] = {}
        self._locals = 0

    def is_heavy(self, expression: tree.Expression) -> bool:
        measure = self._measure(expression)
        return measure.calls or measure.depth > LIGHT_DEPTH

    def _measure(self, expression: tree.Expression) -> _Measure:
        if isinstance(expression, tree.Constant) or (
            isinstance(expression, tree.Reference) and not expression.subscripts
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
        for part in parts:
            measure = self._measure(part)
            calls |= measure.calls
            depth = max(depth, measure.depth)
        measure = self._measures[expression] = _Measure(calls, depth + 1)
        return measure

    def in_order(
        self, expressions: Sequence[tree.Expression], lower: Callable[[tree.Expression], Value]
    ) -> list[Value]:
        """Their values, each kept from the calls in those after it."""
        heavy = [at for at, expression in enumerate(expressions) if self.is_heavy(expression)]
        if not heavy:
            return [lower(expression) for expression in expressions]
        return [
            self._builder.keep(lower(expression)) if at <= heavy[-1] else lower(expression)
            for at, expression in enumerate(expressions)
        ]

    def word(self, expression: tree.Expression) -> Value:
        return as_word(self.value(expression))

    def condition(self, expression: tree.Expression) -> Value:
        """Whether the word is negative. That is all that `.AND.` needs of its operands, too."""
        if isinstance(expression, tree.Binary) and expression.operator in _CONNECTIVES:
            left, right = self.in_order((expression.left, expression.right), self.condition)
            return truth(f"({left.text} {_CONNECTIVES[expression.operator]} {right.text})")
        if isinstance(expression, tree.Unary) and expression.operator == ".NOT.":
            (operand,) = self.in_order((expression.operand,), self.condition)
            return truth(f"(not {operand.text})")
        if isinstance(expression, tree.StatementFunctionCall):
            return self._written_out(expression, self.condition)
        return as_truth(self.value(expression))

    def value(self, expression: tree.Expression) -> Value:
        if isinstance(expression, tree.Reference):
            if known := self.known.get(expression.variable.address):
                return known
            return self._memory.load(self.place(expression), expression.type.words)
        if isinstance(expression, tree.Constant):
            if expression.type.words == 2:
                return Value(str((*expression.words, 0)[:2]), Form.PAIR)
            return constant(expression.words[0])
        if isinstance(expression, tree.Binary):
            return self._binary(expression)
        if isinstance(expression, tree.StatementFunctionCall):
            return self._written_out(expression, self.value)
        if isinstance(expression, tree.FunctionCall) and not expression.routine.library:
            return self._call(expression)
        parts = self.in_order(operands(expression), self.value)
        if isinstance(expression, tree.FunctionCall):
            return self.library_function(expression.routine.name, parts)
        if isinstance(expression, tree.Unary):
            return _unary(expression, parts[0])
        if isinstance(expression, tree.Convert):
            return _convert(parts[0], expression.operand.type, expression.type)
        assert isinstance(expression, tree.Retype)
        if expression.type.words == 2:
            return as_pair(parts[0])
        return parts[0] if parts[0].form is Form.TRUTH else as_word(parts[0])

    def _binary(self, expression: tree.Binary) -> Value:
        operator, type = expression.operator, expression.left.type
        left, right = self.in_order((expression.left, expression.right), self.value)
        if operator in _RELATIONS:
            return _relation(left, _RELATIONS[operator], right, type)
        if operator in _CONNECTIVES:
            if left.form is right.form is Form.TRUTH:
                return truth(f"({left.text} {_CONNECTIVES[operator]} {right.text})")
            return values.bitwise(operator, as_word(left), as_word(right))
        left, right = in_type(left, type), in_type(right, expression.right.type)
        if type is Type.INTEGER and operator in _ON_INTEGERS:
            return _ON_INTEGERS[operator](left, right)
        routine = f"{type.name.lower()}_{_OPERATIONS[operator]}"
        if expression.right.type is not type:
            routine += "_integer"
        elif type is Type.REAL and operator in ("+", "-", "*") and self.loop_depth > 1:
            return values.rounded(left, operator, right, routine, self._local(), self._local())
        return apply(routine, (left, right), type)

    def library_function(self, name: str, given: Sequence[Value]) -> Value:
        signature = FUNCTIONS[name]
        types = signature.parameters + signature.parameters[-1:] * len(given)
        arguments = [in_type(value, type) for value, type in zip(given, types, strict=False)]
        if name == "MOD":
            return values.remainder(*arguments)
        if name == "IABS":
            return values.absolute(*arguments)
        if name == "FLOAT":
            return _convert(arguments[0], Type.INTEGER, Type.REAL)
        result = apply(f"function_{name}", arguments, signature.result)
        return result if signature.pure else self._builder.keep(result)

    def _written_out(
        self, call: tree.StatementFunctionCall, lower: Callable[[tree.Expression], Value]
    ) -> Value:
        """The function's body, with the arguments' values in place of its dummies."""
        heavy = self.is_heavy(call)
        arguments = self.in_order(call.arguments, self.value)
        bindings = []
        for dummy, argument in zip(call.function.dummies, arguments, strict=True):
            if heavy:
                argument = self._builder.keep(argument)
            elif not argument.is_simple:
                name = self._local()
                bindings.append(f"({name} := {argument.text}) is not None")
                argument = argument.named(name)
            self.known[dummy.address] = argument
        body = lower(call.function.body)
        if heavy:
            return self._builder.keep(body)
        if bindings and not body.is_constant:
            return body.named(f"({body.text} if {' and '.join(bindings)} else 0)")
        return body

    def _local(self) -> str:
        """A Python local, for a value that is needed again within one expression."""
        self._locals += 1
        return f"a{self._locals}"

    def place(self, reference: tree.Reference) -> Place:
        """A scalar, an element, or the first word of a whole array."""
        variable = reference.variable
        own = self._memory.place(variable)
        if not variable.dimensions:
            return own
        offset, base = constant(0), variable.address
        if variable.dummy:
            offset, base = (
                Value(self._memory.load(own).text, Form.WORD, self._memory.private, MEMORY_WORDS),
                0,
            )
        # `A(I+1)` adds its constant to the base. Had the sum overflowed, it were outside anyway.
        split = [_less_constant(subscript) for subscript in reference.subscripts]
        subscripts = self.in_order([subscript for subscript, _ in split], self.word)
        stride = constant(variable.type.words)
        for subscript, (_, shift), bounds in zip(
            subscripts, split, variable.dimensions, strict=False
        ):
            start = exact_difference(constant(shift), self._bound(bounds[0]))
            if subscript.is_constant and start.is_constant and stride.is_constant:
                base += (subscript.low + start.low) * stride.low
            elif start.is_constant and stride.is_constant:
                base += start.low * stride.low
                offset = exact_sum(offset, exact_product(subscript, stride))
            else:
                offset = exact_sum(offset, exact_product(exact_sum(subscript, start), stride))
            stride = exact_product(self._extent(bounds), stride)
        return self._memory.element(offset, base)

    def size(self, variable: Variable) -> Value:
        """How many words a whole variable has."""
        size = constant(variable.type.words)
        for bounds in variable.dimensions:
            size = exact_product(self._extent(bounds), size)
        return size

    def _extent(self, bounds: tuple[Bound, Bound]) -> Value:
        before = exact_difference(self._bound(bounds[0]), constant(1))
        return exact_difference(self._bound(bounds[1]), before)

    def _bound(self, bound: Bound) -> Value:
        return constant(bound) if isinstance(bound, int) else self.bounds[bound]


def _less_constant(subscript: tree.Expression) -> tuple[tree.Expression, int]:
    match subscript:
        case tree.Binary(operator="+" | "-" as sign, right=tree.Constant(words=(number,))) if (
            abs(number) < MEMORY_WORDS
        ):
            return subscript.left, number if sign == "+" else -number
    return subscript, 0


def _unary(expression: tree.Unary, operand: Value) -> Value:
    type = expression.type
    if expression.operator == "()":
        return operand
    if expression.operator == ".NOT.":
        if operand.form is Form.TRUTH:
            return truth(f"(not {operand.text})")
        return values.invert(as_word(operand))
    if type in _FORMS:
        return apply(f"{type.name.lower()}_negate", (in_type(operand, type),), type)
    return values.negate(as_word(operand))


def _convert(value: Value, source: Type, target: Type) -> Value:
    value = in_type(value, source)
    if source is Type.INTEGER and target is Type.REAL and max(-value.low, value.high) < 2**27:
        return Value(
            f"({value.low}.0)" if value.is_constant else f"({value.text} + 0.0)", Form.FLOAT
        )
    return apply(f"{source.name.lower()}_to_{target.name.lower()}", (value,), target)


def _relation(left: Value, operator: str, right: Value, type: Type) -> Value:
    if type is Type.DOUBLE:
        return truth(f"(double_compare({as_pair(left).text}, {as_pair(right).text}) {operator} 0)")
    if type is Type.COMPLEX:
        return truth(f"({as_pair(left).text} {operator} {as_pair(right).text})")
    left, right = as_number(left), as_number(right)
    if left.form is right.form is not Form.EITHER:
        return truth(f"({left.text} {operator} {right.text})")
    return truth(f"(compare_reals({left.text}, {right.text}) {operator} 0)")
