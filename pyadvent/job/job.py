"""A program being run: what every way of playing is a shell round."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pyadvent.english.answers import Answer, Interpreter
from pyadvent.errors import Error
from pyadvent.job import chance, lines, saves
from pyadvent.job.checkpoints import END
from pyadvent.job.frames import OversizeSave
from pyadvent.job.journal import Change, ClockChange, Deposit, Event, Turn
from pyadvent.job.timeline import SLICE, State, Timeline
from pyadvent.machine.machine import Status
from pyadvent.machine.words import wrap
from pyadvent.programs.program import Program

if TYPE_CHECKING:
    from pyadvent.programs.lens import View

Waiting = Literal["line", "pause"]
_WAITING: dict[Status, Waiting] = {Status.LINE: "line", Status.PAUSE: "pause"}


class Budget(NamedTuple):
    """How much a run may do before it is taken for an endless loop."""

    statements: int = 10_000_000
    characters: int = 200_000

    def passed(self, statements: int, characters: int) -> str | None:
        """Which of its limits so much passes, in words."""
        if statements > self.statements:
            return f"{self.statements:,} statements"
        if characters > self.characters:
            return f"{self.characters:,} printed characters"
        return None


UNLIMITED = Budget(END, END)
# For replaying a stranger's save. A winning game of Adventure takes under a hundredth of each.
CAP = Budget(statements=50_000_000, characters=32_000_000)


class Runaway(Error):
    """A turn used up its budget, and was taken back."""


class Job(Timeline):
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
    ) -> None:
        super().__init__(program, *chance.choose(program.manifest, clock, seed))
        self.budget = budget or Budget()
        self.interpreter: Interpreter | None = program.interpreter
        self.stopped: Turn | None = None  # the last turn taken back, as far as it had come
        self.restore_notice: str | None = None  # why a save did not open quite as it was made
        self.extra: Mapping[str, Any] = {}  # what a save carried for its reader
        self._answer: tuple[Turn, str] | None = None
        self._budget_from = (0, 0)  # the machine's work and this turn's characters, when granted
        self._displaced: list[Turn] = []  # the future that the turn under way has replaced
        self._displacer: Event | None = None  # what began that turn

    # Where it stands

    @property
    def output(self) -> str:
        """What was printed since the last input."""
        present = self.present
        if self._answer and self._answer[0] is present:
            return self._answer[1]
        return present.output

    @property
    def notices(self) -> tuple[str, ...]:
        """The run-time system's remarks on this turn, such as an overflow."""
        return self.present.notices

    @property
    def finished(self) -> bool:
        return self._progress is None and self.machine.status is Status.FINISHED

    @property
    def waiting(self) -> Waiting | None:
        return None if self._progress else _WAITING.get(self.machine.status)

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
        if wanted and not self.interpreter and (lens := self.program.lens) and lens.atlas.words:
            from pyadvent.english.caves import translate

            self.interpreter = lambda line, machine: translate(line, lens.view(machine))
        return self.interpreter is not None

    def translation(self, turn: Turn) -> str | None:
        """What plain English sent for a turn's line. In a world, that goes without saying."""
        return None if turn.event.typed is None or self.program.is_world else turn.event.text

    # Whole turns

    def send(self, line: str) -> str:
        """Type a line, run until the next input or the end, and return what was printed.

        If that raises an error, the job stands where it stood before the line.
        """
        answer = self.begin(line)
        return self.finish() if answer is None else answer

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
        if self.turn == 0:
            raise Error("There is nothing to undo.")
        self.cut_back(self.turn - 1)
        self._answer = None

    # A turn in slices

    def begin(self, line: str) -> str | None:
        """Type a line and run nothing yet. Returns the answer to a line that costs no turn."""
        if self._progress:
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
        if self._progress:
            raise Error("The program is in the middle of a turn.")
        if minutes is None:
            minutes = self.program.manifest.resume_minutes
        clock = chance.read_clock(self.machine.devices.clock + timedelta(minutes=minutes))
        self._begin(Event("restart", clock=clock))

    def advance(self, statements: int = SLICE) -> bool:
        """Run about so many more statements of this turn. True once the turn is over."""
        if self._progress:
            try:
                self.run_slice(statements)
            except BaseException:
                self.stop()
                raise
        return self._progress is None

    def step(self, statements: int = 1, observer: Any = None) -> bool:
        """Run exactly so many more statements of this turn, as `Machine.trace` does, unless the
        observer stops it sooner. True once the turn is over."""
        if self._progress:
            try:
                self._trace_to(self.machine.count + statements, observer)
            except BaseException:
                self.stop()
                raise
        return self._progress is None

    def finish(self) -> str:
        """Run the rest of this turn within its budget, and return all that it printed."""
        while self._progress:
            self._check_budget()
            self.advance(min(SLICE, self.budget.statements))
        return self.output

    @property
    def over_budget(self) -> str | None:
        """A message, if the turn under way has done more than its budget allows."""
        turn = self.turns[self.turn]
        if self._progress is None or turn.last_count is not None:
            return None
        characters = self.characters_printed
        if characters - self._budget_from[1] > self.budget.characters:
            done = f"printed {characters:,} characters"
        elif self.machine.work - self._budget_from[0] > self.budget.statements:
            done = f"run {self.machine.count - turn.first_count:,} statements"
        else:
            return None
        return f"The program has {done} without asking for input, and may be in an endless loop."

    def keep_running(self) -> None:
        """Give the turn under way its budget afresh."""
        if self._progress:
            self._budget_from = self.machine.work, self._progress.characters

    def stop(self) -> None:
        """Take back the turn under way. The opening goes back to its first statement."""
        if self._progress is None:
            return
        self._collect(self._progress)
        self.stopped = self.present._replace(last_count=self.machine.count)
        before = self.turn - 1
        if self.turns[self.turn].last_count is None:
            self._cut(before)
            self.turns += self._displaced if before >= 0 else [Turn(Event("start"))]
        self._rebuild(before)
        self.keep_running()

    # Changes by hand

    def deposit(self, address: int, word: int) -> None:
        """Change a word of memory now. The word may be signed or not."""
        if not -(2**35) <= word < 2**36:
            raise Error(f"{word} does not fit in 36 bits.")
        self._change(Deposit(self.settle(), address, wrap(word)))
        self.keep_running()

    def set_clock(self, clock: str | datetime) -> None:
        self._change(ClockChange(self.settle(), chance.read_clock(clock)))
        self.keep_running()

    def _change(self, change: Change) -> None:
        if self.turns[self.turn].last_count is not None:
            self._displaced = []  # it belonged to a turn that is over, maybe on another branch
        super()._change(change)

    # Copies and saves

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self._answer = None
        if state.turns[-1].event is not self._displacer:
            self._displaced = []
        self.keep_running()

    def copy(self) -> Job:
        """An independent job with the same history. `set_state` on a spare job is cheaper."""
        twin = Job(self.program, clock=self.clock, budget=self.budget)
        twin.interpreter = self.interpreter
        twin.set_state(self.get_state())
        return twin

    def journal(self, extra: Mapping[str, Any] | None = None) -> saves.Save:
        """The game up to this moment, as a save holds it."""
        after = self.settle()
        turns = [*self.turns[: self.turn], self.present]
        program = saves.describe(self.program, self.machine.devices.disk.read)
        return saves.Save(
            program, self.clock, self.seed, turns, after, turns[-1].digest, extra or {}
        )

    @property
    def past_cap(self) -> str | None:
        """The limit of `CAP` that a replay up to this moment would pass, if any."""
        earlier = sum(len(turn.output) for turn in self.turns[: self.turn])
        return CAP.passed(self.machine.work, earlier + self.characters_printed)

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

    def _expect_input(self) -> None:
        if self._progress:
            raise Error("The program is in the middle of a turn.")
        if self.machine.status is Status.FINISHED:
            raise Error("The program has ended.")

    def _event_for(self, line: str) -> Event | Answer:
        line = lines.check(line)
        if self.machine.status is not Status.LINE:
            self._expect_input()
            return Event("reply", line)
        self._answer = None
        if self.interpreter is None:
            return Event("line", line)
        sent = self.interpreter(line, self.machine)
        if isinstance(sent, Answer):
            self._answer = self.present, sent.text
            return sent
        return Event("line", lines.check(sent), None if sent == line else line)

    def _begin(self, event: Event) -> None:
        self._displaced, self._displacer = self.turns[self.turn + 1 :], event
        self._budget_from = self.machine.work, 0
        if self._displaced:
            self._cut(self.turn)
        self.turns.append(Turn(event))
        self.begin_next()

    def _check_budget(self) -> None:
        if message := self.over_budget:
            self.stop()
            taken_back = "" if self._progress else ", and stands where it stood before that line"
            raise Runaway(f"{message} It was stopped{taken_back}.")

    def settle(self) -> int | None:
        """Stand between two statements, and say how many of this turn have run; None at its end."""
        self.step(0)
        if self._progress is None:
            return None
        return self.machine.count - self.turns[self.turn].first_count
