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

Runs = list[tuple[str, Sequence[int]]]


class Support:
    def __init__(self, devices: Devices, memory: list[int], charge: Callable[[int], None]) -> None:
        self._devices = devices
        self._memory = memory
        self._charge = charge
        self._names: dict[str, object] = {
            "io": devices.io,
            "floats": FLOATS,
            "to_word": to_word,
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


def _attempt(action: Callable[[Any], None], options: object, catches: bool) -> bool:
    """Whether an OPEN or CLOSE worked."""
    try:
        action(options)
    except DataError:
        if not catches:
            raise
        return False
    return True
