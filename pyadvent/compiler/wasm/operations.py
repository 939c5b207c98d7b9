"""The code for each operation of the IR.

Texts and data have none, nor have the rarer routines: see `is_native`.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log
from typing import Any

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Operation, Variable
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm import integers
from pyadvent.compiler.wasm.binary import f64, i32, i64
from pyadvent.compiler.wasm.doubles import Doubles, Words
from pyadvent.compiler.wasm.elementary import Elementary
from pyadvent.compiler.wasm.expressions import (
    TYPES,
    Expressions,
    Operations,
    Write,
    encoded,
    may_be_large,
    parts,
)
from pyadvent.compiler.wasm.frame import Copy
from pyadvent.compiler.wasm.integers import LARGE, Integers
from pyadvent.compiler.wasm.reals import Reals
from pyadvent.machine.arithmetic import by_squaring
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.words import SIGN

_NAMED = op.ARITHMETIC | op.LIBRARY_FUNCTIONS
_SMALL_POWER = 16  # a constant one is written out

_RELATIONS = {  # on integers, and on floats
    op.LESS: (w.LT, w.F_LT),
    op.LESS_EQUAL: (w.LE, w.F_LE),
    op.EQUAL: (w.EQ, w.F_EQ),
    op.NOT_EQUAL: (w.NE, w.F_NE),
    op.GREATER_EQUAL: (w.GE, w.F_GE),
    op.GREATER: (w.GT, w.F_GT),
}


def is_native(expression: Expression) -> bool:
    """Whether there is code for it here."""
    for part in parts(expression):
        if part.type in (op.TEXT, op.DATA) or (isinstance(part, Constant) and may_be_large(part)):
            return False
        if isinstance(part, Operation):
            if part.opcode not in NATIVE:
                return False
            if part.opcode is _NAMED["double_power_integer"] and not _is_small(part.operands[1]):
                return False
    return True


# Truths


def _relation(out: Expressions, operation: Operation) -> None:
    on_integers, on_floats = _RELATIONS[operation.opcode]
    if any(map(encoded, operation.operands)) and all(map(_is_real, operation.operands)):
        for operand in operation.operands:
            if real := encoded(operand):
                out.value(real)
            else:
                out.emit(f64(to_float(operand.low)))
        out.emit(on_floats)
    else:
        out.operands(operation)
        out.emit(on_integers)


def _select(out: Expressions, operation: Operation) -> None:
    condition, yes, no = operation.operands
    out.value(condition)
    out.code.open(w.IF, w.I64)
    out.value(yes)
    out.emit(w.ELSE)
    out.value(no)
    out.code.close()


def _short_circuit(out: Expressions, operation: Operation) -> None:
    is_or = operation.opcode is op.OR_ELSE
    out.value(operation.operands[0])
    out.emit(w.I32_EQZ if is_or else b"")
    out.code.open(w.IF, w.I32)
    out.value(operation.operands[1])
    out.emit(w.ELSE, i32(is_or))
    out.code.close()


# Operations whose code depends on their operands' ranges


def _multiply(out: Expressions, operation: Operation) -> None:
    if may_be_large(operation):
        out.integers.multiply(*map(out.held, operation.operands))
    else:
        out.operands(operation)
        out.emit(w.MUL)


def _divide_by_constant(out: Expressions, operation: Operation) -> None:
    is_quotient = operation.opcode is op.DIVIDE_BY_CONSTANT
    signed, unsigned = (w.DIV, w.DIV_U) if is_quotient else (w.REM, w.REM_U)
    out.operands(operation)
    out.emit(signed if operation.operands[0].low < 0 else unsigned)


def _wrap(out: Expressions, operation: Operation) -> None:
    (exact,) = operation.operands
    if operation.opcode is op.WRAP:
        out.value(exact)
        out.integers.wrap(exact.low, exact.high)
    elif may_be_large(exact) and isinstance(exact, Operation) and exact.opcode is op.MULTIPLY:
        out.integers.wrap_long_product(*map(out.held, exact.operands))
    else:
        out.value(exact)
        out.integers.wrap_product(exact.low, exact.high)


def _power(out: Expressions, operation: Operation) -> None:
    """By squaring, in the order in which `machine.arithmetic` rounds."""
    frame, code, emit = out.frame, out.code, out.emit
    base, exponent = map(out.held, operation.operands)
    type = TYPES[operation.type]

    def product(a: bytes, b: bytes) -> bytes:
        if type is w.F64:
            emit(a, b)
            out.reals.multiply()
            return frame.held(w.AS_FLOAT, type=type)
        out.integers.multiply(a, b, SIGN)
        return frame.held()

    if _is_small(operation.operands[1]):
        emit(_small_power(base, operation.operands[1], product))
        return
    one = f64(1.0) if type is w.F64 else i64(1)
    square, left, result = frame.scratch(type), frame.scratch(), frame.scratch(type)
    is_odd = left.get + w.TO_I32 + i32(1) + w.I32_AND
    frame.leave_if(exponent, left.tee, i64(0), w.LT)
    emit(base, square.tee, one, is_odd, w.SELECT, result.set)
    done, again = code.open(w.BLOCK), code.open(w.LOOP)
    emit(left.get, i64(1), w.SHR_U, left.tee, w.EQZ, code.br_if(done))
    emit(product(square.get, square.get), square.set, is_odd, w.I32_EQZ, code.br_if(again))
    emit(product(result.get, square.get), result.set, code.br(again))
    code.close()
    code.close()
    emit(result.get)


def _double_power(out: Expressions, operation: Operation) -> Any:
    base, exponent = operation.operands
    return _small_power(out.pair(base), exponent, out.doubles.multiply)


def _extreme(out: Expressions, operation: Operation) -> None:
    """MAX0 and its kin, less any change of type. Of one operand, that operand."""
    is_most = "MAX" in operation.opcode.name.upper()
    first, *others = operation.operands
    out.value(first)
    for other in others:
        if other.type is op.REAL:
            out.value(other)
            out.emit(w.F_MAX if is_most else w.F_MIN)
        else:
            a, b = out.frame.held(), out.held(other)
            out.emit(a, b, a, b, w.GT if is_most else w.LT, w.SELECT)


# Reals


def _decode(out: Expressions, operation: Operation) -> None:
    (word,) = operation.operands
    if isinstance(word, Constant):
        out.emit(f64(to_float(word.low)))
    elif isinstance(word, Variable) and word.holds_real:
        if (decoded := Copy(word.slot, is_decoded=True)) in out.frame.copied:
            out.emit(out.frame.local(decoded).get)
        else:
            out.emit(out.frame.read(word.slot))
            out.reals.held_as_real()
    else:
        out.value(word)
        out.reals.decode()


def _encode(out: Expressions, operation: Operation) -> None:
    out.bits(operation.operands[0])
    out.reals.encode()


def _limit(out: Expressions, operation: Operation) -> None:
    out.bits(operation.operands[0])
    out.reals.limit()


def _real_multiply(out: Expressions, operation: Operation) -> None:
    out.operands(operation)
    out.reals.multiply(is_exact=any(map(_is_short, operation.operands)))


def _to_real(out: Expressions, operation: Operation) -> None:
    _extreme(out, operation)
    out.reals.from_integer(out.truncates)


def _to_integer(out: Expressions, operation: Operation) -> None:
    _extreme(out, operation)
    if operation.opcode is _NAMED["NINT"]:
        out.reals.nearest_whole()
    out.reals.to_integer(LARGE if operation.opcode is op.TRUNCATE else SIGN)


# Pairs


def _make_pair(out: Expressions, operation: Operation) -> Words:
    return Words(*map(out.held, operation.operands))


def _first_word(out: Expressions, operation: Operation) -> None:
    out.emit(out.doubles.words(out.pair(operation.operands[0])).first)


def _real_to_double(out: Expressions, operation: Operation) -> Words:
    _encode(out, operation)
    return Words(out.frame.held(), i64(0))


def _double_to_real(out: Expressions, operation: Operation) -> None:
    out.doubles.to_float(out.pair(operation.operands[0]))
    out.reals.round()


# The operations that have code. A string names a routine of the run-time system.


def _table(*rows: tuple[Any, ...]) -> dict[op.Opcode, Any]:
    return {_NAMED.get(opcode, opcode): how for *opcodes, how in rows for opcode in opcodes}


def _stacked(part: str, method: Callable[..., None], *more: object) -> Write:
    """For a method that takes its operands from the stack."""

    def write(expressions: Expressions, operation: Operation) -> None:
        expressions.operands(operation)
        method(getattr(expressions, part), *more)

    return write


def _given(part: str, method: Callable[..., Any], *more: object) -> Write:
    """For a method that is given its operands, as they are held."""
    return lambda expressions, operation: method(
        getattr(expressions, part), *more, *map(expressions.held, operation.operands)
    )


_TEMPLATES: dict[op.Opcode, bytes] = _table(
    (op.ADD, w.ADD),
    (op.SUBTRACT, w.SUB),
    (op.NEGATE, integers.NEGATE),
    (op.BIT_AND, w.AND),
    (op.BIT_OR, w.OR),
    (op.BIT_XOR, w.XOR),
    (op.BIT_NOT, integers.COMPLEMENT),
    (op.NOT, w.I32_EQZ),
    (op.AND, w.I32_AND),
    (op.OR, w.I32_OR),
    (op.XOR, w.I32_NE),
    (op.EQV, w.I32_EQ),
    (op.IS_TRUE, i64(0) + w.LT),
    (op.LOGICAL, integers.AS_LOGICAL),
    (op.SMALL_TO_REAL, w.TO_FLOAT),
    ("real_negate", w.F_NEG),
    ("ABS", w.F_ABS),
    ("AINT", w.F_TRUNC),
    ("SIGN", f64(0.0) + w.F_ADD + w.F_COPYSIGN),  # the sum turns -0.0 into 0.0
)

_ON_STACK: dict[op.Opcode, Write] = _table(
    (op.LOAD, Expressions.load),
    (op.ELEMENT, Expressions.element),
    (op.LOAD_CHARACTER, Expressions.load_character),
    (*_RELATIONS, _relation),
    (op.SELECT, _select),
    (op.AND_THEN, op.OR_ELSE, _short_circuit),
    (op.MULTIPLY, _multiply),
    (op.DIVIDE_BY_CONSTANT, op.REMAINDER_BY_CONSTANT, _divide_by_constant),
    (op.WRAP, op.WRAP_PRODUCT, _wrap),
    ("integer_power", "real_power_integer", _power),
    (op.MAXIMUM, op.MINIMUM, "MAX0", "MIN0", "AMAX1", "AMIN1", _extreme),
    (op.ABSOLUTE, _given("integers", Integers.absolute)),
    (op.FLOOR_DIVIDE, _given("integers", Integers.floor_divide)),
    (op.DIVIDE, _given("integers", Integers.divide)),
    (op.REMAINDER, _given("integers", Integers.remainder)),
    ("ISIGN", _given("integers", Integers.transfer_sign)),
    ("IDIM", _given("integers", Integers.positive_difference)),
    ("ISHFT", _given("integers", Integers.shift)),
    ("BTEST", _given("integers", Integers.test_bit)),
    ("IBSET", _given("integers", Integers.set_bit)),
    ("IBCLR", _given("integers", Integers.clear_bit)),
    (op.DECODE_REAL, _decode),
    (op.ENCODE_REAL, _encode),
    (op.TRUNCATE, "real_to_integer", "INT", "IFIX", "NINT", _to_integer),
    ("MAX1", "MIN1", _to_integer),
    ("ANINT", _stacked("reals", Reals.nearest_whole)),
    (op.FIRST_WORD, _first_word),
    (op.DOUBLE_COMPARE, _given("doubles", Doubles.compare)),
    (op.PAIRS_EQUAL, _given("doubles", Doubles.are_equal)),
    ("double_to_integer", "IDINT", _given("doubles", Doubles.to_integer)),
)

_AS_BITS: dict[op.Opcode, Write] = _table(
    (op.LIMIT_REAL, _limit),
    ("real_add", _stacked("reals", Reals.add)),
    ("real_subtract", _stacked("reals", Reals.subtract)),
    ("real_multiply", _real_multiply),
    ("real_divide", _stacked("reals", Reals.divide)),
    ("SQRT", _stacked("reals", Reals.square_root)),
    ("DIM", _given("reals", Reals.positive_difference)),
    ("integer_to_real", "AMAX0", "AMIN0", _to_real),
    ("double_to_real", "SNGL", _double_to_real),
    ("EXP", _stacked("elementary", Elementary.exponential)),
    ("ALOG", _stacked("elementary", Elementary.logarithm)),
    ("ALOG10", _stacked("elementary", Elementary.logarithm, 1 / log(10))),
    ("real_power", _stacked("elementary", Elementary.power)),
    ("SIN", _stacked("elementary", Elementary.sine)),
    ("COS", _stacked("elementary", Elementary.sine, 0.5)),
    ("ATAN", _stacked("elementary", Elementary.arc_tangent)),
)

_PAIRS: dict[op.Opcode, Write] = _table(
    (op.LOAD_PAIR, Expressions.load_pair),
    (op.MAKE_PAIR, _make_pair),
    ("double_add", _given("doubles", Doubles.add)),
    ("double_subtract", _given("doubles", Doubles.subtract)),
    ("double_multiply", _given("doubles", Doubles.multiply)),
    ("double_divide", _given("doubles", Doubles.divide)),
    ("double_power_integer", _double_power),
    ("double_negate", _given("doubles", Doubles.negate)),
    ("DABS", _given("doubles", Doubles.absolute)),
    ("DSIGN", _given("doubles", Doubles.transfer_sign)),
    ("DMAX1", _given("doubles", Doubles.extreme, w.GT)),
    ("DMIN1", _given("doubles", Doubles.extreme, w.LT)),
    ("integer_to_double", "DFLOAT", _given("doubles", Doubles.from_integer)),
    ("real_to_double", "DBLE", _real_to_double),
)

OPERATIONS = Operations(_TEMPLATES, _ON_STACK, _AS_BITS, _PAIRS)
NATIVE = {*_TEMPLATES, *_ON_STACK, *_AS_BITS, *_PAIRS}


def _is_small(exponent: Expression) -> bool:
    return isinstance(exponent, Constant) and 1 <= exponent.low <= _SMALL_POWER


def _small_power(base: Any, exponent: Expression, multiply: Callable[[Any, Any], Any]) -> Any:
    """None stands for 1, which does not change a product."""
    return by_squaring(base, exponent.low, None, lambda a, b: multiply(a, b) if a else b)


def _is_real(word: Expression) -> bool:
    """Whether it plainly compares as its value does."""
    if isinstance(word, Constant):
        return to_word(to_float(word.low)) == word.low
    return bool(encoded(word))


def _is_short(real: Expression) -> bool:
    """Whether it is a constant that plainly has fewer than 27 bits."""
    match real:
        case Operation(opcode=op.DECODE_REAL, operands=(Constant(low=word),)):
            return not word & 1
    return False
