"""REAL words: a sign, an exponent in excess 128, and a 27-bit fraction in [0.5, 1).

A negative is the two's complement of the whole word. Every real is exact as a Python float, which
is how a value travels through an expression. Rounding is to nearest, with ties away from zero.

A DOUBLE PRECISION number is the KI10's: a real, then a word with 35 more bits of fraction.
"""

from math import floor, frexp, ldexp

from pyadvent.errors import Error
from pyadvent.machine.memo import Memo
from pyadvent.machine.words import LARGEST

FRACTION_BITS = 27
DOUBLE_FRACTION_BITS = 62
EXCESS = 128
HUGE = ldexp(2**FRACTION_BITS - 1, 127 - FRACTION_BITS)
TINY = ldexp(0.5, -EXCESS)

_EXPONENT_FIELDS = {field - EXCESS: field << FRACTION_BITS for field in range(256)}

# No double needs more digits than this to settle its rounding: a tie near 2**-129 has 154.
_DECISIVE_DIGITS = 200


def to_float(word: int) -> float:
    """The word's value, normalised or not."""
    fraction = word & 0o777777777
    if word < 0:
        return ldexp(fraction - 0o1000000000, (~word >> 27) - 155)
    return ldexp(fraction, (word >> 27) - 155)


FLOATS = Memo(to_float, 1 << 15)


def to_word(value: float) -> int:
    """The nearest real. Too large gives the largest, signed; too small gives zero."""
    fraction, exponent = frexp(value)
    scaled = fraction * 134217728.0
    bits = floor(scaled)
    if scaled == bits and exponent in _EXPONENT_FIELDS:  # as after arithmetic: nothing to round
        if bits > 0:
            return _EXPONENT_FIELDS[exponent] + bits
        return bits and bits - _EXPONENT_FIELDS[exponent]
    return max(-LARGEST, min(LARGEST, round_ratio(*value.as_integer_ratio(), FRACTION_BITS)))


def double_bits(words: tuple[int, int]) -> int:
    """A double's 71 bits as one signed number."""
    return words[0] << 35 | words[1] & LARGEST


def double_words(bits: int) -> tuple[int, int]:
    return bits >> 35, bits & LARGEST


def double_ratio(words: tuple[int, int]) -> tuple[int, int]:
    """A double's exact value, as a numerator and a positive denominator."""
    bits = double_bits(words)
    fraction = bits & (1 << DOUBLE_FRACTION_BITS) - 1
    if bits < 0:
        bits, fraction = ~bits, fraction - (1 << DOUBLE_FRACTION_BITS)
    exponent = (bits >> DOUBLE_FRACTION_BITS) - EXCESS - DOUBLE_FRACTION_BITS
    return fraction << max(exponent, 0), 1 << max(-exponent, 0)


def round_ratio(numerator: int, denominator: int, bits: int) -> int:
    """The signed exponent and fraction of `bits` bits that are nearest to an exact ratio.

    Underflow gives zero. Overflow gives a magnitude of `2 ** (bits + 8)` or more.
    """
    negative = (numerator < 0) != (denominator < 0)
    numerator, denominator = abs(numerator), abs(denominator)
    if not numerator:
        return 0
    scale = bits + 2 - numerator.bit_length() + denominator.bit_length()
    quotient = (numerator << max(scale, 0)) // (denominator << max(-scale, 0))
    spare = quotient.bit_length() - bits
    fraction = ((quotient >> spare - 1) + 1) >> 1
    exponent = EXCESS + bits + spare - scale
    if fraction >> bits:
        fraction >>= 1
        exponent += 1
    if exponent < 0:
        return 0
    magnitude = exponent << bits | fraction
    return -magnitude if negative else magnitude


def round_decimal(digits: str, exponent: int, bits: int) -> int:
    """`round_ratio` of `digits * 10 ** exponent`, in bounded time whatever the two are."""
    digits = digits.lstrip("0")
    magnitude = len(digits) + exponent
    if not digits or magnitude < -40:
        return 0
    if magnitude > 40:
        return 1 << bits + 8
    digits = digits[:_DECISIVE_DIGITS]
    exponent = magnitude - len(digits)
    return round_ratio(int(digits) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0), bits)


def parse_real(text: str) -> int:
    """The word for a constant such as `-1.5E3`. Raises Error if it is too large."""
    return _parse_constant(text, FRACTION_BITS)


def parse_double(text: str) -> tuple[int, int]:
    """The two words for a constant such as `1.5D3`. Raises Error if it is too large."""
    return double_words(_parse_constant(text, DOUBLE_FRACTION_BITS))


def _parse_constant(text: str, bits: int) -> int:
    mantissa, _, power = text.upper().replace("D", "E").lstrip("+-").partition("E")
    whole, _, decimals = mantissa.partition(".")
    exponent = int(power.lstrip("+-").lstrip("0")[:9] or 0) * (-1 if "-" in power else 1)
    magnitude = round_decimal(whole + decimals, exponent - len(decimals), bits)
    if magnitude >> bits + 8:
        raise Error("this constant is too large: the largest real is about 1.7E38")
    return -magnitude if text.startswith("-") else magnitude
