"""The one object that the shells ask."""

from __future__ import annotations

from collections.abc import Generator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pyadvent.guide.asked import asked_in, record
from pyadvent.guide.data import data_for
from pyadvent.guide.hints import Hint, open_puzzles
from pyadvent.guide.landmarks import Landmark, landmarks_of
from pyadvent.guide.progress import Progress, progress_of
from pyadvent.guide.seen import Seen
from pyadvent.guide.situation import Situation
from pyadvent.job.job import Job
from pyadvent.job.tasks import Task, complete, reporting
from pyadvent.mapping import Mapmaker

if TYPE_CHECKING:
    from pyadvent.guide.planning import Loss, Planner
    from pyadvent.guide.worlds import WorldPlanner

FOLLOWING = 2  # turns for which a player who asked for the next command still wants it
WORKING = 30  # turns for which a player who asked about a puzzle is taken to be at work on it

WAITING = "It only lets a turn pass: the right move would go badly just now."
ELSEWHERE = "It is the next step of a plan for the whole game."


class Suggestion(NamedTuple):
    """The last rung."""

    command: str
    remark: str  # why it may not be what the player expects, or ""


class Ladder(NamedTuple):
    """An open puzzle, and how far up its hints the player has asked to go."""

    hint: Hint
    asked: int  # one more than its rungs is for the next command

    @property
    def shown(self) -> tuple[str, ...]:
        return self.hint.rungs[: self.asked]

    @property
    def wants_command(self) -> bool:
        return self.asked > len(self.hint.rungs)


class Guide:
    """Follows its job, through undo, rewind and branches. Nothing here costs a turn.

    A shell that draws a map passes its `mapmaker`, so that the game is charted only once.
    """

    def __init__(self, job: Job, mapmaker: Mapmaker | None = None) -> None:
        self.job = job
        self._data = data_for(job.program)
        lens = job.program.lens
        self._seen = Seen(job, lens.static if lens and self._data.puzzles else None)
        self._mapmaker = mapmaker
        if mapmaker is None and job.view and "room" in job.program.manifest.lens:
            self._mapmaker = Mapmaker(job)

    @property
    def has_hints(self) -> bool:
        """Whether hints have been written for this program. A world needs none to be."""
        return bool(self._data.puzzles) or self.job.program.is_world

    def catching_up(self) -> Generator[float, None, None]:
        """The slow part of any answer after a long game is opened. It yields the fraction done."""
        if self._mapmaker:
            yield from self._mapmaker.charting()
        if self._world_planner:
            yield from reporting(self._world_planner.catching_up(), lambda _: 1.0)

    def preparing(self) -> Generator[object, None, None]:
        """All the work of a first answer, for a shell to do while it is idle."""
        if self.job.program.is_world:  # the solver is not loaded until it is asked for
            return
        yield from self.catching_up()
        self.puzzles()
        yield None
        yield from self._cave_planner.preparing()

    # Hints

    def hints(self) -> list[str]:
        """The nudge, the clue and the answer for what is most in the way; or none."""
        puzzles = self.puzzles()
        return list(puzzles[0].rungs) if puzzles else []

    def puzzles(self) -> list[Hint]:
        """All that the player has met and not solved, with what is most in the way first."""
        if self._world_planner:
            return self._world_planner.puzzles()
        now = self._situation()
        return open_puzzles(now) if now and not self.job.finished else []

    def ladders(self) -> list[Ladder]:
        """`puzzles`, but the one that the player is still at work on comes first."""
        asked, turn = asked_in(self.job), self.job.turn
        heights: dict[str, int] = {}
        puzzles = {hint.key: hint for hint in self.puzzles()}
        for each in asked:
            if each.puzzle not in puzzles:
                continue
            # A command is for one moment, so a player who has moved on must ask for it again.
            is_recent = abs(turn - each.turn) <= FOLLOWING
            rung = min(each.rung, len(puzzles[each.puzzle].rungs) + is_recent)
            heights[each.puzzle] = max(heights.get(each.puzzle, 0), rung)
        ladders = [Ladder(hint, heights.get(hint.key, 0)) for hint in puzzles.values()]
        last = asked[-1].puzzle if asked else None
        at_work = next((ladder for ladder in ladders if ladder.hint.key == last), None)
        if at_work and abs(turn - asked[-1].turn) <= _patience(at_work, ladders[0]):
            ladders.sort(key=lambda ladder: ladder is not at_work)
        return ladders

    def ask(self, puzzle: str | None = None) -> Ladder | None:
        """Go a rung up a puzzle's ladder, by default the first, and keep that with the game.

        Gives None if no such puzzle is open.
        """
        ladder = next((each for each in self.ladders() if puzzle in (None, each.hint.key)), None)
        if ladder is None:
            return None
        rung = min(ladder.asked + 1, len(ladder.hint.rungs) + self.plans)
        record(self.job, ladder.hint.key, rung)
        return ladder._replace(asked=rung)

    # The next command, and whether it is too late

    @property
    def plans(self) -> bool:
        """Whether the next command can be planned for this program."""
        return self._planner.knows

    def next_command(self) -> str | None:
        """A line to send, on the way to full marks. None when there is nothing left to do."""
        step = complete(self._planner.planning())
        return step.command if step else None

    def suggesting(self, goal: str | None) -> Task[Suggestion | None]:
        """The next command towards a hint's `goal`, or else towards full marks."""
        step = yield from self._planner.planning(goal)
        if step is None:
            return None
        if step.waiting:
            return Suggestion(step.command, WAITING)
        return Suggestion(step.command, "" if step.goal in (goal, "answer") else ELSEWHERE)

    @property
    def judges(self) -> bool:
        """Whether `lost` can tell, for this program."""
        return self._planner.judges

    @property
    def lost(self) -> str | None:
        """Why full marks are out of reach, or None."""
        loss = complete(self.judging())
        return loss.reason if loss else None

    def judging(self) -> Task[Loss | None]:
        """`lost`, in slices, with how grave it is."""
        if self._world_planner:
            return (yield from self._world_planner.judging())
        return self._cave_planner.loss(self._seen.things)

    def last_winnable(self) -> int | None:
        """The turn to go back to, if full marks are out of reach."""
        return complete(self.finding_last_winnable())

    def finding_last_winnable(self) -> Task[int | None]:
        return self._planner.last_winnable()

    # The game so far

    def progress(self) -> Progress:
        if now := self._situation():
            return progress_of(now)
        view = self.job.view
        return Progress(view.score, view.max_score) if view else Progress()

    def landmarks(self) -> list[Landmark]:
        """Treasures found, deaths, thefts and hints, in the turns ahead of the job too."""
        return landmarks_of(self.job, self._data, self._seen)

    def _situation(self) -> Situation | None:
        view = self.job.view
        if view is None or self._mapmaker is None:
            return None
        return Situation(self.job, view, self._data, self._seen, self._mapmaker.chart())

    @property
    def _planner(self) -> Planner | WorldPlanner:
        return self._world_planner or self._cave_planner

    @cached_property
    def _world_planner(self) -> WorldPlanner | None:
        if self.job.program.world is None:
            return None
        from pyadvent.guide.worlds import WorldPlanner

        return WorldPlanner(self.job, self.job.program.world)

    @cached_property
    def _cave_planner(self) -> Planner:
        from pyadvent.guide.planning import Planner

        return Planner(self.job)


def _patience(at_work: Ladder, first: Ladder) -> int:
    """For how many turns the puzzle that was last asked about stays ahead of the first."""
    if not first.hint.pressing:
        return WORKING
    # Commands towards a goal deal with what comes up on the way. Those for exploring stop at it,
    # so that the player has the chance to solve it.
    return FOLLOWING if at_work.wants_command and at_work.hint.goal else 0
