"""Reals and doubles to and from decimal fields. The conversions are exact, and round once."""

import re
from collections.abc import Sequence

from pyadvent.machine.faults import DataError
from pyadvent.machine.reals import (
    DOUBLE_FRACTION_BITS,
    FRACTION_BITS,
    double_ratio,
    double_words,
    round_decimal,
)

# Digits beyond these are printed as zeros.
_REAL_DIGITS = 9
_WIDTHLESS_DIGITS = 8
_DOUBLE_DIGITS = 18

NUMBER = re.compile(r"([+-]?)(\d*)(?:\.(\d*))?(?:[ED]([+-]?\d*)|([+-]\d+))?", re.IGNORECASE)
# Without a width, a sign starts the next field, and a letter with no digit after it ends this one.
FREE_NUMBER = re.compile(r" *([+-]?\d*\.?\d*(?:(?<=[\d.])[ED][+-]?\d+)?)[^+-]?", re.IGNORECASE)


def write_real(code: str, width: int, decimals: int, scale: int, item: Sequence[int]) -> str:
    """An F, E, D or G field, for the one word of a real or the two of a double."""
    double = len(item) == 2
    digits = _DOUBLE_DIGITS if double else _REAL_DIGITS if width else _WIDTHLESS_DIGITS
    if not width:
        width, decimals = (25, 18) if double or code == "D" else (15, 7)
    number = _Number(*double_ratio((item[0], item[1] if double else 0)), digits)
    margin = 0
    if code == "G":
        exponent = number.significant(decimals)[1]
        if number.numerator and 0 <= exponent <= decimals:
            code, decimals, scale, margin = "F", decimals - exponent, 0, 4
    if decimals >= width:
        return "*" * width
    if code == "F":
        text = number.fixed(decimals, scale) + " " * margin
    elif decimals + scale > 0:
        text = number.floating(decimals, scale, "D" if code == "D" else "E")
    else:
        return "*" * width
    if len(text) > width and decimals and text.startswith(("0.", "-0.")):
        text = text.replace("0", "", 1)
    return text.rjust(width) if len(text) <= width else "*" * width


class _Number:
    """A magnitude of 0.ddd times 10 ** `exponent`, of which `limit` digits can be trusted."""

    def __init__(self, numerator: int, denominator: int, limit: int) -> None:
        self.sign = "-" if numerator < 0 else ""
        self.numerator = abs(numerator)
        self.denominator = denominator
        self.limit = limit
        # The smallest value of all, a double that is not normalised, is above 1E-60.
        self.exponent = len(str(self.numerator * 10**60 // denominator)) - 60 if numerator else 0

    def scaled(self, power: int) -> str:
        """The digits of the magnitude times 10 ** `power`, rounded; none for zero."""
        zeros = max(self.exponent + power - self.limit, 0)
        power -= zeros
        numerator = self.numerator * 10 ** max(power, 0)
        denominator = self.denominator * 10 ** max(-power, 0)
        rounded = (2 * numerator + denominator) // (2 * denominator)
        return str(rounded) + "0" * zeros if rounded else ""

    def significant(self, count: int) -> tuple[str, int]:
        """`count` digits, and the exponent that goes with them once they are rounded."""
        digits = self.scaled(count - self.exponent).zfill(count)
        return digits[:count], self.exponent + len(digits) - count

    def fixed(self, decimals: int, scale: int) -> str:
        digits = self.scaled(decimals + scale)
        sign = self.sign if digits else ""
        digits = digits.zfill(decimals + 1)
        point = len(digits) - decimals
        return f"{sign}{digits[:point]}.{digits[point:]}"

    def floating(self, decimals: int, scale: int, letter: str) -> str:
        if scale > 0:
            digits, exponent = self.significant(max(decimals + 1, scale))
            mantissa = f"{digits[:scale]}.{digits[scale:]}"
        else:
            digits, exponent = self.significant(decimals + scale)
            mantissa = "0." + digits.zfill(decimals)
        return f"{self.sign}{mantissa}{letter}{exponent - scale if self.numerator else 0:+03}"


def read_real(text: str, decimals: int, scale: int, *, double: bool) -> tuple[int, ...]:
    """The words for a number without blanks. With no point, it has `decimals` places."""
    match = NUMBER.fullmatch(text)
    if not match:
        raise DataError("a number")
    sign, whole, fraction, lettered, signed = match.groups()
    power = signed if lettered is None else lettered
    if power is None:
        exponent = -scale
    else:
        exponent = int(power.lstrip("+-").lstrip("0")[:9] or 0) * (-1 if "-" in power else 1)
    exponent -= decimals if fraction is None else len(fraction)
    bits = DOUBLE_FRACTION_BITS if double else FRACTION_BITS
    magnitude = round_decimal(whole + (fraction or ""), exponent, bits)
    if magnitude >> bits + 8:
        raise DataError("a number below 1.7E38")
    value = -magnitude if sign == "-" else magnitude
    return double_words(value) if double else (value,)
