"""A world as its Doom 3 map has it, for bots: positions, entities and tags."""

from pyadvent.chisel.doom import Options
from pyadvent.chisel.doom.entities import entities, worldspawn_keys
from pyadvent.chisel.doom.level import Level, Point
from pyadvent.chisel.doom.site import Site
from pyadvent.worlds.model import Cell, World
from pyadvent.worlds.plan import item_cells, middle, plan_of


class Survey:
    """Rooms and things are numbered as in the lens."""

    def __init__(self, world: World, pen_path: str = "") -> None:
        self._world = world
        self.plan = plan_of(world)
        self._site = Site(self.plan, Options(pen_path=pen_path))
        self._starts = {item.number: start for item, start in item_cells(world).items()}
        self.tags = worldspawn_keys(self._site)

    def entities(self) -> list[dict[str, str]]:
        """The keys of each entity, in the order of the .map file: worldspawn comes first."""
        level = Level(self.tags, len(self.plan.rooms), False)
        level.entities += entities(self._site)
        return level.entity_keys()

    def room_position(self, room: int) -> Point:
        return self._point(middle(self._world, self._world.room(room)))

    def thing_position(self, thing: int, room: int) -> Point:
        """Where a thing lies in a room: where it began, or else in the middle."""
        start, cell = self._starts.get(thing, (None, None))
        return self._point(cell) if cell and start == room else self.room_position(room)

    def _point(self, cell: Cell) -> Point:
        return self._site.point(cell, 0)
