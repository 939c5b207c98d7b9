"""The arithmetic of the four numeric types, with the PDP-10's overflows and roundings.

INTEGER values are ints, REAL values floats that are exact in 27 bits, and DOUBLE PRECISION and
COMPLEX values pairs of words. No operation fails: it posts a notice and goes on.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import (
    DOUBLE_FRACTION_BITS,
    FLOATS,
    FRACTION_BITS,
    HUGE,
    TINY,
    double_bits,
    double_ratio,
    double_words,
    round_ratio,
    to_float,
    to_word,
)
from pyadvent.machine.words import LARGEST, SIGN, SMALLEST, wrap
from pyadvent.rules import DEFAULT, Rules

Pair = tuple[int, int]
Value = TypeVar("Value")

_ONE: Pair = (0o201400000000, 0)  # as a double and as a complex
_EXPONENT_BOUND = 300.0  # e**300 overflows a real even when multiplied by the smallest one


class Arithmetic:
    def __init__(self, notices: Notices, rules: Rules = DEFAULT) -> None:
        self.notices = notices
        self._saturates_powers = rules.saturates_integer_powers
        self._truncates = rules.truncates_to_real

    # Integers

    def overflowed(self, number: int) -> int:
        """The word for an exact sum, with a notice if it did not fit."""
        if SMALLEST <= number <= LARGEST:
            return number
        self.notices.overflow("INTEGER OVERFLOW")
        return wrap(number)

    def integer_add(self, a: int, b: int) -> int:
        return self.overflowed(a + b)

    def integer_subtract(self, a: int, b: int) -> int:
        return self.overflowed(a - b)

    def integer_negate(self, a: int) -> int:
        return self.overflowed(-a)

    def integer_multiply(self, a: int, b: int) -> int:
        product = a * b
        if -34359738368 <= product <= 34359738367:
            return product
        self.notices.overflow("INTEGER OVERFLOW")
        return (product & LARGEST) - (SIGN if product < 0 else 0)

    def integer_divide(self, a: int, b: int) -> int:
        if b > 0:
            return a // b if a >= 0 else -(-a // b)
        if b < 0:
            return -(a // -b) if a >= 0 else self.overflowed(a // b)
        self.notices.overflow("INTEGER DIVIDE CHECK")
        return a

    def integer_remainder(self, a: int, b: int) -> int:
        if b:
            return a % abs(b) if a >= 0 else -(-a % abs(b))
        self.notices.overflow("INTEGER DIVIDE CHECK")
        return a

    def integer_power(self, a: int, n: int) -> int:
        if 0 <= n < 36 and SMALLEST <= (power := a**n) <= LARGEST:
            return power  # type: ignore[no-any-return]  # an int, as n is not negative
        if n < 0:
            a, n = self.integer_divide(1, a), -n
        elif self._saturates_powers and abs(a) > 1:
            self.notices.overflow("INTEGER OVERFLOW")
            return SMALLEST if a < 0 and n & 1 else LARGEST
        return by_squaring(a, n, 1, self.integer_multiply)

    # Reals
    #
    # With c = x * (2**26 + 1), c - (c - x) is x rounded to 27 bits (Veltkamp's split); with
    # 2**25 + 1 it is x rounded to 28. The split may break a tie either way, and a float result may
    # itself have been rounded onto a tie, so a result of exactly 28 bits gets a second look.
    # The numbers are written out because these methods are the inner loop of numerical programs.

    def real_add(self, a: float, b: float) -> float:
        total = a + b
        c = total * 67108865.0
        rounded = c - (c - total)
        if rounded != total:
            c = total * 33554433.0
            if c - (c - total) == total:
                if total - a != b or total - b != a:
                    (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
                    return self._real_ratio(p * s + r * q, q * s)
                if (rounded < total) == (total > 0.0):
                    rounded = total + total - rounded
        if 1e-38 < rounded < 1e38 or -1e38 < rounded < -1e-38:
            return rounded
        return self._in_range(rounded)

    def real_subtract(self, a: float, b: float) -> float:
        return self.real_add(a, -b)

    def real_negate(self, a: float) -> float:
        return 0.0 - a

    def real_multiply(self, a: float, b: float) -> float:
        product = a * b
        c = product * 67108865.0
        rounded = c - (c - product)
        if rounded != product:
            c = product * 33554433.0
            if c - (c - product) == product:
                (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
                return self._real_ratio(p * r, q * s)
        if 1e-38 < rounded < 1e38 or -1e38 < rounded < -1e-38:
            return rounded
        return self._in_range(rounded)

    def real_divide(self, a: float, b: float) -> float:
        if not b:
            self.notices.overflow("FLOATING DIVIDE CHECK")
            return -HUGE if a < 0 else HUGE
        quotient = a / b
        c = quotient * 67108865.0
        rounded = c - (c - quotient)
        if rounded != quotient:
            c = quotient * 33554433.0
            if c - (c - quotient) == quotient:
                (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
                return self._real_ratio(p * s, q * r)
        if 1e-38 < rounded < 1e38 or -1e38 < rounded < -1e-38:
            return rounded
        return self._in_range(rounded)

    def real_power(self, a: float, b: float) -> float:
        if a < 0 and not b.is_integer():
            self.notices.warn("NEGATIVE NUMBER TO A FRACTIONAL POWER")
            a = -a
        if not a:
            return self.real_divide(1.0, a) if b < 0 else float(not b)
        scale = b * math.log2(abs(a))
        if abs(scale) > 200:  # far out of range, where math.pow would raise or give zero
            sign = -1.0 if a < 0 and b % 2 else 1.0
            return self._in_range(sign * 2.0 ** math.copysign(200, scale))
        return self.rounded(math.pow(a, b))

    def real_power_integer(self, a: float, n: int) -> float:
        return _power(a, n, 1.0, abs(a), self.real_multiply, self.real_divide)

    def rounded(self, value: float) -> float:
        """The real that is nearest to any float."""
        if not 1e-60 < abs(value) < 1e60:
            return self._in_range(value)
        fraction, exponent = math.frexp(value)
        bits = int(fraction * 134217728.0 + (0.5 if value > 0 else -0.5))
        return self._in_range(math.ldexp(bits, exponent - FRACTION_BITS))

    def _in_range(self, value: float) -> float:
        if not value:
            return 0.0
        if TINY <= abs(value) <= HUGE:
            return value
        if abs(value) < TINY:
            self.notices.warn("FLOATING UNDERFLOW")
            return 0.0
        self.notices.overflow("FLOATING OVERFLOW")
        return -HUGE if value < 0 else HUGE

    def _real_ratio(self, numerator: int, denominator: int) -> float:
        return to_float(self._round_ratio(numerator, denominator, FRACTION_BITS))

    def _round_ratio(self, numerator: int, denominator: int, bits: int) -> int:
        number = round_ratio(numerator, denominator, bits)
        largest = (1 << bits + 8) - 1
        if abs(number) > largest:
            self.notices.overflow("FLOATING OVERFLOW")
            return largest if number > 0 else -largest
        if numerator and not number:
            self.notices.warn("FLOATING UNDERFLOW")
        return number

    # Doubles are worked out exactly, as ratios, and rounded once.

    def double_of_ratio(self, numerator: int, denominator: int) -> Pair:
        if not denominator:
            self.notices.overflow("FLOATING DIVIDE CHECK")
            return (SMALLEST, 1) if numerator < 0 else (LARGEST, LARGEST)
        return double_words(self._round_ratio(numerator, denominator, DOUBLE_FRACTION_BITS))

    def double_add(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        return self.double_of_ratio(p * s + r * q, q * s)

    def double_subtract(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        return self.double_of_ratio(p * s - r * q, q * s)

    def double_negate(self, a: Pair) -> Pair:
        high, low = double_words(-double_bits(a))
        return wrap(high), low

    def double_multiply(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        return self.double_of_ratio(p * r, q * s)

    def double_divide(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        return self.double_of_ratio(p * s, q * r)

    def double_power(self, a: Pair, b: Pair) -> Pair:
        from pyadvent.machine import precise  # `decimal` is slow to import

        ratio = precise.apply(lambda x, y: precise.power(x, y, self.notices), a, b)
        return self.double_of_ratio(*ratio)

    def double_power_integer(self, a: Pair, n: int) -> Pair:
        return _power(a, n, _ONE, abs(FLOATS[a[0]]), self.double_multiply, self.double_divide)

    def double_compare(self, a: Pair, b: Pair) -> int:
        """By their bits, so that doubles that hold text compare as text."""
        left, right = double_bits(a), double_bits(b)
        return (left > right) - (left < right)

    # Complex numbers

    def complex_of(self, value: complex) -> Pair:
        return to_word(self.rounded(value.real)), to_word(self.rounded(value.imag))

    def complex_add(self, a: Pair, b: Pair) -> Pair:
        return (
            to_word(self.real_add(FLOATS[a[0]], FLOATS[b[0]])),
            to_word(self.real_add(FLOATS[a[1]], FLOATS[b[1]])),
        )

    def complex_subtract(self, a: Pair, b: Pair) -> Pair:
        return self.complex_add(a, self.complex_negate(b))

    def complex_negate(self, a: Pair) -> Pair:
        return wrap(-a[0]), wrap(-a[1])

    def complex_multiply(self, a: Pair, b: Pair) -> Pair:
        return self.complex_of(to_complex(a) * to_complex(b))

    def complex_divide(self, a: Pair, b: Pair) -> Pair:
        if divisor := to_complex(b):
            return self.complex_of(to_complex(a) / divisor)
        self.notices.overflow("FLOATING DIVIDE CHECK")
        return LARGEST, LARGEST

    def complex_power(self, a: Pair, b: Pair) -> Pair:
        import cmath

        base, exponent = to_complex(a), to_complex(b)
        if not exponent.imag and exponent.real.is_integer() and abs(exponent.real) < 2**35:
            return self.complex_power_integer(a, int(exponent.real))
        if not base:
            return self.complex_power_integer(a, int(math.copysign(1, exponent.real)))
        return self.complex_of(complex_exponential(exponent * cmath.log(base)))

    def complex_power_integer(self, a: Pair, n: int) -> Pair:
        return _power(a, n, _ONE, abs(to_complex(a)), self.complex_multiply, self.complex_divide)

    # Conversions

    def integer_to_real(self, a: int) -> float:
        if -134217728 <= a <= 134217728:
            return float(a)
        if self._truncates:
            spare = a.bit_length() - FRACTION_BITS
            return math.copysign(abs(a) >> spare << spare, a)
        return self.rounded(float(a))

    def integer_to_double(self, a: int) -> Pair:
        return self.double_of_ratio(a, 1)

    def integer_to_complex(self, a: int) -> Pair:
        return to_word(self.integer_to_real(a)), 0

    def real_to_integer(self, a: float) -> int:
        return int(a) if -34359738368.0 <= a < 34359738368.0 else self._saturated(int(a))

    def real_to_double(self, a: float) -> Pair:
        return to_word(a), 0

    real_to_complex = real_to_double

    def double_to_integer(self, a: Pair) -> int:
        numerator, denominator = double_ratio(a)
        whole = abs(numerator) // denominator
        return self._saturated(-whole if numerator < 0 else whole)

    def double_to_real(self, a: Pair) -> float:
        return self._real_ratio(*double_ratio(a))

    def double_to_complex(self, a: Pair) -> Pair:
        return to_word(self.double_to_real(a)), 0

    def complex_to_integer(self, a: Pair) -> int:
        return self.real_to_integer(FLOATS[a[0]])

    def complex_to_real(self, a: Pair) -> float:
        return FLOATS[a[0]]

    def complex_to_double(self, a: Pair) -> Pair:
        return a[0], 0

    def _saturated(self, number: int) -> int:
        if SMALLEST <= number <= LARGEST:
            return number
        self.notices.overflow("INTEGER OVERFLOW")
        return LARGEST if number > 0 else -LARGEST


def to_complex(pair: Pair) -> complex:
    return complex(FLOATS[pair[0]], FLOATS[pair[1]])


def complex_exponential(z: complex) -> complex:
    import cmath

    return cmath.exp(complex(bounded_exponent(z.real), z.imag))


def bounded_exponent(exponent: float) -> float:
    """One whose exponential fits a float, and still overflows a real if the true one does."""
    return max(-_EXPONENT_BOUND, min(_EXPONENT_BOUND, exponent))


def _power(
    base: Value,
    n: int,
    one: Value,
    magnitude: float,
    multiply: Callable[[Value, Value], Value],
    divide: Callable[[Value, Value], Value],
) -> Value:
    if n >= 0:
        return by_squaring(base, n, one, multiply)
    # Dividing last rounds least, unless the positive power is itself out of range.
    if magnitude and abs(n * math.log2(magnitude)) > 126:
        return by_squaring(divide(one, base), -n, one, multiply)
    return divide(one, by_squaring(base, -n, one, multiply))


def by_squaring(
    base: Value, n: int, one: Value, multiply: Callable[[Value, Value], Value]
) -> Value:
    result = base if n & 1 else one
    while n := n >> 1:
        base = multiply(base, base)
        if n & 1:
            result = multiply(result, base)
    return result
