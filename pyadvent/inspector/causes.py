"""Questions about the past. Each is answered on the replay copy, so the job does not move."""

from collections import Counter

from pyadvent.errors import Error
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.replay import TraceObserver, time_key, trace
from pyadvent.inspector.search import Sought, searching_back
from pyadvent.inspector.stops import StopObserver, Write, deposits
from pyadvent.inspector.strings import Characters
from pyadvent.inspector.symbols import Span
from pyadvent.job.job import Job
from pyadvent.job.journal import Position, Turn
from pyadvent.job.tasks import Task

MAX_COUNTED = 100_000  # statements; of a longer turn, only the last so many are counted


def writes(
    copy: Job,
    listing: Listing,
    span: Span,
    end: Position,
    limit: int,
    copies: bool = False,
) -> Task[list[Write]]:
    """The latest stores into a word or a string, up to `end`, the newest first."""
    found: list[Write] = []
    span = span if span.characters else Span(span.name, span.address)

    def examine(start: Position, end: Position) -> Task[bool | None]:
        yield from copy.seeking(*start)
        observer = StopObserver(copy, listing, spans=[span], keep=limit, copies=copies)
        yield from trace(copy, observer, end)
        found.extend(stop.write for _, stop in reversed(observer.hits) if stop.write)
        return len(found) >= limit or None

    yield from searching_back(copy, listing, Sought(spans=[span], copies=copies), end, examine)
    by_hand = [
        deposit
        for deposit in reversed(deposits(copy))
        if 0 <= deposit.address - span.address < span.words
        and time_key(deposit.position) <= time_key(end)
    ]
    # The sort is stable, and a change by hand comes after a store with the same count.
    found = sorted(by_hand + found, key=lambda write: time_key(write.position), reverse=True)
    if span.characters and by_hand:
        found = yield from _as_strings(copy, span.characters, found)
    return found[:limit]


def _as_strings(copy: Job, characters: Characters, found: list[Write]) -> Task[list[Write]]:
    """A change by hand is to words. Keep one for each moment at which it changed the string."""
    text, kept = characters.text(copy.program.image.contents.memory.__getitem__), []
    for write in reversed(found):
        if write.statement is None:
            yield from copy.seeking(*write.position)
            if (new := characters.text(copy.machine.read)) == text:
                continue
            write = write._replace(characters=characters, old_string=text, new_string=new)
        kept.append(write)
        if write.characters == characters:
            text = write.new_string
    return kept[::-1]


def before_printing(copy: Job, turn: int, recorded: Turn, offset: int) -> Task[Position]:
    """The last moment at which a character of a turn's output was not yet on the paper.

    Output is only ever appended, so this is a binary search, which needs no tracing.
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
    """The count at which a turn starts. Once `last` is past set-up, the opening starts there."""
    setup = job.program.executable.setup
    if turn == 0 and setup and last > setup.count:
        return setup.count
    return job.turns[turn].first_count


class _RunCounter(TraceObserver):
    def __init__(self) -> None:
        self.runs: Counter[int] = Counter()

    def statement(self, index: int) -> bool:
        self.runs[index] += 1
        return False


def count_runs(copy: Job, now: Position, count: int) -> Task[Counter[int]]:
    """How often each statement runs in the turn of `now`: in all of it, if it has been played."""
    last = copy.turns[now.turn].last_count
    end = now if last is None else Position(now.turn)
    last = count if last is None else last
    first = max(first_count(copy, now.turn, count), last - MAX_COUNTED)
    yield from copy.seeking(now.turn, first)
    observer = _RunCounter()
    yield from trace(copy, observer, end)
    return observer.runs
