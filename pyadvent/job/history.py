"""A game's turns as one value: the journal of those that have ended, and perhaps a pending one."""

from __future__ import annotations

from typing import NamedTuple

from pyadvent.job.journal import Journal, Turn


class Pending(NamedTuple):
    """A turn that has begun and has never ended. It can be taken back without a trace."""

    number: int
    turn: Turn
    hides_future: bool = False
    # One that was pending further on when this one began, and is again if this is taken back.
    displaced: Pending | None = None


class History(NamedTuple):
    """A turn that begins in the past hides the later ones, and replaces them only when it ends."""

    ended: Journal
    pending: Pending | None = None

    @property
    def turns(self) -> Journal:
        ended, pending = self
        return ended.first(pending.number).plus(pending.turn) if pending else ended

    @property
    def hides_future(self) -> bool:
        return self.pending is not None and self.pending.hides_future

    def is_pending(self, number: int) -> bool:
        return self.pending is not None and self.pending.number == number

    def begin(self, number: int, turn: Turn) -> History:
        ended, later = self
        return History(ended, Pending(number, turn, bool(later) or number < len(ended), later))

    def take_back(self) -> History:
        """Without the pending turn. An opening stays, less its changes."""
        assert self.pending is not None
        number, turn, _, displaced = self.pending
        return History(self.ended, displaced if number else Pending(0, Turn(turn.event)))

    def ending_with(self, number: int, turn: Turn) -> History:
        """With this as its last turn, which is pending if it has not ended."""
        earlier = self.ended.first(number)
        if turn.last_count is None:
            return History(earlier, Pending(number, turn))
        return History(earlier.plus(turn))

    def first(self, count: int) -> History:
        return History(self.ended.first(count))
