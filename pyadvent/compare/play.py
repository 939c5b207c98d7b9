"""Play the same lines on two programs, from the same clock and seed."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from pyadvent.errors import Error
from pyadvent.job import lines
from pyadvent.job.job import CAP, Budget, Job
from pyadvent.job.journal import Event, Turn
from pyadvent.job.tasks import Task, complete
from pyadvent.machine.carriage import without_marks
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.program import Program

MAX_LINES = 5000
# For all of one side's turns. Its characters are shown, so they are fewer than a save may have.
TOTAL = Budget(CAP.statements, characters=2_000_000)

State = Literal["waiting", "paused", "ended", "fault", "overBudget"]


class Script(NamedTuple):
    lines: Sequence[str]
    clock: datetime
    seed: int | None = None


class Reply(NamedTuple):
    """After a fault or a used-up budget, which `message` explains, that side plays no more."""

    text: str
    state: State
    turn: int | None  # of its job, where the game can go on; None if the turn was taken back
    message: str = ""

    @property
    def printed(self) -> list[str]:
        """Its lines as they look on paper, less the blank ones at each end."""
        text = "\n".join(
            line.expandtabs().rstrip() for line in without_marks(self.text).splitlines()
        )
        return text.strip("\n").splitlines()


class Exchange(NamedTuple):
    """A line, or the opening, with each side's reply. A side that is over has none."""

    typed: str | None
    replies: tuple[Reply | None, Reply | None]

    @property
    def differs(self) -> bool:
        left, right = (reply and (reply.printed, reply.state) for reply in self.replies)
        return left != right


def script_of(job: Job) -> Script:
    """The lines of a game so far. Plain English is given as the program got it."""
    if job.program.is_world:  # another world translates what was typed in its own way
        typed = [line for _, line in complete(whole_commands(job))]
    else:
        typed = [turn.event.text for turn in job.so_far if turn.typed is not None]
    return Script(typed[:MAX_LINES], job.clock, job.seed)


def whole_commands(job: Job) -> Task[list[tuple[Turn, str]]]:
    """Each turn that was typed, with a line that gives it after the turns before it.

    The answer to "Which key?" means nothing without the question, which was no turn. So the game
    is played again, and a line that is not understood gives way to what the program was sent.
    """
    player = Player(job.program, Script([], job.clock, job.seed))
    last = yield from player.replying(None)
    commands = []
    for turn in job.so_far:
        if (line := turn.typed) is not None:
            reply = yield from player.replying(line)
            if reply and last and reply.turn == last.turn:
                line = turn.event.text.lower()
                reply = yield from player.replying(line)
            last = reply
            commands.append((turn, line))
            yield len(commands)
    return commands


def usual_clock(left: Program, right: Program) -> datetime:
    """Noon on a day that suits both: a program names its own if it is closed on others."""
    days = {left.manifest.clock, right.manifest.clock} - {Manifest().clock}
    return datetime.fromisoformat(max(days, default=Manifest().clock)).replace(hour=12)


class SideBySide:
    """Two new games. `playing` adds to `exchanges`, which keeps them if it is closed early."""

    def __init__(self, left: Program, right: Program, script: Script) -> None:
        if len(script.lines) > MAX_LINES:
            raise Error(f"Compare plays at most {MAX_LINES:,} lines.")
        for number, line in enumerate(script.lines, 1):
            try:
                lines.check(lines.tidy(line))
            except lines.LineRefused as refusal:
                raise Error(f"Line {number}: {refusal}") from None
        self._script = script
        self._players = Player(left, script), Player(right, script)
        self.exchanges: list[Exchange] = []

    def playing(self) -> Task[None]:
        left, right = self._players
        for line in (None, *self._script.lines):
            if left.is_over and right.is_over:
                return
            replies = (yield from left.replying(line)), (yield from right.replying(line))
            self.exchanges.append(Exchange(line, replies))
            yield len(self.exchanges)

    @property
    def first_difference(self) -> int | None:
        return next((n for n, exchange in enumerate(self.exchanges) if exchange.differs), None)

    def game_at(self, side: int, number: int) -> Task[Job]:
        """A copy of one side's game, as it stood after that exchange."""
        reply = self.exchanges[number].replies[side] if number < len(self.exchanges) else None
        played = self._players[side].job
        if reply is None or reply.turn is None or played is None:
            raise Error("That game did not get so far.")
        job = played.copy()
        yield from job.seeking(reply.turn)
        return job


class Player:
    """One new game. The first line that it is given is None, for the opening."""

    def __init__(self, program: Program, script: Script) -> None:
        self._program, self._script = program, script
        self.job: Job | None = None
        self.is_over = False
        self._printed = 0

    def replying(self, line: str | None) -> Task[Reply | None]:
        if self.is_over:
            return None
        try:
            reply = yield from self._turn(line)
        except Error as fault:
            stopped = self.job and self.job.stopped
            reply = Reply(stopped.output if stopped else "", "fault", None, str(fault))
        self.is_over = reply.state not in ("waiting", "paused")
        return reply

    def _turn(self, line: str | None) -> Task[Reply]:
        job = self.job = self.job or self._start()
        if line is not None and (answer := job.begin(job.tidy(line))) is not None:
            return Reply(answer, "waiting", job.turn)
        try:
            while True:
                is_done = job.advance()
                if message := self._over_budget(job, is_done):
                    return Reply(job.present.output, "overBudget", None, message)
                if is_done:
                    break
                yield job.turn
        finally:
            job.stop()  # A turn that has ended stays.
        self._printed += len(job.output)
        state: State = (
            "ended" if job.finished else "paused" if job.waiting == "pause" else "waiting"
        )
        return Reply(job.output, state, job.turn)

    def _start(self) -> Job:
        program, (_, clock, seed) = self._program, self._script
        job = Job(program, clock=clock, rules=program.rules)
        # As a save does it: a program that takes its chance from the clock is given both.
        job.begin_saved(Turn(Event("start", clock=job.clock, seed=seed)))
        return job

    def _over_budget(self, job: Job, is_done: bool) -> str | None:
        if limit := TOTAL.passed(job.machine.work, self._printed + job.characters_printed):
            return f"Compare plays no more than {limit} of one game."
        return None if is_done else job.over_budget
