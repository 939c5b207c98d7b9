"""Breadth-first search of every state that differs in a relevant slot."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.solver.actions import Action, Path
from pyadvent.solver.game import Game
from pyadvent.solver.limits import OutOfMemory
from pyadvent.solver.relevance import Slice
from pyadvent.solver.state import ENDING, State

OVERHEAD = 250  # bytes for each state kept, besides its slots


class Visit(NamedTuple):
    state: State
    path: Path  # a shortest one
    depth: int
    parent: State


def successors(cut: Slice, game: Game, state: State) -> Iterator[tuple[Action, State]]:
    return game.successors(state, cut.commands(game, state))


def breadth_first(cut: Slice, game: Game, start: State, memory: int) -> Iterator[Visit | None]:
    """Each new state, and None for each that was seen before."""
    key = cut.key
    seen = {key(start)}
    queue = deque([Visit(start, None, 0, start)])
    key_size, state_size = 8 * len(cut.slots) + OVERHEAD, 8 * len(start) + OVERHEAD
    yield queue[0]
    while queue:
        state, path, depth, _ = queue.popleft()
        if state[ENDING]:
            continue
        for action, after in successors(cut, game, state):
            name = key(after)
            if name in seen:
                yield None
            else:
                seen.add(name)
                queue.append(Visit(after, (path, action), depth + 1, state))
                yield queue[-1]
        if len(seen) * key_size + len(queue) * state_size > memory:
            raise OutOfMemory
