"""The functions that FORTRAN 77 adds, with DEC's on bits. Bit 0 is the lowest."""

import math
import operator
from collections.abc import Callable
from typing import Any

from pyadvent.machine.arithmetic import Arithmetic, Pair
from pyadvent.machine.reals import HUGE, double_bits, double_ratio
from pyadvent.machine.text import compare
from pyadvent.machine.words import BITS, MASK, shift, wrap


class Fortran77Functions:
    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic

    def table(self) -> dict[str, Callable[..., Any]]:
        arithmetic = self.arithmetic
        double, rounded = arithmetic.integer_to_double, arithmetic.rounded
        return {
            "NINT": lambda a: arithmetic.real_to_integer(float(_nearest(*a.as_integer_ratio()))),
            "ANINT": lambda a: float(_nearest(*a.as_integer_ratio())),
            "IDNINT": lambda a: arithmetic.double_to_integer(double(_nearest(*double_ratio(a)))),
            "DNINT": lambda a: double(_nearest(*double_ratio(a))),
            "DINT": lambda a: double(_whole(*double_ratio(a))),
            "DDIM": self.difference,
            "DPROD": self.product,
            "TAN": lambda a: rounded(math.tan(a)),
            "COTAN": lambda a: rounded(1 / math.tan(a)) if a else arithmetic.real_divide(HUGE, a),
            "CHAR": lambda code: chr(code & 127),
            "ICHAR": lambda text: ord(text[:1] or " "),
            "LEN": len,
            "INDEX": lambda text, part: text.find(part) + 1,
            "LGE": lambda a, b: -(compare(a, b) >= 0),
            "LGT": lambda a, b: -(compare(a, b) > 0),
            "LLE": lambda a, b: -(compare(a, b) <= 0),
            "LLT": lambda a, b: -(compare(a, b) < 0),
            "IAND": operator.and_,
            "IOR": operator.or_,
            "IEOR": operator.xor,
            "NOT": operator.invert,
            "ISHFT": shift,
            "ISHFTC": _rotate,
            "IBSET": lambda word, bit: word | shift(1, bit),
            "IBCLR": lambda word, bit: word & ~shift(1, bit),
            "BTEST": lambda word, bit: -bool(word & shift(1, bit)),
            "IBITS": _field,
        }

    def difference(self, a: Pair, b: Pair) -> Pair:
        return self.arithmetic.double_subtract(a, b) if double_bits(a) > double_bits(b) else (0, 0)

    def product(self, a: float, b: float) -> Pair:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return self.arithmetic.double_of_ratio(p * r, q * s)


def move_bits(source: int, start: int, length: int, target: int, to: int) -> int:
    """What MVBITS makes of its target."""
    return target & ~shift(_ones(length), to) | shift(_field(source, start, length), to)


def _whole(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator) if numerator < 0 else numerator // denominator


def _nearest(numerator: int, denominator: int) -> int:
    """A half goes away from zero."""
    return _whole(2 * numerator + (-denominator if numerator < 0 else denominator), 2 * denominator)


def _ones(count: int) -> int:
    return shift(-1, min(count, BITS) - BITS)


def _field(word: int, start: int, length: int) -> int:
    return shift(word, -start) & _ones(length)


def _rotate(word: int, places: int, length: int) -> int:
    """Turns the lowest `length` bits to the left, and keeps the rest."""
    if length <= 0:
        return word
    length = min(length, BITS)
    mask, places = _ones(length) & MASK, places % length
    bits = word & mask
    return wrap(word & ~mask | (bits << places | bits >> length - places) & mask)
