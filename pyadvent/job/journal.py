"""All that reaches a machine from outside, and what each turn made of it."""

from datetime import datetime
from typing import Literal, NamedTuple


class Event(NamedTuple):
    """What begins a turn."""

    kind: Literal["start", "line", "reply", "end", "restart"]
    text: str = ""  # a line or a PAUSE reply, as it reached the machine
    typed: str | None = None  # the line as typed, if that differs
    clock: datetime | None = None  # the time of a restart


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
