"""The planner of one job. It reads the job and never moves it."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.guide.planning.lookahead import Lookahead
from pyadvent.guide.planning.losses import Loss, explain, proof_of_loss
from pyadvent.guide.planning.situation import Model, Situation, model_of
from pyadvent.guide.planning.strategy import Strategy
from pyadvent.job.job import Job
from pyadvent.job.tasks import Task


class Step(NamedTuple):
    command: str
    goal: str  # the name of the goal that it serves most directly
    waiting: bool = False  # it only lets bad luck go by


class Planner:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._spare: Job | None = None

    @property
    def knows(self) -> bool:
        """Whether this program has goals."""
        return model_of(self._job.program) is not None

    @property
    def judges(self) -> bool:
        """Whether `loss` can ever give one."""
        model = self._model_for_proofs()
        return model is not None and bool(model.knowledge.losses)

    def preparing(self) -> Task[None]:
        """Does ahead of time the work that would make the first answers slow."""
        yield self._job.turn
        self.loss(())
        yield self._job.turn
        yield from self.planning()

    def planning(self, goal: str | None = None) -> Task[Step | None]:
        """The best command, or one towards `goal` if it can. None if there is nothing to do."""
        model = model_of(self._job.program)
        if model is None:
            return None
        try:
            return (yield from self._planning(model, goal))
        except Error:  # an edited copy of a program, or of its memory, need not fit what is known
            return None

    def loss(self, seen_things: Container[int], seen_rooms: Container[int] = ()) -> Loss | None:
        """Why full marks are out of reach. No reason names a room."""
        model = self._model_for_proofs()
        if model is None or self._job.running:
            return None
        now = Situation(model, self._job)
        rule = proof_of_loss(now)
        return None if rule is None else explain(rule, now, seen_things)

    def last_winnable(self) -> Task[int | None]:
        """The turn before the one in which full marks were lost, or None if they are not."""
        model = self._model_for_proofs()
        if model is None or self.loss(()) is None:
            return None
        copy = self._copy()
        winnable, lost = 0, copy.turn
        while lost - winnable > 1:
            middle = (winnable + lost) // 2
            yield from copy.seeking(middle)
            if proof_of_loss(Situation(model, copy)):
                lost = middle
            else:
                winnable = middle
        return winnable

    def _model_for_proofs(self) -> Model | None:
        """The proofs are about the catalogue's FORTRAN, and an edited copy may have other rules."""
        program = self._job.program
        return None if program.edition is None else model_of(program)

    def _copy(self) -> Job:
        if self._spare is None:
            self._spare = self._job.copy()
            self._spare.interpreter = None
        else:
            self._spare.set_state(self._job.get_state())
        return self._spare

    def _planning(self, model: Model, goal: str | None) -> Task[Step | None]:
        copy = self._copy()
        if copy.running:
            copy.finish()
        if copy.waiting != "line":
            return None
        lookahead = Lookahead(model, copy)
        if lookahead.now.asking:
            return Step(lookahead.answer(), "answer")
        refused = []
        for intent in Strategy(lookahead.now).intents(goal):
            if choice := lookahead.choose(intent):
                return Step(choice.command, intent.goal, choice.waiting)
            refused.append(intent)
            yield copy.turn
        for intent in refused:
            if choice := lookahead.choose(intent, at_any_price=True):
                return Step(choice.command, intent.goal, choice.waiting)
            yield copy.turn
        return None
