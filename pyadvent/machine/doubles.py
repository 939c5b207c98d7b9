"""The library's DOUBLE PRECISION functions.

A double has 62 bits, more than a float, so they are worked out in decimal and rounded once.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from functools import cache
from typing import Any

from pyadvent.machine.arithmetic import Arithmetic, Pair
from pyadvent.machine.reals import double_bits, double_ratio

# Reducing an angle of 1E38 costs 39 digits, and one next to a multiple of pi some 20 more.
_CONTEXT = Context(prec=90)
_EXPONENT_BOUND = Decimal(100)  # e**100 overflows a double
_MOST_NEGATIVE = Decimal(1 - 2**62) * 2**65


class DoubleFunctions:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self.warn = arithmetic.notices.warn
        self.power = self.in_decimal(self.decimal_power)

    def table(self) -> dict[str, Callable[..., Any]]:
        arithmetic, in_decimal = self.arithmetic, self.in_decimal
        return {
            "DFLOAT": arithmetic.integer_to_double,
            "DBLE": arithmetic.real_to_double,
            "IDINT": arithmetic.double_to_integer,
            "SNGL": arithmetic.double_to_real,
            "DABS": lambda a: self.sign(a, (0, 0)),
            "DSIGN": self.sign,
            "DMOD": self.remainder,
            "DMAX1": lambda *values: max(values, key=double_bits),
            "DMIN1": lambda *values: min(values, key=double_bits),
            "DSQRT": in_decimal(self.square_root),
            "DEXP": in_decimal(_exponential),
            "DLOG": in_decimal(lambda a: self.logarithm(Decimal.ln, a)),
            "DLOG10": in_decimal(lambda a: self.logarithm(Decimal.log10, a)),
            "DSIN": in_decimal(_sine),
            "DCOS": in_decimal(lambda a: _sine(a + _pi() / 2)),
            "DATAN": in_decimal(_arctangent),
            "DATAN2": in_decimal(_angle),
        }

    def in_decimal(self, function: Callable[..., Decimal]) -> Callable[..., Pair]:
        def on_doubles(*arguments: Pair) -> Pair:
            with localcontext(_CONTEXT):
                result = function(*(Decimal(p) / q for p, q in map(double_ratio, arguments)))
            return self.arithmetic.double_of_ratio(*result.as_integer_ratio())

        return on_doubles

    def sign(self, a: Pair, b: Pair) -> Pair:
        return a if (a[0] < 0) == (b[0] < 0) else self.arithmetic.double_negate(a)

    def remainder(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        if not r:
            self.arithmetic.notices.overflow("FLOATING DIVIDE CHECK")
            return a
        rest = abs(p * s) % abs(r * q)
        return self.arithmetic.double_of_ratio(-rest if p < 0 else rest, q * s)

    def square_root(self, a: Decimal) -> Decimal:
        if a < 0:
            self.warn("SQUARE ROOT OF A NEGATIVE NUMBER")
        return abs(a).sqrt()

    def logarithm(self, function: Callable[[Decimal], Decimal], a: Decimal) -> Decimal:
        if a <= 0:
            self.warn("LOGARITHM OF A NUMBER THAT IS NOT POSITIVE")
        return function(abs(a)) if a else _MOST_NEGATIVE

    def decimal_power(self, a: Decimal, b: Decimal) -> Decimal:
        if not a and b < 0:
            self.arithmetic.notices.overflow("FLOATING DIVIDE CHECK")
            return -_MOST_NEGATIVE
        if not a:
            return Decimal(not b)
        if a < 0 and b % 1:
            self.warn("NEGATIVE NUMBER TO A FRACTIONAL POWER")
        magnitude = _exponential(b * abs(a).ln())
        return -magnitude if a < 0 and abs(b) % 2 == 1 else magnitude


def _exponential(a: Decimal) -> Decimal:
    return max(-_EXPONENT_BOUND, min(_EXPONENT_BOUND, a)).exp()


@cache
def _pi() -> Decimal:
    return 4 * _arctangent(Decimal(1))


def _sine(angle: Decimal) -> Decimal:
    total = term = angle = angle.remainder_near(2 * _pi())
    for n in range(2, 100, 2):
        term *= -angle * angle / (n * (n + 1))
        total += term
    return total


def _arctangent(tangent: Decimal) -> Decimal:
    for _ in range(5):  # halve the angle, so that the series falls fast
        tangent /= 1 + (1 + tangent * tangent).sqrt()
    total = power = tangent
    for n in range(3, 75, 2):
        power *= -tangent * tangent
        total += power / n
    return 32 * total


def _angle(y: Decimal, x: Decimal) -> Decimal:
    if not x:
        return _pi() / 2 * y.compare(0)
    angle = _arctangent(y / x)
    if x > 0:
        return angle
    return angle - _pi() if y < 0 else angle + _pi()
