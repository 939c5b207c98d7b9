"""The best way on from a state of a world. Limits are of work, so every machine advises alike."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from pyadvent.solver.actions import Action
from pyadvent.solver.limits import Work, within
from pyadvent.solver.problem import Analysis, Answer
from pyadvent.solver.report import can_end_in_a_win
from pyadvent.solver.state import ENDING, WIN, Goal, State
from pyadvent.worlds.model import World

EFFORT = 150_000  # work for one search: a second or two
EFFORT_A_ROOM = 3_000  # and this for each room
MEGABYTES = 128
REMEMBERED = 2_000_000  # slots of the states whose plans are kept, for each world

Loss = Literal["points", "win"]  # what is proved to be out of reach


class Plan(NamedTuple):
    way: list[Action]  # it is shared, and this state's part starts at `start`
    start: int = 0
    loss: Loss | None = None

    @property
    def ahead(self) -> list[Action]:
        return self.way[self.start :]


@lru_cache(maxsize=4)
def _remembered(world: World) -> dict[tuple[int, ...], Plan]:
    """A new Guide must go on with the same plan, or two could send a player to and fro."""
    return {}


class Plans:
    def __init__(self, world: World) -> None:
        self.analysis = Analysis(world, MEGABYTES)
        self._known = _remembered(world)
        self._effort = EFFORT + EFFORT_A_ROOM * len(world.rooms)
        self._win = WIN if can_end_in_a_win(world) else None
        self._best = Goal(WIN.endings if self._win else (), world.max_score or None)
        self._latest: list[Action] = []

    def planning(self, state: State) -> Work[Plan]:
        """Towards full marks, or else any win. Its way is empty if none was found."""
        plan = self._known.get(tuple(state))
        if plan is None:
            plan = yield from self._searching(state)
            self._remember(state, plan)
        self._latest = plan.ahead
        return plan

    def _searching(self, state: State) -> Work[Plan]:
        best = yield from within(self._effort, self._solving(self._best, state))
        if best and best.way is not None:
            return Plan(best.way)
        win = best
        if self._win and self._best != self._win:
            win = yield from within(self._effort, self._solving(self._win, state))
        if self._win and win and win.way is None:
            return Plan([], loss="win")
        return Plan((win and win.way) or [], loss="points" if best else None)

    def _solving(self, goal: Goal, state: State) -> Work[Answer | None]:
        if state[ENDING] or goal.is_met(state):
            return Answer([] if goal.is_met(state) else None)
        problem = yield from self.analysis.posing(goal)
        last, way = problem.follow(state, self._latest)
        if not goal.is_met(last):
            answer = yield from problem.deciding(state)
            if answer is None or answer.way is None:
                return answer
            way = answer.way
        polishing = problem.polishing(state, way)
        try:
            while True:
                next(polishing)
                yield 0  # it has its own limit, and must not lose the way
        except StopIteration as end:
            return Answer(end.value)

    def _remember(self, state: State, plan: Plan) -> None:
        if len(self._known) * len(state) > REMEMBERED:
            self._known.clear()
        self._known[tuple(state)] = plan
        for start, action in enumerate(plan.way[:-1], 1):
            state = self.analysis.game.step(state, action) or state
            self._known[tuple(state)] = plan._replace(start=start)
