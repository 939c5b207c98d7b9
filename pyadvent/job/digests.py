"""What a save records of a run, by which a replay that differs is found out (docs/saves.md)."""

from collections.abc import Iterable
from functools import cache
from struct import pack
from zlib import crc32

from pyadvent.job.journal import Turn
from pyadvent.machine.machine import Machine

# A digest of the cave's memory costs as much as two of its turns, so few turns get one.
MEMORY_EVERY = 64

_BLOCK = 256  # words
_MOST_SIZES = 4


class _Blocks:
    """Full blocks of a memory as they were last seen, with the CRC of each.

    Few blocks ever change. Once those are up to date, one comparison shows that the rest are.
    """

    def __init__(self, start: int, memory: list[int]) -> None:
        self._words = memory.copy()
        self._parts = [slice(at, at + _BLOCK) for at in range(start, len(memory), _BLOCK)]
        self._changing: set[int] = set()
        self.crcs = [crc32(_packed(memory[part])) for part in self._parts]

    def update(self, memory: list[int]) -> None:
        self._compare(memory, tuple(self._changing))
        first = self._parts[0].start
        self._words[:first] = memory[:first]
        if self._words != memory:
            self._compare(memory, range(len(self._parts)))

    def _compare(self, memory: list[int], numbers: Iterable[int]) -> None:
        for number in numbers:
            part = self._parts[number]
            if (block := memory[part]) != self._words[part]:
                self._words[part], self.crcs[number] = block, crc32(_packed(block))
                self._changing.add(number)


# By where they start and end. One is taken out while it is used, so no two threads share it.
_last_seen: dict[tuple[int, int], _Blocks] = {}


def memory_digest(machine: Machine) -> int:
    private, memory = machine.private_words(), machine.devices.memory
    start = len(private) + (len(memory) - len(private)) % _BLOCK
    digest = crc32(_packed(private + memory[len(private) : start]))
    if start == len(memory):
        return digest
    blocks = _last_seen.pop((start, len(memory)), None) or _Blocks(start, memory)
    blocks.update(memory)
    a, b, c, d = _carried_over_block()
    for crc in blocks.crcs:
        digest = (
            crc ^ a[digest & 255] ^ b[digest >> 8 & 255] ^ c[digest >> 16 & 255] ^ d[digest >> 24]
        )
    if len(_last_seen) >= _MOST_SIZES:
        _last_seen.clear()
    _last_seen[start, len(memory)] = blocks
    return digest


@cache
def _carried_over_block() -> list[list[int]]:
    """A CRC is linear: `crc32(block, before)` is `crc32(block)`, changed by exclusive or for each
    bit of `before`. This gives that change for each value of each of its four bytes."""
    zeros = bytes(8 * _BLOCK)
    tables = [[0] for _ in range(4)]
    for bit in range(32):
        change = crc32(zeros, 1 << bit) ^ crc32(zeros)
        tables[bit // 8] += [each ^ change for each in tables[bit // 8]]
    return tables


def _packed(words: list[int]) -> bytes:
    return pack(f"<{len(words)}q", *words)


def check_digits(paper: int, count: int) -> str:
    """Two hex digits for the digest of the paper and the count of statements at a turn's end."""
    return f"{crc32(count.to_bytes(8), paper) & 0xFF:02x}"


def check_of(turn: Turn) -> str:
    """As it was played or, if it has not been, as much as its save said."""
    return turn.check if turn.last_count is None else check_digits(turn.digest, turn.last_count)


class Comparison:
    """Follows a replay, turn by turn, to the first sign that it differs from its save."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._same_paper = self._same_memory = -1  # the last turn at whose end that was as saved
        self.difference: str | None = None

    def compare(self, number: int, saved: Turn, played: Turn, same_end: bool = True) -> None:
        """The machine stands in `played`. For the last turn, the caller has more to compare."""
        if self.difference:
            return
        if not (same_end and check_of(played).startswith(saved.check)):
            self.difference = f"It first differs {_since(self._same_paper, number)}."
            return
        if saved.check:
            self._same_paper = number
        if saved.memory is None:
            return
        if saved.memory == (played.memory or memory_digest(self._machine)):
            self._same_memory = number
        else:
            self.difference = f"Its memory first differs {_since(self._same_memory, number)}."


def _since(same: int, number: int) -> str:
    return f"at turn {number}" if number == same + 1 else f"in turns {same + 1} to {number}"
