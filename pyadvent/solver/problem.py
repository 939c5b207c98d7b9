"""One world and one goal: is there a way to it from a given state?"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pyadvent.solver.abstraction import AbstractGame, forgotten
from pyadvent.solver.actions import Action, unwound
from pyadvent.solver.exhaustive import breadth_first
from pyadvent.solver.game import Game
from pyadvent.solver.greedy import Greedy
from pyadvent.solver.limits import Work, race, within
from pyadvent.solver.relaxed import Relaxation
from pyadvent.solver.relevance import Slice
from pyadvent.solver.state import ENDING, ROOM, Goal, Layout, State
from pyadvent.solver.variables import Variables
from pyadvent.worlds.english import Commands
from pyadvent.worlds.model import World

SEARCHES = (
    5  # that may share the memory: three in a race, the slices, and one that started the race
)
HEAD_START = 150  # relaxed plans
POLISHING = 20_000  # work to make a way shorter


class Answer(NamedTuple):
    way: list[Action] | None  # None if there is proved to be none
    proof: str = ""  # how: "relaxed", "abstract" or "exhaustive"


class Analysis:
    """What all the problems of one world share."""

    def __init__(self, world: World, megabytes: float) -> None:
        self.world = world
        self.layout = Layout(world)
        self.game = Game(self.layout)
        self.variables = Variables(self.layout)
        self.slice_memory = int(megabytes * 2**20) // SEARCHES
        self.memory = self.slice_memory  # for each search
        commands = Commands(world)
        self._line = cache(lambda action: commands.line(*action))
        self._problems: dict[Goal, Problem] = {}

    def can_type(self, action: Action) -> bool:
        return self._line(action) is not None

    def lines(self, actions: Iterable[Action]) -> tuple[str, ...]:
        return tuple(self._line(action) or "" for action in actions)

    def posing(self, goal: Goal, *, keep: bool = True) -> Work[Problem]:
        """Raises OutOfMemory."""
        if goal in self._problems:
            return self._problems[goal]
        cut = Slice(self.variables, self.can_type)
        yield from cut.cutting(goal, self.slice_memory)
        game = Game(self.layout, cut.rules)
        relaxation = Relaxation(cut, game)
        yield from relaxation.building(goal)
        problem = Problem(self, goal, cut, game, relaxation)
        if keep:
            self._problems[goal] = problem
        return problem


class Problem:
    def __init__(
        self, analysis: Analysis, goal: Goal, cut: Slice, game: Game, relaxation: Relaxation
    ) -> None:
        self.analysis, self.goal = analysis, goal
        self.slice, self.game, self.relaxation = cut, game, relaxation
        self._abstractions: dict[bool, tuple[Slice, AbstractGame]] = {}

    def for_prize(self, slot: int) -> Problem:
        """The same slice with another goal. The score must be relevant in this one."""
        relaxation = self.relaxation.for_prize(slot)
        return Problem(self.analysis, Goal(prize=slot), self.slice, self.game, relaxation)

    @property
    def head_start(self) -> int:
        """The work in which the greedy search mostly succeeds, if it does."""
        return HEAD_START * self.relaxation.cost

    def deciding(self, state: State) -> Work[Answer | None]:
        """None if every search runs out of memory."""
        if self.goal.is_met(state):
            return Answer([])
        yield self.relaxation.cost
        if state[ENDING] or self.relaxation.is_hopeless(state):
            return Answer(None, "relaxed")
        return (
            yield from race(
                (4, self.finding(state)),
                (1, self.exhausting(state)),
                (1, self._abstracting(state)),
                head_start=self.head_start,
            )
        )

    @cached_property
    def _greedy(self) -> Greedy:
        return Greedy(self.slice, self.game, self.relaxation, self.goal)

    def finding(self, state: State) -> Work[Answer | None]:
        way = yield from self._greedy.searching(state, self.analysis.memory)
        return None if way is None else Answer(way)

    def exhausting(self, start: State) -> Work[Answer]:
        """A shortest way."""
        for visit in breadth_first(self.slice, self.game, start, self.analysis.memory):
            if visit and self.goal.is_met(visit.state):
                return Answer(unwound(visit.path))
            yield 1
        return Answer(None, "exhaustive")

    def _abstracting(self, state: State) -> Work[Answer | None]:
        for coarse in (True, False):
            if (yield from within(None, self.refuting(state, coarse=coarse))):
                return Answer(None, "abstract")
        return None

    def refuting(self, start: State, *, coarse: bool) -> Work[bool]:
        """Whether an abstraction proves that there is no way."""
        analysis, goal = self.analysis, self.goal._replace(score=None)
        if coarse not in self._abstractions:
            unknown = forgotten(analysis.variables, counters=coarse)
            cut = Slice(analysis.variables, analysis.can_type, unknown)
            yield from cut.cutting(goal, analysis.slice_memory)
            self._abstractions[coarse] = cut, AbstractGame(cut, unknown, careless=coarse)
        for visit in breadth_first(*self._abstractions[coarse], start, analysis.memory):
            if visit and goal.is_met(visit.state):
                return False
            yield 3
        return True

    def follow(self, state: State, actions: Iterable[Action]) -> tuple[State, list[Action]]:
        """Where they lead, and those that took time. It stops at the goal, or the game's end."""
        done = []
        for action in actions:
            if state[ENDING] or self.goal.is_met(state):
                break
            if after := self.game.step(state, action):
                state = after
                done.append(action)
        return state, done

    def polishing(self, start: State, way: Sequence[Action]) -> Work[list[Action]]:
        """The way, less the actions and the round trips that it can do without."""
        way, left = list(way), POLISHING
        for _ in range(2):
            state, index = start, 0
            while index < len(way) and left > 0:
                for end in self._returns(state, way, index):
                    last, rest = self.follow(state, way[end:])
                    left -= len(way) - index
                    yield len(way) - index
                    if self.goal.is_met(last):
                        way[index:] = rest
                        break
                else:
                    state = self.game.step(state, way[index]) or state
                    index += 1
        return way

    def _returns(self, state: State, way: Sequence[Action], index: int) -> list[int]:
        """Where the way next has the player in the same room again."""
        room = state[ROOM]
        for end in range(index, len(way)):
            state = self.game.step(state, way[end]) or state
            if state[ROOM] == room:
                return [end + 1]
        return []
