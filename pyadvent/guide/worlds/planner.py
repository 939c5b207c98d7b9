"""The planner of one job in a world. It reads the job and never moves it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.guide.hints import Hint
from pyadvent.guide.planning import Loss, Step
from pyadvent.guide.worlds.plans import Plan, Plans
from pyadvent.guide.worlds.wording import GOAL, Wording
from pyadvent.job.job import Job
from pyadvent.job.journal import Deposit
from pyadvent.job.tasks import Task, complete, reporting
from pyadvent.solver.actions import Action
from pyadvent.solver.program import started, state_of
from pyadvent.solver.report import can_end_in_a_win
from pyadvent.solver.state import ENDING, ROOM, WON, State
from pyadvent.worlds import ENGINE
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.model import World

_REASONS = {
    "points": "Some points can no longer be earned. "
    "As far as the guide can tell, the game can still be won.",
    "win": "The game can no longer be won at all.",
}


class _Moment(NamedTuple):
    job: Job  # on the newest engine
    state: State


class WorldPlanner:
    knows = True

    def __init__(self, job: Job, world: World) -> None:
        self._job, self._world = job, world
        self._twin: tuple[Job, list[str]] | None = None

    @cached_property
    def _plans(self) -> Plans:
        return Plans(self._world)

    # Hints and commands

    def catching_up(self) -> Task[None]:
        """The slow part of `puzzles`."""
        if now := self._now():
            yield from self._planning(now)

    def puzzles(self) -> list[Hint]:
        """The author's hints that apply, and then the solver's."""
        now = self._now()
        if now is None or now.state[ENDING]:
            return []
        game = self._plans.analysis.game
        hints = [
            Hint(f"line-{hint.line}", hint.question, hint.steps, None, pressing=False)
            for hint in self._world.hints
            if game.test(hint.condition)(now.state)
        ]
        paper = " ".join(self._job.turns[turn].output for turn in range(self._job.turn + 1))
        wording = Wording(game, now.state, paper, self._visited(now))
        if complete(self._planning(now)).loss == "win" and self.judges:
            return [wording.too_late(), *hints]
        return [*hints, wording.hint(complete(self._way(now)))]

    def planning(self, goal: str | None = None) -> Task[Step | None]:
        now = self._now()
        way = (yield from self._way(now)) if now and not now.state[ENDING] else []
        return Step(self._plans.analysis.lines(way[:1])[0], GOAL) if way else None

    def _planning(self, now: _Moment) -> Task[Plan]:
        return reporting(self._plans.planning(now.state), lambda _: now.job.turn)

    def _way(self, now: _Moment) -> Task[list[Action]]:
        """A world that has no win is there to be explored."""
        way = (yield from self._planning(now)).ahead
        return way if way or can_end_in_a_win(self._world) else self._exploring(now)

    def _exploring(self, now: _Moment) -> list[Action]:
        game, visited = self._plans.analysis.game, self._visited(now)
        queue: list[tuple[State, list[Action]]] = [(now.state, [])]
        passed = {now.state[ROOM]}
        for state, way in queue:
            for direction in game.exits[state[ROOM]]:
                action = Action("go", direction=direction)
                after = game.step(state, action) or state
                if after[ENDING] or after[ROOM] in passed:
                    continue
                if after[ROOM] not in visited:
                    return [*way, action]
                passed.add(after[ROOM])
                queue.append((after, [*way, action]))
        return []

    def _visited(self, now: _Moment) -> set[int]:
        memory = Memory(self._world, now.job.machine)
        return {room.number for room in self._world.rooms if memory.room_paid(room.number)}

    # Whether it is too late

    @property
    def judges(self) -> bool:
        """The proofs are about the newest engine, and a memory that nobody has changed by hand."""
        changes = (change for turn in self._job.turns for change in turn.changes)
        return (
            self._job.program.manifest.engine == ENGINE
            and can_end_in_a_win(self._world)
            and not any(isinstance(change, Deposit) for change in changes)
        )

    def judging(self) -> Task[Loss | None]:
        return self._judging(self._job)

    def _judging(self, job: Job) -> Task[Loss | None]:
        if job.running or not self.judges:
            return None
        now = _Moment(job, state_of(self._plans.analysis.layout, job))
        loss = (yield from self._planning(now)).loss
        if loss == "points":  # it is no news if no game has them all
            first = started(job.program, job.seed)
            opening = _Moment(first, state_of(self._plans.analysis.layout, first))
            loss = None if (yield from self._planning(opening)).loss else loss
        if loss and now.state[ENDING]:
            won = now.state[ENDING] == WON
            return Loss("ended", "You won without them." if won else "The game is over.")
        return Loss(loss, _REASONS[loss], minor=loss == "points") if loss else None

    def last_winnable(self) -> Task[int | None]:
        """The last turn that has no such proof, if this one has."""
        if (yield from self._judging(self._job)) is None:
            return None
        copy = self._job.copy()
        winnable, lost = -1, copy.turn
        while lost - winnable > 1:
            turn = (winnable + lost) // 2
            yield from copy.seeking(turn)
            winnable, lost = (winnable, turn) if (yield from self._judging(copy)) else (turn, lost)
        return None if winnable < 0 else winnable

    # The state

    def _now(self) -> _Moment | None:
        """None if it cannot be told."""
        job: Job | None = self._job
        if self._job.running:
            job = self._job.copy()
            job.finish()
        if job and job.program.manifest.engine != ENGINE:
            job = self._replayed(job)
        try:
            return _Moment(job, state_of(self._plans.analysis.layout, job)) if job else None
        except Error:
            return None

    def _replayed(self, old: Job) -> Job | None:
        """A game that was saved under an older engine, played again on the newest."""
        events = (old.turns[turn].event for turn in range(1, old.turn + 1))
        lines = [event.typed or event.text for event in events]
        twin, played = self._twin or (started(old.program.edited(), old.seed), [])
        if lines[: len(played)] != played:
            twin.cut_back(0)
            played = []
        for line in lines[len(played) :]:
            if not twin.finished:
                twin.send(line)
        self._twin = twin, lines
        return twin if _outline(twin) == _outline(old) else None


def _outline(job: Job) -> object:
    view = job.view
    return view and (view.room, view.score, view.carried, job.finished)
