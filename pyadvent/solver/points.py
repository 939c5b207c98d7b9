"""Which points can be earned, each by itself, and whether one win can have them all."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyadvent.solver.actions import Action
from pyadvent.solver.limits import Work, race, within
from pyadvent.solver.problem import Analysis, Answer, Problem
from pyadvent.solver.state import ENDING, SCORE, WON, Goal, Prize, State

EFFORT = 20_000  # work, and that of 300 relaxed plans, before a prize gets a slice of its own


class Points:
    """What it has learnt so far can be read at any time.

    `play` checks a way on the program, and gives the state that it leads to.
    """

    def __init__(
        self, analysis: Analysis, start: State, playing: Callable[[Sequence[Action]], Work[State]]
    ) -> None:
        prizes = analysis.layout.prizes
        self.undecided = [each for each in prizes if each.points > 0 and not start[each.slot]]
        self.unearnable: list[Prize] = []
        self.full_marks: bool | None = None  # whether a win can have them
        self._analysis, self._start, self._playing = analysis, start, playing

    def witness(self, last: State) -> None:
        """Takes note of a state that a game has reached."""
        self.undecided = [each for each in self.undecided if not last[each.slot]]
        if last[ENDING] == WON and last[SCORE] >= self._analysis.world.max_score:
            self.full_marks = True

    def searching(self, *, winnable: bool) -> Work[None]:
        if not self.undecided and (self.full_marks or not winnable):
            return
        goal = Goal((WON,) if winnable else (), self._analysis.world.max_score)
        problem = yield from self._analysis.posing(goal)
        if not self._start[ENDING]:
            for prize in self.undecided:
                yield problem.relaxation.cost
                if problem.relaxation.for_prize(prize.slot).is_hopeless(self._start):
                    yield from self._note(prize, Answer(None))
        yield from race((2, self._all(problem, winnable)), (1, self._each(problem)))

    def _all(self, problem: Problem, winnable: bool) -> Work[None]:
        answer = None if self.full_marks else (yield from problem.deciding(self._start))
        if answer and answer.way is not None:
            self.witness((yield from self._playing(answer.way)))
        elif answer and winnable:
            self.full_marks = False

    def _each(self, shared: Problem) -> Work[None]:
        effort = EFFORT + 300 * shared.relaxation.cost
        for prize in self.undecided[::-1]:
            if prize in self.undecided:
                deciding = shared.for_prize(prize.slot).deciding(self._start)
                yield from self._note(prize, (yield from within(effort, deciding)))
        while self.undecided and effort < 1 << 30:
            for prize in self.undecided:
                if prize in self.undecided:
                    yield from self._note(prize, (yield from within(effort, self._alone(prize))))
            effort *= 8

    def _alone(self, prize: Prize) -> Work[Answer | None]:
        problem = yield from self._analysis.posing(Goal(prize=prize.slot), keep=False)
        return (yield from problem.deciding(self._start))

    def _note(self, prize: Prize, answer: Answer | None) -> Work[None]:
        if answer and answer.way is not None:
            self.witness((yield from self._playing(answer.way)))
        elif answer:
            self.undecided = [each for each in self.undecided if each != prize]
            self.unearnable.append(prize)
