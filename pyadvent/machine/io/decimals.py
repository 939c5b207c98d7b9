"""Reals and doubles to and from decimal fields. The conversions are exact, and round once."""

import re
from collections.abc import Callable, Sequence

from pyadvent.machine.faults import DataError
from pyadvent.machine.formats import Step
from pyadvent.machine.reals import (
    DOUBLE_FRACTION_BITS,
    FRACTION_BITS,
    double_ratio,
    double_words,
    round_decimal,
)
from pyadvent.rules import Rules

# Digits beyond these are printed as zeros.
_REAL_DIGITS = 9
_WIDTHLESS_DIGITS = 8
_DOUBLE_DIGITS = 18
_FORTRAN_77_DIGITS = 20

NUMBER = re.compile(r"([+-]?)(\d*)(?:\.(\d*))?(?:[ED]([+-]?\d*)|([+-]\d+))?", re.IGNORECASE)
# Without a width, a sign starts the next field, and a letter with no digit after it ends this one.
FREE_NUMBER = re.compile(r" *([+-]?\d*\.?\d*(?:(?<=[\d.])[ED][+-]?\d+)?)[^+-]?", re.IGNORECASE)


def write_real(step: Step, scale: int, plus: str, rules: Rules, item: Sequence[int]) -> str:
    """An F, E, D or G field, for the one word of a real or the two of a double."""
    code, _, width, decimals, _, exponent_digits = step
    as_lib40 = rules.writes_reals_as_lib40
    double = len(item) == 2
    digits = _DOUBLE_DIGITS if double else _REAL_DIGITS if width else _WIDTHLESS_DIGITS
    if rules.accepts_fortran_77:
        digits = _FORTRAN_77_DIGITS
    if not width:
        width, decimals = (25, 18) if double or code == "D" else (15, 7)
    if decimals >= width and code != "G":
        return "*" * width
    number = _Number(*double_ratio((item[0], item[1] if double else 0)), digits)
    margin = 0
    if code == "G":
        exponent = number.significant(decimals)[1]
        if number.numerator and 0 <= exponent <= decimals:
            code, decimals, scale = "F", decimals - exponent, 0
            margin = 2 + (exponent_digits or 2)
    if code == "F":
        text = number.fixed(decimals, scale) + " " * margin
    elif decimals + scale > 0 or (as_lib40 and decimals == scale == 0):
        text, exponent = number.floating(decimals, scale)
        if exponent_digits and len(str(abs(exponent))) > exponent_digits:
            return "*" * width
        text += f"{'D' if code == 'D' else 'E'}{exponent:+0{1 + (exponent_digits or 2)}}"
    else:
        return "*" * width
    rounds_to_zero = code == "F" and not text.strip("0. ")
    sign = "-" if number.negative and (as_lib40 or not rounds_to_zero) else plus
    if len(text) + (as_lib40 or len(sign)) > width and decimals and text.startswith("0."):
        text = text[1:]
    text = sign + text
    return text.rjust(width) if len(text) <= width else "*" * width


class _Number:
    """A magnitude of 0.ddd times 10 ** `exponent`, of which `limit` digits can be trusted."""

    def __init__(self, numerator: int, denominator: int, limit: int) -> None:
        self.negative = numerator < 0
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
        digits = self.scaled(decimals + scale).zfill(decimals + 1)
        point = len(digits) - decimals
        return f"{digits[:point]}.{digits[point:]}"

    def floating(self, decimals: int, scale: int) -> tuple[str, int]:
        """The digits with their point, and the exponent."""
        if scale > 0:
            digits, exponent = self.significant(max(decimals + 1, scale))
            mantissa = f"{digits[:scale]}.{digits[scale:]}"
        elif decimals:
            digits, exponent = self.significant(decimals + scale)
            mantissa = "0." + digits.zfill(decimals)
        else:
            mantissa, exponent = "0.", self.exponent
        return mantissa, exponent - scale if self.numerator else 0


def read_real(
    text: str, decimals: int, scale: int, *, double: bool, on_overflow: Callable[[], None] | None
) -> tuple[int, ...]:
    """The words for a number without blanks. With no point, it has `decimals` places.

    Too large a number is an error, or with `on_overflow` is the largest.
    """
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
        if not on_overflow:
            raise DataError("a number below 1.7E38")
        on_overflow()
        magnitude = (1 << bits + 8) - 1
    value = -magnitude if sign == "-" else magnitude
    return double_words(value) if double else (value,)
