"""Run through a job's recorded history under an observer, a little at a time."""

from bisect import bisect_right
from collections.abc import Iterator

from pyadvent.job.checkpoints import END
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task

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
        if self._copy is None:
            self._copy = self._original.copy()
        else:
            self._copy.follow(self._original)
        return self._copy


def windows(job: Job, end: Position, first: int = 0) -> Iterator[tuple[Position, Position]]:
    """Divides history from a count to `end` into (start, end): the latest first, each wider."""
    count = (job.turns[end.turn].last_count if end.count is None else end.count) or 0
    width = FIRST_WINDOW
    while count > first:
        count = max(count - width, first)
        start = before_statement(job, count, end.turn)
        yield start, end
        end, width = start, min(width * 2, MAX_WINDOW)
