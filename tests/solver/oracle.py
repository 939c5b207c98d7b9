"""The true answers for a small world, from trying every command in every state."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from pyadvent.solver.actions import DROP_ALL, TAKE_ALL, Action
from pyadvent.solver.problem import Analysis
from pyadvent.solver.program import started, state_of
from pyadvent.solver.state import ENDING, SCORE, WIN, WON
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.model import COMPASS


def every_action(analysis):
    world = analysis.world
    items = range(1, len(world.items) + 1)
    ways = dict.fromkeys([*COMPASS, *world.named_ways, *(way.name for way in world.exits)])
    actions = [TAKE_ALL, DROP_ALL, *(Action("go", direction=way) for way in ways)]
    for name, verb in world.verbs.items():
        for count in sorted({phrase.count("_") for phrase in verb.phrases} if name != "go" else ()):
            others = range(len(world.topics) + 1) if name == "ask" else items
            actions += [Action(name, *objects) for objects in product(*[items, others][:count])]
    return list(filter(analysis.can_type, actions))


class Truth(NamedTuple):
    winnable: bool
    dead_end: int | None  # the fewest commands
    loss: int | None
    unearnable: list[int]  # lines
    full_marks: bool | None  # None if there are no points


class Space:
    """Every state of a world. It is left `whole` only if there are no more than `most`."""

    def __init__(self, program, *, real, most, seed=0):
        self.analysis = analysis = Analysis(program.world, 256)
        self._job = started(program, seed)
        self._actions = every_action(analysis)
        start = tuple(state_of(analysis.layout, self._job))
        self._saved = {start: self._job.get_state()}
        self.depths, self._parents = {start: 0}, defaultdict(set)
        self.children = defaultdict(set)
        queue = [start]
        for state in queue:
            if len(queue) > most:
                break
            for after in () if state[ENDING] else (self._real if real else self._modelled)(state):
                self._parents[after].add(state)
                self.children[state].add(after)
                if after not in self.depths:
                    self.depths[after] = self.depths[state] + 1
                    queue.append(after)
        self.whole = len(queue) <= most

    def _real(self, state):
        job, after = self._job, state
        job.set_state(self._saved[state])
        memory = Memory(self.analysis.world, job.machine)
        actions = [action for action in self._actions if all(map(memory.at_hand, action.items))]
        for line in self.analysis.lines(actions):
            if after != state:
                job.set_state(self._saved[state])
            job.send(line)
            after = tuple(state_of(self.analysis.layout, job))
            if after not in self._saved:
                self._saved[after] = job.get_state()
            yield after

    def _modelled(self, state):
        state = list(state)
        afters = (self.analysis.game.step(state, action) for action in self._actions)
        return {tuple(after) for after in afters if after}

    def leading_to(self, goal):
        found = [state for state in self.depths if goal.is_met(state)]
        known = set(found)
        for state in found:
            found += self._parents[state] - known
            known |= self._parents[state]
        return known

    def truth(self):
        world, depths, winnable = self.analysis.world, self.depths, self.leading_to(WIN)
        lost = [state for state in depths if winnable and state not in winnable]
        prizes = [prize for prize in self.analysis.layout.prizes if prize.points > 0]
        return Truth(
            bool(winnable),
            min((depths[state] for state in lost if not state[ENDING]), default=None),
            min((depths[state] for state in lost if state[ENDING]), default=None),
            sorted(prize.line for prize in prizes if not any(s[prize.slot] for s in depths)),
            any(s[ENDING] == WON and s[SCORE] >= world.max_score for s in depths)
            if world.max_score
            else None,
        )


def claimed(report, world):
    """The same, from a report that is complete."""
    assert all(finding.complete for finding in report.findings), report
    lengths = {finding.kind: len(finding.commands) or None for finding in report.findings}
    points = [finding for finding in report.findings if finding.kind == "points"]
    full = any("can be won with full marks" in finding.text for finding in points)
    return Truth(
        report.verdict == "won",
        lengths.get("dead end"),
        lengths.get("loss"),
        sorted(finding.line for finding in points if finding.line),
        full if world.max_score else None,
    )
