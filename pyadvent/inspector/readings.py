"""The ways to read a word, and to write one. A word has no type: every reading is always there."""

import re
from collections.abc import Callable, Sequence
from enum import Flag
from textwrap import shorten
from typing import Literal, NamedTuple

from pyadvent.errors import Error
from pyadvent.inspector.strings import Characters
from pyadvent.machine import reals, words
from pyadvent.machine.variables import Type

HALF_BITS = 18
_HALF_MASK = (1 << HALF_BITS) - 1
LARGE = 1 << 24  # below this, even a mask is easily read in decimal
BRIEF = 60  # characters of a meaning that is shown in a line of other things
LONGEST_STRING = 200  # characters that are shown
_FEW_BLANKS = 7  # at the end of a string; more are counted

# Control characters are shown, and may be typed, as Unicode's pictures of them.
_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
_UNPICTURED = {picture: code for code, picture in _PICTURES.items()}

Form = Literal["bits", "text", "octal", "decimal", "halves", "sixbit", "real"]


class Use(Flag):
    """What a program may keep in a word, besides a value of its type."""

    NUMBER = 0
    TEXT = 1
    MASK = 2
    ANY = TEXT | MASK
    OCTAL = 4  # surely a mask, however small


class Term(NamedTuple):
    """An expression and its value. `word` and `value` are None when that is unknown."""

    text: str
    word: int | None
    value: str | None
    address: int | None = None
    meaning: str | None = None  # of the value, such as a room's name
    subject: str | None = None  # what an element's subscripts mean
    elements: tuple["Term", ...] = ()  # the first few of a whole array
    string: str | None = None  # all of a CHARACTER value, whose `word` has its first five
    characters: Characters | None = None  # where that lies, if it is stored

    @property
    def shown(self) -> str:
        """Such as `11 · Debris room`, with a long message cut short."""
        meaning = self.meaning and shorten(self.meaning, BRIEF, placeholder="…")
        return " · ".join(filter(None, (self.value or "?", meaning)))


class Readings(NamedTuple):
    """A word in each `Form`."""

    bits: str
    text: str
    octal: str
    decimal: str
    halves: str
    sixbit: str
    real: str


def read_word(word: int) -> Readings:
    octal = words.octal(word)
    return Readings(
        bits=f"{word & words.MASK:036b}",
        text=visible(words.unpack(word)),
        octal=octal,
        decimal=str(word),
        halves=f"{octal[:6]},,{octal[6:]}",
        sixbit=words.sixbit(word),
        real=_real(word),
    )


def visible(text: str) -> str:
    return text.translate(_PICTURES)


def quoted(text: str) -> str:
    """A control character is a dot, since few fonts have the pictures."""
    return "'" + text.translate(dict.fromkeys(_PICTURES, "·")).replace("'", "''") + "'"


def describe_string(text: str) -> str:
    """Such as `'TAKE LAMP' + 67 blanks`. Characters that were never set are NULs."""
    filler, most, name = ("\0", 0, "NUL") if text.endswith("\0") else (" ", _FEW_BLANKS, "blank")
    head = text.rstrip(filler)
    if len(head) > LONGEST_STRING:
        return f"{quoted(head[:LONGEST_STRING])} + {len(text) - LONGEST_STRING:,} more"
    if (count := len(text) - len(head)) <= most:
        return quoted(text)
    return f"{quoted(head)} + " * bool(head) + f"{count:,} {name}" + "s" * (count > 1)


def describe(value: Sequence[int], kind: Type = Type.INTEGER, use: Use = Use.NUMBER) -> str:
    """A value's words as a FORTRAN constant: of its type, unless its `use` says otherwise."""
    word, text = value[0], "".join(map(words.unpack, value[: kind.words]))
    if Use.TEXT in use and text.isprintable() and not word & 1:  # text leaves the last bit clear
        return quoted(text)
    if kind is Type.COMPLEX:
        return f"({_real(word)}, {_real(value[1])})"
    if kind is Type.DOUBLE:
        return _double(word, value[1])
    if kind is Type.REAL:
        return _real(word)
    if kind is Type.LOGICAL and word in (words.TRUE, words.FALSE):
        return ".TRUE." if word else ".FALSE."
    octal = abs(word) >= LARGE or (Use.OCTAL in use and word not in range(8))
    return f'"{words.octal(word)}' if use and octal else str(word)


def _real(word: int) -> str:
    """The fewest digits that give the same value back. Ten do, for any normalised word."""
    value = reals.to_float(word)
    for digits in range(1, 11):
        rounded = float(f"{value:.{digits}g}")
        if abs(rounded) <= reals.HUGE and reals.to_float(reals.to_word(rounded)) == value:
            break
    return repr(rounded).upper()


def _double(high: int, low: int) -> str:
    exponent = (~high if high < 0 else high) >> reals.FRACTION_BITS
    tail = (low & words.LARGEST) * 2.0 ** (exponent - reals.EXCESS - reals.DOUBLE_FRACTION_BITS)
    text = repr(reals.to_float(high) + tail)
    return text.replace("e", "D") if "e" in text else text + "D0"


def parse_word(text: str, form: str) -> int:
    """The word that `text` spells in one of the forms of `Readings`."""
    if form not in _PARSERS:
        raise Error(f"A word can be written as {', '.join(_PARSERS)}; not as {form!r}.")
    return _PARSERS[form](text)


def parse_string(text: str, length: int) -> str:
    text = text.translate(_UNPICTURED)
    if len(text.rstrip(" ")) > length or not text.isascii():
        raise Error(f"This string holds up to {length:,} ASCII character{'s' * (length != 1)}.")
    return text


def _match(pattern: str, text: str, advice: str) -> re.Match[str]:
    match = re.fullmatch(pattern, "".join(text.split()), re.ASCII | re.IGNORECASE)
    if match is None:
        raise Error(advice)
    return match


def _parse_bits(text: str) -> int:
    return words.wrap(int(_match("[01]{1,36}", text, "Write up to 36 ones and zeros.")[0], 2))


def _parse_text(text: str) -> int:
    text = text.translate(_UNPICTURED)
    if len(text) > words.CHARACTERS or not text.isascii():
        raise Error("A word holds up to five ASCII characters.")
    return words.pack_word(text)


def _parse_octal(text: str) -> int:
    match = _match('"?([-+]?[0-7]{1,12})', text, "Write up to twelve digits from 0 to 7.")
    return words.wrap(int(match[1], 8))


def _parse_decimal(text: str) -> int:
    advice = f"Write a whole number from {words.SMALLEST} to {words.LARGEST}."
    number = int(_match(r"[-+]?\d{1,20}", text, advice)[0])
    if not words.SMALLEST <= number <= words.LARGEST:
        raise Error(advice)
    return number


def _parse_halves(text: str) -> int:
    half = "(-?[0-7]{1,6})?"
    match = _match(f"{half},,{half}", text, "Write two octal halves, such as 12,,777777.")
    left, right = (int(digits or "0", 8) & _HALF_MASK for digits in match.groups())
    return words.wrap(left << HALF_BITS | right)


def _parse_sixbit(text: str) -> int:
    if not (text.isascii() and re.fullmatch("[ -_]{0,6}", text.upper())):
        raise Error("SIXBIT holds up to six capitals, digits or punctuation marks.")
    codes = (f"{ord(character) - 32:06b}" for character in text.upper().ljust(6))
    return words.wrap(int("".join(codes), 2))


def _parse_real(text: str) -> int:
    pattern = r"[-+]?(\d+\.?\d*|\.\d+)([ED][-+]?\d+)?"
    return reals.parse_real(_match(pattern, text, "Write a number such as 1.5 or -2E10.")[0])


_PARSERS: dict[str, Callable[[str], int]] = {
    "bits": _parse_bits,
    "text": _parse_text,
    "octal": _parse_octal,
    "decimal": _parse_decimal,
    "halves": _parse_halves,
    "sixbit": _parse_sixbit,
    "real": _parse_real,
}
