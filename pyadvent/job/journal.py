"""All that reaches a machine from outside, and what each turn made of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import Literal, NamedTuple, overload

BLOCK = 64  # turns

# Makes a NamedTuple from all its fields, in half the time that its constructor takes.
new = tuple.__new__


class Event(NamedTuple):
    """What begins a turn."""

    kind: Literal["start", "line", "reply", "end", "restart"]
    text: str = ""  # a line or a PAUSE reply, as it reached the machine
    typed: str | None = None  # the line as typed, if that differs
    clock: datetime | None = None  # the time of the start, or of a restart
    seed: int | None = None  # where RAN stands at the start


class Deposit(NamedTuple):
    """A word changed by hand, `after` so many statements of a turn, or at its end if None."""

    after: int | None
    address: int
    word: int


class ClockChange(NamedTuple):
    after: int | None
    clock: datetime


Change = Deposit | ClockChange


class Turn(NamedTuple):
    """An event and the run that follows it, up to the next input or the end. Turn 0 is the opening.

    Counts are the machine's, of statements begun. Until the turn has been run to its end,
    `last_count` is None and it has no paper.
    """

    event: Event
    changes: tuple[Change, ...] = ()
    first_count: int = 0
    last_count: int | None = None
    output: str = ""
    notices: tuple[str, ...] = ()
    digest: int = 0  # CRC-32 of all that was printed, up to the end of this turn
    opened: tuple[str, ...] = ()  # the program's disk files that were opened by then
    memory: int | None = None  # a digest of memory at its end, which only some turns have
    check: str = ""  # until a turn from a save has been run: its check digits there

    @property
    def typed(self) -> str | None:
        """What the paper shows before the output; None if nothing was typed."""
        event = self.event
        if event.kind not in ("line", "reply"):
            return None
        return event.text if event.typed is None else event.typed


class Position(NamedTuple):
    """A moment of a job: so many statements from its start, or the end of the turn if None."""

    turn: int
    count: int | None = None  # type: ignore[assignment]


class Journal(Sequence[Turn]):
    """The turns of a game, as a value that never changes.

    The turns lie in full blocks, which the journals made from one another share, and a shorter
    tail. So adding a turn, or comparing with an earlier value, is as quick in a long game as in a
    short one.
    """

    __slots__ = ("_blocks", "_length", "_tail")

    def __init__(self, turns: Iterable[Turn] = ()) -> None:
        given = tuple(turns)
        full = len(given) - len(given) % BLOCK
        self._blocks = tuple(given[start : start + BLOCK] for start in range(0, full, BLOCK))
        self._tail = given[full:]
        self._length = len(given)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Turn]:
        return chain(*self._blocks, self._tail)

    @overload
    def __getitem__(self, index: int) -> Turn: ...
    @overload
    def __getitem__(self, index: slice) -> list[Turn]: ...
    def __getitem__(self, index: int | slice) -> Turn | list[Turn]:
        if isinstance(index, slice):
            return [self[number] for number in range(self._length)[index]]
        if not -self._length <= index < self._length:
            raise IndexError(f"the journal has no turn {index}")
        block, place = divmod(index % self._length, BLOCK)
        return self._block(block)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Journal) and len(self) == len(other) == self.shared(other)

    def __repr__(self) -> str:
        return f"<Journal of {self._length} turns>"

    def plus(self, turn: Turn) -> Journal:
        tail = self._tail + (turn,)  # noqa: RUF005  (unpacking would make a list first)
        if len(tail) == BLOCK:
            return _journal((*self._blocks, tail), ())
        return _journal(self._blocks, tail)

    def plus_all(self, turns: Sequence[Turn]) -> Journal:
        if len(self._tail) + len(turns) < BLOCK:
            return _journal(self._blocks, (*self._tail, *turns))
        rest = Journal((*self._tail, *turns))
        return _journal(self._blocks + rest._blocks, rest._tail)

    def first(self, count: int) -> Journal:
        if count >= self._length:
            return self
        block, place = divmod(count, BLOCK)
        return _journal(self._blocks[:block], self._block(block)[:place])

    def replaced(self, number: int, turn: Turn) -> Journal:
        block, place = divmod(number, BLOCK)
        old = self._block(block)
        new = (*old[:place], turn, *old[place + 1 :])
        if block == len(self._blocks):
            return _journal(self._blocks, new)
        return _journal((*self._blocks[:block], new, *self._blocks[block + 1 :]), self._tail)

    def shared(self, other: Journal) -> int:
        """How many turns, from the opening on, are the same in both."""
        block = min(len(self._blocks), len(other._blocks))
        if self._blocks is not other._blocks:
            block = _same_at_start(self._blocks, other._blocks)
        return block * BLOCK + _same_at_start(self._block(block), other._block(block))

    def _block(self, number: int) -> tuple[Turn, ...]:
        return self._blocks[number] if number < len(self._blocks) else self._tail


def _journal(blocks: tuple[tuple[Turn, ...], ...], tail: tuple[Turn, ...]) -> Journal:
    journal = object.__new__(Journal)
    journal._blocks, journal._tail = blocks, tail
    journal._length = len(blocks) * BLOCK + len(tail)
    return journal


def _same_at_start(one: tuple[object, ...], other: tuple[object, ...]) -> int:
    """Comparing tuples is quick, because Python does not look inside an item that both hold."""
    length = min(len(one), len(other))
    if one[:length] == other[:length]:
        return length
    return next(i for i in range(length) if one[i] is not other[i] and one[i] != other[i])
