"""Asks why, and where a value came from. Each question is a replay on the copy."""

from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, cast

from pyadvent.compiler.analysis.control import Control
from pyadvent.compiler.compilation import Compilation
from pyadvent.compiler.ir import graph
from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Words
from pyadvent.inspector import causes
from pyadvent.inspector.listing import Line, Listing
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.replay import STRIDE, ReplayCopy, before_statement
from pyadvent.inspector.why.candidates import Candidates
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.dice import DiceFinder
from pyadvent.inspector.why.flipping import Flipper
from pyadvent.inspector.why.plumbing import Plumbing
from pyadvent.inspector.why.reasons import Kind, Moment, Reason, Reasons, Rule, Value
from pyadvent.inspector.why.recording import NONE, Recording, starting
from pyadvent.inspector.why.selection import choosing
from pyadvent.inspector.why.wording import Wording
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Position, Turn
from pyadvent.job.tasks import Task
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Machine, Status
from pyadvent.programs.program import Program

MAX_STATEMENTS = 50_000  # that are looked at, before a line or a store
_FIRST_REACH = 500  # statements; nearly every statement has begun within so many of its end
_MOST_PREPARED = 10_000  # nodes; twice Adventure's, and about a second's work
_MOST_COPIES = 8  # searches that count a store of the same value into an argument
_SLICE = 5_000  # statements
_CUT = "This turn is very long, so only the part just before this line was examined."


class _Reading(NamedTuple):
    """A recording, with all that reads it."""

    dependence: Dependence
    dice: DiceFinder
    wording: Wording


class Questions:
    """What it works out about the program lasts from one question, and one job, to the next."""

    def __init__(self, program: Program, listing: Listing, meanings: Meanings) -> None:
        self._program, self._listing, self._meanings = program, listing, meanings

    @cached_property
    def _ir(self) -> graph.Program:
        return cast(Compilation, self._program.image.compiler()).ir

    @cached_property
    def _control(self) -> Control:
        return Control(self._ir)

    @cached_property
    def _plumbing(self) -> Plumbing:
        return Plumbing(self._program.image.checked(), self._ir)

    @cached_property
    def _spare(self) -> Machine:
        program = self._program
        return Machine(program.image, disk=program.disk, clock=datetime.min)

    @cached_property
    def _rules(self) -> dict[Line, Rule]:
        if not (world := self._program.world):
            return {}
        from pyadvent.worlds import model
        from pyadvent.worlds.fortran import topics_by_line

        file, fortran = self._program.files[0].name, self._program.sources[0].name
        return {
            Line(fortran, line): Rule(
                file,
                *written,
                world.written[model.Topic(topic.part)].text,
                isinstance(topic.part, model.Rule) and topic.key != "effect",
            )
            for line, topic in topics_by_line(world).items()
            if (written := world.written.get(topic))
        }

    def _reading(self, recording: Recording) -> _Reading:
        dependence = Dependence(recording, self._listing, self._control)
        dice = DiceFinder(dependence, self._meanings.dice.rolls)
        wording = Wording(dependence, dice, self._meanings, self._rules)
        return _Reading(dependence, dice, wording)

    # Why a line was printed

    def why(self, job: Job, replay: ReplayCopy, turn: int, offset: int) -> Task[Reasons]:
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
        for reach in (0, _FIRST_REACH, MAX_STATEMENTS):
            recording = yield from starting(copy, self._ir, turn, start - reach)
            printer = yield from _printing(recording, copy, turn, wanted)
            if recording.faulted:
                copy = yield from with_turn(job, replay, turn)
            dependence, dice, wording = self._reading(recording)
            floor, is_cut = recording.first_step(turn), start > first or recording.overflowed
            request = self._plumbing.request(dependence, printer, floor)
            line = _line_at(recorded.output, offset)
            flipper = Flipper(recording, copy, self._spare, request.step, line)
            candidates = Candidates(dependence, dice, floor, self._is_stated)
            yield from candidates.gathering(request)
            runs = yield from choosing(candidates, flipper)
            asked = dependence.run(request.step)
            if is_cut or not turn or all(run.is_whole for run in (asked, *runs)):
                break
        job.adopt_checkpoints(copy)  # the next question can start from them
        source = wording.request(asked, request.selectors, dependence.run(printer))
        reasons = [wording.branch(run) for run in runs]
        printing = recording.position(dependence.run(printer).steps[0])
        return Reasons(reasons or [source], source, printing, _CUT if is_cut else None)

    def _is_stated(self, statement: tree.Statement) -> bool:
        """Whether it is a condition in one of a world's rules."""
        rule = self._rules.get(Line(*statement.location[1:3]))
        return rule is not None and rule.text != rule.heading

    def preparing(self, job: Job, replay: ReplayCopy) -> Task[None]:
        """Asks about the latest reply, then analyses and compiles what other questions may need."""
        ir = self._ir
        yield job.turn
        self._control.joins(ir.units[self._program.image.main])
        yield job.turn
        output, count = job.present.output, job.machine.count
        if output and count - causes.first_count(job, job.turn, count) <= MAX_STATEMENTS:
            yield from self.why(job, replay, job.turn, len(output) - 1)
        if len(ir.nodes) > _MOST_PREPARED:
            return
        for unit in ir.units.values():
            self._control.joins(unit)
            yield job.turn
        for node in ir.nodes:
            self._program.image.traced(node.number)
            if node.number % STRIDE == 0:
                yield job.turn

    # Where a value came from

    def origin(self, job: Job, replay: ReplayCopy, value: Value) -> Task[Reason]:
        """Records a short stretch before the value was read. If its writer is not there, a quicker
        search finds the last store before that, and the next stretch ends at it."""
        if value.address is None:
            raise Error(
                f"{value.text} was worked out on the spot: follow the values that went into it."
            )
        moment: Moment | None = value.moment
        words, end, reach = [value.address], Position(*value.moment[:2]), _FIRST_REACH
        searches = 0
        while True:
            copy = yield from with_turn(job, replay, value.moment.turn)
            recording = yield from starting(copy, self._ir, end.turn, (end.count or 0) - reach)
            start = copy.position
            yield from recording.running(end)
            dependence, _, wording = self._reading(recording)
            time = recording.time(moment) if moment else len(recording.stores)
            if moment and (time == NONE or recording.memory(time)(words[0]) != value.word):
                raise Error("The game has changed since that reason was given. Ask again.")
            stored = dependence.trace_back(earlier := words.copy(), time)
            if stored in recording.by_hand:
                return self._unwritten(value, "hand", recording.by_hand[stored], recording.journal)
            if stored != NONE:
                if (
                    wording.has_start(stored)
                    or reach >= MAX_STATEMENTS
                    or not recording.first_count
                ):
                    return wording.store(stored)
                reach = min(reach * 10, MAX_STATEMENTS)
                continue
            if recording.overflowed:
                start = before_statement(copy, recording.first_count, end.turn)
            copy = yield from with_turn(job, replay, value.moment.turn)
            # A word that has only been passed to and fro so often is sought by its changes.
            searches += 1
            copies = searches <= _MOST_COPIES or len(earlier) > 1
            writes = yield from causes.writes(copy, self._listing, earlier[-1], start, 1, copies)
            if not writes:
                return self._unwritten(value, "data", Position(0, 0), copy.turns)
            if writes[0].statement is None:
                return self._unwritten(value, "hand", writes[0].position, copy.turns)
            if recording.overflowed and writes[0].position == end:
                raise Error(f"The statement that wrote {value.text} is too long to follow.")
            words, end, moment = earlier, writes[0].position, None
            reach = _FIRST_REACH + searches  # so that it does not always start within a call

    def _unwritten(self, value: Value, kind: Kind, position: Position, turns: Journal) -> Reason:
        if kind == "hand":
            outcome = f"{value.text} was changed by hand"
        elif value.word:
            outcome = f"{value.text} has been {value.value} from the start, by DATA"
        else:
            outcome = f"{value.text} has been {value.value} from the start"
        location, typed = self._listing.locations[value.statement], turns[position.turn].typed
        return Reason(kind, value.statement, location, position, typed, "", outcome)

    # What the present statement comes to

    def results(self, job: Job, replay: ReplayCopy) -> Task[dict[tree.Expression, Words]]:
        if not job.running or job.machine.status is not Status.RUNNING:
            return {}
        copy = replay.synced()
        yield from copy.seeking(*job.position)
        if copy.machine.calls != job.machine.calls or not copy.running:
            return {}
        recording, count = Recording(copy, self._ir), copy.machine.count
        locations = self._listing.locations
        units = {locations[index].unit for index in copy.machine.calls}
        yield from recording.running(
            Position(copy.turn, count + MAX_STATEMENTS),
            lambda index: bool(recording.steps) and locations[index].unit in units,
        )
        if not recording.steps or recording.overflowed:
            return {}
        evaluated = self._reading(recording).dependence.run(0).evaluated
        return {part: each.words for part, each in evaluated.items() if each.words is not None}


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
    elif not 0 <= turn < len(job.turns):
        raise Error(f"There is no turn {turn}: this game has turns 0 to {len(job.turns) - 1}.")
    return copy


def printing_turn(job: Job, turn: int, offset: int) -> Turn:
    """The turn, with its output and last count as far as it has come."""
    if type(turn) is not int or type(offset) is not int:
        raise Error("A turn and an offset in its output are whole numbers.")
    if not (recorded := _stopped_turn(job, turn)):
        if not 0 <= turn < len(job.turns):
            raise Error(f"There is no turn {turn}: this game has turns 0 to {len(job.turns) - 1}.")
        recorded = job.turns[turn]
        if recorded.last_count is None and turn == job.turn:
            recorded = job.present._replace(last_count=job.machine.count)
    if not recorded.output:
        raise Error(f"Turn {turn} has printed nothing.")
    if not 0 <= offset < len(recorded.output):
        last = len(recorded.output) - 1
        raise Error(f"There is no offset {offset}: the output of turn {turn} has 0 to {last}.")
    return recorded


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
