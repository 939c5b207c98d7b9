"""The library's pure functions, on values as `Arithmetic` takes and gives them."""

import math
from collections.abc import Callable
from typing import Any

from pyadvent.machine.arithmetic import Arithmetic, bounded_exponent
from pyadvent.machine.library.signatures import FUNCTIONS, FUNCTIONS_77
from pyadvent.machine.reals import HUGE
from pyadvent.machine.variables import Type

Function = Callable[..., Any]


def pure_function(name: str, arithmetic: Arithmetic) -> Function:
    """The function of `FUNCTIONS` with this name. It has no effect but on the notices."""
    signature = FUNCTIONS[name]
    types = (*signature.parameters, signature.result)
    if name in FUNCTIONS_77:
        from pyadvent.machine.library.fortran77 import Fortran77Functions

        if function := Fortran77Functions(arithmetic).table().get(name):
            return function
    if Type.DOUBLE in types:
        from pyadvent.machine.library.doubles import DoubleFunctions

        return DoubleFunctions(arithmetic).table()[name]
    if Type.COMPLEX in types:
        from pyadvent.machine.library.complexes import ComplexFunctions

        return ComplexFunctions(arithmetic).table()[name]
    return _Functions(arithmetic).table()[name]


class _Functions:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self.rounded = arithmetic.rounded
        self.warn = arithmetic.notices.warn

    def table(self) -> dict[str, Function]:
        arithmetic, rounded = self.arithmetic, self.rounded
        word, real, integer = (
            arithmetic.overflowed,
            arithmetic.integer_to_real,
            arithmetic.real_to_integer,
        )
        return {
            "IABS": lambda a: a if a >= 0 else word(-a),
            "MOD": arithmetic.integer_remainder,
            "ISIGN": lambda a, b: word(-abs(a) if b < 0 else abs(a)),
            "IDIM": lambda a, b: word(a - b) if a > b else 0,
            "MAX0": max,
            "MIN0": min,
            "AMAX0": lambda *values: real(max(values)),
            "AMIN0": lambda *values: real(min(values)),
            "FLOAT": real,
            "INT": integer,
            "IFIX": integer,
            "ABS": abs,
            "AINT": lambda a: float(int(a)),
            "AMOD": self.remainder,
            "SIGN": lambda a, b: 0.0 - abs(a) if b < 0 else abs(a),
            "DIM": lambda a, b: arithmetic.real_add(a, -b) if a > b else 0.0,
            "AMAX1": max,
            "AMIN1": min,
            "MAX1": lambda *values: integer(max(values)),
            "MIN1": lambda *values: integer(min(values)),
            "SQRT": self.square_root,
            "EXP": lambda a: rounded(math.exp(bounded_exponent(a))),
            "ALOG": lambda a: self.logarithm(math.log, a),
            "ALOG10": lambda a: self.logarithm(math.log10, a),
            "SIN": lambda a: rounded(math.sin(a)),
            "COS": lambda a: rounded(math.cos(a)),
            "SIND": lambda a: self.sine_of_degrees(math.remainder(a, 360)),
            "COSD": lambda a: self.sine_of_degrees(90 - abs(math.remainder(a, 360))),
            "ASIN": lambda a: self.arc(math.asin, a),
            "ACOS": lambda a: self.arc(math.acos, a),
            "ATAN": lambda a: rounded(math.atan(a)),
            "ATAN2": lambda a, b: rounded(math.atan2(a + 0.0, b + 0.0)),  # there is no -0.0
            "SINH": lambda a: rounded(math.sinh(bounded_exponent(a))),
            "COSH": lambda a: rounded(math.cosh(bounded_exponent(a))),
            "TANH": lambda a: rounded(math.tanh(a)),
        }

    def remainder(self, a: float, b: float) -> float:
        if b:
            return self.rounded(math.fmod(a, b))
        self.arithmetic.notices.overflow("FLOATING DIVIDE CHECK")
        return a

    def square_root(self, a: float) -> float:
        if a < 0:
            self.warn("SQUARE ROOT OF A NEGATIVE NUMBER")
        return self.rounded(math.sqrt(abs(a)))

    def logarithm(self, function: Callable[[float], float], a: float) -> float:
        if a <= 0:
            self.warn("LOGARITHM OF A NUMBER THAT IS NOT POSITIVE")
        return self.rounded(function(abs(a))) if a else -HUGE

    def sine_of_degrees(self, angle: float) -> float:
        """Of an angle from -180 to 180, folded so that a straight angle gives exactly zero."""
        if abs(angle) > 90:
            angle = math.copysign(180, angle) - angle
        return self.rounded(math.sin(math.radians(angle)))

    def arc(self, function: Callable[[float], float], a: float) -> float:
        if abs(a) <= 1:
            return self.rounded(function(a))
        self.warn("ASIN OR ACOS OF A NUMBER BEYOND 1")
        return 0.0
