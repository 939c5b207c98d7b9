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


def words_reader(
    addresses: Iterable[int], image: Image[Any]
) -> Callable[[Machine], tuple[int, ...]]:
    """A function that gives the words at these addresses, in an order of its own."""
    wanted, contents = set(addresses), image.contents
    shared = sorted(at for at in wanted if contents.private <= at < len(contents.memory))
    if len(shared) < 2:  # `itemgetter` would give no tuple
        return lambda machine: tuple(map(machine.read, wanted))
    from_memory, others = itemgetter(*shared), sorted(wanted.difference(shared))
    if not others:
        return lambda machine: from_memory(machine.devices.memory)
    return lambda machine: (*from_memory(machine.devices.memory), *map(machine.read, others))


class Memoised(Generic[Value]):
    """A function of memory alone. Its result stands while every word that it read is the same."""

    def __init__(self, function: Callable[[Read], Value], image: Image[Any]) -> None:
        self._function, self._image = function, image
        self._watch(frozenset())

    def __call__(self, machine: Machine) -> Value:
        addresses, words_of, results = self._known
        words = words_of(machine)
        if (result := results.get(words)) is not None:
            return result
        read_word, used = machine.read, set()

        def read(address: int) -> int:
            word = read_word(address)
            used.add(address)
            return word

        result = self._function(read)
        if not used <= addresses:
            _, words_of, results = self._watch(addresses | used)
            words = words_of(machine)
        if len(results) >= KEPT:
            results.clear()
        results[words] = result
        return result

    def _watch(
        self, addresses: frozenset[int]
    ) -> tuple[frozenset[int], Callable[[Machine], tuple[int, ...]], dict[tuple[int, ...], Value]]:
        """The three change together, as threads share a lens."""
        results: dict[tuple[int, ...], Value] = {}
        known = self._known = addresses, words_reader(addresses, self._image), results
        return known
