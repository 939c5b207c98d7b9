"""Questions about the past. Each is put to a copy of the job, so asking moves nothing."""

from collections import Counter

from pyadvent.errors import Error
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.replay import Spectator, Task, order, play, windows
from pyadvent.inspector.stops import Lookout, Write, deposits
from pyadvent.inspector.symbols import Span
from pyadvent.job.job import Job
from pyadvent.job.journal import Position, Turn

MOST_TALLIED = 100_000  # statements; of a longer turn, only the last so many are counted


def writes(
    copy: Job, listing: Listing, address: int, end: Position, most: int
) -> Task[list[Write]]:
    """The latest stores into a word, up to `end`, the newest first."""
    found: list[Write] = []
    for start, window_end in windows(copy, end):
        yield from copy.seeking(*start)
        lookout = Lookout(copy, listing, spans=[Span("", address)], keep=most)
        yield from play(copy, lookout, window_end)
        found += [stop.write for _, stop in reversed(lookout.hits) if stop.write]
        if len(found) >= most:
            break
    by_hand = [
        deposit
        for deposit in reversed(deposits(copy))
        if deposit.address == address and order(deposit.position) <= order(end)
    ]
    # The sort is stable, and a change by hand comes after a store with the same count.
    return sorted(by_hand + found, key=lambda write: order(write.position), reverse=True)[:most]


def printing(copy: Job, turn: int, recorded: Turn, offset: int) -> Task[Position]:
    """The last moment at which a character of a turn's output was not yet on the paper.

    Paper only grows, so this is a search by halves, at the machine's full speed.
    """
    if recorded.last_count is None or not 0 <= offset < len(recorded.output):
        raise Error("The program did not print that.")
    wanted = recorded.output[: offset + 1]
    low, found = first_count(copy, turn, recorded.last_count), recorded.last_count + 1
    while low < found:
        middle = (low + found) // 2
        yield from copy.seeking(turn, middle)
        if copy.present.output.startswith(wanted):
            found = middle
        else:
            low = middle + 1
    if found == recorded.first_count:
        return Position(turn - 1)  # a PAUSE that asks again prints before any statement begins
    return Position(turn, found - 1)


def first_count(job: Job, turn: int, last: int) -> int:
    """Where a turn starts. Seen from after it, set-up is no part of the opening."""
    setup = job.program.setup
    if turn == 0 and setup and last > setup.count:
        return setup.count
    return job.turns[turn].first_count


class _Tally(Spectator):
    def __init__(self) -> None:
        self.runs: Counter[int] = Counter()

    def statement(self, index: int) -> bool:
        self.runs[index] += 1
        return False


def tally(copy: Job, now: Position, count: int) -> Task[Counter[int]]:
    """How often each statement runs in the turn of `now`: in all of it, if it has been played."""
    last = copy.turns[now.turn].last_count
    end = now if last is None else Position(now.turn)
    last = count if last is None else last
    first = max(first_count(copy, now.turn, count), last - MOST_TALLIED)
    yield from copy.seeking(now.turn, first)
    spectator = _Tally()
    yield from play(copy, spectator, end)
    return spectator.runs
