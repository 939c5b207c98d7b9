"""The pen map from which Pybot's botlib finds its routes.

botlib opens the file that the tag `penmap` names, and cannot read every map. It fails at a closed
or secret door, a ceiling's texture or a fixture, and it wants the bot to be the first marine. So
each bot is given a map that says the same in the words that botlib knows.
"""

import shutil
import tempfile
import weakref
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pyadvent.chisel import model, write_pen
from pyadvent.chisel.doom.site import Site
from pyadvent.chisel.model import Cell, Map, Room
from pyadvent.programs.home import write_whole

MARINE = "python_doommarine_mp"


class PenFiles:
    """They are in a temporary folder, which lasts as long as this does."""

    def __init__(self, site: Site) -> None:
        self._site = site

    def path(self, player: Cell, bot: Cell) -> Path:
        """Of the map where those two start."""
        path = self._folder / f"{bot[0]}-{bot[1]}.pen"
        if not path.exists():
            starts: list[model.Thing] = [model.Spawn(player), model.Monster(bot, MARINE)]
            rooms = {n: self._plain(room, starts) for n, room in self._site.plan.rooms.items()}
            write_whole(path, write_pen(Map(rooms)).encode())
        return path

    @cached_property
    def _folder(self) -> Path:
        folder = tempfile.mkdtemp(prefix="pyadvent-bots-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)

    def _plain(self, room: Room, starts: list[model.Thing]) -> Room:
        things = [thing for thing in starts if thing.at in room.floor]
        things += [thing for thing in room.things if isinstance(thing, model.Label | model.Light)]
        # A light stands on a post, which is all that botlib steers round besides walls.
        things += map(model.Light, sorted(self._site.fixtures[room.number]))
        doors = [replace(door, status="OPEN") for door in room.doors]
        return replace(room, doors=doors, things=things, colours={}, textures={})
