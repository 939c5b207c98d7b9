"""The library's COMPLEX functions. A complex value is the words of two reals."""

import cmath
from collections.abc import Callable
from typing import Any

from pyadvent.machine.arithmetic import (
    Arithmetic,
    Pair,
    bounded_exponent,
    complex_exponential,
    to_complex,
)
from pyadvent.machine.reals import FLOATS, HUGE, to_word
from pyadvent.machine.words import wrap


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
            "CEXP": lambda a: pair(complex_exponential(to_complex(a))),
            "CLOG": self.logarithm,
            "CSIN": lambda a: pair(cmath.sin(_angle(a))),
            "CCOS": lambda a: pair(cmath.cos(_angle(a))),
        }

    def logarithm(self, a: Pair) -> Pair:
        if value := to_complex(a):
            return self.arithmetic.complex_of(cmath.log(value))
        self.arithmetic.notices.warn("LOGARITHM OF A NUMBER THAT IS NOT POSITIVE")
        return to_word(-HUGE), 0


def _angle(a: Pair) -> complex:
    return complex(FLOATS[a[0]], bounded_exponent(FLOATS[a[1]]))
