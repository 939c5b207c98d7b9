"""Tries commands on a copy of the game, whose dice will fall just as the real game's do.

Every command stirs the dice. So when the right command would meet a knife, a pit or the wrong
passage, a harmless one is typed first, and the right one is tried again on the next turn.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from pyadvent.guide.planning.losses import proof_of_loss
from pyadvent.guide.planning.state import GameState, Model
from pyadvent.guide.planning.strategy import Act, Intent, Move
from pyadvent.job.job import Job

# Five dwarves and the dark leave two chances in five, so this many tries all fail once in 27,000.
PATIENCE = 20


class Outcome(Enum):
    GOOD = auto()
    IDLE = auto()  # a move that has gone nowhere
    ASTRAY = auto()
    FATAL = auto()
    LOSING = auto()  # it gives up full marks


class Choice(NamedTuple):
    command: str
    waiting: bool = False


class Lookahead:
    """Each public method leaves the copy as it found it."""

    def __init__(self, model: Model, copy: Job) -> None:
        self._model = model
        self._copy = copy
        self._state = copy.get_state()
        self.now = GameState(model, copy)
        self._room = self.now.room
        self._grave_losses = model.knowledge.grave_losses
        self._already_lost: bool | None = None

    def answer(self) -> str:
        """No costs nothing, unless it ends the game where yes would not."""
        return "yes" if self._ends("no") and not self._ends("yes") else "no"

    def choose(self, intent: Intent, *, at_any_price: bool = False) -> Choice | None:
        """What serves it now. None if it kills whatever the luck, or would give up full marks."""
        commands = intent.commands if isinstance(intent, Move) else (self._next_of(intent),)
        outcomes = {}
        for command in commands:
            outcomes[command] = self._outcome([command], intent, at_any_price)
            if outcomes[command] is Outcome.GOOD:
                return Choice(command)
        if Outcome.LOSING in outcomes.values():
            return None
        idle = (Choice(each) for each in commands if outcomes[each] is Outcome.IDLE)
        return next(idle, None) or self._wait_for(commands[0], intent)

    def _next_of(self, act: Act) -> str:
        """Some of its commands may have been typed already. The fewest that finish it tell."""
        for start in reversed(range(1, len(act.commands))):
            finished = self._play(act.commands[start:]).holds(act.done)
            self._copy.set_state(self._state)
            if finished:
                return act.commands[start]
        return act.commands[0]

    def _wait_for(self, command: str, intent: Intent) -> Choice | None:
        for turns in range(1, PATIENCE + 1):
            for wait in self.now.knowledge.waits:
                outcome = self._outcome([*[wait] * turns, command], intent, True)
                if outcome in (Outcome.GOOD, Outcome.IDLE):
                    return Choice(wait, waiting=True)
        return None

    def _outcome(self, commands: list[str], intent: Intent, at_any_price: bool) -> Outcome:
        then = self._play(commands)
        alive, room = then.view.alive, then.room
        lost = alive and not (at_any_price or self._already_lost) and self._is_lost(then)
        self._copy.set_state(self._state)
        if not alive:
            return Outcome.FATAL
        if isinstance(intent, Move) and room not in (intent.room, self._room):
            return Outcome.ASTRAY
        if lost and self._already_lost is None:
            self._already_lost = self._is_lost(self.now)
        if lost and not self._already_lost:
            return Outcome.LOSING
        return Outcome.IDLE if isinstance(intent, Move) and room != intent.room else Outcome.GOOD

    def _is_lost(self, state: GameState) -> bool:
        """Points that were paid earlier are no reason to give up more."""
        return proof_of_loss(state, self._grave_losses) is not None

    def _ends(self, command: str) -> bool:
        over = self._play([command]).view.over
        self._copy.set_state(self._state)
        return over

    def _play(self, commands: Iterable[str]) -> GameState:
        """Declines whatever the program offers between one command and the next."""
        copy = self._copy
        for index, command in enumerate(commands):
            between = GameState(self._model, copy)
            if copy.waiting != "line" or (index and not between.view.alive):
                break
            if index and between.asking:
                copy.send("no")
            copy.send(command)
        return GameState(self._model, copy)
