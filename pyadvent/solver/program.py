"""The solver's view of the compiled program: its state, and whether an answer really plays."""

from __future__ import annotations

from collections.abc import Sequence

from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.job.tasks import complete
from pyadvent.programs.program import Program
from pyadvent.solver.actions import Action
from pyadvent.solver.limits import Work
from pyadvent.solver.problem import Analysis
from pyadvent.solver.state import (
    ANYWHERE,
    DICE,
    ENDED,
    ENDING,
    FALSE,
    LOST,
    PLAYING,
    ROOM,
    SCORE,
    TRUE,
    WON,
    Goal,
    Layout,
    State,
    inside,
)
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.model import WORN

TURN_WORK = 10  # a turn of the compiled program is slower than one of the solver's own
_CHANGED = "This game is in a state that its world cannot reach."


def started(program: Program, seed: int | None) -> Job:
    job = Job(program, seed=seed)
    job.finish()
    return job


def ending_of(job: Job) -> int:
    if not job.finished:
        return PLAYING
    result = job.peek("RESULT")
    return WON if result > 0 else LOST if result < 0 else ENDED


def state_of(layout: Layout, job: Job) -> State:
    """Raises Error if what the solver takes to be constant has been changed by hand."""
    world, memory = layout.world, Memory(layout.world, job.machine)
    values = [(ROOM, memory.room), (ENDING, ending_of(job)), (SCORE, memory.score)]
    values.append((DICE, memory.dice if layout.has_chance else 0))
    for item in world.items:
        number, holder = item.number, memory.holder(item.number)
        values.append((layout.place[number], inside(holder) if holder else memory.place(number)))
        values += [(slots[number], memory.is_(number, it)) for it, slots in layout.states.items()]
        if item.points:
            values.append((layout.item_paid[number], memory.item_paid(number)))
    values += [(slot, memory.barrier(way)) for way, slot in layout.barrier.items()]
    values += [(slot, memory.flag(n)) for n, slot in enumerate(layout.flag) if n]
    values += [(slot, memory.counter(n)) for n, slot in enumerate(layout.counter) if n]
    values += [(slot, memory.is_paid(award)) for award, slot in layout.award.items()]
    values += [(s, memory.room_paid(n)) for n, s in enumerate(layout.room_paid) if s != TRUE]
    rules = zip(layout.once, world.rules, strict=True)
    values += [(slot, memory.has_run(rule)) for slot, rule in rules if rule.once]
    state = layout.initial.copy()
    for slot, value in values:
        if slot == FALSE and value:
            raise Error(_CHANGED)
        state[slot] = int(value)
    if not _is_in_range(layout, state):
        raise Error(_CHANGED)
    return state


def _is_in_range(layout: Layout, state: State) -> bool:
    rooms, items = len(layout.world.rooms), len(layout.world.items)
    for slot in layout.place[1:]:
        place, depth = state[slot], 0
        while inside(items) <= place < WORN and depth < items:
            place, depth = state[layout.place[inside(place)]], depth + 1
        if not WORN <= place <= rooms:
            return False
    return 0 < state[ROOM] <= rooms


class Referee:
    """Plays the solver's answers on the compiled program, from the start of a game."""

    def __init__(self, program: Program, seed: int, analysis: Analysis) -> None:
        self._analysis = analysis
        self._job = started(program, seed)
        self._played: dict[tuple[Action, ...], State] = {}
        self.start = state_of(analysis.layout, self._job)

    def play(self, way: Sequence[Action], goal: Goal = ANYWHERE) -> State:
        """The state that it leads to. Raises Error unless that is the one foreseen, and a goal."""
        return complete(self.playing(way, goal))

    def playing(self, way: Sequence[Action], goal: Goal = ANYWHERE) -> Work[State]:
        key = tuple(way)
        if key not in self._played:
            self._played[key] = yield from self._playing(way)
        if not goal.is_met(self._played[key]):
            raise self._fault(way)
        return self._played[key]

    def _playing(self, way: Sequence[Action]) -> Work[State]:
        job, state = self._job.copy(), self.start  # searches that race take turns in here
        for action, line in zip(way, self._analysis.lines(way), strict=True):
            after = None if job.finished else self._analysis.game.step(state, action)
            if after is None:
                raise self._fault(way)
            job.send(line)
            state = after
            yield TURN_WORK
        if state_of(self._analysis.layout, job) != state:
            raise self._fault(way)
        return state

    def _fault(self, way: Sequence[Action]) -> Error:
        lines = ", ".join(self._analysis.lines(way))
        return Error(f"This is a bug in pyadvent: the solver and the game disagree about {lines}.")
