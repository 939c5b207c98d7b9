"""Transcendental functions of doubles.

A double has 62 bits, more than a float, so they are worked out in decimal and rounded once.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from functools import cache

from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import double_ratio

# Reducing an angle of 1E38 costs 39 digits, and one next to a multiple of pi some 20 more.
_CONTEXT = Context(prec=90)
_EXPONENT_BOUND = Decimal(100)  # e**100 overflows a double
MOST_NEGATIVE = Decimal(1 - 2**62) * 2**65


def apply(function: Callable[..., Decimal], *doubles: tuple[int, int]) -> tuple[int, int]:
    """The function's value for these doubles, as a numerator and a denominator."""
    with localcontext(_CONTEXT):
        result = function(*(Decimal(p) / q for p, q in map(double_ratio, doubles)))
    return result.as_integer_ratio()


def power(a: Decimal, b: Decimal, notices: Notices) -> Decimal:
    if not a and b < 0:
        notices.overflow("FLOATING DIVIDE CHECK")
        return -MOST_NEGATIVE
    if not a:
        return Decimal(not b)
    if a < 0 and b % 1:
        notices.warn("NEGATIVE NUMBER TO A FRACTIONAL POWER")
    magnitude = exponential(b * abs(a).ln())
    return -magnitude if a < 0 and abs(b) % 2 == 1 else magnitude


def exponential(a: Decimal) -> Decimal:
    return max(-_EXPONENT_BOUND, min(_EXPONENT_BOUND, a)).exp()


def hyperbolic_sine(a: Decimal) -> Decimal:
    return (exponential(a) - exponential(-a)) / 2


def hyperbolic_cosine(a: Decimal) -> Decimal:
    return (exponential(a) + exponential(-a)) / 2


@cache
def _pi() -> Decimal:
    return 4 * arctangent(Decimal(1))


def sine(angle: Decimal) -> Decimal:
    total = term = angle = angle.remainder_near(2 * _pi())
    for n in range(2, 100, 2):
        term *= -angle * angle / (n * (n + 1))
        total += term
    return total


def cosine(angle: Decimal) -> Decimal:
    return sine(angle + _pi() / 2)


def arctangent(tangent: Decimal) -> Decimal:
    for _ in range(5):  # halve the angle, so that the series falls fast
        tangent /= 1 + (1 + tangent * tangent).sqrt()
    total = power = tangent
    for n in range(3, 75, 2):
        power *= -tangent * tangent
        total += power / n
    return 32 * total


def arctangent2(y: Decimal, x: Decimal) -> Decimal:
    if not x:
        return _pi() / 2 * y.compare(0)
    angle = arctangent(y / x)
    if x > 0:
        return angle
    return angle - _pi() if y < 0 else angle + _pi()
