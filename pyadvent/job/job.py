"""A program being run. Every way of playing is a shell round one Job.

A job takes input, keeps each turn within its budget, and gives saves. Its `Cursor` holds the
history and the machine.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal

from pyadvent.english.answers import Answer, Interpreter
from pyadvent.errors import Error
from pyadvent.job import chance, lines, saves
from pyadvent.job.annotations import NONE, Annotations, annotation
from pyadvent.job.budget import CAP, UNLIMITED, Budget, Runaway, cap_for
from pyadvent.job.checkpoints import END
from pyadvent.job.cursor import Cursor, State
from pyadvent.job.digests import memory_digest
from pyadvent.job.frames import OversizeSave
from pyadvent.job.history import History, Pending
from pyadvent.job.journal import Change, ClockChange, Deposit, Event, Journal, Position, Turn, new
from pyadvent.job.tasks import Task, complete
from pyadvent.machine.machine import LINE, SLICE, Machine, Observer, Status
from pyadvent.machine.words import wrap
from pyadvent.programs.program import Program
from pyadvent.rules import Rules

if TYPE_CHECKING:
    from pyadvent.programs.lens import View

__all__ = ["CAP", "SLICE", "UNLIMITED", "Budget", "Job", "Runaway", "State"]

Waiting = Literal["line", "pause"]
_WAITING: dict[Status, Waiting] = {Status.LINE: "line", Status.PAUSE: "pause"}


class Job:
    """A new Job stands before its first statement; `pyadvent.start` also runs its opening.

    `send` plays a whole turn. A shell that must stay awake calls `begin` and then `advance` until
    the turn is over, and meanwhile may `stop` it, or `keep_running` once it is `over_budget`.
    """

    def __init__(
        self,
        program: Program,
        *,
        clock: str | datetime | None = None,
        seed: int | None = None,
        budget: Budget | None = None,
        rules: Rules | None = None,
    ) -> None:
        clock, seed = chance.choose(program.manifest, clock, seed)
        program = program.under(rules or program.newest_rules)
        self._cursor = Cursor(program, Event("start", clock=clock, seed=seed))
        self._use_runner()
        self.branches = self._cursor.branches  # for each replaced future, the turn before it
        self.budget = budget or Budget()
        self.interpreter: Interpreter | None = program.interpreter
        self.stopped: Turn | None = None  # the last turn taken back, as far as it had come
        self.restore_notice: str | None = None  # why a save did not open quite as it was made
        self.extra: Mapping[str, Any] = {}  # what a save carried for its reader
        self._annotations = NONE
        self._branches_seen = 0  # by the annotations
        self._answer: tuple[Position, str] | None = None  # to a line that cost no turn
        self._budget_from = (0, 0)  # the machine's work and this turn's characters, when granted

    def _use_runner(self) -> None:
        self._runner = self._cursor.runner
        self.program, self.machine = self._runner.program, self._runner.machine

    # Its history

    @property
    def history(self) -> History:
        return self._cursor.history

    @property
    def turns(self) -> Journal:
        """Every turn, those of the future and the pending one included."""
        return self._cursor.history.turns

    @property
    def pending(self) -> Pending | None:
        return self.history.pending

    @property
    def so_far(self) -> Journal:
        """The turns up to this moment."""
        return self._cursor.so_far

    @property
    def clock(self) -> datetime:
        clock = self.turns[0].event.clock
        assert clock is not None
        return clock

    @property
    def seed(self) -> int | None:
        return self.turns[0].event.seed

    # Where it stands

    @property
    def turn(self) -> int:
        return self._runner.number

    @property
    def present(self) -> Turn:
        """The turn in which it stands, with only what has happened so far."""
        return self._runner.present

    @property
    def running(self) -> bool:
        """Whether it stands in the middle of a turn."""
        return self._runner.progress is not None

    @property
    def position(self) -> Position:
        return Position(self.turn, self.machine.count if self.running else None)

    @property
    def in_past(self) -> bool:
        """Whether there is a future, which a line or a deposit would now replace."""
        return self._cursor.in_past

    @property
    def characters_printed(self) -> int:
        """How many the present turn has printed so far."""
        return self._runner.characters

    @property
    def output(self) -> str:
        """What was printed since the last input."""
        if self._answer and self._answer[0] == self.position:
            return self._answer[1]
        return self._runner.present.output

    @property
    def notices(self) -> tuple[str, ...]:
        """The run-time system's remarks on this turn, such as an overflow."""
        return self.present.notices

    @property
    def finished(self) -> bool:
        return not self.running and self.machine.status is Status.FINISHED

    @property
    def waiting(self) -> Waiting | None:
        return None if self.running else _WAITING.get(self.machine.status)

    @property
    def resumable(self) -> bool:
        """Whether it has ended in a way that `restart` goes on from, as after SUSPEND."""
        manifest = self.program.manifest
        if not (self.finished and manifest.resume_minutes):
            return False
        return not manifest.resumable or self.peek(manifest.resumable) < 0

    @property
    def view(self) -> View | None:
        """The room, things and score, if the program has a lens."""
        lens = self.program.lens
        return lens.view(self.machine) if lens else None

    def peek(self, expression: str) -> int:
        """A word of the main program, such as `LOC`, or of a routine, such as `GETIN.A(2)`."""
        from pyadvent.job.peeking import peek

        return peek(self.machine, expression)

    def tidy(self, line: str) -> str:
        """A player's line as the shells pass it on: tidied for a game, else as it is."""
        return lines.tidy(line) if self.program.manifest.kind == "game" else line

    def use_english(self, wanted: bool = True) -> bool:
        """Turn plain English on or off for a cave, and say whether lines are now translated."""
        self.interpreter = self.program.interpreter
        lens = self.program.lens if wanted and not self.interpreter else None
        if lens and not lens.sentences and lens.static.words:
            self.interpreter = self._translate
        return self.interpreter is not None

    def _translate(self, line: str, machine: Machine) -> str | Answer:
        from pyadvent.english.caves import translate

        assert self.program.lens is not None
        return translate(line, self.program.lens.view(machine), self._earlier_lines())

    def _earlier_lines(self) -> Iterator[str]:
        return (turn.event.text for turn in reversed(self.so_far) if turn.event.kind == "line")

    def translation(self, turn: Turn) -> str | None:
        """What plain English sent for a turn's line. In a world, that goes without saying."""
        return None if turn.event.typed is None or self.program.is_world else turn.event.text

    # Whole turns

    def send(self, line: str) -> str:
        """Type a line, run until the next input or the end, and return what was printed.

        If that raises an error, the job stands where it stood before the line.
        """
        runner, statements, first = self._runner, self.budget.statements, self.machine.first_slice
        if runner.progress:
            self.finish()
        event = self._event_for(line)
        if type(event) is not Event:
            return event.text
        self._budget_from, self._answer = (self.machine.work, 0), None
        try:
            self._cursor.play(event, statements if statements < first else first)
        except BaseException:
            self.stop()
            raise
        if not runner.progress:
            return runner.turn.output
        self._keep_to_budget()
        return self.finish()

    def end_input(self) -> str:
        """Type control-Z, which a program catches with END=."""
        self.finish()
        self.begin_end_input()
        return self.finish()

    def restart(self, minutes: int | None = None) -> str:
        """Run the core image again from the top, as after SUSPEND.

        The clock moves on by `minutes`, or else by as long as the program asks its player to wait.
        """
        self.finish()
        self.begin_restart(minutes)
        return self.finish()

    def undo(self) -> None:
        """Take back the last line."""
        complete(self.undoing())

    def undoing(self) -> Task[None]:
        """`undo`, in slices. If it is closed early, nothing has happened."""
        yield from self._cursor.undoing()
        self._move_annotations_back()
        self._answer = None

    def cut_back(self, last: int) -> None:
        """Forget the turns after `last` and stand at its end, even after an interrupt."""
        self._answer = None
        self._cursor.cut_back(last)
        self._move_annotations_back()

    # A turn in slices

    def begin(self, line: str) -> str | None:
        """Type a line and run nothing yet. Returns the answer to a line that costs no turn."""
        if self._runner.progress:
            self.finish()
        event = self._event_for(line)
        if isinstance(event, Answer):
            return event.text
        self._begin(event)
        return None

    def begin_end_input(self) -> None:
        self._expect_input()
        self._begin(Event("end"))

    def begin_restart(self, minutes: int | None = None) -> None:
        if self.running:
            raise Error("The program is in the middle of a turn.")
        if minutes is None:
            minutes = self.program.manifest.resume_minutes
        clock = chance.read_clock(self.machine.devices.clock + timedelta(minutes=minutes))
        self._begin(Event("restart", clock=clock))

    def begin_saved(self, turn: Turn) -> None:
        """Begin a turn from a save, whose changes are made as their moments come.

        The first is the opening, which only a job that has run nothing can take.
        """
        if turn.event.kind == "start":
            self._cursor.replace_opening(Turn(turn.event, turn.changes))
        else:
            self._begin(turn.event, turn.changes)

    def advance(self, statements: int | None = None, until: int = END) -> bool:
        """Run about so many more statements of this turn, or else a slice. True once the turn is
        over, or the machine's count is exactly `until`."""
        if statements is None:
            statements = self._slice()
        try:
            is_over = self._runner.run(statements, until)
            self._cursor.record()
        except BaseException:
            self.stop()
            raise
        return is_over

    def step(self, statements: int = 1, observer: Observer | None = None) -> bool:
        """Run exactly so many more statements of this turn, as `Machine.trace` does, unless the
        observer stops it sooner. True once the turn is over."""
        try:
            self._runner.trace_to(self.machine.count + statements, observer)
            self._cursor.record()
        except BaseException:
            self.stop()
            raise
        return not self.running

    def finish(self) -> str:
        """Run the rest of this turn within its budget, and return all that it printed."""
        while not self.advance(min(self._slice(), self.budget.statements)):
            self._keep_to_budget()
        return self.output

    def _slice(self) -> int:
        """A quicker engine takes longer ones, but they pass the budget by no more."""
        if (usual := self.machine.slice) == SLICE:
            return SLICE
        left = self.budget.statements - (self.machine.work - self._budget_from[0])
        return max(SLICE, min(usual, left))

    def _keep_to_budget(self) -> None:
        if message := self.over_budget:
            self.stop()
            where = "" if self.running else ", and stands where it stood before that line"
            raise Runaway(f"{message} It was stopped{where}.")

    def settle(self) -> int | None:
        """Stand between two statements, and say how many of this turn have run; None at its end."""
        if not self.running or self.step(0):
            return None
        return self.machine.count - self._runner.turn.first_count

    @property
    def over_budget(self) -> str | None:
        """A message, if the turn under way has done more than its budget allows."""
        if not self.history.is_pending(self.turn):
            return None
        characters = self.characters_printed
        if characters - self._budget_from[1] > self.budget.characters:
            done = f"printed {characters:,} characters"
        elif self.machine.work - self._budget_from[0] > self.budget.statements:
            done = f"run {self.machine.count - self._runner.turn.first_count:,} statements"
        else:
            return None
        return f"The program has {done} without asking for input, and may be in an endless loop."

    def keep_running(self) -> None:
        """Give the turn under way its budget afresh."""
        if progress := self._runner.progress:
            self._budget_from = self.machine.work, progress.characters

    def stop(self) -> None:
        """Take back the turn under way. The opening goes back to its first statement."""
        if not self.running:
            self._cursor.record()  # in case an interrupt came just as the turn ended
            return
        self.stopped = self._runner.interrupted()
        self._cursor.take_back()
        self.keep_running()

    def _expect_input(self) -> None:
        if self.running:
            raise Error("The program is in the middle of a turn.")
        if self.machine.status is Status.FINISHED:
            raise Error("The program has ended.")

    def _event_for(self, line: str) -> Event | Answer:
        line = lines.check(line)
        if self.machine.status is not LINE:
            self._expect_input()
            return Event("reply", line)
        if self.interpreter is None:
            return new(Event, ("line", line, None, None, None))
        sent = self.interpreter(line, self.machine)
        if isinstance(sent, Answer):
            self._answer = self.position, sent.text
            return sent
        return Event("line", lines.check(sent), None if sent == line else line)

    def _begin(self, event: Event, changes: tuple[Change, ...] = ()) -> None:
        self._budget_from, self._answer = (self.machine.work, 0), None
        self._cursor.begin(event, changes)

    # Moving through its history

    def seek(self, turn: int, count: int | None = None) -> None:
        """Go to the end of a turn or, within it, to where `machine.count` is `count`."""
        complete(self.seeking(turn, count))

    def seeking(self, turn: int, count: int | None = None) -> Task[None]:
        """`seek`, in slices. If it is closed early, the job stands somewhere on the way."""
        return self._cursor.seeking(turn, count)

    def replaying(self, turn: int, count: int | None = None) -> Task[None]:
        """`seeking` a later moment, but running every statement on the way, except the set-up."""
        return self._cursor.replaying(turn, END if count is None else count)

    def begin_next(self) -> None:
        """From the end of a turn, begin the next of the future, and run nothing yet."""
        self._cursor.begin_next()

    def go_to_checkpoint(self, turn: int, count: int | None = None) -> None:
        """The latest at or before that moment, or else the very beginning. Nothing is run."""
        self._cursor.return_to(
            self._runner.checkpoints.latest(turn, END if count is None else count)
        )

    def keep_checkpoint(self) -> None:
        """Make a `seek` to this moment, or soon after it, quick for a while."""
        self._runner.checkpoints.add_recent(self._runner.checkpoint())

    # Changes by hand

    def deposit(self, address: int, word: int) -> None:
        """Change a word of memory now. The word may be signed or not."""
        if not -(2**35) <= word < 2**36:
            raise Error(f"{word} does not fit in 36 bits.")
        self._change(Deposit(self.settle(), address, wrap(word)))

    def set_clock(self, clock: str | datetime) -> None:
        self._change(ClockChange(self.settle(), chance.read_clock(clock)))

    def _change(self, change: Change) -> None:
        self._cursor.change(change)
        self.keep_running()

    # Annotations

    @property
    def annotations(self) -> Annotations:
        """What travels with the game but is no turn."""
        if self._branches_seen < len(self.branches):
            self._move_annotations_back()
        return self._annotations

    @annotations.setter
    def annotations(self, annotations: Annotations) -> None:
        self._annotations, self._branches_seen = annotations, len(self.branches)

    def annotate(self, topic: str, key: str, text: str) -> None:
        """Keep some text with the game, in place of any under that topic and key.

        Empty text removes it. Raises Error past a limit of `pyadvent.job.annotations`.
        """
        self.annotations = self.annotations.plus(annotation(topic, key, text, self.turn))

    def _move_annotations_back(self) -> None:
        """Those of turns that are gone now belong to the last turn that stayed."""
        if self._annotations is not NONE:
            last = min([len(self.turns) - 1, *self.branches[self._branches_seen :]])
            self.annotations = self._annotations.up_to(last)

    # Copies

    def get_state(self) -> State:
        return self._cursor.get_state()

    def set_state(self, state: State) -> None:
        """Become the job that gave `state`, which may be any job of the same Program."""
        self._cursor.set_state(state)
        self._use_runner()
        self._move_annotations_back()
        self._answer = None
        self.keep_running()

    def copy(self) -> Job:
        """An independent job with the same history. `set_state` on a spare job is cheaper."""
        clone = Job(self.program, clock=self.clock, budget=self.budget, rules=self.program.rules)
        english = self.interpreter == self._translate
        clone.interpreter = clone._translate if english else self.interpreter
        clone.machine.engine = self.machine.engine
        clone.set_state(self.get_state())
        clone.annotations = self.annotations
        return clone

    def follow(self, other: Job) -> None:
        """Take another job's history. Stay here if this is the end of an earlier turn of it, and
        else stand where that job does."""
        if self.running or self.turn >= min(other.turn, self.turns.shared(other.turns)):
            self.set_state(other.get_state())
        else:
            self._cursor.history = other.history
            self._runner.checkpoints = other._runner.checkpoints.copy()

    def adopt_checkpoints(self, other: Job) -> None:
        """Spare this job a replay that a copy has made, if their histories are still the same."""
        if self.turns == other.turns:
            self._runner.checkpoints = other._runner.checkpoints.copy()

    # Saves

    @property
    def unopened_files(self) -> dict[str, bytes]:
        """The disk files of a user's own program that a save of this moment does not hold."""
        if self.program.edition is not None:
            return {}
        disk, opened = self.program.disk, self.present.opened
        return {name: disk[name] for name in disk if name not in opened}

    def journal(self, extra: Mapping[str, Any] | None = None) -> saves.Save:
        """The game up to this moment, as a save holds it."""
        after = self.settle()
        program, turns = self.program, list(self.so_far)
        last = turns[-1] = turns[-1]._replace(memory=memory_digest(self.machine))
        return saves.Save(
            saves.describe(program, self.machine.devices.disk.read),
            self.clock,
            self.seed,
            turns,
            after,
            last.digest,
            extra or {},
            program.rules,
            self.machine.count,
            annotations=self.annotations.up_to(self.turn),
        )

    @property
    def past_cap(self) -> str | None:
        """The limit of `CAP` that a replay up to this moment would pass, if any."""
        earlier = sum(len(turn.output) for turn in self.turns.first(self.turn))
        cap = cap_for(self.program, CAP)
        return cap.passed(self.machine.work, earlier + self.characters_printed)

    def save(self, extra: Mapping[str, Any] | None = None) -> bytes:
        """The game up to this moment. `extra` is JSON data, which a restored job has as `extra`."""
        if limit := self.past_cap:
            way = "open it with restore(save, cap=pyadvent.UNLIMITED)"
            warnings.warn(f"Replaying this save takes more than {limit}: {way}.", stacklevel=2)
        return saves.write(self.journal(extra))

    def link(self, extra: Mapping[str, Any] | None = None) -> str:
        """The save as the fragment of a share URL, without the `#`."""
        if limit := self.past_cap:
            raise OversizeSave(
                f"This game is too long for a link: replaying it takes more than {limit}."
            )
        return saves.to_link(self.save(extra))

    def __repr__(self) -> str:
        return f"<Job {self.program.name}, turn {self.turn}>"

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        from pyadvent.job.drawing import html

        return html(self.program, self.so_far, self.machine)
