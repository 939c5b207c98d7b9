"""The run-time system, under the names by which generated code calls it."""

from collections.abc import Callable, Sequence
from typing import Any

from pyadvent.machine.devices import Devices
from pyadvent.machine.faults import Fault
from pyadvent.machine.io.conditions import DataError
from pyadvent.machine.reals import FLOATS, to_word

OUTSIDE_MEMORY = "a subscript reaches outside the program's memory"
LONGEST_LIST = 1 << 20  # words: four times all of memory
_WRITE_COST = 20  # statements that take as long as the least of writes
_NORMALISED = 1 << 26  # the first bit of the fraction

Runs = list[tuple[str, Sequence[int]]]


class Support:
    def __init__(self, devices: Devices, memory: list[int], charge: Callable[[int], None]) -> None:
        self._devices = devices
        self._memory = memory
        self._charge = devices.io.charge = devices.disk.charge = charge
        self._names: dict[str, object] = {
            "io": devices.io,
            "floats": FLOATS,
            "to_word": to_word,
            "compare_reals": _compare_reals,
            "words": self._words,
            "put": self._put,
            "write": self._write,
            "read": self._read,
            "attempt": _attempt,
        }

    def find(self, name: str) -> object:
        """None for a name that is not ours, such as `range`."""
        kind, _, routine = name.partition("_")
        if kind == "function":
            return self._devices.library.function(routine)
        if kind == "subroutine":
            return self._devices.library.subroutine(routine)
        if name in self._names:
            return self._names[name]
        return getattr(self._devices.arithmetic, name, None)

    def _words(self, address: int, count: int) -> list[int]:
        if address + count > len(self._memory):
            raise Fault(OUTSIDE_MEMORY)
        return self._memory[address : address + count] if count > 0 else []

    def _put(self, runs: Runs, total: int, kind: str, words: Sequence[int]) -> int:
        runs.append((kind, words))
        size = len(words) or 1
        if total + size > LONGEST_LIST:
            raise Fault(f"this output list has more than {LONGEST_LIST} words")
        if total + size > _WRITE_COST:
            self._charge(size)
        return total + size

    def _write(self, unit: int, format: int | str | None, runs: Runs, record: int | None) -> None:
        self._devices.io.write(unit, format, runs, record)
        self._charge(_WRITE_COST)

    def _read(self, kind: str, address: int, count: int) -> int:
        if address + count > len(self._memory):
            raise Fault(OUTSIDE_MEMORY)
        self._charge(count if count > 0 else 1)
        return self._devices.io.read(kind, self._memory, address, max(count, 0))


def _compare_reals(left: Any, right: Any) -> Any:
    """A number with the sign of `left - right`. Each is a word or a float.

    Reals compare as their words do, which matters for text and other words that are not normalised.
    """
    if type(left) is type(right):
        return left - right
    if type(left) is float:
        is_plain = not right or abs(right) & _NORMALISED
        return left - FLOATS[right] if is_plain else to_word(left) - right
    is_plain = not left or abs(left) & _NORMALISED
    return FLOATS[left] - right if is_plain else left - to_word(right)


def _attempt(action: Callable[[Any], None], options: object, catches: bool) -> bool:
    """Whether an OPEN or CLOSE worked."""
    try:
        action(options)
    except DataError:
        if not catches:
            raise
        return False
    return True
