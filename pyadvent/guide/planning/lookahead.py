"""Tries commands on a copy of the game, whose dice will fall just as the real game's do.

Every command stirs the dice. So when the right command would meet a knife, a pit or the wrong
passage, a harmless one is typed first, and the right one is tried again on the next turn.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from pyadvent.guide.planning.losses import proof_of_loss
from pyadvent.guide.planning.situation import Model, Situation
from pyadvent.guide.planning.strategy import Act, Intent, Move
from pyadvent.job.job import Job

# Five dwarves and the dark leave two chances in five, so this many tries all fail once in 27,000.
PATIENCE = 20


class Outcome(IntEnum):
    FATAL = 0
    HARMFUL = 1  # it gives up full marks, or leads astray
    IDLE = 2
    GOOD = 3


class Lookahead:
    """Each method leaves the copy as it found it."""

    def __init__(self, model: Model, copy: Job) -> None:
        self._model = model
        self._copy = copy
        self._state = copy.get_state()
        self.now = Situation(model, copy)
        self._room = self.now.room
        self._lost: bool | None = None

    def answer(self) -> str:
        """No costs nothing, unless it ends the game where yes would not."""
        if self._ends(["no"]) and not self._ends(["yes"]):
            return "yes"
        return "no"

    def command_for(self, intent: Intent) -> str | None:
        """The command that serves it now, or None if it does harm whatever the luck."""
        commands = intent.commands if isinstance(intent, Move) else (self._next_of(intent),)
        idle = None
        for command in commands:
            outcome = self._outcome([command], intent)
            if outcome is Outcome.GOOD:
                return command
            if outcome is Outcome.IDLE:
                idle = idle or command
        return idle or self._wait_for(commands[0], intent)

    def survives(self, intent: Intent) -> str | None:
        """For when everything does harm: its command, unless that kills."""
        command = intent.commands[0]
        return None if self._outcome([command], intent) is Outcome.FATAL else command

    def _next_of(self, act: Act) -> str:
        """Some of its commands may have been typed already. The fewest that finish it tell."""
        for start in reversed(range(1, len(act.commands))):
            finished = self._play(act.commands[start:]).holds(act.done)
            self._copy.set_state(self._state)
            if finished:
                return act.commands[start]
        return act.commands[0]

    def _wait_for(self, command: str, intent: Intent) -> str | None:
        for turns in range(1, PATIENCE + 1):
            for wait in self.now.knowledge.waits:
                if self._outcome([*[wait] * turns, command], intent) >= Outcome.IDLE:
                    return wait
        return None

    def _outcome(self, commands: list[str], intent: Intent) -> Outcome:
        then = self._play(commands)
        alive, room = then.view.alive, then.room
        lost = alive and not self._lost and proof_of_loss(then) is not None
        self._copy.set_state(self._state)
        if lost and self._lost is None:
            self._lost = proof_of_loss(self.now) is not None
        if not alive:
            return Outcome.FATAL
        if lost and not self._lost:
            return Outcome.HARMFUL
        if isinstance(intent, Act) or room == intent.room:
            return Outcome.GOOD
        return Outcome.IDLE if room == self._room else Outcome.HARMFUL

    def _ends(self, commands: list[str]) -> bool:
        over = self._play(commands).view.over
        self._copy.set_state(self._state)
        return over

    def _play(self, commands: Iterable[str]) -> Situation:
        """Declines whatever the program offers between one command and the next."""
        copy = self._copy
        for index, command in enumerate(commands):
            between = Situation(self._model, copy)
            if copy.waiting != "line" or (index and not between.view.alive):
                break
            if index and between.asking:
                copy.send("no")
            copy.send(command)
        return Situation(self._model, copy)
