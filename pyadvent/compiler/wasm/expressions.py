"""IR expressions → code that leaves their values on the stack.

A word, number or address is an i64, a real is an f64 and a truth is an i32. Pairs, texts and data
have no code here, nor have the rarer routines of the library: see `is_native`.

A number can be of any size. One whose range allows more than `LARGE` is checked as it is made.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Let, Local, Operation, Variable
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import f64, i32, i64
from pyadvent.compiler.wasm.elementary import Elementary
from pyadvent.compiler.wasm.frame import Frame
from pyadvent.compiler.wasm.reals import Reals
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.wasm.module import FLOAT_ZERO, SLOT_LIMIT
from pyadvent.machine.words import BITS, CHARACTERS, LARGEST, MASK, SIGN, SMALLEST
from pyadvent.rules import Rules

LARGE = SLOT_LIMIT // 2

_TYPES = {op.WORD: w.I64, op.NUMBER: w.I64, op.ADDRESS: w.I64, op.REAL: w.F64, op.TRUTH: w.I32}
_ARITHMETIC, _LIBRARY = op.ARITHMETIC, op.LIBRARY_FUNCTIONS
_AS_WORD = i64(64 - BITS) + w.SHL + i64(64 - BITS) + w.SHR

# The code that follows the operands, where that is all.
_TEMPLATES = {
    op.ADD: w.ADD,
    op.SUBTRACT: w.SUB,
    op.NEGATE: i64(-1) + w.MUL,
    op.BIT_AND: w.AND,
    op.BIT_OR: w.OR,
    op.BIT_XOR: w.XOR,
    op.BIT_NOT: i64(-1) + w.XOR,
    op.NOT: w.I32_EQZ,
    op.AND: w.I32_AND,
    op.OR: w.I32_OR,
    op.XOR: w.I32_NE,
    op.EQV: w.I32_EQ,
    op.IS_TRUE: i64(0) + w.LT,
    op.LOGICAL: w.FROM_I32 + i64(-1) + w.MUL,
    op.SMALL_TO_REAL: w.TO_FLOAT,
    _ARITHMETIC["real_negate"]: w.F_NEG,
    _LIBRARY["ABS"]: w.F_ABS,
    _LIBRARY["AINT"]: w.F_TRUNC,
    _LIBRARY["SIGN"]: f64(0.0) + w.F_ADD + w.F_COPYSIGN,  # the sum turns -0.0 into 0.0
}
_RELATIONS = {  # on integers, and on floats
    op.LESS: (w.LT, w.F_LT),
    op.LESS_EQUAL: (w.LE, w.F_LE),
    op.EQUAL: (w.EQ, w.F_EQ),
    op.NOT_EQUAL: (w.NE, w.F_NE),
    op.GREATER_EQUAL: (w.GE, w.F_GE),
    op.GREATER: (w.GT, w.F_GT),
}


def parts(expression: Expression) -> Iterator[Expression]:
    """It, and all that is in it."""
    work = [expression]
    while work:
        yield (part := work.pop())
        if isinstance(part, Operation):
            work += part.operands
        elif isinstance(part, Let):
            work += [part.body, *(value for _, value in part.bindings)]


def is_native(expression: Expression) -> bool:
    """Whether there is code for it here."""
    for part in parts(expression):
        if part.type not in _TYPES or (isinstance(part, Operation) and part.opcode not in _NATIVE):
            return False
        if isinstance(part, Constant) and _may_be_large(part):
            return False
    return True


class Expressions:
    def __init__(self, frame: Frame, rules: Rules) -> None:
        self._frame = frame
        self._code = frame.code
        self._emit = frame.emit
        self.reals = Reals(frame)
        self.elementary = Elementary(frame, self.reals)
        self._truncates = rules.truncates_to_real
        self._bound: dict[int, w.Local] = {}

    def value(self, expression: Expression) -> None:
        frame = self._frame
        if isinstance(expression, Operation):
            opcode = expression.opcode
            if template := _TEMPLATES.get(opcode):
                self._operands(expression)
                self._emit(template)
            elif write := _SPECIAL.get(opcode):
                write(self, expression)
            else:
                _GIVING_BITS[opcode](self, expression)
                self._emit(w.AS_FLOAT)
        elif isinstance(expression, Constant):
            self._emit(i64(expression.low))
        elif isinstance(expression, Variable):
            self._variable(expression)
        elif isinstance(expression, Local):
            self._emit(self._bound[expression.number].get)
        else:
            assert isinstance(expression, Let)
            for local, value in expression.bindings:
                self.value(value)
                self._bound[local.number] = frame.hold(_TYPES[value.type])
            self.value(expression.body)

    def _operands(self, operation: Operation) -> None:
        for operand in operation.operands:
            self.value(operand)

    def _held(self, expression: Expression) -> bytes:
        """Evaluates it, and gives code that gets its value, any number of times."""
        if isinstance(expression, Constant):
            return i64(expression.low)
        self.value(expression)
        return self._frame.hold(_TYPES[expression.type]).get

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
            self._check_size()

    def for_slot(self, variable: Variable, value: Expression) -> None:
        """The value as that slot holds it."""
        if variable.holds_real and isinstance(value, Variable) and value.holds_real:
            self._emit(self._frame.read(value.slot))
        elif variable.holds_real and (real := _encoded(value)):
            self._bits(real)
        elif value.type is op.REAL:
            self._bits(value)
            bits = self._frame.hold()
            self._emit(i64(FLOAT_ZERO), bits.get, bits.get, w.EQZ, w.SELECT)
        else:
            self.value(value)
            if value.type is op.TRUTH:
                self._emit(w.FROM_I32)
            elif _may_be_large(value):
                self._check_size()

    def _check_size(self) -> None:
        number = self._frame.hold()
        self._frame.leave_if(number.get, i64(LARGE), w.ADD, i64(2 * LARGE), w.GE_U)
        self._emit(number.get)

    # Memory

    def _address(self, address: Expression, per_word: int = 1) -> tuple[bytes, int]:
        """Leaves unless it is in memory. It is the value of the code given, plus the number."""
        size, floor = per_word * self._frame.words, 0
        offset, base = address, 0
        if isinstance(address, Operation) and address.opcode is op.ELEMENT:
            offset, base = address.operands[0], address.operands[1].low
            floor = address.operands[2].low
        if isinstance(offset, Constant) and floor <= offset.low + base < size:
            return i64(0), offset.low + base
        self.value(offset)
        self._emit(i64(base - floor), w.ADD)
        above_floor = self._frame.hold().get
        if offset.low + base < floor or offset.high + base >= size:
            self._frame.leave_if(above_floor, i64(size - floor), w.GE_U)
        return above_floor, floor

    def _word_address(self, address: Expression) -> tuple[bytes, int]:
        """The operand and the offset for a load or a store."""
        index, first = self._address(address)
        return index + w.TO_I32 + i32(3) + w.I32_SHL, self._frame.words_at + 8 * first

    def _load(self, operation: Operation) -> None:
        index, offset = self._word_address(operation.operands[0])
        self._emit(index, w.load(offset))

    def store(self, address: Expression, value: Expression) -> None:
        index, offset = self._word_address(address)
        self._emit(index)
        self.value(value)
        self._emit(w.store(offset))

    def _element(self, operation: Operation) -> None:
        offset, base, floor = operation.operands
        self.value(offset)
        self._emit(i64(base.low), w.ADD)
        if offset.low + base.low < floor.low:
            address = self._frame.hold().get
            self._emit(address, i64(op.OUTSIDE), address, i64(floor.low), w.GE, w.SELECT)

    def _character_place(self, place: Expression) -> tuple[bytes, bytes]:
        """Code for its word's offset among the words, and for how far it is shifted in that."""
        frame, (index, first) = self._frame, self._address(place, CHARACTERS)
        at, word, shift = frame.scratch(), frame.scratch(), frame.scratch()
        self._emit(index, i64(first), w.ADD, at.tee, i64(CHARACTERS), w.DIV_U, word.set)
        self._emit(word.get, i64(7 * CHARACTERS), w.MUL, at.get, i64(7), w.MUL, w.SUB)
        self._emit(i64(29), w.ADD, shift.set)
        return word.get + w.TO_I32 + i32(3) + w.I32_SHL, shift.get

    def _load_character(self, operation: Operation) -> None:
        index, shift = self._character_place(operation.operands[0])
        self._emit(index, w.load(self._frame.words_at), shift, w.SHR, i64(127), w.AND)

    def store_character(self, place: Expression, code: Expression) -> None:
        character, (index, shift) = self._held(code), self._character_place(place)
        words = self._frame.words_at
        self._emit(index, index, w.load(words), i64(127), shift, w.SHL, i64(-1), w.XOR, w.AND)
        self._emit(character, shift, w.SHL, w.OR, _AS_WORD, w.store(words))

    # Truths

    def _relation(self, operation: Operation) -> None:
        on_integers, on_floats = _RELATIONS[operation.opcode]
        if any(map(_encoded, operation.operands)) and all(map(_is_real, operation.operands)):
            for operand in operation.operands:
                real = _encoded(operand)
                self.value(real) if real else self._emit(f64(to_float(operand.low)))
            self._emit(on_floats)
        else:
            self._operands(operation)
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

    # Integers

    def _multiply(self, operation: Operation) -> None:
        if _may_be_large(operation):
            a, b = map(self._held, operation.operands)
            self._frame.leave_if(_product_reaches(a, b, LARGE))
            self._emit(a, b, w.MUL)
        else:
            self._operands(operation)
            self._emit(w.MUL)

    def _absolute(self, operation: Operation) -> None:
        self._emit(_magnitude(self._held(operation.operands[0])))

    def _extreme(self, operation: Operation) -> None:
        """MAX0 and its kin, less any change of type."""
        is_most = "MAX" in operation.opcode.name.upper()
        first, *others = operation.operands
        self.value(first)
        for other in others:
            if other.type is op.REAL:
                self.value(other)
                self._emit(w.F_MAX if is_most else w.F_MIN)
            else:
                a, b = self._frame.hold().get, self._held(other)
                self._emit(a, b, a, b, w.GT if is_most else w.LT, w.SELECT)

    def _floor_divide(self, operation: Operation) -> None:
        a, b = map(self._held, operation.operands)
        self._emit(a, b, w.DIV)
        if any(operand.low < 0 for operand in operation.operands):
            quotient = self._frame.hold().get
            self._emit(quotient, quotient, b, w.MUL, a, w.NE, a, b, w.XOR, i64(0), w.LT)
            self._emit(w.I32_AND, w.FROM_I32, w.SUB)

    def _divide(self, operation: Operation) -> None:
        a, b = map(self._held, operation.operands)
        self._frame.leave_if(b, w.EQZ)
        if operation.opcode is op.DIVIDE:
            self._emit(a, b, w.DIV)
            self._wrap_sum(SMALLEST, SIGN)
        else:
            self._emit(a, b, w.REM)

    def _divide_by_constant(self, operation: Operation) -> None:
        self._operands(operation)
        signed, unsigned = (
            (w.DIV, w.DIV_U) if operation.opcode is op.DIVIDE_BY_CONSTANT else (w.REM, w.REM_U)
        )
        self._emit(signed if operation.operands[0].low < 0 else unsigned)

    def _wrap(self, operation: Operation) -> None:
        (exact,) = operation.operands
        self.value(exact)
        self._wrap_sum(exact.low, exact.high)

    def _wrap_sum(self, low: int, high: int) -> None:
        number = self._frame.hold()
        self._emit(_is_no_word(number.get, low, high))
        self._code.open(w.IF)
        self._frame.count_overflow()
        self._emit(number.get, _AS_WORD, number.set)
        self._code.close()
        self._emit(number.get)

    def _wrap_product(self, operation: Operation) -> None:
        """A product can be too long for an i64, whose low bits are still right."""
        (exact,), emit, product = operation.operands, self._emit, self._frame.scratch()
        if _may_be_large(exact) and isinstance(exact, Operation) and exact.opcode is op.MULTIPLY:
            a, b = map(self._held, exact.operands)
            emit(a, b, w.MUL, product.set)
            estimate = a + w.TO_FLOAT + b + w.TO_FLOAT + w.F_MUL + f64(0.5) + w.F_ADD
            emit(estimate, w.F_ABS, f64(SIGN), w.F_GT)
            sign = a + b + w.XOR
        else:
            self.value(exact)
            emit(product.set, _is_no_word(product.get, exact.low, exact.high))
            sign = product.get
        self._code.open(w.IF)
        self._frame.count_overflow()
        emit(product.get, i64(LARGEST), w.AND, sign, i64(63), w.SHR, i64(SMALLEST), w.AND, w.OR)
        emit(product.set)
        self._code.close()
        emit(product.get)

    def _transfer_sign(self, operation: Operation) -> None:
        a, b = map(self._held, operation.operands)
        self._emit(i64(0), _magnitude(a), w.SUB, _magnitude(a), b, i64(0), w.LT, w.SELECT)
        self._wrap_sum(SMALLEST, SIGN)

    def _positive_difference(self, operation: Operation) -> None:
        a, b = map(self._held, operation.operands)
        self._emit(a, b, w.SUB, i64(0), a, b, w.GT, w.SELECT)
        self._wrap_sum(0, MASK)

    def _shift(self, word: bytes, places: bytes) -> None:
        self._emit(word, places, w.SHL, word, i64(MASK), w.AND, i64(0), places, w.SUB, w.SHR_U)
        self._emit(places, i64(0), w.GE, w.SELECT, _AS_WORD)
        self._emit(i64(0), _magnitude(places), i64(BITS), w.LT, w.SELECT)

    def _logical_shift(self, operation: Operation) -> None:
        self._shift(*map(self._held, operation.operands))

    def _on_bit(self, operation: Operation) -> None:
        word, bit = map(self._held, operation.operands)
        self._shift(i64(1), bit)
        is_set = word + w.AND + i64(0) + w.NE + _TEMPLATES[op.LOGICAL]
        clear = _TEMPLATES[op.BIT_NOT] + word + w.AND
        self._emit({"BTEST": is_set, "IBSET": word + w.OR, "IBCLR": clear}[operation.opcode.name])

    def _power(self, operation: Operation) -> None:
        """By squaring, in the order in which `machine.arithmetic` rounds."""
        frame, code, emit = self._frame, self._code, self._emit
        type = _TYPES[operation.type]

        def multiply(a: w.Local, b: w.Local) -> None:
            if type is w.F64:
                emit(a.get, b.get)
                self.reals.multiply()
                emit(w.AS_FLOAT, a.set)
            else:
                frame.leave_if(_product_reaches(a.get, b.get, SIGN))
                emit(a.get, b.get, w.MUL, a.set)

        self.value(operation.operands[0])
        base, exponent = frame.hold(type), operation.operands[1]
        if exponent.low == exponent.high == 2 and exponent.pure:
            multiply(base, base)
            emit(base.get)
            return
        self.value(exponent)
        left, result = frame.hold(), frame.scratch(type)
        is_odd = left.get + w.TO_I32 + i32(1) + w.I32_AND
        frame.leave_if(left.get, i64(0), w.LT)
        emit(base.get, f64(1.0) if type is w.F64 else i64(1), is_odd, w.SELECT, result.set)
        done, again = code.open(w.BLOCK), code.open(w.LOOP)
        emit(left.get, i64(1), w.SHR_U, left.tee, w.EQZ, code.br_if(done))
        multiply(base, base)
        emit(is_odd, w.I32_EQZ, code.br_if(again))
        multiply(result, base)
        emit(code.br(again))
        code.close()
        code.close()
        emit(result.get)

    # Reals

    def _bits(self, real: Expression) -> None:
        if isinstance(real, Operation) and (write := _GIVING_BITS.get(real.opcode)):
            write(self, real)
        else:
            self.value(real)
            self._emit(w.AS_BITS)

    def _decode(self, operation: Operation) -> None:
        (word,) = operation.operands
        if isinstance(word, Constant):
            self._emit(f64(to_float(word.low)))
        elif isinstance(word, Variable) and word.holds_real:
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
        self._operands(operation)
        self.reals.multiply(is_exact=any(map(_is_short, operation.operands)))

    def _real_difference(self, operation: Operation) -> None:
        a, b = map(self._held, operation.operands)
        self._emit(a, b, w.F_GT)
        self._code.open(w.IF, w.I64)
        self._emit(a, b)
        self.reals.add(w.F_SUB)
        self._emit(w.ELSE, i64(0))
        self._code.close()

    def _to_real(self, operation: Operation) -> None:
        self._extreme(operation)  # of one operand, that operand
        self.reals.from_integer(self._truncates)

    def _to_integer(self, operation: Operation) -> None:
        self._extreme(operation)
        if operation.opcode is _LIBRARY["NINT"]:
            self.reals.nearest_whole()
        self.reals.to_integer(LARGE if operation.opcode is op.TRUNCATE else SIGN)


_Write = Callable[[Expressions, Operation], None]


def _of_reals(write: Callable[[Reals], None]) -> _Write:
    def after_operands(expressions: Expressions, operation: Operation) -> None:
        expressions._operands(operation)
        write(expressions.reals)

    return after_operands


def _elementary(write: Callable[[Elementary], None]) -> _Write:
    def after_operands(expressions: Expressions, operation: Operation) -> None:
        expressions._operands(operation)
        write(expressions.elementary)

    return after_operands


def _each(write: _Write, *opcodes: op.Opcode | str) -> dict[op.Opcode, _Write]:
    """A string names a routine of the run-time system."""
    named = _ARITHMETIC | _LIBRARY
    return {named[each] if isinstance(each, str) else each: write for each in opcodes}


_SPECIAL: dict[op.Opcode, _Write] = {
    op.LOAD: Expressions._load,
    op.ELEMENT: Expressions._element,
    op.LOAD_CHARACTER: Expressions._load_character,
    **_each(Expressions._relation, *_RELATIONS),
    op.SELECT: Expressions._select,
    **_each(Expressions._short_circuit, op.AND_THEN, op.OR_ELSE),
    op.MULTIPLY: Expressions._multiply,
    op.ABSOLUTE: Expressions._absolute,
    **_each(Expressions._extreme, op.MAXIMUM, op.MINIMUM, "MAX0", "MIN0", "AMAX1", "AMIN1"),
    op.FLOOR_DIVIDE: Expressions._floor_divide,
    **_each(Expressions._divide, op.DIVIDE, op.REMAINDER),
    **_each(Expressions._divide_by_constant, op.DIVIDE_BY_CONSTANT, op.REMAINDER_BY_CONSTANT),
    op.WRAP: Expressions._wrap,
    op.WRAP_PRODUCT: Expressions._wrap_product,
    **_each(Expressions._transfer_sign, "ISIGN"),
    **_each(Expressions._positive_difference, "IDIM"),
    **_each(Expressions._logical_shift, "ISHFT"),
    **_each(Expressions._on_bit, "BTEST", "IBSET", "IBCLR"),
    **_each(Expressions._power, "integer_power", "real_power_integer"),
    op.DECODE_REAL: Expressions._decode,
    op.ENCODE_REAL: Expressions._encode,
    **_each(Expressions._to_integer, op.TRUNCATE, "real_to_integer", "INT", "IFIX", "NINT"),
    **_each(Expressions._to_integer, "MAX1", "MIN1"),
    **_each(_of_reals(Reals.nearest_whole), "ANINT"),
}

# These give a real as its bits, in an i64, since that is where it is rounded.
_GIVING_BITS: dict[op.Opcode, _Write] = {
    op.LIMIT_REAL: Expressions._limit,
    **_each(_of_reals(Reals.add), "real_add"),
    **_each(_of_reals(lambda reals: reals.add(w.F_SUB)), "real_subtract"),
    **_each(Expressions._real_multiply, "real_multiply"),
    **_each(_of_reals(Reals.divide), "real_divide"),
    **_each(_of_reals(Reals.square_root), "SQRT"),
    **_each(Expressions._real_difference, "DIM"),
    **_each(Expressions._to_real, "integer_to_real", "AMAX0", "AMIN0"),
    **_each(_elementary(Elementary.exponential), "EXP"),
    **_each(_elementary(Elementary.logarithm), "ALOG"),
    **_each(_elementary(lambda series: series.logarithm(1 / log(10))), "ALOG10"),
    **_each(_elementary(Elementary.power), "real_power"),
    **_each(_elementary(Elementary.sine), "SIN"),
    **_each(_elementary(lambda series: series.sine(0.5)), "COS"),
    **_each(_elementary(Elementary.arc_tangent), "ATAN"),
}

_NATIVE = {*_TEMPLATES, *_SPECIAL, *_GIVING_BITS}


def _may_be_large(number: Expression) -> bool:
    return max(-number.low, number.high) >= LARGE


def _magnitude(number: bytes) -> bytes:
    return number + i64(0) + number + w.SUB + number + i64(0) + w.GE + w.SELECT


def _product_reaches(a: bytes, b: bytes, limit: int) -> bytes:
    return a + w.TO_FLOAT + b + w.TO_FLOAT + w.F_MUL + w.F_ABS + f64(limit) + w.F_GE


def _is_no_word(number: bytes, low: int, high: int) -> bytes:
    if low >= SMALLEST:
        return number + i64(LARGEST) + w.GT
    if high <= LARGEST:
        return number + i64(SMALLEST) + w.LT
    return number + _AS_WORD + number + w.NE


def _encoded(word: Expression) -> Expression | None:
    """The real that it encodes."""
    is_encoding = isinstance(word, Operation) and word.opcode is op.ENCODE_REAL
    return word.operands[0] if isinstance(word, Operation) and is_encoding else None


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
