"""IR expressions → code that leaves their values on the stack.

A word, number or address is an i64, a real is an f64 and a truth is an i32. A pair is held in
locals. Texts and data have no code here, nor have the rarer routines: see `is_native`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log
from typing import Any, cast

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Let, Local, Operation, Variable
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm import integers
from pyadvent.compiler.wasm.binary import f64, i32, i64
from pyadvent.compiler.wasm.doubles import Doubles, Pair, Words
from pyadvent.compiler.wasm.elementary import Elementary
from pyadvent.compiler.wasm.frame import Copy, Frame
from pyadvent.compiler.wasm.integers import LARGE, Integers
from pyadvent.compiler.wasm.reals import Reals
from pyadvent.machine.arithmetic import by_squaring
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.wasm.module import FLOAT_ZERO, PAIR_ZERO
from pyadvent.machine.words import CHARACTERS, SIGN
from pyadvent.rules import Rules

_TYPES = {op.WORD: w.I64, op.NUMBER: w.I64, op.ADDRESS: w.I64, op.REAL: w.F64, op.TRUTH: w.I32}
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


def parts(expression: Expression) -> Iterator[Expression]:
    """It, and all that is in it. A part is followed by its own parts."""
    work = [expression]
    while work:
        yield (part := work.pop())
        if isinstance(part, Operation):
            work += part.operands
        elif isinstance(part, Let):
            work += [part.body, *(value for _, value in part.bindings)]


def reads(expression: Expression) -> Iterator[Copy]:
    """The copies that would serve it. A temporary changes its type, so is never decoded."""
    is_decoded = False
    for part in parts(expression):
        if isinstance(part, Variable):
            yield Copy(part.slot, is_decoded and part.holds_real and bool(part.name))
        is_decoded = isinstance(part, Operation) and part.opcode is op.DECODE_REAL


def is_native(expression: Expression) -> bool:
    """Whether there is code for it here."""
    for part in parts(expression):
        if part.type in (op.TEXT, op.DATA) or (isinstance(part, Constant) and _may_be_large(part)):
            return False
        if isinstance(part, Operation):
            if part.opcode not in NATIVE:
                return False
            if part.opcode is _NAMED["double_power_integer"] and not _is_small(part.operands[1]):
                return False
    return True


class Expressions:
    def __init__(self, frame: Frame, rules: Rules) -> None:
        self.integers = Integers(frame)
        self.reals = Reals(frame)
        self.elementary = Elementary(frame, self.reals)
        self.doubles = Doubles(frame)
        self._frame = frame
        self._code = frame.code
        self._emit = frame.emit
        self._truncates = rules.truncates_to_real
        self._bound: dict[int, Any] = {}  # by each Local's number, as `held` gave it

    def value(self, expression: Expression) -> None:
        if isinstance(expression, Operation):
            opcode = expression.opcode
            if template := _TEMPLATES.get(opcode):
                self.operands(expression)
                self._emit(template)
            elif write := _ON_STACK.get(opcode):
                write(self, expression)
            else:
                _AS_BITS[opcode](self, expression)
                self._emit(w.AS_FLOAT)
        elif isinstance(expression, Constant):
            self._emit(i64(expression.low))
        elif isinstance(expression, Variable):
            self._variable(expression)
        elif isinstance(expression, Local):
            self._emit(self._bound[expression.number])
        else:
            self.value(self._body(expression))

    def _pair(self, expression: Expression) -> Pair:
        if isinstance(expression, Operation):
            return cast(Pair, _PAIRS[expression.opcode](self, expression))
        if isinstance(expression, Variable):
            first = self._frame.held(self._frame.read(expression.slot), i64(PAIR_ZERO), w.SUB)
            return Words(first, self._frame.held(w.load_at(self._frame.second(expression.slot))))
        if isinstance(expression, Local):
            return cast(Pair, self._bound[expression.number])
        return self._pair(self._body(expression))

    def _body(self, let: Expression) -> Expression:
        assert isinstance(let, Let)
        for local, value in let.bindings:
            self._bound[local.number] = self.held(value)
        return let.body

    def operands(self, operation: Operation) -> None:
        for operand in operation.operands:
            self.value(operand)

    def held(self, expression: Expression) -> Any:
        """Evaluates it. Gives code that gets its value any number of times, or else a Pair."""
        if isinstance(expression, Constant):
            return i64(expression.low)
        if expression.type is op.PAIR:
            return self._pair(expression)
        self.value(expression)
        return self._frame.held(type=_TYPES[expression.type])

    # Slots

    def _variable(self, variable: Variable) -> None:
        self._emit(self._frame.read(variable.slot))
        if variable.holds_real:
            self.reals.held_as_word()
        elif variable.type is op.REAL:
            self._emit(w.AS_FLOAT)
        elif variable.type is op.TRUTH:
            self._emit(w.TO_I32)
        elif _may_be_large(variable):
            self.integers.check_size(self._frame.held())

    def assign(self, variable: Variable, value: Expression) -> None:
        frame = self._frame
        if variable.holds_real and isinstance(value, Variable) and value.holds_real:
            self._emit(frame.read(value.slot))
        elif variable.holds_real and (real := _encoded(value)):
            self._bits(real)
        elif value.type is op.REAL:
            self._bits(value)
            bits = frame.held()
            self._emit(i64(FLOAT_ZERO), bits, bits, w.EQZ, w.SELECT)
        elif value.type is op.PAIR:
            first, second = self.doubles.words(self._pair(value))
            self._emit(w.store_at(frame.second(variable.slot), second))
            self._emit(first, i64(PAIR_ZERO), w.ADD)
        else:
            self.value(value)
            if value.type is op.TRUTH:
                self._emit(w.FROM_I32)
            elif _may_be_large(value):
                self.integers.check_size(frame.held())
        frame.assign(variable.slot)
        decoded = Copy(variable.slot, is_decoded=True)
        if variable.holds_real and variable.name and _encoded(value):
            self._emit(frame.read(variable.slot), w.AS_FLOAT)
            frame.keep(decoded)
        elif decoded in frame.copied:
            self.copy(decoded)

    def copy(self, copy: Copy) -> None:
        self._emit(self._frame.read(copy.slot))
        if copy.is_decoded:
            self.reals.held_as_real()
        self._frame.keep(copy)

    # Memory

    def _address(self, address: Expression, size: int) -> tuple[bytes, int]:
        """Leaves unless it is below `size`. It is the value of the code given, plus the number."""
        offset, base, floor = address, 0, 0
        if isinstance(address, Operation) and address.opcode is op.ELEMENT:
            offset, base, floor = address.operands[0], *(x.low for x in address.operands[1:])
        if isinstance(offset, Constant) and floor <= offset.low + base < size:
            return i64(0), offset.low + base
        self.value(offset)
        above_floor = self._frame.held(i64(base - floor), w.ADD)
        if offset.low + base < floor or offset.high + base >= size:
            self._frame.leave_if(above_floor, i64(max(size - floor, 0)), w.GE_U)
        return above_floor, floor

    def _word_address(self, address: Expression, words: int = 1) -> tuple[bytes, int]:
        """The operand and the offset for a load or a store."""
        index, first = self._address(address, self._frame.words - words + 1)
        return index + w.TO_I32 + i32(3) + w.I32_SHL, self._frame.words_at + 8 * first

    def _load(self, operation: Operation) -> None:
        index, offset = self._word_address(operation.operands[0])
        self._emit(index, w.load(offset))

    def _load_pair(self, operation: Operation) -> Words:
        index, offset = self._word_address(operation.operands[0], 2)
        return Words(*(self._frame.held(index, w.load(offset + at)) for at in (0, 8)))

    def store(self, address: Expression, value: Expression) -> None:
        is_pair = value.type is op.PAIR
        words = self.doubles.words(self._pair(value)) if is_pair else [self.held(value)]
        index, offset = self._word_address(address, len(words))
        for at, word in enumerate(words):
            self._emit(index, word, w.store(offset + 8 * at))

    def _element(self, operation: Operation) -> None:
        offset, base, floor = operation.operands
        self.value(offset)
        self._emit(i64(base.low), w.ADD)
        if offset.low + base.low < floor.low:
            address = self._frame.held()
            self._emit(address, i64(op.OUTSIDE), address, i64(floor.low), w.GE, w.SELECT)

    def _character_place(self, place: Expression) -> tuple[bytes, bytes]:
        """Code for its word's offset among the words, and for how far it is shifted in that."""
        held = self._frame.held
        index, first = self._address(place, CHARACTERS * self._frame.words)
        at = held(index, i64(first), w.ADD)
        word = held(at, i64(CHARACTERS), w.DIV_U)
        shift = held(word, i64(CHARACTERS), w.MUL, at, w.SUB, i64(7), w.MUL, i64(29), w.ADD)
        return word + w.TO_I32 + i32(3) + w.I32_SHL, shift

    def _load_character(self, operation: Operation) -> None:
        index, shift = self._character_place(operation.operands[0])
        self._emit(index, w.load(self._frame.words_at), shift, w.SHR, i64(127), w.AND)

    def store_character(self, place: Expression, code: Expression) -> None:
        character, (index, shift) = self.held(code), self._character_place(place)
        words = self._frame.words_at
        self._emit(index, index, w.load(words), i64(127), shift, w.SHL, integers.COMPLEMENT, w.AND)
        self._emit(character, shift, w.SHL, w.OR, integers.AS_WORD, w.store(words))

    # Truths

    def _relation(self, operation: Operation) -> None:
        on_integers, on_floats = _RELATIONS[operation.opcode]
        if any(map(_encoded, operation.operands)) and all(map(_is_real, operation.operands)):
            for operand in operation.operands:
                if real := _encoded(operand):
                    self.value(real)
                else:
                    self._emit(f64(to_float(operand.low)))
            self._emit(on_floats)
        else:
            self.operands(operation)
            self._emit(on_integers)

    def _select(self, operation: Operation) -> None:
        condition, yes, no = operation.operands
        self.value(condition)
        self._code.open(w.IF, w.I64)
        self.value(yes)
        self._emit(w.ELSE)
        self.value(no)
        self._code.close()

    def _short_circuit(self, operation: Operation) -> None:
        is_or = operation.opcode is op.OR_ELSE
        self.value(operation.operands[0])
        self._emit(w.I32_EQZ if is_or else b"")
        self._code.open(w.IF, w.I32)
        self.value(operation.operands[1])
        self._emit(w.ELSE, i32(is_or))
        self._code.close()

    # Operations whose code depends on their operands' ranges

    def _multiply(self, operation: Operation) -> None:
        if _may_be_large(operation):
            self.integers.multiply(*map(self.held, operation.operands))
        else:
            self.operands(operation)
            self._emit(w.MUL)

    def _divide_by_constant(self, operation: Operation) -> None:
        is_quotient = operation.opcode is op.DIVIDE_BY_CONSTANT
        signed, unsigned = (w.DIV, w.DIV_U) if is_quotient else (w.REM, w.REM_U)
        self.operands(operation)
        self._emit(signed if operation.operands[0].low < 0 else unsigned)

    def _wrap(self, operation: Operation) -> None:
        (exact,) = operation.operands
        if operation.opcode is op.WRAP:
            self.value(exact)
            self.integers.wrap(exact.low, exact.high)
        elif _may_be_large(exact) and isinstance(exact, Operation) and exact.opcode is op.MULTIPLY:
            self.integers.wrap_long_product(*map(self.held, exact.operands))
        else:
            self.value(exact)
            self.integers.wrap_product(exact.low, exact.high)

    def _power(self, operation: Operation) -> None:
        """By squaring, in the order in which `machine.arithmetic` rounds."""
        frame, code, emit = self._frame, self._code, self._emit
        base, exponent = map(self.held, operation.operands)
        type = _TYPES[operation.type]

        def product(a: bytes, b: bytes) -> bytes:
            if type is w.F64:
                emit(a, b)
                self.reals.multiply()
                return frame.held(w.AS_FLOAT, type=type)
            self.integers.multiply(a, b, SIGN)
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

    def _double_power(self, operation: Operation) -> Any:
        base, exponent = operation.operands
        return _small_power(self._pair(base), exponent, self.doubles.multiply)

    def _extreme(self, operation: Operation) -> None:
        """MAX0 and its kin, less any change of type. Of one operand, that operand."""
        is_most = "MAX" in operation.opcode.name.upper()
        first, *others = operation.operands
        self.value(first)
        for other in others:
            if other.type is op.REAL:
                self.value(other)
                self._emit(w.F_MAX if is_most else w.F_MIN)
            else:
                a, b = self._frame.held(), self.held(other)
                self._emit(a, b, a, b, w.GT if is_most else w.LT, w.SELECT)

    # Reals

    def _bits(self, real: Expression) -> None:
        if isinstance(real, Operation) and (write := _AS_BITS.get(real.opcode)):
            write(self, real)
        else:
            self.value(real)
            self._emit(w.AS_BITS)

    def _decode(self, operation: Operation) -> None:
        (word,) = operation.operands
        if isinstance(word, Constant):
            self._emit(f64(to_float(word.low)))
        elif isinstance(word, Variable) and word.holds_real:
            if (decoded := Copy(word.slot, is_decoded=True)) in self._frame.copied:
                self._emit(self._frame.local(decoded).get)
            else:
                self._emit(self._frame.read(word.slot))
                self.reals.held_as_real()
        else:
            self.value(word)
            self.reals.decode()

    def _encode(self, operation: Operation) -> None:
        self._bits(operation.operands[0])
        self.reals.encode()

    def _limit(self, operation: Operation) -> None:
        self._bits(operation.operands[0])
        self.reals.limit()

    def _real_multiply(self, operation: Operation) -> None:
        self.operands(operation)
        self.reals.multiply(is_exact=any(map(_is_short, operation.operands)))

    def _to_real(self, operation: Operation) -> None:
        self._extreme(operation)
        self.reals.from_integer(self._truncates)

    def _to_integer(self, operation: Operation) -> None:
        self._extreme(operation)
        if operation.opcode is _NAMED["NINT"]:
            self.reals.nearest_whole()
        self.reals.to_integer(LARGE if operation.opcode is op.TRUNCATE else SIGN)

    # Pairs

    def _make_pair(self, operation: Operation) -> Words:
        return Words(*map(self.held, operation.operands))

    def _first_word(self, operation: Operation) -> None:
        self._emit(self.doubles.words(self._pair(operation.operands[0])).first)

    def _real_to_double(self, operation: Operation) -> Words:
        self._encode(operation)
        return Words(self._frame.held(), i64(0))

    def _double_to_real(self, operation: Operation) -> None:
        self.doubles.to_float(self._pair(operation.operands[0]))
        self.reals.round()


# The operations that have code. A string names a routine of the run-time system.

_Write = Callable[[Expressions, Operation], Any]


def _table(*rows: tuple[Any, ...]) -> dict[op.Opcode, Any]:
    return {_NAMED.get(opcode, opcode): how for *opcodes, how in rows for opcode in opcodes}


def _stacked(part: str, method: Callable[..., None], *more: object) -> _Write:
    """For a method that takes its operands from the stack."""

    def write(expressions: Expressions, operation: Operation) -> None:
        expressions.operands(operation)
        method(getattr(expressions, part), *more)

    return write


def _given(part: str, method: Callable[..., Any], *more: object) -> _Write:
    """For a method that is given its operands, as they are held."""
    return lambda expressions, operation: method(
        getattr(expressions, part), *more, *map(expressions.held, operation.operands)
    )


# The code that follows the operands, where that is all.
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

_ON_STACK: dict[op.Opcode, _Write] = _table(
    (op.LOAD, Expressions._load),
    (op.ELEMENT, Expressions._element),
    (op.LOAD_CHARACTER, Expressions._load_character),
    (*_RELATIONS, Expressions._relation),
    (op.SELECT, Expressions._select),
    (op.AND_THEN, op.OR_ELSE, Expressions._short_circuit),
    (op.MULTIPLY, Expressions._multiply),
    (op.DIVIDE_BY_CONSTANT, op.REMAINDER_BY_CONSTANT, Expressions._divide_by_constant),
    (op.WRAP, op.WRAP_PRODUCT, Expressions._wrap),
    ("integer_power", "real_power_integer", Expressions._power),
    (op.MAXIMUM, op.MINIMUM, "MAX0", "MIN0", "AMAX1", "AMIN1", Expressions._extreme),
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
    (op.DECODE_REAL, Expressions._decode),
    (op.ENCODE_REAL, Expressions._encode),
    (op.TRUNCATE, "real_to_integer", "INT", "IFIX", "NINT", Expressions._to_integer),
    ("MAX1", "MIN1", Expressions._to_integer),
    ("ANINT", _stacked("reals", Reals.nearest_whole)),
    (op.FIRST_WORD, Expressions._first_word),
    (op.DOUBLE_COMPARE, _given("doubles", Doubles.compare)),
    (op.PAIRS_EQUAL, _given("doubles", Doubles.are_equal)),
    ("double_to_integer", "IDINT", _given("doubles", Doubles.to_integer)),
)

# These give a real as its bits, in an i64, since that is where it is rounded.
_AS_BITS: dict[op.Opcode, _Write] = _table(
    (op.LIMIT_REAL, Expressions._limit),
    ("real_add", _stacked("reals", Reals.add)),
    ("real_subtract", _stacked("reals", Reals.subtract)),
    ("real_multiply", Expressions._real_multiply),
    ("real_divide", _stacked("reals", Reals.divide)),
    ("SQRT", _stacked("reals", Reals.square_root)),
    ("DIM", _given("reals", Reals.positive_difference)),
    ("integer_to_real", "AMAX0", "AMIN0", Expressions._to_real),
    ("double_to_real", "SNGL", Expressions._double_to_real),
    ("EXP", _stacked("elementary", Elementary.exponential)),
    ("ALOG", _stacked("elementary", Elementary.logarithm)),
    ("ALOG10", _stacked("elementary", Elementary.logarithm, 1 / log(10))),
    ("real_power", _stacked("elementary", Elementary.power)),
    ("SIN", _stacked("elementary", Elementary.sine)),
    ("COS", _stacked("elementary", Elementary.sine, 0.5)),
    ("ATAN", _stacked("elementary", Elementary.arc_tangent)),
)

_PAIRS: dict[op.Opcode, _Write] = _table(
    (op.LOAD_PAIR, Expressions._load_pair),
    (op.MAKE_PAIR, Expressions._make_pair),
    ("double_add", _given("doubles", Doubles.add)),
    ("double_subtract", _given("doubles", Doubles.subtract)),
    ("double_multiply", _given("doubles", Doubles.multiply)),
    ("double_divide", _given("doubles", Doubles.divide)),
    ("double_power_integer", Expressions._double_power),
    ("double_negate", _given("doubles", Doubles.negate)),
    ("DABS", _given("doubles", Doubles.absolute)),
    ("DSIGN", _given("doubles", Doubles.transfer_sign)),
    ("DMAX1", _given("doubles", Doubles.extreme, w.GT)),
    ("DMIN1", _given("doubles", Doubles.extreme, w.LT)),
    ("integer_to_double", "DFLOAT", _given("doubles", Doubles.from_integer)),
    ("real_to_double", "DBLE", Expressions._real_to_double),
)

NATIVE = {*_TEMPLATES, *_ON_STACK, *_AS_BITS, *_PAIRS}


def _may_be_large(number: Expression) -> bool:
    return max(-number.low, number.high) >= LARGE


def _is_small(exponent: Expression) -> bool:
    return isinstance(exponent, Constant) and 1 <= exponent.low <= _SMALL_POWER


def _small_power(base: Any, exponent: Expression, multiply: Callable[[Any, Any], Any]) -> Any:
    """None stands for 1, which does not change a product."""
    return by_squaring(base, exponent.low, None, lambda a, b: multiply(a, b) if a else b)


def _encoded(word: Expression) -> Expression | None:
    """The real that it encodes."""
    if isinstance(word, Operation) and word.opcode is op.ENCODE_REAL:
        return word.operands[0]
    return None


def _is_real(word: Expression) -> bool:
    """Whether it plainly compares as its value does."""
    if isinstance(word, Constant):
        return to_word(to_float(word.low)) == word.low
    return bool(_encoded(word))


def _is_short(real: Expression) -> bool:
    """Whether it is a constant that plainly has fewer than 27 bits."""
    match real:
        case Operation(opcode=op.DECODE_REAL, operands=(Constant(low=word),)):
            return not word & 1
    return False
