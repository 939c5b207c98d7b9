"""The library's COMPLEX functions. A complex value is the words of two reals."""

import cmath
import math
from collections.abc import Callable
from typing import Any

from pyadvent.machine.arithmetic import Arithmetic, Pair, to_complex
from pyadvent.machine.reals import FLOATS, HUGE, to_word
from pyadvent.machine.words import wrap

_EXPONENT_BOUND = 300.0  # e**300 overflows a real even when multiplied by the smallest one


class ComplexFunctions:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic

    def table(self) -> dict[str, Callable[..., Any]]:
        pair = self.arithmetic.complex_of
        return {
            "CMPLX": lambda a, b: (to_word(a), to_word(b)),
            "REAL": lambda a: FLOATS[a[0]],
            "AIMAG": lambda a: FLOATS[a[1]],
            "CONJG": lambda a: (a[0], wrap(-a[1])),
            "CABS": lambda a: self.arithmetic.rounded(abs(to_complex(a))),
            "CSQRT": lambda a: pair(cmath.sqrt(to_complex(a))),
            "CEXP": lambda a: pair(_exponential(to_complex(a))),
            "CLOG": self.logarithm,
            "CSIN": lambda a: pair(cmath.sin(_angle(a))),
            "CCOS": lambda a: pair(cmath.cos(_angle(a))),
        }

    def logarithm(self, a: Pair) -> Pair:
        if value := to_complex(a):
            return self.arithmetic.complex_of(cmath.log(value))
        self.arithmetic.notices.warn("LOGARITHM OF A NUMBER THAT IS NOT POSITIVE")
        return to_word(-HUGE), 0

    def power(self, a: Pair, b: Pair) -> Pair:
        base, exponent = to_complex(a), to_complex(b)
        if not exponent.imag and exponent.real.is_integer() and abs(exponent.real) < 2**35:
            return self.arithmetic.complex_power_integer(a, int(exponent.real))
        if not base:
            return self.arithmetic.complex_power_integer(a, int(math.copysign(1, exponent.real)))
        return self.arithmetic.complex_of(_exponential(exponent * cmath.log(base)))


def _exponential(z: complex) -> complex:
    return cmath.exp(complex(_bounded(z.real), z.imag))


def _angle(a: Pair) -> complex:
    return complex(FLOATS[a[0]], _bounded(FLOATS[a[1]]))


def _bounded(exponent: float) -> float:
    return max(-_EXPONENT_BOUND, min(_EXPONENT_BOUND, exponent))
