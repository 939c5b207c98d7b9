"""The run-time system, as generated code calls it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pyadvent.machine.devices import Devices
from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.io.conditions import MAX_ITEMS, succeeds
from pyadvent.machine.io.statements import DONE, WRITE_COST
from pyadvent.machine.io.writer import OutputList
from pyadvent.machine.reals import FLOATS, to_word

if TYPE_CHECKING:
    from pyadvent.machine.text import Texts

_NORMALISED = 1 << 26  # the first bit of the fraction


class Support:
    def __init__(self, devices: Devices, memory: list[int], charge: Callable[[int], None]) -> None:
        self._devices = devices
        self._memory = memory
        self._charge = devices.io.charge = devices.disk.charge = charge
        self._texts: Texts | None = None

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory
        self._devices.use_memory(memory)
        if self._texts:
            self._texts.use_memory(memory)

    def find(self, owner: str, name: str) -> object:
        """The routine that an `image.Link` names."""
        devices = self._devices
        if owner == "function":
            return devices.library.function(name)
        if owner == "subroutine":
            return partial(_within_memory, devices.library.subroutine(name))
        if owner == "caught":
            return partial(self._caught, self.find(*name.split(".")))
        if owner == "text":
            from pyadvent.machine.text import Texts

            self._texts = self._texts or Texts(self._memory, self._charge)
            return getattr(self._texts, name)
        owners = {"arithmetic": devices.arithmetic, "io": devices.io, "support": self}
        return getattr(owners[owner], name)

    def _caught(self, routine: Any, *arguments: object) -> int:
        """For ERR= and IOSTAT= on a routine that has no status of its own."""
        try:
            routine(*arguments)
        except self._devices.io.conditions as error:
            return self._devices.io.failure(error)
        return DONE

    def words_at(self, address: int, count: int) -> list[int]:
        end = address + count
        if end > len(self._memory) and count:
            raise Fault(OUTSIDE_MEMORY)
        return self._memory[address:end] if count > 0 else []

    def put(self, items: OutputList, total: int, kind: str, words: Sequence[int]) -> int:
        """Adds to a list that has `total` words, and gives its new total."""
        items.append((kind, words))
        size = len(words) or 1
        total += size
        if total > WRITE_COST:
            if total > MAX_ITEMS:
                raise Fault(f"this output list has more than {MAX_ITEMS} words")
            self._charge(size)
        return total

    def read(self, kind: str, address: int, count: int) -> int:
        if address + count > len(self._memory) and count:
            raise Fault(OUTSIDE_MEMORY)
        self._charge(count if count > 0 else 1)
        return self._devices.io.read(kind, self._memory, address, count if count > 0 else 0)

    def open(self, options: Any, catches_error: bool) -> bool:
        return succeeds(self._devices.io.open, options, catches_error)

    def close(self, options: Any, catches_error: bool) -> bool:
        return succeeds(self._devices.io.close, options, catches_error)


def _within_memory(subroutine: Callable[..., None], *addresses: int) -> None:
    """Only the routine knows how many words it uses at each address."""
    try:
        subroutine(*addresses)
    except IndexError:
        raise Fault(OUTSIDE_MEMORY) from None


def _compare_reals(left: Any, right: Any) -> Any:
    """A number with the sign of `left - right`. Each is a word or a float.

    Reals compare as their words do, which matters for text and other words that are not normalised.
    """
    if type(left) is type(right):
        return left - right
    if type(left) is float:
        is_normal = not right or abs(right) & _NORMALISED
        return left - FLOATS[right] if is_normal else to_word(left) - right
    is_normal = not left or abs(left) & _NORMALISED
    return FLOATS[left] - right if is_normal else left - to_word(right)


HELPERS = {"floats": FLOATS, "to_word": to_word, "compare_reals": _compare_reals}
"""What generated code uses to hold reals as floats. These are bound for every region."""
