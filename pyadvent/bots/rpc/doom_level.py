"""The Doom 3 level that pen2map makes of a Chisel map, tied to the lens's rooms and things."""

from pyadvent.bots.rpc.protocol import Entity, Point
from pyadvent.chisel import Map
from pyadvent.chisel.doom import Options
from pyadvent.chisel.doom.entities import entities, worldspawn_keys
from pyadvent.chisel.doom.level import Level
from pyadvent.chisel.doom.site import CELL, Site
from pyadvent.worlds.model import Cell, Item, World


class DoomLevel:
    def __init__(self, world: World, plan: Map, pen_path: str) -> None:
        self._world, self._plan = world, plan
        self._site = Site(plan, Options(pen_path=pen_path))

    def room_position(self, room: int) -> Point:
        x, y, z = map(round, self._site.point(self._world.room(room).cell, 0))
        return x, y, z

    def entities(self) -> list[Entity]:
        """In the order of the .map file, so the worldspawn comes first."""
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
            cell, classname = self._cell_under(x, y), keys["classname"].lower()
            if items := unmatched.get((cell, classname)):
                item = items.pop(0)
                found.append(Entity(keys, (x, y, z), item.place, item.number))
            else:
                room = None if classname == "light" else self._room_at(cell)
                found.append(Entity(keys, (x, y, z), room))
        return found

    def _cell_under(self, x: int, y: int) -> Cell:
        zero_x, zero_y, _ = self._site.point((0, 0), 0)
        return round((zero_x - x) / CELL), round((zero_y - y) / CELL)

    def _room_at(self, cell: Cell) -> int | None:
        drawn, rooms = self._plan.rooms, self._world.rooms
        return next((room.number for room in rooms if cell in drawn[int(room.mark)].floor), None)
