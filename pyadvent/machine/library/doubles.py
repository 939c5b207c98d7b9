"""The library's DOUBLE PRECISION functions."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from pyadvent.machine import precise
from pyadvent.machine.arithmetic import Arithmetic, Pair
from pyadvent.machine.reals import double_bits, double_ratio


class DoubleFunctions:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self.warn = arithmetic.notices.warn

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
            "DEXP": in_decimal(precise.exponential),
            "DLOG": in_decimal(lambda a: self.logarithm(Decimal.ln, a)),
            "DLOG10": in_decimal(lambda a: self.logarithm(Decimal.log10, a)),
            "DSIN": in_decimal(precise.sine),
            "DCOS": in_decimal(precise.cosine),
            "DATAN": in_decimal(precise.arctangent),
            "DATAN2": in_decimal(precise.arctangent2),
            "DTAN": in_decimal(lambda a: precise.sine(a) / precise.cosine(a)),
            "DCOTAN": self.cotangent,
            "DASIN": in_decimal(lambda a: self.arc(a, is_sine=True)),
            "DACOS": in_decimal(lambda a: self.arc(a, is_sine=False)),
            "DSINH": in_decimal(precise.hyperbolic_sine),
            "DCOSH": in_decimal(precise.hyperbolic_cosine),
            "DTANH": in_decimal(
                lambda a: precise.hyperbolic_sine(a) / precise.hyperbolic_cosine(a)
            ),
        }

    def in_decimal(self, function: Callable[..., Decimal]) -> Callable[..., Pair]:
        return lambda *values: self.arithmetic.double_of_ratio(*precise.apply(function, *values))

    def sign(self, a: Pair, b: Pair) -> Pair:
        return a if (a[0] < 0) == (b[0] < 0) else self.arithmetic.double_negate(a)

    def remainder(self, a: Pair, b: Pair) -> Pair:
        (p, q), (r, s) = double_ratio(a), double_ratio(b)
        if not r:
            self.arithmetic.notices.overflow("FLOATING DIVIDE CHECK")
            return a
        rest = abs(p * s) % abs(r * q)
        return self.arithmetic.double_of_ratio(-rest if p < 0 else rest, q * s)

    def cotangent(self, a: Pair) -> Pair:
        sine, cosine = precise.apply(precise.sine, a), precise.apply(precise.cosine, a)
        return self.arithmetic.double_of_ratio(cosine[0] * sine[1], cosine[1] * sine[0])

    def arc(self, a: Decimal, is_sine: bool) -> Decimal:
        if abs(a) > 1:
            self.warn("ASIN OR ACOS OF A NUMBER BEYOND 1")
            return Decimal(0)
        other = (1 - a * a).sqrt()
        return precise.arctangent2(a, other) if is_sine else precise.arctangent2(other, a)

    def square_root(self, a: Decimal) -> Decimal:
        if a < 0:
            self.warn("SQUARE ROOT OF A NEGATIVE NUMBER")
        return abs(a).sqrt()

    def logarithm(self, function: Callable[[Decimal], Decimal], a: Decimal) -> Decimal:
        if a <= 0:
            self.warn("LOGARITHM OF A NUMBER THAT IS NOT POSITIVE")
        return function(abs(a)) if a else precise.MOST_NEGATIVE
