"""Reads many words at once, and spares a lens the sums whose words have not changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from pyadvent.machine.image import Image
    from pyadvent.machine.machine import Machine

Value = TypeVar("Value")
Read = Callable[[int], int]

KEPT = 4  # results; a search goes to and fro between one state and its neighbours


class Words:
    """Called with a machine, it gives the words at its `addresses`, in their order."""

    def __init__(self, addresses: Iterable[int], image: Image[Any]) -> None:
        wanted, contents = set(addresses), image.contents
        shared = sorted(at for at in wanted if contents.private <= at < len(contents.memory))
        if len(shared) < 2:  # `itemgetter` would give no tuple
            shared = []
        self._from_memory = itemgetter(*shared) if shared else lambda memory: ()
        self._others = sorted(wanted.difference(shared))
        self.addresses = shared + self._others

    def __call__(self, machine: Machine) -> tuple[int, ...]:
        words: tuple[int, ...] = self._from_memory(machine.devices.memory)
        return words + tuple(map(machine.read, self._others)) if self._others else words


class _Recording(dict[int, int]):
    """Words by address. One that it lacks is read from the machine, and kept."""

    machine: Machine

    def __missing__(self, address: int) -> int:
        word = self[address] = self.machine.read(address)
        return word


class Memoised(Generic[Value]):
    """A function of memory alone. Its result stands while every word that it read is the same."""

    def __init__(self, function: Callable[[Read], Value], image: Image[Any]) -> None:
        self._function, self._image = function, image
        # The two are replaced together, as threads share a lens.
        self._known: tuple[Words, dict[tuple[int, ...], Value]] = Words((), image), {}

    def __call__(self, machine: Machine) -> Value:
        watched, results = self._known
        words = watched(machine)
        if (result := results.get(words)) is not None:
            return result
        recording = _Recording(zip(watched.addresses, words, strict=True))
        recording.machine = machine
        result = self._function(recording.__getitem__)
        if len(recording) > len(words):
            watched, results = self._known = Words(recording, self._image), {}
            words = watched(machine)
        if len(results) >= KEPT:
            results.clear()
        results[words] = result
        return result
