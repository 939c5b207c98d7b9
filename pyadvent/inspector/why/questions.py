"""Asks why a line was printed, and what a statement comes to. Each is a replay on the copy."""

from contextlib import suppress

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.inspector import causes
from pyadvent.inspector.replay import STRIDE, ReplayCopy
from pyadvent.inspector.strings import Datum
from pyadvent.inspector.why.analysis import Analysis
from pyadvent.inspector.why.candidates import Candidates
from pyadvent.inspector.why.flipping import Flipper
from pyadvent.inspector.why.reasons import Reasons
from pyadvent.inspector.why.recording import Recording, starting
from pyadvent.inspector.why.selection import choosing
from pyadvent.inspector.why.stated import Stated
from pyadvent.inspector.why.turns import printing_turn, with_turn
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status

MAX_STATEMENTS = 50_000  # that are looked at, before a line or a store
FIRST_REACH = 500  # statements; nearly every statement has begun within so many of its end
_MOST_PREPARED = 10_000  # nodes; twice Adventure's, and about a second's work
_SLICE = 5_000  # statements
_CUT = "This turn is very long, so only the part just before this line was examined."


def finding_reasons(
    analysis: Analysis, job: Job, replay: ReplayCopy, turn: int, offset: int
) -> Task[Reasons]:
    recorded = printing_turn(job, turn, offset)
    last, wanted = recorded.last_count or 0, recorded.output[: offset + 1]
    copy = yield from with_turn(job, replay, turn)
    start = first = causes.first_count(copy, turn, last)
    # A fault leaves the count short of the statements that had run.
    if last - first > MAX_STATEMENTS or recorded is job.stopped:
        count = yield from _count_before(copy, Position(turn, first), wanted)
        start = max(first, count - MAX_STATEMENTS)
        copy = yield from with_turn(job, replay, turn)
    # A branch has begun in an earlier turn if its condition asks the player something.
    for reach in (0, FIRST_REACH, MAX_STATEMENTS):
        recording = yield from starting(copy, analysis.ir, turn, start - reach)
        printer = yield from _printing(recording, copy, turn, wanted)
        if recording.faulted:
            copy = yield from with_turn(job, replay, turn)
        dependence, dice, wording = analysis.reading(recording)
        floor, is_cut = recording.first_step(turn), start > first or recording.overflowed
        request = analysis.plumbing.request(dependence, printer, floor)
        asked, selectors = dependence.run(request.step), request.selectors
        stated = analysis.authored and Stated(analysis.authored, dependence, floor)
        if stated:
            request = stated.outside_texts(request)
        line = _line_at(recorded.output, offset)
        flipper = Flipper(recording, copy, analysis.spare, request.step, line)
        candidates = Candidates(dependence, dice, floor, analysis.is_stated)
        yield from candidates.gathering(request)
        runs = yield from choosing(candidates, flipper)
        if stated:
            if written := stated.source(printer):
                asked, selectors = written, []
            runs = stated.reasons(asked, runs)
        if is_cut or not turn or all(run.is_whole for run in (asked, *runs)):
            break
    job.adopt_checkpoints(copy)  # the next question can start from them
    source = wording.request(asked, selectors, dependence.run(printer))
    reasons = [wording.branch(run) for run in runs]
    printing = recording.position(dependence.run(printer).steps[0])
    return Reasons(reasons or [source], source, printing, _CUT if is_cut else None)


def preparing(analysis: Analysis, job: Job, replay: ReplayCopy) -> Task[None]:
    """Asks about the latest reply, then analyses and compiles what other questions may need."""
    ir = analysis.ir
    yield job.turn
    analysis.control.joins(ir.units[analysis.program.image.main])
    yield job.turn
    output, count = job.present.output, job.machine.count
    if output and count - causes.first_count(job, job.turn, count) <= MAX_STATEMENTS:
        yield from finding_reasons(analysis, job, replay, job.turn, len(output) - 1)
    if len(ir.nodes) > _MOST_PREPARED:
        return
    for unit in ir.units.values():
        analysis.control.joins(unit)
        yield job.turn
    for node in ir.nodes:
        analysis.program.image.traced(node.number)
        if node.number % STRIDE == 0:
            yield job.turn


def finding_results(
    analysis: Analysis, job: Job, replay: ReplayCopy
) -> Task[dict[tree.Expression, Datum]]:
    if not job.running or job.machine.status is not Status.RUNNING:
        return {}
    copy = replay.synced()
    yield from copy.seeking(*job.position)
    if copy.machine.calls != job.machine.calls or not copy.running:
        return {}
    recording, count = Recording(copy, analysis.ir), copy.machine.count
    locations = analysis.listing.locations
    units = {locations[index].unit for index in copy.machine.calls}
    yield from recording.running(
        Position(copy.turn, count + MAX_STATEMENTS),
        lambda index: bool(recording.steps) and locations[index].unit in units,
    )
    if not recording.steps or recording.overflowed:
        return {}
    evaluated = analysis.reading(recording).dependence.run(0).evaluated
    return {part: each.words for part, each in evaluated.items() if each.words is not None}


def _line_at(output: str, offset: int) -> str:
    return (output[:offset].rpartition("\n")[2] + output[offset:].partition("\n")[0]).strip()


def _count_before(copy: Job, start: Position, wanted: str) -> Task[int]:
    """A count at which the turn has not yet printed so much, and soon will."""
    yield from copy.seeking(*start)
    count = copy.machine.count
    with suppress(Fault):
        while not copy.advance(_SLICE) and not _has_printed(copy, wanted):
            count = copy.machine.count
            yield copy.turn
    return count


def _has_printed(copy: Job, wanted: str) -> bool:
    """An opening drops what it printed during set-up, so its length does not tell."""
    return copy.characters_printed >= len(wanted) and copy.present.output.startswith(wanted)


def _printing(recording: Recording, copy: Job, turn: int, wanted: str) -> Task[int]:
    """Records until so much is printed, and gives the step that printed the last of it."""

    def is_enough(statement: int) -> bool:
        if recording.characters < len(wanted) or copy.turn < turn:
            return False
        return turn > 0 or _has_printed(copy, wanted)

    yield from recording.running(Position(turn), is_enough)
    for characters, step in recording.printed:
        if characters >= len(wanted) and step >= 0:
            return step
    raise Error("The replay of that turn did not print that.")
