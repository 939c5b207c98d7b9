"""The Doom 3 level that pen2map makes of a Chisel map, tied to the lens's rooms and things."""

from itertools import takewhile
from pathlib import Path

from pyadvent.bots.rpc.floor import Floor, Spot, cell_of
from pyadvent.bots.rpc.pen_files import PenFiles
from pyadvent.bots.rpc.protocol import PLAYER, Entity, Point
from pyadvent.chisel import Map
from pyadvent.chisel.doom import Options
from pyadvent.chisel.doom.entities import entities, is_bot, worldspawn_keys
from pyadvent.chisel.doom.level import Level
from pyadvent.chisel.doom.site import CELL, Site
from pyadvent.worlds.model import Cell, Exit, Item, World


class DoomLevel:
    """Rooms have the game's numbers here, and not those that are written in the map.

    `entities` are in the order of the .map file: the worldspawn, the player's start, the `bots`
    and the rest.
    """

    def __init__(self, world: World, plan: Map) -> None:
        self._world, self._plan = world, plan
        self._site = Site(plan, Options())
        self._numbers = {int(room.mark): room.number for room in world.rooms}
        self._pens = PenFiles(self._site)
        self.floor = Floor(self._site)
        self.entities = self._entities()
        after_player = self.entities[PLAYER + 1 :]
        self.bots = list(takewhile(lambda entity: is_bot(entity.keys["classname"]), after_player))
        self._ways_in = self._shortest_ways()

    # Places

    def number(self, drawn: int) -> int:
        return self._numbers[drawn]

    def room_at(self, cell: Cell) -> int | None:
        drawn = self.floor.room_at(cell)
        return self.number(drawn.number) if drawn else None

    def middle(self, room: int) -> Cell:
        """Or the bare floor that is nearest to it."""
        x, y = middle = self._world.room(room).cell
        drawn = self._plan.rooms[int(self._world.room(room).mark)]
        fixtures = self._site.fixtures[drawn.number]
        if middle not in fixtures:
            return middle
        bare = (cell for cell in drawn.floor if cell not in fixtures)
        return min(bare, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y), default=middle)

    def point(self, spot: Spot) -> Point:
        zero_x, zero_y, _ = self._site.point((0, 0), 0)
        x, y = round(zero_x - CELL * spot[0]), round(zero_y - CELL * spot[1])
        return x, y, self.floor.height(cell_of(spot))

    def cell_under(self, entity: Entity) -> Cell:
        x, y, _ = map(float, entity.keys["origin"].split())
        zero_x, zero_y, _ = self._site.point((0, 0), 0)
        return round((zero_x - x) / CELL), round((zero_y - y) / CELL)

    # Ways

    def word(self, start: int | None, direction: str, end: int | None) -> str | None:
        """What to type for a door or a staircase, such as `north 2`."""
        exits = self._world.room(start).exits if start else []
        return next((e.name for e in exits if (e.direction, e.end) == (direction, end)), None)

    def route_to(self, room: int | None) -> list[str]:
        """What to type, from the start of a game."""
        words = []
        while room and (way := self._ways_in[room]):
            words.append(way.name)
            room = way.start
        return words[::-1]

    # Bots

    def spawn_for(self, name: str) -> int:
        """The number of the entity that a bot becomes. Its name is an entity's, or `SCRIPT N`."""
        script, _, instance = name.lower().partition(" ")
        matches = []
        for number, entity in enumerate(self.bots, PLAYER + 1):
            classname = entity.keys["classname"].lower()
            names = entity.keys["name"].lower(), classname, classname.removesuffix("_mp")
            if script in names and entity.room in self._ways_in:
                matches.append(number)
        index = int(instance) if instance.strip().isdecimal() else 0
        return matches[index % len(matches)] if matches else PLAYER

    def pen_path(self, spawn: int) -> Path:
        player, bot = (self.cell_under(self.entities[number]) for number in (PLAYER, spawn))
        return self._pens.path(player, bot)

    def _entities(self) -> list[Entity]:
        unmatched: dict[tuple[Cell | None, str], list[Item]] = {}
        for item in self._world.items:
            classname = item.aliases[0] if item.aliases else "item_default"
            unmatched.setdefault((item.cell, classname.lower()), []).append(item)

        level = Level(worldspawn_keys(self._site), len(self._plan.rooms), False)
        level.entities += entities(self._site)
        found = []
        for keys in level.entity_keys():
            if "origin" not in keys:
                found.append(Entity(dict(keys)))
                continue
            x, y, z = (round(float(part)) for part in keys["origin"].split())
            entity = Entity(keys, (x, y, z))
            cell, classname = self.cell_under(entity), keys["classname"].lower()
            if items := unmatched.get((cell, classname)):
                item = items.pop(0)
                entity = entity._replace(room=item.place, thing=item.number)
            elif classname != "light":
                entity = entity._replace(room=self.room_at(cell))
            found.append(entity)
        return found

    def _shortest_ways(self) -> dict[int, Exit | None]:
        """For each room that can be reached, the last exit on the way from the start."""
        ways: dict[int, Exit | None] = {self._world.start: None}
        queue = [self._world.start]
        for room in queue:
            for way in self._world.room(room).exits:
                if way.end not in ways:
                    ways[way.end] = way
                    queue.append(way.end)
        return ways
