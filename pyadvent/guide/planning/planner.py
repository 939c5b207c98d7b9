"""The planner of one job. It reads the job and never moves it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.guide.planning.knowledge import LossRule
from pyadvent.guide.planning.lookahead import Lookahead
from pyadvent.guide.planning.losses import ENDED, Loss, explain, proof_of_loss
from pyadvent.guide.planning.state import GameState, Model, model_of
from pyadvent.guide.planning.strategy import Strategy
from pyadvent.job.job import Job
from pyadvent.job.tasks import Task

LONGEST_WIN = 1000  # commands; a new game takes about 300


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
        """The gravest reason why full marks are gone. It names no other thing, and no room."""
        model = self._model_for_proofs()
        if model and (rule := _proof(model, self._job, model.knowledge.losses)):
            return explain(rule, GameState(model, self._job), seen_things)
        return None

    def last_winnable(self) -> Task[int | None]:
        """The turn before that of the `loss`, or None. Points paid earlier are passed over."""
        model = self._model_for_proofs()
        rule = _proof(model, self._job, model.knowledge.losses) if model else None
        if model is None or rule is None:
            return None
        rules = [rule] if rule.minor else model.knowledge.grave_losses
        copy = self._job.copy()

        def has_no_proof(turn: int) -> Task[bool]:
            yield from copy.seeking(turn)
            return _proof(model, copy, rules) is None

        def is_won(turn: int) -> Task[bool]:
            yield from copy.seeking(turn)
            return (yield from _playing_out(model, copy.copy()))

        turn = yield from _last_before(copy.turn, has_no_proof)
        yield from copy.seeking(min(turn + 1, self._job.turn))
        if (first := _proof(model, copy, rules)) and GameState(model, copy).holds(first.late):
            turn = yield from _last_before(turn + 1, is_won)
        return turn

    def _model_for_proofs(self) -> Model | None:
        """The proofs are about the catalogue's FORTRAN, and an edited copy may have other rules."""
        program = self._job.program
        return None if program.edition is None else model_of(program)


def _proof(model: Model, job: Job, rules: Iterable[LossRule]) -> LossRule | None:
    if job.running:
        return None
    try:
        return proof_of_loss(GameState(model, job), rules)
    except Error:  # a word that was changed by hand has sent a subscript out of memory
        return None


def _playing_out(model: Model, trial: Job) -> Task[bool]:
    """Whether the planner finishes this game with no grave loss."""
    trial.interpreter = None
    planner, rules = Planner(trial), model.knowledge.grave_losses
    for _ in range(LONGEST_WIN):
        if _proof(model, trial, rules) or (step := (yield from planner.planning())) is None:
            break
        trial.send(step.command)
        yield trial.turn
    return trial.finished and _proof(model, trial, rules) in (None, ENDED)


def _last_before(end: int, holds: Callable[[int], Task[bool]]) -> Task[int]:
    """The last turn for which it holds, or else 0.

    Strides that double go back no further than they must, and then bisection takes over.
    """
    start, stride = 0, 1
    while end - start > 1:
        turn = max(end - stride, (start + end) // 2)
        if (yield from holds(turn)):
            start = turn
        else:
            end, stride = turn, stride * 2
    return start


def _planning(model: Model, copy: Job, goal: str | None) -> Task[Step | None]:
    if copy.running:
        copy.finish()
    if copy.waiting == "pause":  # Crowther's way of ending a life
        return Step("g", "answer")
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
