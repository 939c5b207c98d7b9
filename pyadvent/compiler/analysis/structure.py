"""Flow graph → nested ifs and loops, for a target that has no goto.

The method is Ramsey's ("Beyond Relooper", 2022): a node with one way in is written where it is
reached, and a node with several is written after the node that dominates them. If a jump cannot
be written with `break` or `continue`, its target becomes the head of a region of its own, and the
plan is made again. A jump to a head goes through the run loop, which costs about two statements.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pyadvent.compiler.analysis.flow import Flow
from pyadvent.compiler.ir.graph import Counter, Node

MOST_EXITS = 12  # of a loop
MOST_ROUNDS = 8  # after these, every join is made a head at once, which keeps planning linear
_SHORT_NODE = 2  # instructions: a node this short is written again in place of a jump to it


class Limits(NamedTuple):
    """How deeply the target lets code nest."""

    loops: int
    blocks: int


class Run(NamedTuple):
    """The node's instructions, and its direct call if it has one."""

    node: Node


class Choice(NamedTuple):
    """Among the successors of `node` or, if that heads the loop just ended, among the loop's
    exits. Each arm has its position among those. The last arm is taken if no other is."""

    node: Node
    after_loop: bool
    arms: list[tuple[int, list[Shape]]]


class End(NamedTuple):
    """The exit of a node that has no successors."""

    node: Node


class Leave(NamedTuple):
    """To the head of another region."""

    target: Node


class Break(NamedTuple):
    exit: int  # a position in the loop's exits


class Continue(NamedTuple):
    pass


@dataclass(slots=True)
class Loop:
    """With a counter, its latch is left out of its body, and its normal end is its first exit."""

    header: Node
    next_trip: Node  # to reach this node is to continue the loop
    counter: Counter | None
    depth: int
    exits: list[Node] = field(default_factory=list)
    body: list[Shape] = field(default_factory=list)
    is_leaf: bool = True  # has no loop, call or I/O in it
    size: int = 0  # in nodes


Shape = Run | Choice | End | Leave | Break | Continue | Loop


class Plan(NamedTuple):
    regions: dict[Node, list[Shape]]
    flow: Flow


def plan(entries: Iterable[Node], limits: Limits, barriers: Container[Node] = ()) -> Plan:
    """Regions for all that the entries reach. The barriers are heads that are planned elsewhere."""
    heads = dict.fromkeys(entries)
    rounds = 0
    while True:
        flow = Flow(heads, barriers)
        if flow.reducible:
            count = len(heads)
            planner = _Planner(flow, limits)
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


def nodes_in(shapes: list[Shape]) -> Iterator[Node]:
    """Those that are run there."""
    for shape in shapes:
        if isinstance(shape, Run):
            yield shape.node
        elif isinstance(shape, Loop):
            yield from nodes_in(shape.body)
            if shape.counter:
                yield shape.next_trip
        elif isinstance(shape, Choice):
            for _, arm in shape.arms:
                yield from nodes_in(arm)


def falls_through(shapes: list[Shape]) -> bool:
    last = shapes[-1] if shapes else None
    if isinstance(last, Choice):
        return any(falls_through(arm) for _, arm in last.arms)
    if isinstance(last, Loop):
        return bool(last.exits)
    return last is None or isinstance(last, Run)


class _Planner:
    def __init__(self, flow: Flow, limits: Limits) -> None:
        self.new_heads: dict[Node, None] = {}
        self._flow = flow
        self._limits = limits
        self._head: Node
        self._reached: set[Node] = set()
        self._size = dict.fromkeys(flow.order, 1)  # how many nodes each dominates
        # The joins that are written after a node, or after a whole loop, in reverse order.
        self._after_node: dict[Node, list[Node]] = defaultdict(list)
        self._after_loop: dict[Node, list[Node]] = defaultdict(list)
        for node in reversed(flow.order):
            if dominator := flow.dominator.get(node):
                self._size[dominator] += self._size[node]
                if len(flow.forward[node]) > 1 and not self._is_counted_latch(node):
                    self._place_join(node, dominator)

    def _place_join(self, join: Node, dominator: Node) -> None:
        staying = set(self._flow.enclosing_loops(join))
        left = [loop for loop in self._flow.enclosing_loops(dominator) if loop not in staying]
        if left:
            self._after_loop[left[-1]].append(join)
        else:
            self._after_node[dominator].append(join)

    def _is_counted_latch(self, node: Node) -> bool:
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
        """What `start` dominates, up to the end of `loop`. After it, control falls to `follow`."""
        shapes: list[Shape] = []
        joins: list[Node] = []
        node: Node | None = start
        while node:
            if node in self._flow.latches and not (loop and loop.header is node):
                shapes.append(inner := self._loop(node, loop, depth))
                joins += self._after_loop.get(node, ())
                choice, targets = Choice(node, True, []), tuple(inner.exits)
            else:
                shapes.append(Run(node))
                joins += self._after_node.get(node, ())
                choice, targets = Choice(node, False, []), node.successors
                if loop:
                    loop.size += 1
                    loop.is_leaf &= not node.slow
                if not targets:
                    shapes.append(End(node))
            node = self._choose(
                choice, targets, shapes, joins[-1] if joins else follow, loop, depth
            )
            while not node and joins:
                join = joins.pop()
                node = join if join in self._reached else None
        return shapes

    def _loop(self, header: Node, outer: Loop | None, depth: int) -> Loop:
        loop = Loop(header, header, None, outer.depth + 1 if outer else 1)
        latch = self._flow.latches[header][0]
        if self._is_counted_latch(latch):
            loop.next_trip, loop.counter = latch, latch.counter
            loop.exits.append(latch.successors[1])
        if outer:
            outer.is_leaf = False
        if loop.depth > self._limits.loops:
            self.new_heads[header] = None
        else:
            loop.body = self._sequence(header, loop.next_trip, loop, depth + 1)
        return loop

    def _choose(
        self,
        choice: Choice,
        targets: tuple[Node, ...],
        shapes: list[Shape],
        follow: Node | None,
        loop: Loop | None,
        depth: int,
    ) -> Node | None:
        """Fills in the choice's arms, and adds it to `shapes`. If only the longest arm can fall
        through, that arm is left empty and its node is returned, to be written without nesting."""
        if not targets:
            return None
        longest = targets[0]
        if len(targets) > 1:
            sizes = [self._size[each] if self._is_inline(each, loop) else 0 for each in targets]
            *others, last = sorted(range(len(targets)), key=sizes.__getitem__)
            longest, arms = targets[last], choice.arms
            arms += [(at, self._arm(targets[at], follow, loop, depth + 1)) for at in others]
            shapes.append(choice)
            if any(falls_through(arm) for _, arm in arms):
                arms.append((last, self._arm(longest, follow, loop, depth + 1)))
                return None
            arms.append((last, []))
        if self._is_inline(longest, loop):
            return longest
        shapes += self._jump(longest, follow, loop)
        return None

    def _arm(self, target: Node, follow: Node | None, loop: Loop | None, depth: int) -> list[Shape]:
        if not self._is_inline(target, loop):
            return self._jump(target, follow, loop)
        if depth > self._limits.blocks:
            self.new_heads[target] = None
            return []
        return self._sequence(target, follow, loop, depth)

    def _is_inline(self, node: Node, loop: Loop | None) -> bool:
        flow = self._flow
        if node not in flow.dominator or len(flow.forward[node]) > 1:
            return False
        return not loop or (
            node is not loop.next_trip and loop.header in flow.enclosing_loops(node)
        )

    def _jump(self, target: Node, follow: Node | None, loop: Loop | None) -> list[Shape]:
        if target is follow:
            self._reached.add(target)
            return []
        if loop and target is loop.next_trip:
            return [Continue()]
        if target not in self._flow.dominator and target is not self._head:
            return [Leave(target)]
        is_short = len(target.instructions) <= _SHORT_NODE and not target.slow
        if is_short and not target.successors:
            return [Run(target), End(target)]
        if loop and loop.header not in self._flow.enclosing_loops(target):
            if target not in loop.exits and len(loop.exits) < MOST_EXITS:
                loop.exits.append(target)
            if target in loop.exits:
                return [Break(loop.exits.index(target))]
        elif is_short and loop and target.successors == (loop.next_trip,):
            return [Run(target), Continue()]
        self.new_heads[target] = None
        return [Leave(target)]
