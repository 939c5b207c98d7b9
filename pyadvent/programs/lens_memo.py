"""Reads many words at once, and spares a lens the sums whose words have not changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import itemgetter, ne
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


class MemoisedSum:
    """A sum of functions of memory. Only a term that has read a changed word is worked out anew."""

    def __init__(self, terms: Sequence[Callable[[Read], int]], image: Image[Any]) -> None:
        self._terms, self._image = terms, image
        # The watched words, the terms that have read each, and the last words and values.
        # All are replaced together, as threads share a lens.
        self._known: tuple[Words, dict[int, frozenset[int]], tuple[int, ...], list[int]] | None
        self._known = None

    def __call__(self, machine: Machine) -> int:
        stale: Iterable[int]
        if known := self._known:
            watched, readers, last, values = known
            words = watched(machine)
            if words == last:
                return sum(values)
            changed = compress(watched.addresses, map(ne, words, last))
            stale, values = {term for at in changed for term in readers[at]}, values.copy()
        else:
            watched, readers, values = Words((), self._image), {}, [0] * len(self._terms)
            stale = range(len(values))
        for term in stale:
            recording = _Recording()
            recording.machine = machine
            values[term] = self._terms[term](recording.__getitem__)
            if unknown := [at for at in recording if term not in readers.get(at, ())]:
                readers = readers | {at: readers.get(at, frozenset()) | {term} for at in unknown}
        if len(readers) > len(watched.addresses):
            watched = Words(readers, self._image)
        self._known = watched, readers, watched(machine), values
        return sum(values)
