"""The planner of one job. It reads the job and never moves it."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.guide.planning.knowledge import LossRule
from pyadvent.guide.planning.lookahead import Lookahead
from pyadvent.guide.planning.losses import Loss, explain, proof_of_loss
from pyadvent.guide.planning.state import GameState, Model, model_of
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
        copy, self._spare = self._spare or self._job.copy(), None  # a paused task keeps its own
        try:
            copy.interpreter = None
            copy.set_state(self._job.get_state())
            return (yield from _planning(model, copy, goal))
        except Error:  # an edited copy of a program, or of its memory, need not fit what is known
            return None
        finally:
            self._spare = copy

    def loss(self, seen_things: Container[int]) -> Loss | None:
        """Why full marks are out of reach, in words that name no other thing, and no room."""
        rule = self._proof(self._job)
        model = self._model_for_proofs()
        return explain(rule, model.knowledge, seen_things) if rule and model else None

    def last_winnable(self) -> Task[int | None]:
        """The turn before the one in which full marks were lost, or None if they are not."""
        if self._proof(self._job) is None:
            return None
        copy = self._job.copy()
        winnable, lost, stride = 0, copy.turn, 1
        # Strides that double go back no further than they must, and then bisection takes over.
        while lost - winnable > 1:
            turn = max(lost - stride, (winnable + lost) // 2)
            yield from copy.seeking(turn)
            if self._proof(copy):
                lost, stride = turn, stride * 2
            else:
                winnable = turn
        return winnable

    def _model_for_proofs(self) -> Model | None:
        """The proofs are about the catalogue's FORTRAN, and an edited copy may have other rules."""
        program = self._job.program
        return None if program.edition is None else model_of(program)

    def _proof(self, job: Job) -> LossRule | None:
        model = self._model_for_proofs()
        if model is None or job.running:
            return None
        try:
            return proof_of_loss(GameState(model, job))
        except Error:  # a word that was changed by hand has sent a subscript out of memory
            return None


def _planning(model: Model, copy: Job, goal: str | None) -> Task[Step | None]:
    if copy.running:
        copy.finish()
    if copy.waiting != "line":
        return None
    lookahead = Lookahead(model, copy)
    if lookahead.now.asking:
        return Step(lookahead.answer(), "answer")
    for at_any_price in (False, True):
        for intent in Strategy(lookahead.now).intents(goal):
            if choice := lookahead.choose(intent, at_any_price=at_any_price):
                return Step(choice.command, intent.goal, choice.waiting)
            yield copy.turn
    return None
