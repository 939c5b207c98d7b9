"""A machine and its journal, kept in step.

The machine always stands at one moment of `turns`: at the end of turn number `turn`, or part of the
way through it. Later turns are the future, which stays until something else happens instead. Every
way of going back is the same: restore a checkpoint, and run forward.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zlib import crc32

from pyadvent.errors import Error
from pyadvent.job.checkpoints import END, Checkpoint, Checkpoints
from pyadvent.job.journal import Change, Deposit, Event, Position, Turn
from pyadvent.machine.machine import Machine, Status
from pyadvent.programs import cache
from pyadvent.programs.program import Program, Setup

SLICE = 50_000  # statements: about a hundredth of a second
TRACED = 2_000  # this near to a count that is sought, go a statement at a time
TRACED_AT_ONCE = 100
FAR = 2**20  # and this far from it, the fast code cannot overshoot
RUNNING = Status.RUNNING


class Progress:
    """A turn under way."""

    __slots__ = ("applied", "characters", "notices", "paper")

    def __init__(self, output: str = "", notices: tuple[str, ...] = (), applied: int = 0) -> None:
        self.paper = [output]
        self.characters = len(output)
        self.notices = notices
        self.applied = applied


class State(NamedTuple):
    """A job's whole history and its place in it, for `set_state`. It never changes."""

    program: Program
    clock: datetime
    seed: int | None
    turns: tuple[Turn, ...]
    checkpoints: Checkpoints
    beginning: Checkpoint
    here: Checkpoint


class Timeline:
    """The half of `Job` that goes forwards and backwards. It has no budget and takes no input."""

    def __init__(self, program: Program, clock: datetime, seed: int | None) -> None:
        self.program = program
        self.clock = clock
        self.seed = seed
        self.machine = Machine(program.image, disk=program.disk, clock=clock, seed=seed)
        self.turns = [Turn(Event("start"))]
        self.turn = 0
        self._progress: Progress | None = Progress()
        self._line_time = timedelta(seconds=program.manifest.line_seconds)
        self._teletype = self.machine.devices.teletype
        self._notices = self.machine.devices.notices
        self._checkpoints = Checkpoints()
        self._beginning = self._checkpoint()

    @property
    def running(self) -> bool:
        """Whether it stands in the middle of a turn."""
        return self._progress is not None

    @property
    def position(self) -> Position:
        return Position(self.turn, self.machine.count if self._progress else None)

    @property
    def in_past(self) -> bool:
        """Whether there is a future, which a line or a deposit would now replace."""
        if self.turn < len(self.turns) - 1:
            return True
        turn, progress = self.turns[-1], self._progress
        return progress is not None and (
            turn.last_count is not None or progress.applied < len(turn.changes)
        )

    @property
    def characters_printed(self) -> int:
        """How many the present turn has printed so far."""
        if self._progress:
            return self._progress.characters + self._teletype.pending
        return len(self.turns[self.turn].output)

    @property
    def present(self) -> Turn:
        """The turn in which it stands, with only what has happened so far."""
        turn, progress = self.turns[self.turn], self._progress
        if progress is None:
            return turn
        output = "".join(progress.paper)
        progress.paper = [output]
        changes = turn.changes[: progress.applied]
        digest = self._digest(output)
        return Turn(turn.event, changes, turn.first_count, None, output, progress.notices, digest)

    def seek(self, turn: int, count: int | None = None) -> None:
        """Go to the end of a turn or, within it, to where `machine.count` is `count`."""
        for _ in self.seeking(turn, count):
            pass

    def seeking(self, turn: int, count: int | None = None) -> Iterator[int]:
        """`seek`, in slices. Between two, it gives the turn that it has reached."""
        if not 0 <= turn < len(self.turns):
            raise Error(f"There is no turn {turn}: this game has turns 0 to {len(self.turns) - 1}.")
        target = turn, END if count is None else max(count, self.turns[turn].first_count)
        here = self.turn, self.machine.count if self._progress else END
        checkpoint = self._checkpoints.latest(*target) or self._beginning
        if not checkpoint[:2] <= here <= target:
            self._return_to(checkpoint)
        while self.turn < turn:
            yield from self._running_to(END)
            distance = turn - self.turn
            if distance in (1, 4, 16) and count is not None:
                self._checkpoints.add_recent(self._checkpoint())
            self.begin_next()
            if distance > 1:
                yield self.turn
        yield from self._running_to(target[1])

    def get_state(self) -> State:
        return State(
            self.program,
            self.clock,
            self.seed,
            tuple(self.turns),
            self._checkpoints.copy(),
            self._beginning,
            self._checkpoint(),
        )

    def set_state(self, state: State) -> None:
        """Become the job that gave `state`, which may be any job of the same Program."""
        if state.program is not self.program:
            raise Error("That state belongs to another program.")
        self.clock, self.seed, self._beginning = state.clock, state.seed, state.beginning
        self.turns = list(state.turns)
        self._checkpoints = state.checkpoints.copy()
        self._return_to(state.here)

    def load(self, seed: int | None, turns: list[Turn]) -> None:
        """Give a job that has run nothing the journal of a save, as its future."""
        self.seed, self.turns = seed, list(turns)
        self.machine.devices.reseed(seed)
        self._beginning = self._checkpoint()

    def jump_to_end(self, last: Turn, snapshot: Any) -> None:
        """Stand at the end of a loaded journal, as another job of this build found it."""
        self.turns[-1] = last
        checkpoint = Checkpoint(len(self.turns) - 1, END, snapshot)
        self._checkpoints.add_recent(checkpoint)
        self._return_to(checkpoint)

    def cut_back(self, last: int) -> None:
        """Forget the turns after `last` and stand at its end, even if the machine has faulted."""
        self._cut(last)
        self._rebuild(last)

    # Running forward

    def begin_next(self) -> None:
        """From the end of a turn, begin the next of the journal, and run nothing yet."""
        if self._progress or self.turn + 1 == len(self.turns):
            raise Error("There is no next turn to begin from here.")
        self.turn += 1
        turn = self.turns[self.turn]
        if turn.last_count is None:
            self.turns[self.turn] = turn._replace(first_count=self.machine.count)
        self._progress = Progress()
        event = turn.event
        if event.kind == "end":
            self._teletype.end_input()
        elif event.kind == "restart":
            assert event.clock is not None
            self.machine.devices.clock = event.clock
            self.machine.restart()
        else:
            self.machine.devices.clock += self._line_time
            self._teletype.type_line(event.text)

    def run_slice(self, statements: int, count: int = END) -> bool:
        """Run up to about so many statements. True at the turn's end, or exactly at `count`."""
        machine = self.machine
        if self._progress is None:
            return True
        if self.turn == 0:
            self._skip_setup(count)
        distance = min(count, self._next_change()) - machine.count
        if distance <= TRACED:
            self._trace_to(min(count, machine.count + TRACED_AT_ONCE))
            return self._progress is None or machine.count >= count
        if distance > FAR:
            self._account(machine.run(min(statements, FAR // 2)))
            return self._progress is None

        # The fast code may overshoot. Going by halves makes that rare, and leaves checkpoints.
        before = self._checkpoint()
        self._checkpoints.add_recent(before)
        try:
            status = machine.run(min(statements, distance // 2))
            overshot = machine.count >= before.count + distance
        except Error:
            overshot = True
        if overshot:
            self._return_to(before)
            self._trace_to(before.count + distance)
        else:
            self._account(status)
        return self._progress is None

    def _running_to(self, count: int) -> Iterator[int]:
        while not self.run_slice(SLICE, count):
            yield self.turn

    def _trace_to(self, count: int, observer: Any = None) -> None:
        machine = self.machine
        while progress := self._progress:
            due = self._next_change()
            stop = min(count, due)
            status = machine.trace(max(stop - machine.count, 0), observer)
            self._account(status)
            if status is not RUNNING:
                continue  # either the turn is over, or the set-up PAUSE has been answered
            if machine.count < due:
                return
            changes = self.turns[self.turn].changes
            while self._next_change() <= machine.count:
                self._apply(changes[progress.applied])
                progress.applied += 1
            if machine.count >= count:
                return

    def _next_change(self) -> int:
        """The count at which the journal next changes something within this turn."""
        assert self._progress is not None
        turn = self.turns[self.turn]
        if self._progress.applied < len(turn.changes):
            after = turn.changes[self._progress.applied].after
            if after is not None:
                return turn.first_count + after
        return END

    def _apply(self, change: Change) -> None:
        if isinstance(change, Deposit):
            if not 0 <= change.address < self.machine.size:
                raise Error(f"Memory has addresses 0 to {self.machine.size - 1}.")
            self.machine.write(change.address, change.word)
        else:
            self.machine.devices.clock = change.clock

    def _account(self, status: Status) -> None:
        """Collect what a run printed, and close the turn if it is over."""
        progress = self._progress
        assert progress is not None
        self._collect(progress)
        if status is RUNNING:
            return
        if self.turn == 0 and status is Status.PAUSE and self._pass_setup_pause(progress):
            return
        turn = self.turns[self.turn]
        for change in turn.changes[progress.applied :]:
            self._apply(change)
        self._progress = None
        if turn.last_count is None:
            output = "".join(progress.paper)
            self.turns[self.turn] = turn._replace(
                last_count=self.machine.count,
                output=output,
                notices=progress.notices,
                digest=self._digest(output),
            )
        if self.turn == 0 and not turn.changes:
            cache.remember(self.program)
        self._checkpoint_if_due()

    def _collect(self, progress: Progress) -> None:
        if text := self._teletype.take():
            progress.paper.append(text)
            progress.characters += len(text)
        progress.notices += tuple(self._notices.take())

    def _digest(self, output: str) -> int:
        return crc32(output.encode(), self.turns[self.turn - 1].digest if self.turn else 0)

    # Set-up

    def _pass_setup_pause(self, progress: Progress) -> bool:
        """Answer the PAUSE that only marks the end of set-up, and tear off the paper before it."""
        program, machine = self.program, self.machine
        marker = program.manifest.setup_pause.upper()
        if not marker or machine.pause_text.strip().upper() != marker:
            return False
        if program.setup is None and not progress.applied and not machine.devices.consulted:
            program.setup = Setup(machine.snapshot(), machine.count, progress.notices)
        progress.paper = []
        self._teletype.type_line("G")
        return True

    def _skip_setup(self, count: int) -> None:
        """Jump to the end of set-up, if a job has been there and that is on the way to `count`."""
        setup, progress, machine = self.program.setup, self._progress, self.machine
        if setup is None or progress is None or progress.applied:
            return
        if machine.count < setup.count < min(count, self._next_change()):
            machine.restore(setup.snapshot)
            machine.devices.clock = self.clock
            machine.devices.reseed(self.seed)
            progress.notices = setup.notices
            self._pass_setup_pause(progress)

    # Going back

    def _checkpoint(self) -> Checkpoint:
        snapshot = self.machine.snapshot()
        disk_bytes = self.machine.devices.units.stored_bytes()
        self._checkpoints.allow_for(self.machine.size + disk_bytes // 8)
        if self._progress is None:
            return Checkpoint(self.turn, END, snapshot)
        present = self.present
        return Checkpoint(
            self.turn,
            self.machine.count,
            snapshot,
            present.output,
            present.notices,
            len(present.changes),
        )

    def _checkpoint_if_due(self) -> None:
        checkpoints, count = self._checkpoints, self.machine.count
        if self.turn >= checkpoints.due_turn or count >= checkpoints.due_count:
            checkpoints.add_spaced(self._checkpoint(), count)

    def _return_to(self, checkpoint: Checkpoint) -> None:
        self.machine.restore(checkpoint.snapshot)
        self.turn = checkpoint.turn
        self._progress = None if checkpoint.count == END else Progress(*checkpoint[3:])

    def _rebuild(self, turn: int) -> None:
        """Go to the end of a turn, or to the beginning if -1, trusting nothing in the machine."""
        self._return_to(self._checkpoints.latest(turn, END) or self._beginning)
        if turn >= 0:
            self.seek(turn)

    def _cut(self, last: int) -> None:
        """Forget the turns after `last`."""
        del self.turns[last + 1 :]
        self._checkpoints.forget_from(last + 1, 0)

    def _change(self, change: Change) -> None:
        """Make a change now and journal it. It replaces the future."""
        progress = self._progress
        self._apply(change)
        turn = self.turns[self.turn]
        if progress:
            turn = Turn(turn.event, turn.changes[: progress.applied], turn.first_count)
            progress.applied += 1
        self._cut(self.turn)
        self._checkpoints.forget_from(self.turn, self.machine.count if progress else END)
        self.turns[self.turn] = turn._replace(changes=(*turn.changes, change))
