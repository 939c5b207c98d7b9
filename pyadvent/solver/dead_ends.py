"""The shortest way to a state in which the game goes on, but can no longer be won."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

from pyadvent.solver.actions import WAIT, Action, unwound
from pyadvent.solver.exhaustive import Visit, breadth_first, successors
from pyadvent.solver.limits import Work, race, within
from pyadvent.solver.problem import Problem
from pyadvent.solver.relevance import Key
from pyadvent.solver.state import DICE, ENDING, ROOM, State

Route = tuple[Action, "Route"] | None  # to a win. It shares its end with other routes

EFFORT = 30_000  # work to decide one state, before it is left till last
PATIENCE = 2_000  # turns for which a probe does nothing


def _actions(route: Route) -> Iterator[Action]:
    while route:
        action, route = route
        yield action


class DeadEnds:
    """What it has learnt so far can be read at any time."""

    def __init__(self, problem: Problem, start: State, win: Sequence[Action]) -> None:
        self.way: list[Action] | None = None  # the shortest that has been found
        self.at_least = 1  # no way has fewer commands
        self.complete = False
        self._problem, self._start, self._win = problem, start, list(win)
        self._key = problem.slice.key
        layout = problem.slice.layout
        self._scene = itemgetter(ROOM, *problem.slice.slots - {DICE, *layout.counter})
        self._routes: dict[Key, Route] = {}
        self._learn(start, win)

    def searching(self) -> Work[None]:
        yield from race((2, self._sweeping()), (1, self._probing()))

    # Every state, nearest first

    def _sweeping(self) -> Work[bool | None]:
        problem = self._problem
        doubtful: list[Visit] = []
        memory = problem.analysis.slice_memory  # a whole share, as it outlasts the other searches
        for visit in breadth_first(problem.slice, problem.game, self._start, memory):
            yield 1
            if visit is None or visit.state[ENDING]:
                continue
            if not doubtful:
                self.at_least = visit.depth
            if self.way is not None and visit.depth >= len(self.way):
                break
            winnable = yield from self._judging(visit, EFFORT)
            if winnable is None:
                doubtful.append(visit)
            elif not winnable:
                self._offer(unwound(visit.path))
                break
        for visit in doubtful:
            self.at_least = visit.depth
            if self.way is not None and visit.depth >= len(self.way):
                break
            winnable = yield from self._judging(visit, None)
            if winnable is None:
                return None
            if not winnable:
                self._offer(unwound(visit.path))
        self.complete = True
        return True

    def _judging(self, visit: Visit, effort: int | None) -> Work[bool | None]:
        """Whether it can be won. Most can: by taking the move back, or by carrying on as before."""
        problem, routes, state = self._problem, self._routes, visit.state
        if self._key(state) in routes:
            return True
        starts: list[list[Action]] = [[]]
        for action, after in successors(problem.slice, problem.game, state):
            yield 1
            if self._key(after) in routes or problem.goal.is_met(after):
                routes[self._key(state)] = action, routes.get(self._key(after))
                return True
            if self._scene(after) == self._scene(visit.parent) and len(starts) < 2:
                starts.append([action])
        onward = routes.get(self._key(visit.parent))
        for start in reversed(starts):
            last, done = problem.follow(state, (*start, *_actions(onward)))
            yield len(done)
            if problem.goal.is_met(last):
                routes[self._key(state)] = (start[0], onward) if start else onward
                return True
        answer = yield from within(effort, problem.deciding(state))
        if answer and answer.way is not None:
            self._learn(state, answer.way, whole=False)
        return None if answer is None else answer.way is not None

    def _learn(self, state: State, way: Sequence[Action], *, whole: bool = True) -> None:
        route: Route = None
        for action in reversed(way):
            route = action, route
        self._routes[self._key(state)] = route
        while whole and route and (after := self._problem.game.step(state, route[0])):
            state, route = after, route[1]
            self._routes[self._key(state)] = route

    def _offer(self, way: list[Action]) -> None:
        if self.way is None or len(way) < len(self.way):
            self.way = way

    # One slip on the way to the win, which finds dead ends that lie too deep for the sweep

    def _probing(self) -> Work[bool | None]:
        problem, win, state = self._problem, self._win, self._start
        for index, intended in enumerate(win):
            if self.way is not None and index >= 3 * len(self.way):
                break
            slips = [[action] for action in problem.slice.commands(problem.game, state)]
            for slip in [[], *slips] if intended.verb != "go" else slips:
                rest = win[index + (not slip) :]
                yield from self._trying(state, win[:index], [*slip, *rest])
            state = problem.game.step(state, intended) or state
            if WAIT in problem.slice.typed and (not index or intended.verb != "go"):
                yield from self._trying(state, win[: index + 1], self._idling(state))
        return None

    def _idling(self, state: State) -> list[Action]:
        """WAIT, for as long as that changes anything."""
        for turns in range(PATIENCE):
            after = self._problem.game.step(state, WAIT) or state
            if after[ENDING] or after[DICE + 1 :] == state[DICE + 1 :]:
                return [WAIT] * turns
            state = after
        return []

    def _trying(self, state: State, before: list[Action], actions: list[Action]) -> Work[None]:
        problem = self._problem
        if not actions:
            return
        last, done = problem.follow(state, actions)
        yield len(done)
        if problem.goal.is_met(last):
            return
        if last[ENDING]:
            done.pop()
        way = [*before, *done]
        if (yield from self._is_stuck(way)):
            self._offer((yield from self._shrinking(way)))

    def _is_stuck(self, way: Sequence[Action]) -> Work[bool]:
        problem = self._problem
        last, done = problem.follow(self._start, way)
        yield len(way) + problem.relaxation.cost
        return len(done) == len(way) and not last[ENDING] and problem.relaxation.is_hopeless(last)

    def _shrinking(self, way: list[Action]) -> Work[list[Action]]:
        low, high = 0, len(way)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (low, middle) if (yield from self._is_stuck(way[:middle])) else (middle, high)
            )
        way = way[:high]
        if self.way is not None and len(way) > 3 * len(self.way):
            return way
        self._offer(way)
        for size in (16, 8, 4, 3, 2, 1, 2, 1):
            for index in range(len(way) - size, -1, -1):
                shorter = way[:index] + way[index + size :]
                if len(shorter) < len(way) and (yield from self._is_stuck(shorter)):
                    self._offer(way := shorter)
        return way
