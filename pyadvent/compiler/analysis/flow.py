"""Dominators and loops of a flow graph that is cut into regions.

A region is what one function of the generated code runs: a *head*, and the nodes that can be
reached only through it. A node that two regions reach, or that is a second way into a loop,
becomes a head too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator

from pyadvent.compiler.ir.graph import Node


class Flow:
    """It adds to `heads`. If it finds a loop with two ways in, it is not `reducible`, and the
    analysis must be made again with the new heads."""

    def __init__(self, heads: dict[Node, None], barriers: Container[Node]) -> None:
        self.heads = heads
        self.reducible = True
        self.order = _reverse_postorder(heads, barriers)
        self.rank = {node: rank for rank, node in enumerate(self.order)}
        self.forward: dict[Node, list[Node]] = defaultdict(list)  # predecessors, less the latches
        self.latches: dict[Node, list[Node]] = defaultdict(list)  # what jumps back to each header
        self.head: dict[Node, Node] = {}
        self.dominator: dict[Node, Node] = {}
        self.loop: dict[Node, Node] = {}  # the header of the innermost loop that a node is in
        self.outer: dict[Node, Node] = {}  # the header of the loop that encloses a loop
        self._find_dominators()
        self._find_latches()
        if self.reducible:
            self._find_loops()

    def enclosing_loops(self, node: Node) -> Iterator[Node]:
        header = self.loop.get(node)
        while header:
            yield header
            header = self.outer.get(header)

    def _find_dominators(self) -> None:
        rank, dominator, head, heads = self.rank, self.dominator, self.head, self.heads
        for node in self.order:
            if node not in heads:
                first, *others = reversed(self.forward[node])
                for other in others:
                    if head[other] is not head[first]:
                        heads[node] = None
                        break
                    while first is not other:
                        if rank[first] > rank[other]:
                            first = dominator[first]
                        else:
                            other = dominator[other]
                else:
                    dominator[node] = first
                    head[node] = head[first]
            if node in heads:
                head[node] = node
            for successor in node.successors:
                if rank.get(successor, -1) > rank[node]:
                    self.forward[successor].append(node)

    def _find_latches(self) -> None:
        rank = self.rank
        for node in self.order:
            for successor in node.successors:
                if successor not in rank or rank[successor] > rank[node]:
                    continue
                above = node
                while rank[above] > rank[successor] and above in self.dominator:
                    above = self.dominator[above]
                if above is successor:
                    self.latches[successor].append(node)
                elif successor not in self.heads:
                    self.heads[successor] = None
                    self.reducible = False

    def _find_loops(self) -> None:
        for header in sorted(self.latches, key=self.rank.__getitem__, reverse=True):
            self.loop[header] = header
            work = list(self.latches[header])
            while work:
                node = work.pop()
                if node not in self.loop:
                    self.loop[node] = header
                    work += self.forward[node]
                    continue
                *_, outermost = self.enclosing_loops(node)
                if outermost is not header:
                    self.outer[outermost] = header
                    work += self.forward[outermost]


def _reverse_postorder(heads: dict[Node, None], barriers: Container[Node]) -> list[Node]:
    seen = set(heads)
    order: list[Node] = []
    for head in heads:
        path = [(head, iter(head.successors))]
        while path:
            node, successors = path[-1]
            for successor in successors:
                if successor not in seen and successor not in barriers:
                    seen.add(successor)
                    path.append((successor, iter(successor.successors)))
                    break
            else:
                order.append(node)
                path.pop()
    order.reverse()
    return order
