"""The usual cases of DOUBLE PRECISION: operands that are normalised or zero, and results in range.

A value is not on the stack, but in locals: as its two words, or taken apart. It stays apart through
an expression. To round with ties away from zero needs only the first 63 bits of the exact result,
so each operation works those out in an unsigned i64.
"""

from typing import NamedTuple

from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import f64, i64
from pyadvent.compiler.wasm.frame import Frame
from pyadvent.compiler.wasm.integers import AS_WORD, COMPLEMENT, NEGATE, magnitude
from pyadvent.compiler.wasm.reals import LEAST_EXPONENT
from pyadvent.machine.reals import DOUBLE_FRACTION_BITS, EXCESS, FRACTION_BITS
from pyadvent.machine.words import LARGEST

_LOW_BITS = DOUBLE_FRACTION_BITS - FRACTION_BITS


class Words(NamedTuple):
    """Of a double or a complex. Each is code that gets an i64."""

    first: bytes
    second: bytes


class Parts(NamedTuple):
    sign: bytes  # -1 or 0
    exponent: bytes  # in excess 128
    fraction: bytes  # 62 bits. If it is zero, so are the others


Pair = Words | Parts


class Doubles:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._held = frame.held
        self._emit = frame.emit

    # The two forms

    def words(self, pair: Pair) -> Words:
        if isinstance(pair, Words):
            return pair
        sign, exponent, fraction = pair
        first = exponent + i64(FRACTION_BITS) + w.SHL + fraction + i64(_LOW_BITS) + w.SHR_U + w.OR
        return self._negated_if(sign, Words(first, fraction))

    def _parts(self, pair: Pair) -> Parts:
        if isinstance(pair, Parts):
            return pair
        sign = self._held(pair.first, i64(63), w.SHR)
        first, second = self._negated_if(sign, pair)
        top = first + i64((1 << FRACTION_BITS) - 1) + w.AND
        fraction = self._held(top, i64(_LOW_BITS), w.SHL, second, w.OR)
        is_normal = first + i64(FRACTION_BITS - 1) + w.SHR_U + i64(1) + w.AND + w.TO_I32
        self._frame.leave_if(is_normal, first, second, w.OR, w.EQZ, w.I32_OR, w.I32_EQZ)
        return Parts(sign, self._held(first, i64(FRACTION_BITS), w.SHR_U), fraction)

    def _negated_if(self, sign: bytes, words: Words) -> Words:
        """It drops the first bit of the second word, which is no part of the number."""
        second = self._held(words.second, sign, w.XOR, i64(LARGEST), w.AND, sign, w.SUB)
        first = self._held(words.first, sign, w.XOR, second, i64(_LOW_BITS), w.SHR_U, w.ADD)
        return Words(first, self._held(second, i64(LARGEST), w.AND))

    def _rounded(self, sign: bytes, exponent: bytes, bits: bytes) -> Parts:
        """Of `bits / 2**64 * 2**(exponent - 128)`. If it is inexact, `bits` has 63 or 64."""
        held = self._held
        zeros = held(bits, w.CLZ)
        halves = held(bits, zeros, w.SHL, i64(1), w.SHR_U, i64(1), w.ADD)
        carry = held(halves, i64(63), w.SHR_U)
        is_there = bits + i64(0) + w.NE + w.SELECT
        exponent = held(exponent, zeros, w.SUB, carry, w.ADD, i64(0), is_there)
        self._frame.leave_if(exponent, i64(2 * EXCESS), w.GE_U)
        fraction = held(halves, carry, i64(1), w.ADD, w.SHR_U)
        return Parts(held(sign, i64(0), is_there), exponent, fraction)

    # Arithmetic

    def add(self, left: Pair, right: Pair) -> Parts:
        return self._sum(self._parts(left), self._parts(right))

    def subtract(self, left: Pair, right: Pair) -> Parts:
        a, b = self._parts(left), self._parts(right)
        return self._sum(a, b._replace(sign=b.sign + COMPLEMENT))

    def _sum(self, a: Parts, b: Parts) -> Parts:
        held = self._held
        is_larger = held(
            *(a.fraction, b.fraction, w.GT, a.exponent, b.exponent, w.GT),
            *(a.exponent, b.exponent, w.EQ, w.SELECT),
            type=w.I32,
        )
        large = Parts(*(held(x, y, is_larger, w.SELECT) for x, y in zip(a, b, strict=True)))
        first = held(large.fraction, i64(2), w.SHL)
        second = held(b.fraction, a.fraction, is_larger, w.SELECT, i64(2), w.SHL)
        gap = held(magnitude(held(a.exponent, b.exponent, w.SUB)))
        aligned = held(second, gap, w.SHR_U, i64(0), gap, i64(64), w.LT, w.SELECT)
        is_inexact = aligned + gap + w.SHL + second + w.NE + w.FROM_I32
        adds = a.sign + b.sign + w.EQ
        total = first + i64(1) + w.SHR_U + aligned + i64(1) + w.SHR_U + w.ADD
        bits = held(total, first, aligned, w.SUB, is_inexact, w.SUB, adds, w.SELECT)
        return self._rounded(large.sign, large.exponent + adds + w.FROM_I32 + w.ADD, bits)

    def multiply(self, left: Pair, right: Pair) -> Parts:
        held, a, b = self._held, self._parts(left), self._parts(right)
        high, low = i64(32) + w.SHR_U, i64(2**32 - 1) + w.AND
        p, q, r, s = (held(x.fraction, i64(2), w.SHL, half) for x in (a, b) for half in (high, low))
        middle = held(p, s, w.MUL, q, s, w.MUL, high, w.ADD)
        bits = held(p, r, w.MUL, middle, high, w.ADD, q, r, w.MUL, middle, low, w.ADD, high, w.ADD)
        exponent = a.exponent + b.exponent + w.ADD + i64(EXCESS) + w.SUB
        return self._rounded(a.sign + b.sign + w.XOR, exponent, bits)

    def divide(self, left: Pair, right: Pair) -> Parts:
        """Long division, with two digits. Each is estimated in floats, and is out by 1 at most."""
        held, a, b = self._held, self._parts(left), self._parts(right)
        divisor, rest, bits = b.fraction, a.fraction, i64(0)
        self._frame.leave_if(divisor, w.EQZ)
        for places in (31, 32):
            ratio = rest + w.TO_FLOAT + divisor + w.TO_FLOAT + w.F_DIV
            digit = held(ratio, f64(2.0**places), w.F_MUL, w.TO_INTEGER)
            rest = held(rest, i64(places), w.SHL, digit, divisor, w.MUL, w.SUB)
            error = held(rest, divisor, w.GE, w.FROM_I32, rest, i64(63), w.SHR, w.ADD)
            rest = held(rest, error, divisor, w.MUL, w.SUB)
            bits = held(bits, i64(places), w.SHL, digit, w.ADD, error, w.ADD)
        exponent = a.exponent + b.exponent + w.SUB + i64(EXCESS + 1) + w.ADD
        return self._rounded(a.sign + b.sign + w.XOR, exponent, bits)

    # These go by the bits, so they take any words.

    def negate(self, pair: Pair) -> Words:
        first, second = self._negated_if(i64(-1), self.words(pair))
        return Words(self._held(first, AS_WORD), second)

    def absolute(self, pair: Pair) -> Words:
        return self.transfer_sign(pair, Words(i64(0), i64(0)))

    def transfer_sign(self, pair: Pair, other: Pair) -> Words:
        words = self.words(pair)
        self._emit(words.first, self.words(other).first, w.XOR, i64(0), w.LT)
        return self._chosen(self._frame.hold(w.I32).get, self.negate(words), words)

    def extreme(self, relation: bytes, first: Pair, *others: Pair) -> Words:
        best = self.words(first)
        for other in map(self.words, others):
            self.compare(other, best)
            best = self._chosen(self._held(i64(0), relation, type=w.I32), other, best)
        return best

    def _chosen(self, condition: bytes, yes: Words, no: Words) -> Words:
        return Words(*(self._held(a, b, condition, w.SELECT) for a, b in zip(yes, no, strict=True)))

    def compare(self, left: Pair, right: Pair) -> None:
        a, b, low = self.words(left), self.words(right), i64(LARGEST) + w.AND
        above = self._held(a.first, b.first, w.SUB)
        difference = self._held(a.second, low, b.second, low, w.SUB, above, above, w.EQZ, w.SELECT)
        self._emit(difference, i64(63), w.SHR, difference, NEGATE, i64(63), w.SHR_U, w.OR)

    def are_equal(self, left: Pair, right: Pair) -> None:
        a, b = self.words(left), self.words(right)
        self._emit(a.first, b.first, w.EQ, a.second, b.second, w.EQ, w.I32_AND)

    # Conversions

    def from_integer(self, word: bytes) -> Parts:
        return self._rounded(word + i64(63) + w.SHR, i64(EXCESS + 64), self._held(magnitude(word)))

    def to_integer(self, pair: Pair) -> None:
        sign, exponent, fraction = self._parts(pair)
        self._frame.leave_if(exponent, i64(EXCESS + LARGEST.bit_length()), w.GT)
        self._emit(fraction, i64(EXCESS + DOUBLE_FRACTION_BITS), exponent, w.SUB, w.SHR_U)
        self._emit(i64(0), exponent, i64(EXCESS), w.GT, w.SELECT, sign, w.XOR, sign, w.SUB)

    def to_float(self, pair: Pair) -> None:
        """Cut to 53 bits, which rounds to 27 as the whole would."""
        sign, exponent, fraction = self._parts(pair)
        self._emit(exponent, i64(LEAST_EXPONENT - 1), w.ADD, i64(52), w.SHL)
        self._emit(fraction, i64(DOUBLE_FRACTION_BITS - 53), w.SHR_U, w.ADD)
        self._emit(sign, i64(63), w.SHL, w.OR, i64(0), fraction, i64(0), w.NE, w.SELECT, w.AS_FLOAT)
