"""Running through a job's history under an observer, a little at a time.

Long work is a generator, a `Task`, that yields where it may be paused or cancelled. It yields the
turn that it has reached, so that a page can show progress.
"""

from bisect import bisect_right
from collections.abc import Generator, Iterator
from typing import TypeVar

from pyadvent.job.checkpoints import END
from pyadvent.job.job import Job
from pyadvent.job.journal import Position

Result = TypeVar("Result")
Task = Generator[int, None, Result]

STRIDE = 64  # statements between yields: the first tracing of each one has to compile it
FIRST_WINDOW = 256  # statements; most searches end close by
MAX_WINDOW = 1 << 17


class TraceObserver:
    """An observer for `Machine.trace` that never stops it."""

    done = False  # set to end the trace

    def statement(self, index: int) -> bool:
        return False

    def wrote(self, address: int, count: int) -> None:
        pass


def complete(task: Task[Result]) -> Result:
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: Result = end.value
            return result


def time_key(position: Position) -> tuple[int, int]:
    """A key that sorts positions in time."""
    return position.turn, END if position.count is None else position.count


def before_statement(job: Job, count: int, last_turn: int) -> Position:
    """The moment, no later than `last_turn`, at which `count` statements have run."""
    turn = bisect_right(job.turns, count, hi=last_turn + 1, key=lambda turn: turn.first_count) - 1
    return Position(turn, count)


def trace(job: Job, observer: TraceObserver, until: Position | None = None) -> Task[None]:
    """Trace on through recorded turns: to `until`, to their end, or until the observer stops."""
    last_turn, last_count = time_key(until or Position(len(job.turns) - 1))
    while time_key(job.position) < (last_turn, last_count) and not observer.done:
        if not job.running:
            job.begin_next()
        left = last_count - job.machine.count if job.turn == last_turn else STRIDE
        job.step(min(left, STRIDE), observer)
        yield job.turn


class ReplayCopy:
    """A second job, on which to replay the original's past without moving the original."""

    def __init__(self, job: Job) -> None:
        self._original = job
        self._copy: Job | None = None

    def synced(self) -> Job:
        """The copy, given the original's history. It may stand at any moment of that."""
        original, copy = self._original, self._copy
        if copy is None:
            self._copy = original.copy()
            return self._copy
        state = original.get_state()
        same_past = copy.turn < len(state.turns) and state.turns[copy.turn] is copy.turns[copy.turn]
        if same_past and not copy.running and copy.turn < original.turn:
            state = state._replace(here=copy.get_state().here)  # nearer than any checkpoint
        copy.set_state(state)
        return copy

    def share_checkpoints(self) -> None:
        """Give the original the checkpoints that the copy has made. Neither may have branched."""
        original = self._original
        if self._copy and not original.running:
            checkpoints = self._copy.get_state().checkpoints
            original.set_state(original.get_state()._replace(checkpoints=checkpoints))


def windows(job: Job, end: Position) -> Iterator[tuple[Position, Position]]:
    """Divides history before `end` into (start, end) ranges: the latest first, each wider."""
    count = job.turns[end.turn].last_count if end.count is None else end.count
    width = FIRST_WINDOW
    while count:
        count = max(count - width, 0)
        start = before_statement(job, count, end.turn)
        yield start, end
        end, width = start, min(width * 2, MAX_WINDOW)
