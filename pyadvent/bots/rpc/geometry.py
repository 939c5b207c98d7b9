"""A game as a Pybot bot sees it: positions, yaws, and a map of numbered entities.

A Chisel map is in the coordinates of its Doom 3 level, where x grows to the west and y to the
south. Anything else is in the cells of the map that the page draws: x east, y north and z up.
In both, a yaw turns from +x (0) to +y (90), so it can be worked out from positions.
"""

from __future__ import annotations

from collections import Counter

from pyadvent.bots.objects import noun
from pyadvent.bots.rpc.doom_level import DoomLevel
from pyadvent.bots.rpc.protocol import Entity, Point
from pyadvent.job.job import Job
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.plans import plan_for
from pyadvent.programs.lens import CARRIED, Thing, View

COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")


class Geometry:
    """It never changes, and is shared by all games of a program. `begun` is one at its first room.

    Entity 0 is the worldspawn, whose keys are the tags.
    """

    def __init__(self, begun: Job) -> None:
        program, view = begun.program, begun.view
        self._plan = plan_for(program) if view else {}
        self.level = None
        self.start = view.room if view else None
        self.yaw_of_east = 0
        if view and program.world and program.world.plan:
            self.level = DoomLevel(program.world, program.world.plan)
            self.entities, self.yaw_of_east = self.level.entities, 180
        else:
            self.entities = [Entity({"classname": "worldspawn"})]
            self.entities += self._lens_entities(view) if view and self.start else []
        self.tags = self.entities[0].keys
        self.tags |= {"program": program.name, "title": program.title}
        self.tags["north"] = str(self.yaw_of("north"))

    def yaw_of(self, direction: str) -> int:
        return (self.yaw_of_east + 45 * COMPASS.index(direction)) % 360

    def mapmaker(self, job: Job) -> Mapmaker | None:
        """Lays out a game's rooms as they are found. None if a Chisel map has placed them."""
        return Mapmaker(job) if self.start and not self.level else None

    def locate(self, room: int, mapmaker: Mapmaker | None = None) -> Point | None:
        """A room that has not been seen is where the map's plan would put it, at z = 0."""
        if self.level:
            return self.level.point(self.level.middle(room))
        if mapmaker:
            chart = mapmaker.chart()
            place = next((p for p in chart.places.values() if p.room == room), None)
            # One patch of darkness on the map may stand for several rooms.
            guessed = chart.observation.dark and room in self._plan
            if place is None and chart.observation.room == room and not guessed:
                place = chart.here
            if place:
                return place.x, place.y, place.z
        if room in self._plan:
            return *self._plan[room], 0
        return (0, 0, 0) if room == self.start else None

    def _lens_entities(self, view: View) -> list[Entity]:
        named: list[tuple[str, int, Thing | None]] = [("info_player_start", CARRIED, None)]
        named += [(noun(view, t) or "thing", view.place_of(t.number), t) for t in view.things()]
        counts: Counter[str] = Counter()
        entities = []
        for classname, place, thing in named:
            counts[classname] += 1
            room = self.start if place == CARRIED else place or None
            keys = {"classname": classname, "name": f"{classname}_{counts[classname]}"}
            keys |= {"label": classname} if thing else {}
            entities.append(
                Entity(
                    keys, self.locate(room) if room else None, room, thing.number if thing else None
                )
            )
        return entities
