"""A monotone circuit: a node fires once its inputs that have fired add up to its need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

ALWAYS, NEVER = 0, 1
ENOUGH = 1 << 29  # a weight that meets any need


class Firing(NamedTuple):
    cause: dict[int, int]  # for each node that fired, the input that tipped it; ALWAYS for a seed
    helpers: dict[int, list[int]]  # for a sum, the inputs that fired before that one


class Graph:
    def __init__(self) -> None:
        self._need = [1, 1]
        self._targets: list[list[tuple[int, int]]] = [[], []]
        self._parts: dict[int, tuple[int, ...]] = {}  # of each AND
        self._ands: dict[tuple[int, ...], int] = {}
        self._sums: set[int] = set()
        self._delayed: set[int] = set()

    def __len__(self) -> int:
        return len(self._need)

    def node(self, need: int = 1) -> int:
        self._need.append(need)
        self._targets.append([])
        return len(self._need) - 1

    def sum(self, need: int) -> int:
        self._sums.add(node := self.node(need))
        return node

    def link(self, source: int, target: int, weight: int = 1) -> None:
        if source != NEVER:
            self._targets[source].append((target, weight))

    def all(self, *inputs: int) -> int:
        parts = tuple(sorted(set(inputs) - {ALWAYS}))
        if NEVER in parts:
            return NEVER
        if len(parts) < 2:
            return parts[0] if parts else ALWAYS
        if parts not in self._ands:
            self._ands[parts] = node = self.node(len(parts))
            self._parts[node] = parts
            for part in parts:
                self.link(part, node)
        return self._ands[parts]

    def any(self, *inputs: int) -> int:
        parts = sorted(set(inputs) - {NEVER})
        if len(parts) < 2 or parts[0] == ALWAYS:
            return parts[0] if parts else NEVER
        node = self.node()
        for part in parts:
            self.link(part, node)
        return node

    def delay(self, source: int) -> int:
        """A node that fires a round after its source, so that the shortest causes come first."""
        self._delayed.add(node := self.node())
        self.link(source, node)
        return node

    def fire(
        self,
        seeds: Iterable[int],
        needs: Mapping[int, int],
        links: Iterable[tuple[int, int]],
        until: int,
    ) -> Firing:
        """`needs` and `links` hold for this once."""
        need, targets = self._need.copy(), self._targets.copy()
        for source, target in links:
            targets[source] = [*targets[source], (target, 1)]
        now = [ALWAYS, *seeds, *(node for node, left in needs.items() if left <= 0)]
        for node, left in needs.items():
            need[node] = left
        for node in now:
            need[node] = 0
        cause = dict.fromkeys(now, ALWAYS)
        helpers: dict[int, list[int]] = {}
        delayed, sums = self._delayed, self._sums
        while now and until not in cause:
            later: list[int] = []
            for node in now:
                for target, weight in targets[node]:
                    left = need[target]
                    if left > weight:
                        need[target] = left - weight
                        if target in sums:
                            helpers.setdefault(target, []).append(node)
                    elif left > 0:
                        need[target] = 0
                        cause[target] = node
                        (later if target in delayed else now).append(target)
            now = later
        return Firing(cause, helpers)

    def support(self, firing: Firing, goal: int) -> Iterator[int]:
        """The goal, and the nodes that made it fire."""
        found, seen = [goal], {goal, ALWAYS}
        for node in found:
            yield node
            inputs = self._parts.get(node) or (firing.cause[node], *firing.helpers.get(node, ()))
            for each in inputs:
                if each not in seen:
                    seen.add(each)
                    found.append(each)
