"""Tries a branch the other way, to see whether it mattered.

Dependence cannot tell that where the other way may lead to the same line as well.
"""

from contextlib import suppress

from pyadvent.compiler.ir import graph
from pyadvent.inspector.replay import STRIDE
from pyadvent.inspector.why.operands import Run
from pyadvent.inspector.why.recording import Recording
from pyadvent.job.job import Job
from pyadvent.job.tasks import Task
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Machine, Status

_MOST_WAYS = 4  # a branch with more others is taken to matter
_DETOUR = 2_000  # statements: how much longer than the real one the other way may be


class Flipper:
    """The `spare` machine does the running, so that no job keeps anything of it."""

    def __init__(
        self, recording: Recording, copy: Job, spare: Machine, request: int, line: str
    ) -> None:
        self._recording, self._copy, self._spare = recording, copy, spare
        self._request, self._line = request, line

    def mattered(self, run: Run) -> Task[bool]:
        """Whether, on some other way, the same statement does not print the line in this turn."""
        recording, first = self._recording, run.steps[0]
        position, ways = recording.position(first), self._other_ways(run)
        if not run.is_whole or position.turn != recording.turn_of(self._request):
            return True
        if not 0 < len(ways) <= _MOST_WAYS:
            return True
        yield from self._copy.seeking(*position)
        snapshot = self._copy.machine.snapshot()
        last = (recording.position(len(recording.steps) - 1).count or 0) + _DETOUR
        for branch, way in ways:
            self._spare.restore(snapshot)
            if not (yield from self._prints(branch, way, last, position.turn)):
                return True
        return False

    def _other_ways(self, run: Run) -> list[tuple[graph.Node, graph.Node]]:
        """Each with the node after which to take it."""
        nodes, decisions = self._recording.steps, self._recording.ir.source_map.decisions
        ways: dict[graph.Node, graph.Node] = {}
        steps = [step for step in run.steps if decisions.get(nodes[step], "loop") != "loop"]
        taken = {nodes[step + 1] for step in steps if step + 1 < len(nodes)}
        for branch in (nodes[step] for step in steps):
            work = list(branch.successors)
            while work:
                way = work.pop()
                if decisions[branch] == decisions.get(way) == "choice" and not way.begins:
                    work += way.successors
                elif way not in taken:
                    ways.setdefault(way, branch)
        return [(branch, way) for way, branch in ways.items()]

    def _prints(self, branch: graph.Node, way: graph.Node, last: int, turn: int) -> Task[bool]:
        machine, request = self._spare, self._recording.steps[self._request].number
        has_branched = has_turned = is_asked = False
        paper, teletype = "", machine.devices.teletype

        def on_node(number: int) -> int:
            nonlocal has_branched, has_turned, is_asked
            if has_branched and not has_turned:
                number, has_turned = way.number, True
            has_branched |= number == branch.number
            is_asked |= has_turned and number == request
            return number

        machine.on_node = on_node
        with suppress(Fault):
            while machine.trace(STRIDE) is Status.RUNNING and machine.count < last:
                paper += teletype.take()
                if is_asked and self._line in paper:
                    break
                yield turn
        return is_asked and self._line in paper + teletype.take()
