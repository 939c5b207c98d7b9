"""A place in a game's history. Only this changes the history, or moves through it."""

from __future__ import annotations

from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job.checkpoints import END, Checkpoint, Checkpoints
from pyadvent.job.history import History
from pyadvent.job.journal import Change, Event, Journal, Turn
from pyadvent.job.runner import Runner
from pyadvent.job.tasks import Task, complete
from pyadvent.programs.program import Program


class State(NamedTuple):
    """A job's whole history and its place in it, for `set_state`. It never changes."""

    program: Program
    history: History
    checkpoints: Checkpoints
    here: Checkpoint


class Cursor:
    """A `History`, and a `Runner` whose machine stands at one moment of it.

    Later turns are the future, which stays until something else happens instead. Every way of
    going back restores a checkpoint and runs forward.
    """

    def __init__(self, program: Program, start: Event) -> None:
        self.runner = Runner(program, start)
        self.history = History(Journal()).begin(0, self.runner.turn)
        self.branches: list[int] = []

    @property
    def history(self) -> History:
        if self._played:
            self.history = History(self._history.ended.plus_all(self._played))
        return self._history

    @history.setter
    def history(self, history: History) -> None:
        # `_played` holds later turns that nobody has asked for yet, at whose end the runner stands.
        # To make a new history for each would add a twentieth to a turn of the cave.
        self._played: list[Turn] = []
        self._history = history

    @property
    def so_far(self) -> Journal:
        runner, ended = self.runner, self.history.ended
        if runner.progress:
            return ended.first(runner.number).plus(runner.present)
        return ended.first(runner.number + 1)

    @property
    def in_past(self) -> bool:
        runner, progress = self.runner, self.runner.progress
        if progress and self.history.is_pending(runner.number):
            return progress.applied < len(runner.turn.changes)
        return progress is not None or runner.number < len(self.history.turns) - 1

    @property
    def _has_future(self) -> bool:
        return self.in_past or self.history.hides_future

    # Changing the history

    def begin(self, event: Event, changes: tuple[Change, ...]) -> None:
        """Begin a new turn here, and run nothing yet."""
        runner = self.runner
        number, turn = runner.number + 1, Turn(event, changes, runner.machine.count)
        self.history = self.history.begin(number, turn)
        if self.history.hides_future:
            runner.checkpoints.forget_from(number, 0)
        runner.begin_next(turn)

    def play(self, event: Event, statements: int) -> None:
        """Begin a new turn here, and run about so many statements of it."""
        runner = self.runner
        number = runner.number + 1
        if not self._played and (self._history.pending or number < len(self._history.ended)):
            self.begin(event, ())
            runner.run(statements)
            self.record()
            return
        # With no future to hide, the turn need be pending only if it does not end at once.
        try:
            runner.play(event, statements)
        except BaseException:
            if not runner.progress:  # an interrupt came before the runner could note the turn
                self.cut_back(number - 1)
            raise
        finally:
            if runner.progress:
                self.history = self.history.begin(number, runner.turn)
            elif runner.number == number:
                self._played.append(runner.turn)

    def replace_opening(self, opening: Turn) -> None:
        """Only before anything has run."""
        self.runner.replace_opening(opening)
        self.history = self.history.ending_with(0, opening)

    def record(self) -> None:
        """If the runner has just ended a turn, put it in the journal."""
        runner = self.runner
        if not runner.newly_ended:
            return
        history, number, turn = self.history, runner.number, runner.turn
        if (pending := history.pending) and pending.number == number:
            if pending.hides_future:
                self.branches.append(number - 1)
            self.history = history.ending_with(number, turn)
        else:  # it was skipped when a save was opened from a checkpoint
            self.history = history._replace(ended=history.ended.replaced(number, turn))
        runner.newly_ended = False

    def change(self, change: Change) -> None:
        had_future, number = self._has_future, self.runner.number
        self.runner.change(change)
        self.history = self.history.ending_with(number, self.runner.turn)
        if had_future:
            self.branches.append(number)

    def take_back(self) -> None:
        """Go to the end of the turn before. This one is forgotten if it has never ended."""
        number = self.runner.number
        if self.history.is_pending(number):
            self.history = self.history.take_back()
            self.runner.checkpoints.forget_from(number, 0)
        self._rebuild(number - 1)

    def undoing(self) -> Task[None]:
        last = self.runner.number - 1
        if last < 0:
            raise Error("There is nothing to undo.")
        had_future, state = self._has_future, self.get_state()
        try:
            yield from self.seeking(last, None)
        except GeneratorExit:
            self.set_state(state)
            raise
        self._forget_after(last)
        if had_future:
            self.branches.append(last)

    def cut_back(self, last: int) -> None:
        self._forget_after(last)
        self._rebuild(last)

    def _forget_after(self, last: int) -> None:
        self.history = self.history.first(last + 1)
        self.runner.checkpoints.forget_from(last + 1, 0)

    # Moving through it

    def seeking(self, turn: int, count: int | None) -> Task[None]:
        runner, turns = self.runner, self.history.turns
        if not 0 <= turn < len(turns):
            raise Error(f"There is no turn {turn}: this game has turns 0 to {len(turns) - 1}.")
        target = turn, END if count is None else max(count, turns[turn].first_count)
        checkpoint = runner.checkpoints.latest(*target)
        if runner.moment > target or (checkpoint and checkpoint[:2] > runner.moment):
            self.return_to(checkpoint)
        yield from self.replaying(*target)

    def replaying(self, turn: int, count: int) -> Task[None]:
        """From here to a later moment, by no checkpoint."""
        runner = self.runner
        while runner.number < turn:
            yield from self._running_to(END)
            distance = turn - runner.number
            if distance in (1, 4, 16) and count != END:
                runner.checkpoints.add_recent(runner.checkpoint())
            self.begin_next()
            if distance > 1:
                yield runner.number
        yield from self._running_to(count)

    def begin_next(self) -> None:
        runner, turns = self.runner, self.history.turns
        if runner.progress or runner.number + 1 == len(turns):
            raise Error("There is no next turn to begin from here.")
        turn = turns[runner.number + 1]
        if turn.last_count is None:
            turn = turn._replace(first_count=runner.machine.count)
        runner.begin_next(turn)

    def _running_to(self, count: int) -> Task[None]:
        while not self.runner.run(self.runner.machine.slice, count):
            yield self.runner.number
        self.record()

    def return_to(self, checkpoint: Checkpoint | None) -> None:
        turns = self.history.turns
        if checkpoint is None:
            self.runner.rewind(turns[0])
        else:
            self.runner.return_to(checkpoint, turns[checkpoint.turn])

    def _rebuild(self, turn: int) -> None:
        """Go to the end of a turn, or to the beginning if -1, trusting nothing in the machine."""
        self.return_to(self.runner.checkpoints.latest(turn, END))
        if turn >= 0:
            complete(self.seeking(turn, None))

    # Copies

    def get_state(self) -> State:
        runner = self.runner
        here = runner.checkpoint()
        return State(runner.program, self.history, runner.checkpoints.copy(), here)

    def set_state(self, state: State) -> None:
        """A state that was played under other rules needs a new runner, with their machine."""
        program = self.runner.program
        if state.program is not program:
            if state.program is not program.under(state.program.rules):
                raise Error("That state belongs to another program.")
            engine = self.runner.machine.engine
            self.runner = Runner(state.program, state.history.turns[0].event)
            self.runner.machine.engine = engine
        self.history, self.runner.checkpoints = state.history, state.checkpoints.copy()
        self.return_to(state.here)
