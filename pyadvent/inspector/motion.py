"""Moving a job through its history until something stops it.

FORTRAN IV has no recursion, so a statement's routine determines its call depth. Over, out and
run-to-line are therefore one move: to the nearest of a set of statements, in either direction.

Going back means replaying, which may take long. The replay copy does that, and the job takes its
state only at the end, so a cancelled move back leaves the job where it was.
"""

from collections.abc import Collection
from functools import cached_property, partial

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.inspector import causes
from pyadvent.inspector.replay import ReplayCopy, before_statement, trace, windows
from pyadvent.inspector.search import Sought, searching_back
from pyadvent.inspector.stops import Stop, StopObserver, Stops, Write
from pyadvent.inspector.symbols import Span
from pyadvent.job.job import Job
from pyadvent.job.journal import Position, Turn
from pyadvent.job.tasks import Task
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status


class Motion:
    """One move."""

    def __init__(self, job: Job, stops: Stops, replay_copy: ReplayCopy) -> None:
        self._job = job
        self._stops = stops
        self._replay_copy = replay_copy

    @cached_property
    def _copy(self) -> Job:
        return self._replay_copy.synced()

    @property
    def _at_present(self) -> bool:
        return not self._job.running and self._job.turn == len(self._job.turns) - 1

    # Forwards

    def step(self) -> Task[Stop]:
        """One statement. The wait at the end of a turn is a step of its own."""
        job = self._job
        if self._at_present:
            return Stop("present")
        if job.running:
            return (yield from self.forward((), statements=1))
        job.begin_next()
        return (yield from self.forward((), statements=0))

    def step_to(self, targets: Collection[int]) -> Task[Stop]:
        """To the next target of this turn, or else to the turn's end."""
        job = self._job
        if self._at_present:
            return Stop("present")
        if not job.running:
            job.begin_next()
        return (yield from self._trace(targets, Position(job.turn)))

    def forward(self, targets: Collection[int], statements: int | None = None) -> Task[Stop]:
        """To a target, a breakpoint or a watchpoint, or for at most so many statements."""
        job = self._job
        if statements is None and not targets:
            return (yield from self._run_through(len(job.turns) - 1))
        return (yield from self._trace(targets, Position(len(job.turns) - 1), statements))

    def run_turn(self, *, new_game: bool = False) -> Task[Stop]:
        """To a stop, or to the end of this turn even if later turns are recorded.

        In a `new_game`, a breakpoint on the first statement counts too.
        """
        job = self._job
        if new_game:
            observer = self._observer(job, (), stops_at_first=True)
            if observer.statement(job.machine.calls[-1]):
                return observer.hits[0].stop
        return (yield from self._run_through(job.turn))

    def _run_through(self, turn: int) -> Task[Stop]:
        """To a stop, or to the end of that turn."""
        job = self._job
        if not self._stops:
            state = job.get_state()
            job.keep_running()
            try:
                return (yield from self._run_untraced(turn))
            except Fault:
                job.set_state(state)  # run it again, traced, to find the failing statement
        return (yield from self._trace((), Position(turn)))

    def _run_untraced(self, turn: int) -> Task[Stop]:
        job = self._job
        if job.turn < turn:
            yield from job.seeking(turn - 1)
            job.begin_next()
        while not job.advance():
            if warning := job.over_budget:
                job.step(0)
                return Stop("trouble", message=warning)
            yield job.turn
        return Stop("present" if self._at_present else "arrived")

    def _trace(
        self, targets: Collection[int], until: Position, statements: int | None = None
    ) -> Task[Stop]:
        job = self._job
        job.keep_running()
        observer = self._observer(job, targets, stops_at_first=True)
        if job.running and job.machine.status is Status.RUNNING:
            observer.start_count = job.machine.count
        if statements is not None and not self._at_present:
            if not job.running:
                job.begin_next()
            until = Position(job.turn, job.machine.count + statements)
        state = job.get_state() if job.pending else None
        try:
            job.step(0, observer)
            for turn in trace(job, observer, until):
                if not observer.done and (warning := job.over_budget):
                    return Stop("trouble", message=warning)
                yield turn
        except Fault as fault:
            # The job has taken the turn back. Put it before the statement that fails, if any ran.
            failed = job.stopped
            if not (state and failed and (failed.last_count or 0) > failed.first_count):
                raise
            job.set_state(state)
            yield from self.go_to(Position(len(job.turns) - 1, (failed.last_count or 0) - 1))
            return Stop("trouble", message=fault.reason)
        if statements is not None and job.running and not observer.done:
            observer.statement(job.machine.calls[-1])  # the trace stopped before reporting it
        if observer.hits:
            return observer.hits[0].stop
        return Stop("present" if self._at_present else "arrived")

    # Backwards

    def step_back(self) -> Task[Stop]:
        job = self._job
        if job.machine.count > job.turns[job.turn].first_count:
            yield from self.go_to(Position(job.turn, job.machine.count - 1))
        elif job.turn > 0:
            yield from self.go_to(Position(job.turn - 1))
        else:
            return Stop("beginning")
        return Stop("arrived")

    def backward(self, targets: Collection[int]) -> Task[Stop]:
        """To the latest target or breakpoint, or the latest statement that wrote a watched word."""
        stops, now = self._stops, self._job.position
        if targets or stops:
            sought = Sought(targets, stops.conditions, stops.watchpoints)
            examine = partial(self._back_within, targets)
            if stop := (yield from searching_back(self._copy, stops.listing, sought, now, examine)):
                return stop
        yield from self.go_to(Position(0, 0))
        return Stop("beginning")

    def step_back_to(self, targets: Collection[int]) -> Task[Stop]:
        """To the latest target of this turn, or else to the end of the turn before."""
        turn = self._job.turn
        if stop := (yield from self._back_within(targets, Position(turn, 0), self._job.position)):
            return stop
        yield from self.go_to(Position(turn - 1) if turn else Position(0, 0))
        return Stop("arrived" if turn else "beginning")

    def _back_within(
        self, targets: Collection[int], start: Position, end: Position
    ) -> Task[Stop | None]:
        job, copy = self._job, self._copy
        yield from copy.seeking(*start)
        observer = self._observer(copy, targets, stops_at_first=False)
        yield from trace(copy, observer, end)
        for count, stop in observer.hits:
            if stop.write:
                yield from self.go_to_write(stop.write.position, stop.write.statement)
            else:
                yield from self.go_to(before_statement(job, count, job.turn))
            return stop
        return None

    def go_to_writer(self, span: Span) -> Task[Write | None]:
        listing, now = self._stops.listing, self._job.position
        for write in (yield from causes.writes(self._copy, listing, span, now, 1)):
            yield from self.go_to_write(write.position, write.statement)
            return write
        return None

    def go_to_write(self, position: Position, statement: int | None) -> Task[None]:
        """To just before the statement that made a `Write`, or to a change by hand."""
        if statement is not None:
            position = yield from self._last_begun(statement, position)
        yield from self.go_to(position)

    def go_to_printer(self, turn: int, offset: int) -> Task[None]:
        job, copy = self._job, self._copy
        recorded = self._recorded(turn)
        if recorded.last_count is None and turn == job.turn:
            recorded = job.present._replace(last_count=job.machine.count)
        position = yield from causes.before_printing(copy, turn, recorded, offset)
        yield from copy.seeking(*position)
        *callers, last = copy.machine.calls
        # An output list that calls a function is printed once that has returned.
        if callers and isinstance(self._stops.listing.action(last), tree.Return):
            position = yield from self._last_begun(callers[-1], position)
        yield from self.go_to(position)

    def go_to_turn(self, turn: int) -> Task[None]:
        has_ended = self._recorded(turn).last_count is not None or turn < len(self._job.turns) - 1
        # Going to its start first leaves checkpoints for the step back that often follows.
        yield from self._copy.seeking(turn, 0)
        yield from self.go_to(Position(turn, None if has_ended else 0))

    def _recorded(self, turn: int) -> Turn:
        if not 0 <= turn < len(self._job.turns):
            raise Error(f"There is no turn {turn}.")
        return self._job.turns[turn]

    def go_to(self, position: Position) -> Task[None]:
        yield from self._copy.seeking(*position)
        self._job.set_state(self._copy.get_state())

    def _last_begun(self, statement: int, before: Position) -> Task[Position]:
        """Where a statement last began. It may since have called routines, or waited for input."""
        copy = self._copy
        for start, end in windows(copy, before):
            yield from copy.seeking(*start)
            observer = StopObserver(copy, self._stops.listing, targets={statement})
            yield from trace(copy, observer, end)
            if observer.hits:
                return before_statement(copy, observer.hits[0].count, copy.turn)
        return Position(0, 0)

    def _observer(
        self, job: Job, targets: Collection[int], *, stops_at_first: bool
    ) -> StopObserver:
        stops = self._stops
        return StopObserver(
            job,
            stops.listing,
            targets=targets,
            conditions=stops.conditions,
            spans=stops.watchpoints,
            stops_at_first=stops_at_first,
        )
