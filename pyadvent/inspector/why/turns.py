"""The turns that can be asked about: those of the journal, and one that was taken back."""

from pyadvent.errors import Error
from pyadvent.inspector.replay import ReplayCopy
from pyadvent.job.job import Job
from pyadvent.job.journal import Turn
from pyadvent.job.tasks import Task


def _stopped_turn(job: Job, turn: int) -> Turn | None:
    """The turn that a fault or Stop took back, if it would have had that number."""
    stopped, last = job.stopped, job.turns[-1]
    if stopped is None:
        return None
    if stopped.event.kind == "start":
        return stopped if turn == 0 and last.last_count is None and not job.machine.count else None
    return stopped if turn == len(job.turns) and stopped.first_count == last.last_count else None


def with_turn(job: Job, replay: ReplayCopy, turn: int) -> Task[Job]:
    """The replay copy. If that turn was taken back, the copy has begun it again."""
    copy = replay.synced()
    if stopped := _stopped_turn(job, turn):
        yield from copy.seeking(turn - 1) if turn else copy.seeking(0, 0)
        copy.begin_saved(stopped)
    else:
        _journal_turn(job, turn)
    return copy


def printing_turn(job: Job, turn: int, offset: int) -> Turn:
    """The turn, with its output and last count as far as it has come."""
    if type(turn) is not int or type(offset) is not int:
        raise Error("A turn and an offset in its output are whole numbers.")
    if not (recorded := _stopped_turn(job, turn)):
        recorded = _journal_turn(job, turn)
        if recorded.last_count is None and turn == job.turn:
            recorded = job.present._replace(last_count=job.machine.count)
    if not recorded.output:
        raise Error(f"Turn {turn} has printed nothing.")
    if not 0 <= offset < len(recorded.output):
        last = len(recorded.output) - 1
        raise Error(f"There is no offset {offset}: the output of turn {turn} has 0 to {last}.")
    return recorded


def _journal_turn(job: Job, turn: int) -> Turn:
    if not 0 <= turn < len(job.turns):
        raise Error(f"There is no turn {turn}: this game has turns 0 to {len(job.turns) - 1}.")
    return job.turns[turn]
