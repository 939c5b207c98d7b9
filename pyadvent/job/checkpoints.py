"""Snapshots from which any moment is a short run away, within a fixed amount of memory."""

from __future__ import annotations

import copy
import sys
from typing import NamedTuple

from pyadvent.machine.snapshot import Snapshot

END = sys.maxsize  # the count that stands for the end of a turn

MAX_WORDS = 2**21  # in all the spaced checkpoints: 16 MB of references on a 64-bit host
MAX_SPACED = 64
MAX_RECENT = 16

# A snapshot costs about as much as two turns of the cave, so this adds two parts in a hundred.
FIRST_TURNS_APART = 128
FIRST_STATEMENTS_APART = 200_000


class Checkpoint(NamedTuple):
    turn: int
    count: int  # type: ignore[assignment]
    snapshot: Snapshot
    # Only in the middle of a turn:
    output: str = ""
    notices: tuple[str, ...] = ()
    applied: int = 0  # how many of the turn's changes have been made
    digest_before: int = 0  # of the paper up to the end of the turn before


class Checkpoints:
    """Some are spaced over the whole game, and thinned as it grows. The rest are left on the way
    to the latest moments sought, because a step back is usually followed by another."""

    def __init__(self) -> None:
        self._capacity = MAX_SPACED
        self._spaced: tuple[tuple[Checkpoint, int], ...] = ()
        self._recent: tuple[Checkpoint, ...] = ()
        self._spacing = 1
        self._schedule()

    def __len__(self) -> int:
        return len(self._spaced) + len(self._recent)

    def copy(self) -> Checkpoints:
        return copy.copy(self)

    def allow_for(self, words: int) -> None:
        """Keep so few that snapshots of this size stay within the bound."""
        self._capacity = min(self._capacity, max(MAX_WORDS // words, 1))

    def add_spaced(self, checkpoint: Checkpoint, count: int) -> None:
        """Keep the end of a turn at or past `due_turn` or `due_count`."""
        self._spaced += ((checkpoint, count),)
        while len(self._spaced) > self._capacity:
            self._spaced = self._spaced[::2]
            self._spacing *= 2
        self._schedule()

    def add_recent(self, checkpoint: Checkpoint) -> None:
        self._recent = (*self._recent, checkpoint)[-min(MAX_RECENT, self._capacity) :]

    def latest(self, turn: int, count: int) -> Checkpoint | None:
        """The last one at or before a moment."""
        kept = [checkpoint for checkpoint, _ in self._spaced] + list(self._recent)
        earlier = [checkpoint for checkpoint in kept if checkpoint[:2] <= (turn, count)]
        return max(earlier, key=lambda checkpoint: checkpoint[:2], default=None)

    def forget_from(self, turn: int, count: int) -> None:
        """Drop those at or after a moment at which history changes."""
        self._spaced = tuple(pair for pair in self._spaced if pair[0][:2] < (turn, count))
        self._recent = tuple(kept for kept in self._recent if kept[:2] < (turn, count))
        self._schedule()

    def _schedule(self) -> None:
        self.due_turn = self.due_count = 0
        if self._spaced:
            checkpoint, count = self._spaced[-1]
            self.due_turn = checkpoint.turn + FIRST_TURNS_APART * self._spacing
            self.due_count = count + FIRST_STATEMENTS_APART * self._spacing
