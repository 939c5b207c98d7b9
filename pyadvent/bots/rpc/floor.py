"""Walking on the floor of a Chisel map. Nothing here knows of the game.

A spot is (x, y) in cells, so whole numbers are the centre of a cell. A walker stands a cell wide,
clear of all that stops it. botlib needs that, since it takes a position's cell by rounding down,
and finds no route from a wall.
"""

import math
from collections.abc import Iterator

from pyadvent.chisel.doom.site import CELL, STEP, Site
from pyadvent.chisel.model import Cell, Room
from pyadvent.chisel.regions import Owners

Spot = tuple[float, float]

_STRIDE = 0.25  # of a cell, so that no stride passes through one
# botlib aims at a centre in whole degrees and ticks. Just short of one, it would believe itself in
# the cell before, and ask for ever to move less than a tick.
_SNAP = 4 / CELL


def cell_of(spot: Spot) -> Cell:
    return math.floor(spot[0] + 0.5), math.floor(spot[1] + 0.5)


class Floor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._rooms: Owners[Room] = Owners()
        for room in site.plan.rooms.values():
            self._rooms.add(room.floor, room)
        self.last_steps = {flight.steps[-1]: flight.staircase for flight in site.flights}
        self._span = sum(site.greatest) - sum(site.least)

    def room_at(self, cell: Cell) -> Room | None:
        """A doorway is in no room."""
        return self._rooms.get(cell)

    def height(self, cell: Cell) -> int:
        return self._site.raised.get(cell, 0)

    def strides(self, start: Spot, yaw: float, distance: float) -> Iterator[Spot]:
        """The spots along a move, which slides along a wall that it meets at a slant, as in Doom.

        Each differs from the last on one axis, so none cuts a corner. The last is where it rests.
        """
        distance = min(distance / CELL, self._span)
        count = max(1, math.ceil(distance / _STRIDE))
        # Doom's axes run against the map's.
        dx, dy = (-round(f(math.radians(yaw)), 12) * distance / count for f in (math.cos, math.sin))
        spot = start
        for _ in range(count):
            before = spot
            for by_x, by_y in (dx, 0), (0, dy):
                ahead = spot[0] + by_x, spot[1] + by_y
                if self._can_step(cell_of(spot), cell_of(ahead)):
                    yield (spot := ahead)
            if spot == before:
                break
        x, y = (_snapped(a, b, distance) for a, b in zip(start, spot, strict=True))
        yield self._clear_of_walls((x, y), along_x=abs(dx) > abs(dy))

    def _can_step(self, here: Cell, there: Cell) -> bool:
        return here == there or (
            (there in self._site.door_cells or self.room_at(there) is not None)
            and there not in self._site.columns
            and self.height(there) - self.height(here) <= STEP
        )

    def _clear_of_walls(self, spot: Spot, along_x: bool) -> Spot:
        (x, y), here = spot, cell_of(spot)
        column, row = here
        if not self._can_step(here, (_beside(x, column), row)):
            x = column
        if not self._can_step(here, (column, _beside(y, row))):
            y = row
        if self._can_step(here, (_beside(x, column), _beside(y, row))):
            return x, y
        return (x, row) if along_x else (column, y)  # a corner turns one aside, into a doorway


def _beside(value: float, centre: int) -> int:
    return centre + (value > centre) - (value < centre)


def _snapped(start: float, end: float, distance: float) -> float:
    """A very short move can still leave a centre."""
    centre = round(end)
    leaving = distance <= _SNAP and abs(start - centre) < abs(end - centre)
    return centre if abs(end - centre) <= _SNAP and not leaving else end
