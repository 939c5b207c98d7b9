"""Builds a Doom 3 level from a map. `build_level(plan).text()` is the .map file."""

from pyadvent.chisel.doom.architecture import world_brushes
from pyadvent.chisel.doom.entities import entities, worldspawn_keys
from pyadvent.chisel.doom.level import Level
from pyadvent.chisel.doom.options import Options
from pyadvent.chisel.doom.site import Site
from pyadvent.chisel.model import Map

__all__ = ["Level", "Options", "build_level"]


def build_level(plan: Map, options: Options | None = None) -> Level:
    site = Site(plan, options or Options())
    level = Level(worldspawn_keys(site), len(plan.rooms), site.options.comments)
    level.world.brushes += world_brushes(site)
    level.entities += entities(site)
    level.warnings += site.warnings
    return level
