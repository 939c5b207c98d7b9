"""CHARACTER values, and their places in memory.

A value is a str of 7-bit characters. A place is a *character address*, which is five times a word's
address plus a position in that word from 0 to 4. A store changes no bit outside its characters.
"""

from collections.abc import Callable, Sequence

from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.words import CHARACTERS, MEMORY_WORDS, PACKED, UNPACKED

LONGEST = CHARACTERS * MEMORY_WORDS
SHORT = 200  # characters: longer strings use up some of the slice
_CHARACTERS_PER_STATEMENT = 10  # that are moved in about a statement's time


def load_text(memory: Sequence[int], at: int, length: int) -> str:
    if length <= 0:
        return ""
    first, start = divmod(at, 5)
    end = (at + length + 4) // 5
    if end > len(memory):
        raise Fault(OUTSIDE_MEMORY)
    if end - first == 1:
        return UNPACKED[memory[first]][start : start + length]
    if end - first == 2:
        return (UNPACKED[memory[first]] + UNPACKED[memory[end - 1]])[start : start + length]
    return "".join(map(UNPACKED.__getitem__, memory[first:end]))[start : start + length]


def store_text(memory: list[int], at: int, text: str) -> None:
    if not text:
        return
    first, start = divmod(at, 5)
    last, stop = divmod(at + len(text) - 1, 5)
    if last >= len(memory):
        raise Fault(OUTSIDE_MEMORY)
    words = memory[first : last + 1]
    text = UNPACKED[words[0]][:start] + text + UNPACKED[words[-1]][stop + 1 :]
    for index, word in enumerate(words):
        words[index] = PACKED[text[5 * index : 5 * index + 5]] | word & 1
    memory[first : last + 1] = words


def fit(text: str, length: int) -> str:
    """Cut, or filled with blanks."""
    return text[:length].ljust(length)


def compare(left: str, right: str) -> int:
    """-1, 0 or 1, in the order of ASCII. The shorter counts as filled with blanks."""
    if len(left) != len(right):
        left, right = left.ljust(len(right)), right.ljust(len(left))
    return 0 if left == right else -1 if left < right else 1


class Texts:
    """What generated code calls."""

    compare = staticmethod(compare)

    def __init__(self, memory: list[int], charge: Callable[[int], None]) -> None:
        self._memory = memory
        self._charge = charge

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory

    def load(self, at: int, length: int) -> str:
        text = load_text(self._memory, at, length)
        if length > SHORT:
            self._charge(length // _CHARACTERS_PER_STATEMENT)
        return text

    def store(self, at: int, length: int, text: str) -> None:
        if length > SHORT:
            if at + length > 5 * len(self._memory):
                raise Fault(OUTSIDE_MEMORY)
            self._charge(length // _CHARACTERS_PER_STATEMENT)
        store_text(self._memory, at, text[:length].ljust(length))

    def fit(self, text: str, length: int) -> str:
        if length > SHORT:
            self._charge(length // _CHARACTERS_PER_STATEMENT)
        return fit(text, length)

    def join(self, left: str, right: str) -> str:
        if len(left) + len(right) > LONGEST:
            raise Fault(f"this CHARACTER expression has more than {LONGEST:,} characters")
        return left + right

    def store_character(self, at: int, code: int) -> None:
        memory, address, shift = self._memory, at // 5, 29 - at % 5 * 7
        if address >= len(memory):
            raise Fault(OUTSIDE_MEMORY)
        if shift == 29:  # its first bit is the word's sign
            memory[address] = memory[address] & 0o3777777777 | (code ^ 64) - 64 << 29
        else:
            memory[address] = memory[address] & ~(127 << shift) | code << shift
