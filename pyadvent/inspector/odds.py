"""What else a turn might have printed: it is played again, under other states of the dice.

The dice are the library's RAN and, if the program's notes name one, the seed word of a generator
of its own. All of it is played on a runner that is then thrown away.

A trial gets the line as the program got it, after any translation from plain English, and the words
that were changed by hand in the turn. For turn 0, the opening is run again. A turn that seeds the
dice itself rolls the same in every trial from there on.
"""

from collections import Counter
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.replay import ReplayCopy
from pyadvent.inspector.why.turns import with_turn
from pyadvent.job.budget import Budget
from pyadvent.job.chance import MAX_SEED
from pyadvent.job.job import Job
from pyadvent.job.journal import Turn
from pyadvent.job.runner import Runner
from pyadvent.job.tasks import Task, reporting
from pyadvent.machine.faults import Fault

TRIALS = 500
MAX_STATEMENTS = 1_000_000  # in the turn as it was played; all its trials take a minute or two
# A trial may do this much, or LONGER times what the turn did, before it counts as endless.
LEAST_BUDGET = Budget(statements=100_000, characters=10_000)
LONGER = 10
ENDLESS = "[The program ran on without asking for input.]"
SLICE = 5_000  # statements between yields

# The states are the multiples of a step, so a generator that multiplies keeps them evenly spread
# at every roll, which random states would not be. These steps are the best of some thousands: in
# the library's generator and in Woods's, each of the first 40 rolls is within 1.6% of uniform.
RAN_STEP = 1_002_047_055
WORD_STEP = 431_773


class Odds(NamedTuple):
    """`counts` has the likeliest reply first."""

    counts: dict[str, int]
    rolled: bool  # if no dice were, one trial stands for all
    played: Turn

    @property
    def shares(self) -> dict[str, float]:
        return {reply: count / TRIALS for reply, count in self.counts.items()}


def rolling(job: Job, meanings: Meanings, turn: int) -> Task[Odds]:
    """It yields the number of trials that are done."""
    copy = yield from reporting(with_turn(job, ReplayCopy(job), turn), lambda _: 0)
    if turn:
        yield from reporting(copy.seeking(turn - 1), lambda _: 0)
    trials = _Trials(copy, meanings, turn)
    replies: Counter[str] = Counter()
    for done in range(TRIALS):
        dice = trials.begin(done + 1)
        reply = yield from trials.finishing(done)
        if done == 0 and trials.dice() == dice and trials.repeats(reply):
            return Odds({reply: TRIALS}, False, trials.played)
        if trials.statements > MAX_STATEMENTS:
            raise Error(
                f"That turn ran {trials.statements:,} statements, which is too long to play "
                f"{TRIALS} times. The limit is {MAX_STATEMENTS:,}."
            )
        replies[reply] += 1
        yield done + 1
    return Odds(dict(replies.most_common()), True, trials.played)


class _Trials:
    """Plays one turn again and again. `before` stands at the end of the turn before, if any."""

    def __init__(self, before: Job, meanings: Meanings, number: int) -> None:
        self._runner = Runner(before.program, before.turns[0].event)
        self.played = played = before.turns[number]
        self._before = (before.get_state().here, before.turns[number - 1]) if number else None
        # A generator of the program's own has no state until the opening has given it one.
        self._seed_words = meanings.seed_addresses if number else []
        self._bits = meanings.dice.bits
        self._first = before.machine.count if number else 0
        if number == 0 and not played.changes and (setup := before.program.executable.setup):
            self._first = setup.count  # the runner skips it
        self.statements = max((played.last_count or 0) - self._first, 0)
        self._budget = Budget(
            max(LEAST_BUDGET.statements, LONGER * self.statements),
            max(LEAST_BUDGET.characters, LONGER * len(played.output)),
        )

    def begin(self, trial: int) -> list[int]:
        """Stand at the start of the turn, with the dice in the state of that number."""
        runner, played = self._runner, self.played
        seed = trial * RAN_STEP % (MAX_SEED + 1)  # never 0, as that modulus is prime
        if self._before is None:
            runner.rewind(Turn(played.event._replace(seed=seed), played.changes))
            return self.dice()
        runner.return_to(*self._before)
        runner.machine.devices.reseed(seed)
        for place, address in enumerate(self._seed_words):
            # Only odd states lie on the long cycles of a generator that works modulo 2**bits.
            odd = 2 * trial * WORD_STEP ** (place + 1) + 1
            runner.machine.write(address, odd % 2**self._bits)
        runner.begin_next(Turn(played.event, played.changes, runner.machine.count))
        return self.dice()

    def finishing(self, progress: int) -> Task[str]:
        """Run the turn, and return its reply. A fault, or a loop, is told in brackets."""
        runner = self._runner
        try:
            while not runner.run(SLICE):
                if self._budget.passed(runner.machine.count - self._first, runner.characters):
                    return ENDLESS
                yield progress
        except Error as error:
            reason = error.reason if isinstance(error, Fault) else str(error)
            return f"{runner.interrupted().output}[The program failed: {reason}]"
        return runner.turn.output

    def dice(self) -> list[int]:
        machine = self._runner.machine
        return [machine.devices.library.seed, *map(machine.read, self._seed_words)]

    def repeats(self, reply: str) -> bool:
        """Whether that is the recorded reply. A program may print its seed without rolling."""
        return self.played.last_count is None or reply == self.played.output
