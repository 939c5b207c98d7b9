"""The usual cases of `machine.reals` and of the arithmetic of reals. Any other leaves for Python.

A real is an f64. To round it to 27 bits, with ties away from zero, is to add half of the last place
to its bits and clear the rest. That is wrong only if the f64 was itself rounded onto a tie.

Each method takes its operands from the stack, and leaves its result there.
"""

from struct import pack

from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import Local, f64, i32, i64
from pyadvent.compiler.wasm.frame import Frame, register
from pyadvent.machine.library.routines import MODULUS, MULTIPLIER
from pyadvent.machine.reals import FRACTION_BITS, to_float
from pyadvent.machine.wasm import module
from pyadvent.machine.words import SIGN

_SPARE = 53 - FRACTION_BITS  # the bits of an f64 that a real does not have
_HALF = 1 << _SPARE - 1
LEAST_EXPONENT = 894  # that of the least real, as an f64 has it
_TOPS = 512  # the values of a word's sign and exponent


def decoding_table() -> bytes:
    """Among words with one sign and exponent, the value is `word * scale + offset`, exactly."""
    numbers = []
    for top in range(_TOPS):
        first = (top - _TOPS * (top >= _TOPS // 2)) << FRACTION_BITS
        scale = to_float(first + 1) - to_float(first)
        numbers += [scale, to_float(first) - first * scale]
    return pack(f"<{len(numbers)}d", *numbers)


class Reals:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._code = frame.code
        self._emit = frame.emit

    # Words

    def decode(self) -> None:
        word, row = self._frame.hold(), self._frame.scratch(w.I32)
        self._emit(word.get, i64(FRACTION_BITS - 4), w.SHR_U, w.TO_I32)
        self._emit(i32(16 * (_TOPS - 1)), w.I32_AND, row.set)
        self._emit(word.get, w.TO_FLOAT, row.get, w.load_float(0), w.F_MUL)
        self._emit(row.get, w.load_float(8), w.F_ADD)

    def encode(self) -> None:
        """From a real's bits."""
        emit, bits, sign = self._emit, self._frame.hold(), self._frame.scratch()
        self._if_out_of_range(bits, w.I64)
        emit(i64(0), w.ELSE)
        emit(bits.get, i64(52), w.SHR_U, i64(LEAST_EXPONENT), w.SUB, i64(255), w.AND)
        emit(i64(FRACTION_BITS), w.SHL, bits.get, i64(12), w.SHL, i64(12 + _SPARE), w.SHR_U, w.OR)
        emit(i64(1 << FRACTION_BITS - 1), w.OR)
        emit(bits.get, i64(63), w.SHR, sign.tee, w.XOR, sign.get, w.SUB)
        self._code.close()

    def _if_out_of_range(self, bits: Local, result: bytes = w.VOID, zero: int = 0) -> None:
        """Opens an `if`, in which only a zero goes on. Less their sign, its bits are `zero`."""
        self._emit(bits.get, i64(52), w.SHR_U, w.TO_I32, i32(LEAST_EXPONENT), w.I32_SUB)
        self._emit(i32(0x700), w.I32_AND)
        self._code.open(w.IF, result)
        self._frame.leave_if(bits.get, i64(1), w.SHL, i64(2 * zero), w.NE)

    def _if_word(self, held: Local, result: bytes) -> None:
        self._emit(held.get, i64(52), w.SHR, i64(1), w.ADD, i64(2), w.LT_U)
        self._code.open(w.IF, result)

    def held_as_real(self) -> None:
        """From a slot that has a word or a float."""
        held = self._frame.hold()
        self._if_word(held, w.F64)
        self._emit(held.get)
        self.decode()
        self._emit(w.ELSE, held.get, w.AS_FLOAT)
        self._code.close()

    def held_as_word(self) -> None:
        held = self._frame.hold()
        self._if_word(held, w.I64)
        self._emit(held.get, w.ELSE, held.get)
        self.encode()
        self._code.close()

    # Arithmetic. Each of these gives a real's bits.

    def limit(self) -> None:
        """From a real's bits."""
        bits = self._frame.hold()
        self._if_out_of_range(bits)
        self._code.close()
        self._emit(bits.get)

    def round(self) -> None:
        self._emit(w.AS_BITS, i64(_HALF), w.ADD)
        bits = self._frame.hold()
        self._if_out_of_range(bits, zero=_HALF)
        self._code.close()
        self._emit(bits.get, i64(-1 << _SPARE), w.AND)

    def round_unless_near_tie(self, margin: int) -> None:
        """For a float that may be wrong by so many of its last places."""
        real = self._frame.hold(w.F64).get
        self._emit(real, w.AS_BITS, i64(margin - _HALF), w.ADD, i64(2 * _HALF - 1), w.AND)
        self._frame.leave_if(i64(2 * margin), w.LE_U)
        self._emit(real)
        self.round()

    def add(self) -> None:
        frame, emit = self._frame, self._emit
        b, a, total = frame.hold(w.F64), frame.hold(w.F64), frame.scratch(w.F64)
        emit(a.get, b.get, w.F_ADD, total.set)
        # Ties are too common to branch on, but a sum is seldom inexact.
        # These two are its error or zero, with opposite signs.
        emit(total.get, a.get, w.F_SUB, b.get, w.F_SUB, a.get, total.get, b.get, w.F_SUB, w.F_SUB)
        emit(w.F_NE)
        self._code.open(w.IF)
        frame.leave_if(_is_tie(total))
        self._code.close()
        emit(total.get)
        self.round()

    def subtract(self) -> None:
        self._emit(w.F_NEG)
        self.add()

    def positive_difference(self, a: bytes, b: bytes) -> None:
        self._emit(a, b, w.F_GT)
        self._code.open(w.IF, w.I64)
        self._emit(a, b)
        self.subtract()
        self._emit(w.ELSE, i64(0))
        self._code.close()

    def multiply(self, is_exact: bool = False) -> None:
        """A product of two fractions is too long for an f64 only if both end in a 1."""
        frame, emit = self._frame, self._emit
        if is_exact:
            emit(w.F_MUL)
        else:
            b, a, product = frame.hold(w.F64), frame.hold(w.F64), frame.scratch(w.F64)
            emit(a.get, b.get, w.F_MUL, product.set, _is_tie(product))
            self._code.open(w.IF)
            emit(a.get, w.AS_BITS, b.get, w.AS_BITS, w.AND, w.TO_I32)
            frame.leave_if(i32(1 << _SPARE), w.I32_AND)
            self._code.close()
            emit(product.get)
        self.round()

    def divide(self) -> None:
        """Division by zero gives what is out of range."""
        quotient = self._frame.scratch(w.F64)
        self._frame.leave_if(w.F_DIV, quotient.set, _is_tie(quotient))
        self._emit(quotient.get)
        self.round()

    def square_root(self) -> None:
        """That of a negative is a NaN, which is out of range."""
        self._emit(w.F_SQRT)
        self.round()

    def from_integer(self, truncates: bool) -> None:
        self._emit(w.TO_FLOAT, w.AS_BITS)
        if not truncates:
            self._emit(i64(_HALF), w.ADD)
        self._emit(i64(-1 << _SPARE), w.AND)

    def random(self) -> None:
        """RAN, as a slot holds it."""
        seed, address = self._frame.scratch(), register(module.SEED)
        self._emit(w.load_at(address), i64(MULTIPLIER), w.MUL, i64(MODULUS), w.REM_U, seed.set)
        self._emit(w.store_at(address, seed.get), w.store_at(register(module.DRAWN), i64(1)))
        self._emit(seed.get)
        self.from_integer(truncates=True)
        self._emit(i64(MODULUS.bit_length() << 52), w.SUB)
        self._emit(i64(module.FLOAT_ZERO), seed.get, w.TO_I32, w.SELECT)

    def to_integer(self, limit: int = SIGN) -> None:
        real = self._frame.hold(w.F64)
        self._frame.leave_if(real.get, w.F_ABS, f64(limit), w.F_GE)
        self._emit(real.get, w.TO_INTEGER)

    def nearest_whole(self) -> None:
        """It gives a real. To add a half is exact, or else makes no difference."""
        real = self._frame.hold(w.F64)
        self._emit(real.get, f64(0.5), real.get, w.F_COPYSIGN, w.F_ADD, w.F_TRUNC)


def _is_tie(real: Local) -> bytes:
    last_bits = real.get + w.AS_BITS + w.TO_I32 + i32(2 * _HALF - 1) + w.I32_AND
    return last_bits + i32(_HALF) + w.I32_EQ
