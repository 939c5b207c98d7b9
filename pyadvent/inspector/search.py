"""Searches a job's past for statements and stores, in little more than the time to replay it.

A trace is exact, but is five times as slow as a replay. So history is first replayed as fast code
with probes, from one checkpoint to the next and the latest first. Only the turns, or slices of a
turn, in which a probe reported something are traced. A probe may report too much, never too little.

Probes have to be compiled, which takes many replays the first time. So a search for stores alone
begins with traps in the code that is there already, and turns to probes when one goes off.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from pyadvent.inspector.listing import Listing
from pyadvent.inspector.replay import TraceObserver, before_statement, time_key, trace, windows
from pyadvent.inspector.stops import Condition, holds, may_set
from pyadvent.inspector.symbols import Span
from pyadvent.job.checkpoints import END
from pyadvent.job.job import SLICE, Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task
from pyadvent.machine.image import Probes
from pyadvent.machine.traps import Trapped
from pyadvent.programs.executable import Executable

FIRST_REACH = 2048  # statements; the first replay starts at least so far back
MOST_REACH = 1 << 17
SETUP_PIECE = 1024  # statements

Found = TypeVar("Found")
Stretch = tuple[int, int]  # the counts between which something may have happened


class Sought(NamedTuple):
    """As a `StopObserver` takes them."""

    targets: Collection[int] = ()
    conditions: Mapping[int, Condition | None] = {}
    spans: Sequence[Span] = ()
    copies: bool = False


def searching_back(
    copy: Job,
    listing: Listing,
    sought: Sought,
    end: Position,
    examine: Callable[[Position, Position], Task[Found | None]],
) -> Task[Found | None]:
    """Has each window before `end` examined in which there may be something, until that finds it.

    The latest comes first, and none overlap.
    """
    last = count = (copy.turns[end.turn].last_count if end.count is None else end.count) or 0
    listener, until, reach, examined = _Listener(copy, listing, sought), end, FIRST_REACH, END
    uses_traps = not listener.probes.statements
    while count:
        setup = _length_of_setup(copy)
        if count <= setup:
            stretches, count = (yield from _searching_setup(copy, listener, count)), 0
        else:
            copy.go_to_checkpoint(*before_statement(copy, max(count - reach, 0), end.turn))
            start = copy.position
            count, reach = max(copy.machine.count, setup), min(8 * reach, MOST_REACH)
            uses_traps = uses_traps and (yield from _misses(copy, listener.words, until))
            stretches = (
                [] if uses_traps else (yield from _probing(copy, listener, until, setup, last))
            )
            until = start
        for low, high in reversed(stretches):
            high, examined = min(high, examined), low
            latest = end if high >= last else before_statement(copy, high, end.turn)
            for window in windows(copy, latest, low):
                if (found := (yield from examine(*window))) is not None:
                    return found
    return None


class _Listener(TraceObserver):
    def __init__(self, job: Job, listing: Listing, sought: Sought) -> None:
        self.heard = False
        self._read, self._listing, self._sought = job.machine.read, listing, sought
        self.watched = [False] * job.machine.size  # Python indexes a list quickest
        self.words = {span.address + at for span in sought.spans for at in range(span.words)}
        for address in self.words:
            self.watched[address] = True
        self._counts_copies = sought.copies or any(span.characters for span in sought.spans)
        private = job.program.image.contents.private
        slots = frozenset(address for address in self.words if address < private)
        statements = frozenset((*sought.targets, *sought.conditions))
        self.probes = Probes(statements, slots, memory=len(slots) < len(self.words))

    def statement(self, index: int) -> bool:
        if not self.heard and index in self.probes.statements:
            sought = self._sought
            self.heard = index in sought.targets or holds(sought.conditions[index], self._read)
        return False

    def wrote(self, address: int, count: int) -> None:
        if not self.heard and True in self.watched[address : address + count]:
            self.heard = True

    def copying(self, statement: int, address: int, word: int) -> None:
        action = self._listing.action(statement)
        if self._counts_copies or word != self._read(address) or may_set(action, address):
            self.heard = True


def _misses(copy: Job, words: Collection[int], until: Position) -> Task[bool]:
    """Whether nothing is stored into the words from where the copy stands. If not, it stays."""
    state, is_clear = copy.get_state(), False
    try:
        with suppress(Trapped), copy.machine.trapping(words):
            yield from copy.replaying(*until)
            is_clear = True
    finally:
        if not is_clear:
            copy.set_state(state)
    return is_clear


def _probing(
    copy: Job, listener: _Listener, until: Position, setup: int, last: int
) -> Task[list[Stretch]]:
    """From where the copy stands. `last` is the count at which the whole search ends."""
    machine, (last_turn, last_count) = copy.machine, time_key(until)
    stretches: list[Stretch] = []
    is_over, near = False, (last - machine.count) // 8
    with machine.probing(listener):
        while not is_over:
            if last - machine.count < near:  # most finds are recent, and will be traced from here
                copy.keep_checkpoint()
                near = (last - machine.count) // 8
            if not copy.running:
                copy.begin_next()
            # The statement that began last may not have made its stores yet.
            turn, before = copy.turn, max(machine.count - 1, setup)
            is_over = copy.advance(SLICE, last_count if turn == last_turn else END)
            is_over &= turn == last_turn
            if listener.heard:
                listener.heard = False
                _add(stretches, before, machine.count)
            yield turn
    return stretches


def _add(stretches: list[Stretch], low: int, high: int) -> None:
    if stretches and stretches[-1][1] >= low:
        low = stretches.pop()[0]
    stretches.append((low, high))


# Set-up. A replay skips it, and it can take longer than all the turns, so it is traced only once.


class Coverage(TraceObserver):
    """The statements that begin in a trace, and the words that it stores into."""

    def __init__(self) -> None:
        self.statements: set[int] = set()
        self.words: set[int] = set()

    def statement(self, index: int) -> bool:
        self.statements.add(index)
        return False

    def wrote(self, address: int, count: int) -> None:
        self.words.update(range(address, address + count))


_PIECES: WeakKeyDictionary[Executable, list[Coverage]] = WeakKeyDictionary()


def _length_of_setup(job: Job) -> int:
    """0 unless this job's set-up is the one that all jobs of its program share."""
    setup = job.program.executable.setup
    changes = [change.after for change in job.turns[0].changes if change.after is not None]
    return setup.count if setup and setup.count < min(changes, default=END) else 0


def _searching_setup(copy: Job, listener: _Listener, count: int) -> Task[list[Stretch]]:
    """Up to a count."""
    setup = copy.program.executable.setup
    assert setup
    if not (listener.probes.statements or any(setup.stored >> word & 1 for word in listener.words)):
        return []
    pieces, length = _PIECES.setdefault(copy.program.executable, []), _length_of_setup(copy)
    stretches: list[Stretch] = []
    for number, low in enumerate(range(0, count, SETUP_PIECE)):
        high = min(low + SETUP_PIECE, length)
        if high > count:  # the job has come no further
            _add(stretches, low, count)
            break
        if number == len(pieces):
            piece = Coverage()
            yield from copy.seeking(0, low)
            yield from trace(copy, piece, Position(0, high))
            pieces[number:] = [piece]
        piece = pieces[number]
        if piece.statements & listener.probes.statements or piece.words & listener.words:
            _add(stretches, low, high)
    return stretches
