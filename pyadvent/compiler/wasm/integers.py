"""The usual cases of the arithmetic of integers, and of the library's functions on them.

An operand is code that gets a value, any number of times. Each method leaves its result on the
stack. A number can be of any size, so one that could reach `LARGE` is checked as it is made.
"""

from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import f64, i64
from pyadvent.compiler.wasm.frame import Frame
from pyadvent.machine.wasm.module import SLOT_LIMIT
from pyadvent.machine.words import BITS, LARGEST, MASK, SIGN, SMALLEST

LARGE = SLOT_LIMIT // 2

# These act on the stack.
AS_WORD = i64(64 - BITS) + w.SHL + i64(64 - BITS) + w.SHR
NEGATE = i64(-1) + w.MUL
COMPLEMENT = i64(-1) + w.XOR
AS_LOGICAL = w.FROM_I32 + NEGATE


def magnitude(number: bytes) -> bytes:
    return number + number + NEGATE + number + i64(0) + w.GE + w.SELECT


class Integers:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._code = frame.code
        self._emit = frame.emit

    # Exact numbers

    def check_size(self, number: bytes) -> None:
        self._frame.leave_if(number, i64(LARGE), w.ADD, i64(2 * LARGE), w.GE_U)
        self._emit(number)

    def multiply(self, a: bytes, b: bytes, limit: int = LARGE) -> None:
        self._frame.leave_if(_estimated_product(a, b), w.F_ABS, f64(limit), w.F_GE)
        self._emit(a, b, w.MUL)

    def absolute(self, number: bytes) -> None:
        self._emit(magnitude(number))

    def floor_divide(self, a: bytes, b: bytes) -> None:
        quotient = self._frame.held(a, b, w.DIV)
        self._emit(quotient, quotient, b, w.MUL, a, w.NE, a, b, w.XOR, i64(0), w.LT)
        self._emit(w.I32_AND, w.FROM_I32, w.SUB)

    # Words

    def wrap(self, low: int, high: int) -> None:
        """The sum on the stack, which is in this range."""
        number = self._frame.hold()
        self._if_overflow(_is_no_word(number.get, low, high))
        self._emit(number.get, AS_WORD, number.set)
        self._code.close()
        self._emit(number.get)

    def wrap_product(self, low: int, high: int) -> None:
        """Likewise."""
        product = self._frame.hold()
        self._wrap_product(product, _is_no_word(product.get, low, high), product.get)

    def wrap_long_product(self, a: bytes, b: bytes) -> None:
        """It can be too long for an i64, whose low bits are still right."""
        self._emit(a, b, w.MUL)
        is_no_word = _estimated_product(a, b) + f64(0.5) + w.F_ADD + w.F_ABS + f64(SIGN) + w.F_GT
        self._wrap_product(self._frame.hold(), is_no_word, a + b + w.XOR)

    def _wrap_product(self, product: w.Local, is_no_word: bytes, sign: bytes) -> None:
        self._if_overflow(is_no_word)
        self._emit(product.get, i64(LARGEST), w.AND)
        self._emit(sign, i64(63), w.SHR, i64(SMALLEST), w.AND, w.OR, product.set)
        self._code.close()
        self._emit(product.get)

    def _if_overflow(self, condition: bytes) -> None:
        self._emit(condition)
        self._code.open(w.IF)
        self._frame.count_overflow()

    def divide(self, a: bytes, b: bytes) -> None:
        self._frame.leave_if(b, w.EQZ)
        self._emit(a, b, w.DIV)
        self.wrap(SMALLEST, SIGN)

    def remainder(self, a: bytes, b: bytes) -> None:
        self._frame.leave_if(b, w.EQZ)
        self._emit(a, b, w.REM)

    # The library

    def transfer_sign(self, a: bytes, b: bytes) -> None:
        self._emit(magnitude(a), NEGATE, magnitude(a), b, i64(0), w.LT, w.SELECT)
        self.wrap(SMALLEST, SIGN)

    def positive_difference(self, a: bytes, b: bytes) -> None:
        self._emit(a, b, w.SUB, i64(0), a, b, w.GT, w.SELECT)
        self.wrap(0, MASK)

    def shift(self, word: bytes, places: bytes) -> None:
        self._emit(word, places, w.SHL, word, i64(MASK), w.AND, places, NEGATE, w.SHR_U)
        self._emit(places, i64(0), w.GE, w.SELECT, AS_WORD)
        self._emit(i64(0), magnitude(places), i64(BITS), w.LT, w.SELECT)

    def test_bit(self, word: bytes, bit: bytes) -> None:
        self.shift(i64(1), bit)
        self._emit(word, w.AND, i64(0), w.NE, AS_LOGICAL)

    def set_bit(self, word: bytes, bit: bytes) -> None:
        self.shift(i64(1), bit)
        self._emit(word, w.OR)

    def clear_bit(self, word: bytes, bit: bytes) -> None:
        self.shift(i64(1), bit)
        self._emit(COMPLEMENT, word, w.AND)


def _estimated_product(a: bytes, b: bytes) -> bytes:
    return a + w.TO_FLOAT + b + w.TO_FLOAT + w.F_MUL


def _is_no_word(number: bytes, low: int, high: int) -> bytes:
    if low >= SMALLEST:
        return number + i64(LARGEST) + w.GT
    if high <= LARGEST:
        return number + i64(SMALLEST) + w.LT
    return number + AS_WORD + number + w.NE
