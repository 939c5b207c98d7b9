"""The 36-bit word, held as a signed Python int, and the ways to read it.

    bit      0       7       14      21      28      35
    integer  S------------- two's complement ---------+
    text     |char 1 |char 2 |char 3 |char 4 |char 5 |0|
    real     S| exponent|---------- fraction ---------+

Text is left-justified and blank-filled, so a word that starts with a letter is negative.
"""

from collections.abc import Iterable

from pyadvent.machine.memo import Memo

BITS = 36
MASK = (1 << BITS) - 1
SIGN = 1 << (BITS - 1)
LARGEST = SIGN - 1
SMALLEST = -SIGN
TRUE = -1
FALSE = 0
CHARACTERS = 5  # to a word
BLANKS = 0o201004020100
MEMORY_WORDS = 1 << 18  # all that an 18-bit address reaches


def wrap(number: int) -> int:
    """The low 36 bits, as a signed word."""
    return ((number + SIGN) & MASK) - SIGN


def pack_word(text: str) -> int:
    """The word for at most five characters, blank-filled. One that is not ASCII becomes `?`."""
    a, b, c, d, e = text.ljust(CHARACTERS).encode("ascii", "replace")
    return (a - 128 if a & 64 else a) << 29 | b << 22 | c << 15 | d << 8 | e << 1


def unpack(word: int) -> str:
    """The word's five characters, control characters and all."""
    return bytes(
        (word >> 29 & 127, word >> 22 & 127, word >> 15 & 127, word >> 8 & 127, word >> 1 & 127)
    ).decode()


# Woods's Adventure has some 5,000 different words of text.
PACKED = Memo(pack_word, 1 << 15)
UNPACKED = Memo(unpack, 1 << 15)


def pack(text: str) -> list[int]:
    """As many words as the text needs; one blank word for no text."""
    return [PACKED[text[at : at + CHARACTERS]] for at in range(0, len(text) or 1, CHARACTERS)]


def unpack_all(words: Iterable[int]) -> str:
    return "".join(map(UNPACKED.__getitem__, words))


def octal(word: int) -> str:
    """Twelve octal digits."""
    return f"{word & MASK:012o}"


def sixbit(word: int) -> str:
    """The six characters of DEC's SIXBIT code: ASCII from the blank up, less 32."""
    return "".join(chr((word >> shift & 0o77) + 32) for shift in range(30, -1, -6))


def shift(word: int, places: int) -> int:
    """A logical shift: left for positive `places`, and zeros come in from either side."""
    if abs(places) >= BITS:
        return 0
    return wrap(word << places if places >= 0 else (word & MASK) >> -places)
