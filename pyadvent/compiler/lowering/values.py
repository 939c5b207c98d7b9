"""Makes IR expressions. Each gets its range, and one that is pure and has one value is folded."""

from functools import lru_cache

from pyadvent.compiler.analysis.ranges import RULES
from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import (
    Constant,
    Expression,
    Let,
    Local,
    Marker,
    Operation,
    Variable,
)
from pyadvent.compiler.ir.opcodes import DATA, NUMBER, PAIR, REAL, TRUTH, WORD, Opcode, Type
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.words import LARGEST, SMALLEST

_EXACT_AS_REAL = 2**27


@lru_cache(maxsize=4096)
def constant(number: int) -> Constant:
    return Constant(WORD if SMALLEST <= number <= LARGEST else NUMBER, number, number, True)


def address(number: int) -> Constant:
    return Constant(op.ADDRESS, number, number, True)


def marker(value: bool | int | str | None) -> Marker:
    return Marker(DATA, SMALLEST, LARGEST, True, value)


def variable(slot: int, type: Type = WORD, name: str = "", holds_real: bool = False) -> Variable:
    return Variable(type, SMALLEST, LARGEST, True, slot, name, holds_real)


def with_range(variable: Variable, low: int, high: int, type: Type | None = None) -> Variable:
    """The same slot, at a point where more is known of it."""
    type = type or (WORD if low >= SMALLEST and high <= LARGEST else NUMBER)
    return Variable(type, low, high, True, variable.slot, variable.name, False)


def holds_real(value: Expression) -> bool:
    return isinstance(value, Variable) and value.holds_real


def is_simple(value: Expression) -> bool:
    """Whether it can be evaluated again at no cost."""
    return isinstance(value, (Constant, Variable, Local))


def apply(opcode: Opcode, *operands: Expression) -> Expression:
    pure, type = opcode.pure, opcode.result
    assert type
    for operand in operands:
        pure = pure and operand.pure
    if opcode not in RULES:
        return Operation(type, SMALLEST, LARGEST, pure, opcode, operands)
    low, high = RULES[opcode](*operands)
    if type is NUMBER and low >= SMALLEST and high <= LARGEST:
        type = WORD
    if low == high and pure:
        return Constant(type, low, high, True)
    return Operation(type, low, high, pure, opcode, operands)


def let(bindings: list[tuple[Local, Expression]], body: Expression) -> Expression:
    if not bindings:
        return body
    pure = body.pure and all(value.pure for _, value in bindings)
    return Let(body.type, body.low, body.high, pure, tuple(bindings), body)


# Changes of type that leave the bits as they are


def as_word(value: Expression) -> Expression:
    """Of a pair, its first word."""
    if value.type is TRUTH:
        return apply(op.LOGICAL, value)
    if value.type is REAL:
        return apply(op.ENCODE_REAL, value)
    return apply(op.FIRST_WORD, value) if value.type is PAIR else value


def as_real(value: Expression) -> Expression:
    return value if value.type is REAL else apply(op.DECODE_REAL, as_word(value))


def as_pair(value: Expression) -> Expression:
    return value if value.type is PAIR else apply(op.MAKE_PAIR, as_word(value), constant(0))


def as_truth(value: Expression) -> Expression:
    return value if value.type is TRUTH else apply(op.IS_TRUE, as_word(value))


def as_type(value: Expression, type: Type) -> Expression:
    """As a word, a real or a pair. A text stays as it is."""
    if type is REAL:
        return as_real(value)
    return as_pair(value) if type is PAIR else as_word(value)


def limited(value: Expression) -> Expression:
    """The result of an operation, made one that a word can hold if it may not be."""
    if not (isinstance(value, Operation) and value.opcode in op.KEEP_MAGNITUDE):
        return value
    last = value.operands[-1]
    is_other_power = isinstance(last, Constant) and last.low != 1
    if is_other_power or not any(map(_may_be_out_of_range, value.operands)):
        return value
    return apply(op.LIMIT_REAL, value)


def _may_be_out_of_range(value: Expression) -> bool:
    if not (isinstance(value, Operation) and value.opcode is op.DECODE_REAL):
        return value.type is PAIR
    (word,) = value.operands
    return not (isinstance(word, Constant) and to_word(to_float(word.low)) == word.low)


def pair(first: int, second: int) -> Expression:
    return apply(op.MAKE_PAIR, constant(first), constant(second))


def compare(opcode: Opcode, left: Expression, right: int) -> Expression:
    return apply(opcode, left, constant(right))


# Exact arithmetic, for addresses and trip counts


def exact_sum(left: Expression, right: Expression) -> Expression:
    if isinstance(left, Constant):
        left, right = right, left
    if isinstance(right, Constant) and right.low == 0:
        return left
    return apply(op.ADD, left, right)


def exact_difference(left: Expression, right: Expression) -> Expression:
    if isinstance(right, Constant) and right.low == 0:
        return left
    return apply(op.SUBTRACT, left, right)


def exact_product(left: Expression, right: Expression) -> Expression:
    if isinstance(right, Constant) and right.low == 1:
        return left
    return apply(op.MULTIPLY, left, right)


# FORTRAN's arithmetic on words


def wrapped(exact: Expression, opcode: Opcode = op.WRAP) -> Expression:
    return apply(opcode, exact) if exact.type is NUMBER else exact


def add(left: Expression, right: Expression) -> Expression:
    return wrapped(exact_sum(left, right))


def subtract(left: Expression, right: Expression) -> Expression:
    return wrapped(exact_difference(left, right))


def multiply(left: Expression, right: Expression) -> Expression:
    return wrapped(exact_product(left, right), op.WRAP_PRODUCT)


def negate(value: Expression) -> Expression:
    return wrapped(apply(op.NEGATE, value))


def absolute(value: Expression) -> Expression:
    return value if value.low >= 0 else wrapped(apply(op.ABSOLUTE, value))


def divide(left: Expression, right: Expression) -> Expression:
    return apply(op.DIVIDE_BY_CONSTANT if _is_positive_constant(right) else op.DIVIDE, left, right)


def remainder(left: Expression, right: Expression) -> Expression:
    opcode = op.REMAINDER_BY_CONSTANT if _is_positive_constant(right) else op.REMAINDER
    return apply(opcode, left, right)


def _is_positive_constant(value: Expression) -> bool:
    return isinstance(value, Constant) and value.low > 0


def integer_to_real(value: Expression) -> Expression:
    is_small = max(-value.low, value.high) < _EXACT_AS_REAL
    return apply(op.SMALL_TO_REAL if is_small else op.ARITHMETIC["integer_to_real"], value)
