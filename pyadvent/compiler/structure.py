"""Flow graph → nested ifs and loops, since Python has no goto.

The method is Ramsey's ("Beyond Relooper", 2022): a node with one way in is written where it is
reached, and a node with several is written after the node that dominates them. Where Python cannot
say the jump, its target becomes the head of a region of its own, and the plan is made again. A jump
to a head returns its number to the run loop, which costs about as much as two statements.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pyadvent.compiler.flow import Flow
from pyadvent.compiler.graph import Counter, Node

# Python allows 20 loops and 100 levels of indentation in one another.
DEEPEST_LOOP = 12
DEEPEST_NESTING = 40
MOST_EXITS = 12
MOST_ROUNDS = 8  # after these, the plan gives up on every join at once, so as to stay linear


class Run(NamedTuple):
    node: Node


class Choice(NamedTuple):
    """Each arm has its condition; the last has none."""

    node: Node
    arms: list[tuple[str, list[Shape]]]


class Return(NamedTuple):
    node: Node
    value: str


class Break(NamedTuple):
    exit: int  # a position in the loop's exits


class Continue(NamedTuple):
    pass


@dataclass(slots=True)
class Loop:
    """With a counter it is a `for`, whose normal end is its first exit. After it, `go` holds the
    number of the exit that was taken, if there are several."""

    header: Node
    again: Node  # to reach this node is to go round
    counter: Counter | None
    depth: int
    exits: list[Node] = field(default_factory=list)
    body: list[Shape] = field(default_factory=list)
    is_plain: bool = True  # has no loop, call or I/O in it
    size: int = 0


Shape = Run | Choice | Return | Break | Continue | Loop


class Plan(NamedTuple):
    regions: dict[Node, list[Shape]]
    flow: Flow


def plan(entries: Iterable[Node], barriers: Container[Node] = ()) -> Plan:
    """Regions for all that the entries reach short of the barriers, which are others' heads."""
    heads = dict.fromkeys(entries)
    rounds = 0
    while True:
        flow = Flow(heads, barriers)
        if flow.sound:
            count = len(heads)
            planner = _Planner(flow)
            regions = {head: planner.region(head) for head in list(heads)}
            heads.update(planner.new_heads)
            if len(heads) == count:
                return Plan(regions, flow)
        rounds += 1
        if rounds == MOST_ROUNDS:
            heads.update(dict.fromkeys(_joins(flow.order)))


def _joins(nodes: list[Node]) -> Iterable[Node]:
    within, seen = set(nodes), set()
    for node in nodes:
        for successor in node.successors:
            if successor in seen and successor in within:
                yield successor
            seen.add(successor)


def falls_through(shapes: list[Shape]) -> bool:
    last = shapes[-1] if shapes else None
    if isinstance(last, Choice):
        return any(falls_through(arm) for _, arm in last.arms)
    if isinstance(last, Loop):
        return bool(last.exits)
    return last is None or isinstance(last, Run)


class _Planner:
    def __init__(self, flow: Flow) -> None:
        self.new_heads: dict[Node, None] = {}
        self._flow = flow
        self._head: Node
        self._reached: set[Node] = set()
        self._size = dict.fromkeys(flow.order, 1)  # of what a node dominates
        # The joins that are written after a node, or after a whole loop; the first one last.
        self._after_node: dict[Node, list[Node]] = defaultdict(list)
        self._after_loop: dict[Node, list[Node]] = defaultdict(list)
        for node in reversed(flow.order):
            if dominator := flow.dominator.get(node):
                self._size[dominator] += self._size[node]
                if len(flow.forward[node]) > 1 and not self._is_for_latch(node):
                    self._place_join(node, dominator)

    def _place_join(self, join: Node, dominator: Node) -> None:
        staying = set(self._flow.loops_round(join))
        left = [loop for loop in self._flow.loops_round(dominator) if loop not in staying]
        if left:
            self._after_loop[left[-1]].append(join)
        else:
            self._after_node[dominator].append(join)

    def _is_for_latch(self, node: Node) -> bool:
        header = self._flow.loop.get(node)
        return bool(node.counter and header is node.successors[0]) and (
            self._flow.latches[node.successors[0]] == [node]
        )

    def region(self, head: Node) -> list[Shape]:
        self._head = head
        return self._sequence(head, None, None, 0)

    def _sequence(
        self, start: Node, follow: Node | None, loop: Loop | None, depth: int
    ) -> list[Shape]:
        """What `start` dominates, up to the end of `loop`. To fall off its end is to `follow`."""
        shapes: list[Shape] = []
        joins: list[Node] = []
        node: Node | None = start
        while node:
            if node in self._flow.latches and not (loop and loop.header is node):
                shapes.append(inner := self._loop(node, loop, depth))
                joins += self._after_loop.get(node, ())
                arms = [(f"go == {number}", exit) for number, exit in enumerate(inner.exits)]
            else:
                shapes.append(Run(node))
                joins += self._after_node.get(node, ())
                arms = list(zip((node.condition, f"not {node.condition}"), node.successors))  # noqa: B905
                if loop:
                    loop.size += 1
                    loop.is_plain &= not node.slow
                if not arms:
                    shapes.append(Return(node, node.ending))
            node = self._choose(node, arms, shapes, joins[-1] if joins else follow, loop, depth)
            while not node and joins:
                join = joins.pop()
                node = join if join in self._reached else None
        return shapes

    def _loop(self, header: Node, outer: Loop | None, depth: int) -> Loop:
        loop = Loop(header, header, None, outer.depth + 1 if outer else 1)
        latch = self._flow.latches[header][0]
        if self._is_for_latch(latch):
            loop.again, loop.counter = latch, latch.counter
            loop.exits.append(latch.successors[1])
        if outer:
            outer.is_plain = False
        if loop.depth > DEEPEST_LOOP:
            self.new_heads[header] = None
        else:
            loop.body = self._sequence(header, loop.again, loop, depth + 1)
        return loop

    def _choose(
        self,
        node: Node,
        arms: list[tuple[str, Node]],
        shapes: list[Shape],
        follow: Node | None,
        loop: Loop | None,
        depth: int,
    ) -> Node | None:
        """Adds the choice. If only its longest arm goes on, the caller writes that, unnested."""
        if not arms:
            return None
        if len(arms) > 1:
            arms.sort(key=lambda arm: self._size[arm[1]] if self._is_inline(arm[1], loop) else 0)
        *others, (_, longest) = arms
        written = [(test, self._arm(target, follow, loop, depth + 1)) for test, target in others]
        if any(falls_through(arm) for _, arm in written):
            written.append(("", self._arm(longest, follow, loop, depth + 1)))
            shapes.append(Choice(node, written))
            return None
        if written:
            shapes.append(Choice(node, [*written, ("", [])]))
        if self._is_inline(longest, loop):
            return longest
        shapes += self._jump(longest, follow, loop)
        return None

    def _arm(self, target: Node, follow: Node | None, loop: Loop | None, depth: int) -> list[Shape]:
        if not self._is_inline(target, loop):
            return self._jump(target, follow, loop)
        if depth > DEEPEST_NESTING:
            self.new_heads[target] = None
            return []
        return self._sequence(target, follow, loop, depth)

    def _is_inline(self, node: Node, loop: Loop | None) -> bool:
        flow = self._flow
        if node not in flow.dominator or len(flow.forward[node]) > 1:
            return False
        return not loop or (node is not loop.again and loop.header in flow.loops_round(node))

    def _jump(self, target: Node, follow: Node | None, loop: Loop | None) -> list[Shape]:
        if target is follow:
            self._reached.add(target)
            return []
        if loop and target is loop.again:
            return [Continue()]
        if target not in self._flow.dominator and target is not self._head:
            return [Return(target, str(target.number))]
        is_short = len(target.steps) <= 3 and not target.slow
        if is_short and not target.successors:
            return [Run(target), Return(target, target.ending)]
        if loop and loop.header not in self._flow.loops_round(target):
            if target not in loop.exits and len(loop.exits) < MOST_EXITS:
                loop.exits.append(target)
            if target in loop.exits:
                return [Break(loop.exits.index(target))]
        elif is_short and loop and target.successors == (loop.again,):
            return [Run(target), Continue()]
        self.new_heads[target] = None
        return [Return(target, str(target.number))]
