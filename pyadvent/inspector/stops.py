"""Breakpoints and watchpoints, and the observer that detects them."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Read, Words, prepare
from pyadvent.inspector.listing import Line, Listing
from pyadvent.inspector.replay import TraceObserver, time_key
from pyadvent.inspector.strings import Characters, is_written
from pyadvent.inspector.symbols import MAX_EXPRESSION, Span, Symbols
from pyadvent.job.job import Job
from pyadvent.job.journal import Deposit, Position
from pyadvent.machine.variables import Type

MAX_STOPS = 100  # of each kind, so that a link can carry them all

Condition = Callable[[Read], Words]
Reason = Literal["arrived", "breakpoint", "watchpoint", "beginning", "present", "trouble"]


class Write(NamedTuple):
    """A store into a word, or into a string. `statement` is None for a change made by hand."""

    position: Position  # just after the store
    statement: int | None
    address: int
    old: int
    new: int
    characters: Characters | None = None  # of a string, whose first word the three above are of
    old_string: str = ""
    new_string: str = ""


class Stop(NamedTuple):
    """Why a move ended.

    "arrived" is where it was asked to go; "beginning" and "present" are the two ends of history.
    """

    reason: Reason
    write: Write | None = None  # at a watchpoint
    message: str = ""  # for "trouble": the next statement's fault, or a warning of an endless loop


class RefusedCondition(NamedTuple):
    text: str
    reason: str


class Stops:
    def __init__(self, listing: Listing, symbols: Symbols) -> None:
        self.listing = listing
        self._symbols = symbols
        self.breakpoints: dict[Line, str] = {}  # each with its condition, or ""
        self.disabled: dict[Line, RefusedCondition] = {}  # breakpoints that never stop
        self.watchpoints: list[Span] = []
        self.conditions: dict[int, Condition | None] = {}  # by statement

    def __bool__(self) -> bool:
        return bool(self.breakpoints or self.watchpoints)

    def every_breakpoint(self) -> dict[Line, str]:
        """The disabled ones too."""
        return self.breakpoints | {place: refused.text for place, refused in self.disabled.items()}

    def set_breakpoint(self, file: str, line: int, condition: str = "") -> Line:
        """On the first statement at or after the line. Returns where that is."""
        place, condition = self.listing.executable(file, line), condition.strip()
        self._expect_room(place)
        self.conditions |= {
            index: self._prepare(condition, index) if condition else None
            for index in self.listing.starting_at(place)
        }
        self.breakpoints[place] = condition
        self.disabled.pop(place, None)
        return place

    def set_or_disable(self, file: str, line: int, condition: str) -> RefusedCondition | None:
        """Set a breakpoint. If its condition is refused, keep it disabled and return why.

        Under any other condition, it would stop where the user had asked it not to.
        """
        place = self.listing.executable(file, line)
        self._expect_room(place)
        try:
            self.set_breakpoint(*place, condition)
        except Error as error:
            self.clear_breakpoint(*place)
            self.disabled[place] = RefusedCondition(condition[:MAX_EXPRESSION], str(error))
        return self.disabled.get(place)

    def clear_breakpoint(self, file: str, line: int) -> None:
        place = self.listing.executable(file, line)
        self.disabled.pop(place, None)
        if self.breakpoints.pop(place, None) is not None:
            for index in self.listing.starting_at(place):
                del self.conditions[index]

    def set_watchpoint(self, span: Span) -> None:
        self.clear_watchpoint(span)
        if len(self.watchpoints) >= MAX_STOPS:
            raise Error(f"There can be at most {MAX_STOPS} watchpoints.")
        self.watchpoints.append(span)

    def is_watched(self, span: Span) -> bool:
        return any(each[1:] == span[1:] for each in self.watchpoints)

    def clear_watchpoint(self, span: Span) -> None:
        self.watchpoints = [each for each in self.watchpoints if each[1:] != span[1:]]

    def clear(self) -> None:
        self.breakpoints, self.disabled, self.watchpoints, self.conditions = {}, {}, [], {}

    def _expect_room(self, place: Line) -> None:
        if len({*self.every_breakpoint(), place}) > MAX_STOPS:
            raise Error(f"There can be at most {MAX_STOPS} breakpoints.")

    def _prepare(self, condition: str, index: int) -> Condition:
        expression = self._symbols.check(condition, self.listing.locations[index].unit)
        if expression.type is not Type.LOGICAL:
            nothing = "' '" if expression.type is Type.CHARACTER else "0"
            raise Error(f"A condition is true or false, such as {expression.text}.NE.{nothing}.")
        return prepare(expression, self.listing.rules)


class Hit(NamedTuple):
    count: int  # type: ignore[assignment]
    stop: Stop


class StopObserver(TraceObserver):
    """Records the last `keep` hits of targets, breakpoints and watchpoints in a trace."""

    def __init__(
        self,
        job: Job,
        listing: Listing,
        *,
        targets: Collection[int] = (),
        conditions: dict[int, Condition | None] | None = None,
        spans: Sequence[Span] = (),
        stops_at_first: bool = False,
        keep: int = 1,
        copies: bool = False,  # whether a store that only copies an argument back is a hit
    ) -> None:
        self.hits: deque[Hit] = deque(maxlen=keep)
        self.start_count = -1  # a move does not stop at the statement that it starts from
        self._job, self._machine, self._listing = job, job.machine, listing
        self._targets, self._conditions, self._stops_at_first = (
            targets,
            conditions or {},
            stops_at_first,
        )
        self._copies = copies
        self._begun = -1
        self._known = job.machine.words() if spans else []  # up to date only where watched
        self._watched = bytearray(len(self._known))
        self._strings = [span for span in spans if span.characters]
        for _, address, words, characters, _ in spans:
            if not characters:
                self._watched[address : address + words] = b"\1" * words
        self._deposits = deque(
            deposit
            for deposit in (deposits(job) if spans else ())
            if time_key(deposit.position) > time_key(job.position)
        )

    def statement(self, index: int) -> bool:
        if not self.done and self._machine.count != self.start_count:
            if index in self._conditions and holds(self._conditions[index], self._machine.read):
                self._record(Stop("breakpoint"))
            elif index in self._targets:
                self._record(Stop("arrived"))
        self._begun = index
        return self.done

    def wrote(self, address: int, count: int) -> None:
        end, at = address + count, address
        strings = self._strings and [
            span
            for span in self._strings
            if max(address, span.address) < min(end, span.address + span.words)
        ]
        for span in strings:
            self._record_string(span, Characters.of_word(address, count))
        while not self.done and (at := self._watched.find(1, at, end)) >= 0:
            self._record_store(at)
            at += 1
        if strings:
            self._known[address:end] = map(self._machine.read, range(address, end))

    def _catch_up(self) -> Position:
        """Takes in the changes that were made by hand before now."""
        now = Position(self._job.turn, self._machine.count)
        while self._deposits and time_key(self._deposits[0].position) < time_key(now):
            deposit = self._deposits.popleft()
            self._known[deposit.address] = deposit.new
        return now

    def _record_string(self, span: Span, stored: Characters) -> None:
        """Of an array, the first element that was written."""
        assert span.characters
        now, index, read = self._catch_up(), self._machine.calls[-1], self._machine.read
        part, length = span.characters.common(stored), span.element
        for at in range(part.at - (part.at - span.characters.at) % length, part.end, length):
            string = Characters(at, length).common(span.characters)
            old, new = string.text(self._known.__getitem__), string.text(read)
            if not self.done and (
                old != new or is_written(string, self._listing.action(index), read)
            ):
                words = string.address, self._known[string.address], read(string.address)
                self._record(Stop("watchpoint", Write(now, index, *words, string, old, new)))
                return

    def _record_store(self, address: int) -> None:
        now, index = self._catch_up(), self._machine.calls[-1]
        old, new = self._known[address], self._machine.read(address)
        is_idle = old == new and not self._copies
        if is_idle and (self._is_argument_copy(index, address) or self._ends_loop(index, address)):
            return
        self._known[address] = new
        self._record(Stop("watchpoint", Write(now, index, address, old, new)))

    def _is_argument_copy(self, index: int, address: int) -> bool:
        """Whether the store only copies an argument back, as a routine returns."""
        has_called = self._begun not in (index, -1)
        return has_called and not may_set(self._listing.action(index), address)

    def _ends_loop(self, index: int, address: int) -> bool:
        """Whether the word is the index of a DO that ends there. F40's last trip leaves it be."""
        loops = self._job.program.image.contents.loops
        return any(word == address and last == index for word, _, last in loops)

    def _record(self, stop: Stop) -> None:
        self.hits.append(Hit(self._machine.count, stop))
        self.done = self._stops_at_first


def holds(condition: Condition | None, read: Read) -> bool:
    try:
        word = -1 if condition is None else condition(read)
    except Error:
        return True  # a subscript is outside memory: stop, so that the user sees it
    return isinstance(word, int) and word < 0


def may_set(action: tree.Action, address: int) -> bool:
    """Whether a statement can store into a word itself, besides passing it to a routine."""
    if isinstance(action, tree.Assignment):
        target = action.target.variable
        return target.dummy or target.address <= address < target.address + target.words
    return isinstance(action, tree.Transfer)


def deposits(job: Job) -> list[Write]:
    """The changes made by hand, in order. The journal does not keep what they replaced."""
    return [
        Write(
            Position(number, None if change.after is None else turn.first_count + change.after),
            None,
            change.address,
            change.word,
            change.word,
        )
        for number, turn in enumerate(job.turns)
        for change in turn.changes
        if isinstance(change, Deposit)
    ]
