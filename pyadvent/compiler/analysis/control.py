"""Post-dominators, and where a branch can lead, within one turn.

A turn ends where the program stops or waits for a line, and so at a call that cannot return
without doing one of those. A call that only may do so is taken to return, and a fault is no way
out at all: otherwise every statement would depend on every check before it.

A unit is analysed when it is first asked about.
"""

from collections import defaultdict

from pyadvent.compiler.ir.graph import Call, Fail, Node, Program, Return, Stop, Unit, Wait

_DEEPEST = 40  # calls; a routine that is further down is taken to return
_FEW = 2  # branches


class Control:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._waits = {node for unit in program.units.values() for node in unit.terminal_reads}
        self._returns: dict[Node, bool] = {}  # by entry
        self._joins: dict[Unit, dict[Node, Node | None]] = {}

    def joins(self, unit: Unit) -> dict[Node, Node | None]:
        """Each node's immediate post-dominator: the first node through which all ways on from it
        lead. It is None if they meet only at the end of the turn or of the unit."""
        if unit not in self._joins:
            self._joins[unit] = self._post_dominators(unit)
        return self._joins[unit]

    def may_lead(self, branch: Node, way: Node, target: Node) -> bool:
        """Whether one way of a branch leads readily to the target, before the ways join: either
        past few other branches, or with no jump back. In a tangle, all leads there in the end."""
        join = self.joins(self._program.unit_of(branch)).get(branch)
        decisions, met = self._program.source_map.decisions, set()
        work = [(way, 0, True)]
        while work:
            node, tests, is_forward = state = work.pop()
            if state in met or node is branch or node is join:
                continue
            if node is target:
                return True
            met.add(state)
            tests = min(tests + (node in decisions), _FEW + 1)
            for after in () if self._ends_turn(node) else _next(node):
                onward = is_forward and node.statement <= after.statement <= target.statement
                if onward or tests <= _FEW:
                    work.append((after, tests, onward))
        return False

    def _ends_turn(self, node: Node, depth: int = 0) -> bool:
        if isinstance(exit := node.exit, Call):
            return not self._can_return(exit.entry, depth + 1)
        return node in self._waits or isinstance(exit, Stop)

    def _can_return(self, entry: Node, depth: int) -> bool:
        if entry in self._returns or depth > _DEEPEST:
            return self._returns.get(entry, True)
        self._returns[entry] = True  # for a routine that calls itself
        seen, work = {entry}, [entry]
        while work:
            node = work.pop()
            if isinstance(node.exit, Return):
                return True
            if not self._ends_turn(node, depth):
                fresh = [each for each in _next(node) if each not in seen]
                seen.update(fresh)
                work += fresh
        self._returns[entry] = False
        return False

    def _post_dominators(self, unit: Unit) -> dict[Node, Node | None]:
        """Cooper, Harvey and Kennedy's algorithm, on the reversed graph. None is the way out."""
        after: dict[Node, tuple[Node | None, ...]] = {}
        before: dict[Node | None, list[Node]] = defaultdict(list)
        work = list(unit.entries.values())
        while work:
            if (node := work.pop()) not in after:
                work += (successors := _next(node))
                leaves = isinstance(node.exit, Return) or self._ends_turn(node)
                after[node] = (None,) if leaves else successors
                for successor in after[node]:
                    before[successor].append(node)
        rank: dict[Node | None, int] = {None: -1}  # in postorder; -1 until that is known
        order: list[Node] = []
        for node in before[None]:
            _postorder(node, before, rank, order)
        # What is left leads only to a fault or an endless loop. Let it leave by its last node.
        for node in sorted(after.keys() - rank.keys(), key=lambda node: -node.statement):
            if node not in rank and after[node] and not _only_faults(node):
                after[node] = (None,)
                _postorder(node, before, rank, order)
        # Ranks, with the way out highest, are quicker to compare than nodes.
        out = rank[None] = len(order)
        ways = [[rank[each] for each in after[node] if each in rank] for node in order]
        joins = [-1] * out + [out]
        changed = True
        while changed:
            changed = False
            for at in reversed(range(out)):
                join = -1
                for other in ways[at]:
                    if joins[other] < 0:
                        continue
                    while join >= 0 and join != other:
                        if join < other:
                            join = joins[join]
                        else:
                            other = joins[other]
                    join = other
                if joins[at] != join:
                    joins[at], changed = join, True
        nodes = [*order, None]
        return {node: nodes[join] for node, join in zip(order, joins, strict=False)}


def _next(node: Node) -> tuple[Node, ...]:
    return (node.exit.back,) if isinstance(node.exit, Call) else node.successors


def _only_faults(node: Node) -> bool:
    """Whether it goes at once to a fault, or to wait for a file that is not the teletype."""
    return all(isinstance(each.exit, Fail | Wait) for each in _next(node))


def _postorder(
    start: Node,
    before: dict[Node | None, list[Node]],
    rank: dict[Node | None, int],
    order: list[Node],
) -> None:
    if start in rank:
        return
    rank[start] = -1
    path = [(start, iter(before[start]))]
    while path:
        node, others = path[-1]
        for other in others:
            if other not in rank:
                rank[other] = -1
                path.append((other, iter(before[other])))
                break
        else:
            rank[node] = len(order)
            order.append(node)
            path.pop()
