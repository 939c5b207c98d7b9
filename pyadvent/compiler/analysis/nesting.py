"""Puts a unit's nodes in a line, with each loop a stretch of it, for a target that has labelled
blocks but no goto.

A jump back goes to the first node of a loop that it is in. Any other goes forward, perhaps into
the middle of a loop. Loops nest, whatever the graph is like.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from pyadvent.compiler.ir.graph import Call, Node


@dataclass(slots=True, eq=False)
class Stretch:
    """A loop, or else the whole line."""

    first: int  # positions in the line
    last: int
    outer: Stretch | None = None
    parts: list[Node | Stretch] = field(default_factory=list)


class Nesting:
    """`jumps` gives the successors that the code itself goes to. Only those make loops."""

    def __init__(self, entries: Iterable[Node], jumps: Callable[[Node], Iterable[Node]]) -> None:
        self.line = _in_order(list(entries))
        self.position = {node: at for at, node in enumerate(self.line)}
        self.whole = Stretch(0, len(self.line) - 1)
        self.loops: dict[Node, Stretch] = {}  # by their first nodes
        self.innermost: dict[Node, Stretch] = {}
        for at, node in enumerate(self.line):
            for target in jumps(node):
                if (first := self.position[target]) <= at:
                    self.loops[target] = Stretch(first, at)
        self._nest()

    def _nest(self) -> None:
        """A loop that overlaps a later one is made to end with it."""
        stretch = self.whole
        for at, node in enumerate(self.line):
            if loop := self.loops.get(node):
                loop.outer = stretch
                stretch.parts.append(loop)
                stretch = loop
            stretch.parts.append(node)
            self.innermost[node] = stretch
            while stretch.outer and stretch.last <= at:
                stretch.last, stretch = at, stretch.outer

    def entered(self, source: Node, target: Node) -> Stretch | None:
        """The outermost loop that a jump forward goes into."""
        entered, stretch = None, self.innermost[target]
        while stretch.outer and stretch.first > self.position[source]:
            entered, stretch = stretch, stretch.outer
        return entered


def following(node: Node) -> tuple[Node, ...]:
    """Its successors, with the return from a call that goes through the run loop."""
    return (node.exit.back,) if isinstance(node.exit, Call) else node.successors


def _in_order(entries: list[Node]) -> list[Node]:
    """As in the source, except that a node comes after all that jump forward to it."""
    forward = _forward_edges(entries)
    waits_for = dict.fromkeys(forward, 0)
    for targets in forward.values():
        for target in targets:
            waits_for[target] += 1
    ready = sorted((node.statement, node.number, node) for node in entries if not waits_for[node])
    line = []
    while ready:
        line.append(node := heappop(ready)[2])
        for target in forward[node]:
            waits_for[target] -= 1
            if not waits_for[target]:
                heappush(ready, (target.statement, target.number, target))
    return line


def _forward_edges(entries: list[Node]) -> dict[Node, list[Node]]:
    """All but those that close a cycle, as a search in depth finds them."""
    forward: dict[Node, list[Node]] = {}
    for entry in entries:
        forward[entry] = []
        path: dict[Node, Iterator[Node]] = {entry: iter(following(entry))}
        while path:
            node = next(reversed(path))
            for target in path[node]:
                if target not in path:
                    forward[node].append(target)
                if target not in forward:
                    forward[target], path[target] = [], iter(following(target))
                    break
            else:
                path.popitem()
    return forward
