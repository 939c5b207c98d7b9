"""Runs one turn at a time on a machine, and keeps checkpoints to go back to.

It is handed each turn, and knows nothing of the journal that the turn comes from.
"""

from __future__ import annotations

from datetime import timedelta
from zlib import crc32

from pyadvent.errors import Error
from pyadvent.job.checkpoints import END, Checkpoint, Checkpoints
from pyadvent.job.digests import MEMORY_EVERY, memory_digest
from pyadvent.job.journal import Change, Deposit, Event, Turn, new
from pyadvent.machine.machine import RUNNING, Machine, Observer, Status
from pyadvent.programs.executable import Setup
from pyadvent.programs.program import Program

TRACED = 2_000  # within this many statements of a count that is sought, go one at a time
TRACED_AT_ONCE = 100
FAR = 2**20  # from further away than this, the fast code cannot overshoot that count


class Progress:
    """How far the machine has come through a turn."""

    __slots__ = ("applied", "characters", "digest_before", "notices", "paper")

    def __init__(
        self, output: str, notices: tuple[str, ...], applied: int, digest_before: int
    ) -> None:
        self.paper = [output]
        self.characters = len(output)
        self.notices = notices
        self.applied = applied
        self.digest_before = digest_before

    def output(self) -> str:
        self.paper = ["".join(self.paper)]
        return self.paper[0]


class Runner:
    """The machine stands in `turn`, which is turn `number`: at its end if `progress` is None.

    A turn that reaches its end for the first time gets its results, and sets `newly_ended`.
    """

    def __init__(self, program: Program, start: Event) -> None:
        assert start.clock is not None
        self.machine = Machine(program.image, disk=program.disk, clock=start.clock, seed=start.seed)
        self.checkpoints = Checkpoints()
        self.number = 0
        self.turn = Turn(start)
        self.progress: Progress | None = Progress("", (), 0, 0)
        self.newly_ended = False
        self.program = program
        self._line_time = timedelta(seconds=program.manifest.line_seconds)
        self._devices = self.machine.devices
        self._teletype = self._devices.teletype
        self._unrun = Checkpoint(0, 0, self.machine.snapshot())

    @property
    def moment(self) -> tuple[int, int]:
        """The turn and the count, which sort as checkpoints do."""
        return self.number, self.machine.count if self.progress else END

    @property
    def characters(self) -> int:
        """How many this turn has printed so far."""
        if self.progress:
            return self.progress.characters + self._teletype.pending
        return len(self.turn.output)

    @property
    def present(self) -> Turn:
        """The turn, with only what has happened so far."""
        progress = self.progress
        if progress is None:
            return self.turn
        return self._results_from(progress, self.turn.changes[: progress.applied], None)

    # Beginning a turn

    def rewind(self, opening: Turn) -> None:
        """Go back to before the program's first statement."""
        self.return_to(self._unrun, opening)
        self._set_clock_and_seed()

    def replace_opening(self, opening: Turn) -> None:
        """Only before anything has run."""
        self.turn = opening
        self._set_clock_and_seed()

    def begin_next(self, turn: Turn) -> None:
        """From the end of a turn, deliver the event of the next, and run nothing yet."""
        self._enter(turn)
        self._deliver(turn.event)

    def _enter(self, turn: Turn) -> None:
        self.progress = Progress("", (), 0, self.turn.digest)
        self.number += 1
        self.turn = turn

    def _deliver(self, event: Event) -> None:
        kind = event.kind
        if kind == "end":
            self._teletype.end_input()
        elif kind == "restart":
            assert event.clock is not None
            self._devices.clock = event.clock
            self.machine.restart()
        else:
            if self._line_time:
                self._devices.clock += self._line_time
            self._teletype.type_line(event.text)

    def _set_clock_and_seed(self) -> None:
        start = self.turn.event
        assert start.clock is not None
        self._devices.clock = start.clock
        self._devices.reseed(start.seed)

    # Running

    def play(self, event: Event, statements: int) -> None:
        """`begin_next` with a new turn, and then `run`. It does not set `newly_ended`.

        Nearly every turn ends within one slice, and so needs no record of its progress.
        """
        machine, status = self.machine, RUNNING
        first, before = machine.count, self.turn.digest
        try:
            self._deliver(event)
            status = machine.run(statements)
        finally:
            if status is RUNNING:
                self._enter(Turn(event, (), first))
        if self.progress:
            self._collect(self.progress)
            return
        self.number += 1
        output, notices = self._teletype.take(), tuple(self._devices.notices.take())
        last = machine.count
        self.turn = self._results(event, (), first, last, output, notices, before)
        self._checkpoint_if_due(last)

    def run(self, statements: int, count: int = END) -> bool:
        """Run up to about so many statements. True at the turn's end, or exactly at `count`."""
        machine = self.machine
        if self.progress is None:
            return True
        if self.number == 0:
            self._skip_setup(count)
        stop = min(count, self._next_change()) if self.turn.changes else count
        distance = END if stop == END else stop - machine.count
        if distance > FAR:
            self._account(machine.run(min(statements, FAR // 2)))
        elif distance > TRACED:
            self._approach(statements, distance)
        else:
            self.trace_to(min(count, machine.count + TRACED_AT_ONCE))
            return self.progress is None or machine.count >= count
        return self.progress is None

    def _approach(self, statements: int, distance: int) -> None:
        """The fast code may overshoot. Going by halves makes that rare, and leaves checkpoints."""
        before = self.checkpoint()
        self.checkpoints.add_recent(before)
        try:
            status = self.machine.run(min(statements, distance // 2))
            overshot = self.machine.count >= before.count + distance
        except Error:
            overshot = True
        if overshot:
            self.return_to(before, self.turn)
            self.trace_to(before.count + distance)
        else:
            self._account(status)

    def trace_to(self, count: int, observer: Observer | None = None) -> None:
        """Run a statement at a time, until `count`, the turn's end, or the observer stops it."""
        machine = self.machine
        while progress := self.progress:
            due = self._next_change()
            stop = min(count, due)
            status = machine.trace(max(stop - machine.count, 0), observer)
            self._account(status)
            if status is not RUNNING:
                continue  # either the turn is over, or the set-up PAUSE has been answered
            if machine.count < due:
                return
            while self._next_change() <= machine.count:
                self._apply(self.turn.changes[progress.applied])
                progress.applied += 1
            if machine.count >= count:
                return

    def _account(self, status: Status) -> None:
        """Collect what a run printed, and end the turn if it is over."""
        progress = self.progress
        assert progress is not None
        self._collect(progress)
        if status is RUNNING:
            return
        if self.number == 0 and status is Status.PAUSE and self._pass_setup_pause(progress):
            return
        turn = self.turn
        for change in turn.changes[progress.applied :]:
            self._apply(change)
        if turn.last_count is None:
            self.turn = self._results_from(progress, turn.changes, self.machine.count)
            self.newly_ended = True
        self.progress = None
        if self.number == 0 and not turn.changes:
            self.program.executable.save_to_cache()
        self._checkpoint_if_due(self.machine.count)

    def _collect(self, progress: Progress) -> None:
        if text := self._teletype.take():
            progress.paper.append(text)
            progress.characters += len(text)
        if notices := self._devices.notices.take():
            progress.notices += tuple(notices)

    def _results_from(
        self, progress: Progress, changes: tuple[Change, ...], last: int | None
    ) -> Turn:
        event, _, first = self.turn[:3]
        output, notices, before = progress.output(), progress.notices, progress.digest_before
        return self._results(event, changes, first, last, output, notices, before)

    def _results(
        self,
        event: Event,
        changes: tuple[Change, ...],
        first: int,
        last: int | None,
        output: str,
        notices: tuple[str, ...],
        digest_before: int,
    ) -> Turn:
        """The turn in which the machine stands. It has ended if it has a `last` count."""
        digest, opened = crc32(output.encode(), digest_before), self._devices.disk.opened
        memory = None
        if self.number % MEMORY_EVERY == 0 and self.number and last is not None:
            memory = memory_digest(self.machine)
        return new(Turn, (event, changes, first, last, output, notices, digest, opened, memory, ""))

    def interrupted(self) -> Turn:
        """The turn as far as it had come when it was stopped, or the machine faulted."""
        assert self.progress is not None
        self._collect(self.progress)
        return self.present._replace(last_count=self.machine.count)

    # Changes by hand

    def change(self, change: Change) -> None:
        """Make a change now. In `turn`, it replaces all that came after this moment."""
        self._apply(change)
        turn, progress = self.turn, self.progress
        if progress:
            self.turn = Turn(
                turn.event, (*turn.changes[: progress.applied], change), turn.first_count
            )
            progress.applied += 1
        else:
            memory = turn.memory and memory_digest(self.machine)
            self.turn = turn._replace(changes=(*turn.changes, change), memory=memory)
        self.checkpoints.forget_from(*self.moment)

    def _next_change(self) -> int:
        """The count at which the next of the turn's changes is due."""
        assert self.progress is not None
        turn = self.turn
        if self.progress.applied < len(turn.changes):
            after = turn.changes[self.progress.applied].after
            if after is not None:
                return turn.first_count + after
        return END

    def _apply(self, change: Change) -> None:
        if isinstance(change, Deposit):
            if not 0 <= change.address < self.machine.size:
                raise Error(f"Memory has addresses 0 to {self.machine.size - 1}.")
            self.machine.write(change.address, change.word)
        else:
            self._devices.clock = change.clock

    # Set-up

    def _pass_setup_pause(self, progress: Progress) -> bool:
        """Answer the PAUSE that only marks the end of set-up, and drop what was printed so far."""
        executable, machine = self.program.executable, self.machine
        marker = self.program.manifest.setup_pause.upper()
        if not marker or machine.pause_text.strip().upper() != marker:
            return False
        if executable.setup is None and not progress.applied and not self._devices.consulted:
            executable.setup = Setup(machine.snapshot(), machine.count, progress.notices)
        progress.paper = []
        self._teletype.type_line("G")
        return True

    def _skip_setup(self, count: int) -> None:
        """Jump to the end of set-up, if a job has been there and that is on the way to `count`."""
        setup, progress = self.program.executable.setup, self.progress
        if setup is None or progress is None or progress.applied:
            return
        if self.machine.count < setup.count < min(count, self._next_change()):
            self.machine.restore(setup.snapshot)
            self._set_clock_and_seed()
            progress.notices = setup.notices
            self._pass_setup_pause(progress)

    # Checkpoints

    def checkpoint(self) -> Checkpoint:
        snapshot = self.machine.snapshot()
        self.checkpoints.allow_for(self.machine.size + self._devices.units.stored_bytes() // 8)
        progress = self.progress
        if progress is None:
            return Checkpoint(self.number, END, snapshot)
        so_far = progress.output(), progress.notices, progress.applied, progress.digest_before
        return Checkpoint(self.number, self.machine.count, snapshot, *so_far)

    def _checkpoint_if_due(self, count: int) -> None:
        """At the end of a turn."""
        checkpoints = self.checkpoints
        if self.number >= checkpoints.due_turn or count >= checkpoints.due_count:
            checkpoints.add_spaced(self.checkpoint(), count)

    def return_to(self, checkpoint: Checkpoint, turn: Turn) -> None:
        """`turn` is the one that the checkpoint was taken in."""
        self.machine.restore(checkpoint.snapshot)
        self.number, self.turn, self.newly_ended = checkpoint.turn, turn, False
        self.progress = None if checkpoint.count == END else Progress(*checkpoint[3:])
