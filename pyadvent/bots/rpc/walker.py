"""The player of a Chisel map, who stands somewhere in a room and walks by distance.

The game underneath knows only rooms. A move that passes a door types that door's direction, so the
game is an ordinary one, and its link replays.
"""

import math

from pyadvent.bots.rpc.avatar import Avatar, SharedGame, heading
from pyadvent.bots.rpc.doom_level import DoomLevel
from pyadvent.bots.rpc.floor import Spot, cell_of
from pyadvent.bots.rpc.protocol import PLAYER, Point
from pyadvent.chisel.model import Cell, Direction

# botlib asks for 0.55 ticks for each unit that it would go. It was measured at speed 100, and
# allows nothing for a greater one, which in Doom soon overflows its byte.
FULL_SPEED = 100
UNITS_A_TICK = 1 / 0.55


class Walker(Avatar):
    """A bot that is named after a `python_` monster takes its place. Any other is the player."""

    def __init__(self, shared: SharedGame, level: DoomLevel, name: str) -> None:
        super().__init__(shared)
        self._level, self._floor = level, level.floor
        self.id = level.spawn_for(name)
        spawn = level.entities[self.id]
        for word in level.route_to(spawn.room):
            self.go(word)
        self._spot: Spot = level.cell_under(spawn)

    def type(self, line: str) -> str:
        before = self.room
        printed = super().type(line)
        if self.room and self.room != before:
            self._spot = self._level.middle(self.room)
        return printed

    def move(self, forward: float, right: float, ticks: float) -> None:
        if not self._can_act:
            return
        speed = min(math.hypot(forward, right) / FULL_SPEED, 1)
        yaw, distance = heading(self.yaw, forward, right), ticks * speed * UNITS_A_TICK
        for spot in self._floor.strides(self._spot, yaw, distance):
            here, there = cell_of(self._spot), cell_of(spot)
            if here != there and not self._enter(here, there):
                return
            self._spot = spot

    def climb(self, up: bool) -> None:
        """Here that is a jump or a crouch, which leads nowhere. Stairs are walked."""

    def position(self, number: int) -> Point | None:
        if number == self.id:
            return self._level.point(self._spot)
        return self._level.entities[PLAYER].origin if number == PLAYER else super().position(number)

    def sees(self, number: int) -> bool:
        if number == PLAYER != self.id:
            return self.room == self._geometry.start
        return super().sees(number)

    def _enter(self, here: Cell, there: Cell) -> bool:
        """Keep the game in step with a stride into another cell, and say if the move goes on."""
        if staircase := self._floor.last_steps.get(there):
            self._leave("up" if staircase.up else "down", self._level.number(staircase.leads_to))
            return False
        room = self._level.room_at(there)
        if room in (None, self.room):
            return True
        return self._leave(Direction((there[0] - here[0], there[1] - here[1])).name.lower(), room)

    def _leave(self, direction: str, end: int | None) -> bool:
        return self.go(self._level.word(self.room, direction, end))
