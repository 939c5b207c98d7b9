"""The shortest ways between rooms, through the lens's passages and the data's gates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from pyadvent.guide.planning.knowledge import Gate
from pyadvent.programs.lens import Passage, View

CHANCY = 5  # the turns allowed for a passage that has a condition and no gate: it takes luck
SHUT = 1000  # more than any walk, so that a gate is opened only if there is no way round


class Way(NamedTuple):
    start: int
    end: int
    commands: tuple[str, ...]  # any of them may take it; the best first
    turns: int
    gates: tuple[int, ...]  # as indexes


class Route(NamedTuple):
    cost: int
    first: Way | None  # None if it goes nowhere
    gate: int | None  # the first shut one on the way


class Routes:
    def __init__(self, view: View, gates: Sequence[Gate], words: Sequence[str]) -> None:
        spellings: dict[tuple[str, int], tuple[int, str]] = {}
        for rank, text in enumerate(words):
            if word := view.lookup(text):
                spellings.setdefault((word.kind, word.number), (rank, text))

        def spelled(text: str) -> tuple[int, str]:
            word = view.lookup(text)
            assert word is not None
            return spellings.get((word.kind, word.number), (len(words), text.lower()))

        between: dict[tuple[int, int], list[Passage]] = defaultdict(list)
        for passage in view.passages():
            if passage.end and passage.end != passage.start and passage.words:
                between[passage.start, passage.end].append(passage)
        self._ways: dict[int, list[Way]] = defaultdict(list)
        for (start, end), passages in between.items():
            certain = [passage for passage in passages if not passage.condition]
            texts = sorted({spelled(text) for each in certain or passages for text in each.words})
            guards = tuple(i for i, gate in enumerate(gates) if _guards(gate, start, end))
            known = certain or any(gates[index].starts for index in guards)
            commands = tuple(text for _, text in texts)
            self._ways[start].append(Way(start, end, commands, 1 if known else CHANCY, guards))

    def ways(self) -> Iterable[Way]:
        return (way for ways in self._ways.values() for way in ways)

    def leaving(self, room: int, shut: Container[int], barred: Container[int]) -> dict[int, Route]:
        """A route to each room that can be reached without passing a barred gate.

        Each shut gate has a price of its own, so that the choice between two of them does not
        change as the player walks off to fetch what opens one.
        """

        def price(way: Way) -> int | None:
            if not way.gates:
                return way.turns
            if any(gate in barred for gate in way.gates):
                return None
            return way.turns + sum(SHUT << gate for gate in way.gates if gate in shut)

        routes: dict[int, Route] = {}
        for end, (cost, way) in self._search(room, price).items():
            if way is None:
                routes[end] = Route(0, None, None)
                continue
            _, first, gate = routes[way.start]
            if gate is None and way.gates:
                gate = next((each for each in way.gates if each in shut), None)
            routes[end] = Route(cost, first or way, gate)
        return routes

    def fewest_turns(self, start: int, end: int, free_rooms: Container[int]) -> int:
        """With every gate open and all the luck, so that no player can do better."""
        found = self._search(start, lambda way: int(way.start not in free_rooms))
        return found[end][0] if end in found else 0

    def _search(
        self, start: int, price: Callable[[Way], int | None]
    ) -> Mapping[int, tuple[int, Way | None]]:
        """Dijkstra's method. Gives each room's cost and the last way to it, the nearest first."""
        found: dict[int, tuple[int, Way | None]] = {}
        waiting: list[tuple[int, int, Way | None]] = [(0, start, None)]
        while waiting:
            cost, room, last = heappop(waiting)
            if room not in found:
                found[room] = cost, last
                for way in self._ways.get(room, ()):
                    if way.end not in found and (more := price(way)) is not None:
                        heappush(waiting, (cost + more, way.end, way))
        return found


def _guards(gate: Gate, start: int, end: int) -> bool:
    if gate.both_ways and start in gate.ends and end in gate.starts:
        return True
    return end in gate.ends and (start in gate.starts or not gate.starts)
