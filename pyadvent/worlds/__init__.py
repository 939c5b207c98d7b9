"""Worlds: text adventures that are drawn and described, and compiled to FORTRAN.

world file ──reader──┐             ┌──fortran, lens, english──► a program
                     ├──► World ───┼──drawing──► SVG
Chisel map ──rooms───┘             └──plan──► a pen map
"""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from pyadvent.english.answers import Interpreter
from pyadvent.errors import Error
from pyadvent.fortran.diagnostics import SourceError
from pyadvent.fortran.source import Source
from pyadvent.worlds.model import World
from pyadvent.worlds.reader import Reading, read_world

__all__ = ["ENGINE", "Reading", "World", "build", "load", "read"]

_MAP_LINE = re.compile(
    r"^\ufeff?[ \t]*map[ \t]*(:[ \t]*|[ \t]\w[\w ]*:[ \t]*)?\r?$", re.IGNORECASE | re.MULTILINE
)
_WALL = re.compile(r"^[ \t]*###", re.MULTILINE)


class Built(NamedTuple):
    """What `build` makes of a world file or a Chisel map."""

    world: World
    sources: Sequence[Source]
    lens: Mapping[str, Any]
    interpreter: Interpreter
    dialect: str


def kind_of(text: str, name: str) -> str | None:
    """Whether a file is a "world" or a "chisel" map. Its text decides, and else its suffix."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".world" and _MAP_LINE.search(text):
        return "world"
    from pyadvent.chisel import is_map

    if suffix == ".pen" or is_map(text):
        return "chisel"
    if suffix == ".world" or _MAP_LINE.search(text):
        return "world"
    return "chisel" if _WALL.search(text) else None


def read(text: str, name: str = "my.world", includes: Mapping[str, str] | None = None) -> Reading:
    """A world file or a Chisel map, with all its errors and warnings."""
    if kind_of(text, name) == "chisel":
        from pyadvent.worlds.from_chisel import read_chisel

        return read_chisel(text, name, includes or {})
    return read_world(text, name)


def load(text: str, name: str = "my.world", includes: Mapping[str, str] | None = None) -> World:
    """A world that can be played. Raises SourceError."""
    reading = read(text, name, includes)
    if not reading.sound:
        raise SourceError(reading.diagnostics)
    return reading.world


def _engine_1(file: Source, includes: Mapping[str, str]) -> Built:
    from pyadvent.worlds.engine1.english import WorldInterpreter
    from pyadvent.worlds.engine1.fortran import write_fortran
    from pyadvent.worlds.engine1.lens import lens_table

    world = load(file.text, file.name, includes)
    source = Source(f"{PurePath(file.name).stem}.for", write_fortran(world))
    return Built(world, [source], lens_table(world), WorldInterpreter(world), "f66")


def _engine_2(file: Source, includes: Mapping[str, str]) -> Built:
    from pyadvent.worlds.engine2.fortran import write
    from pyadvent.worlds.english import WorldInterpreter
    from pyadvent.worlds.lens import lens_table

    world = load(file.text, file.name, includes)
    source = Source(f"{PurePath(file.name).stem}.for", write(world).text)
    interpreter = WorldInterpreter(world)
    return Built(world, [source], lens_table(world, interpreter.commands), interpreter, "f77")


# A save names the engine that it was played on, so a released one stays here, and never changes.
ENGINES: dict[int, Callable[[Source, Mapping[str, str]], Built]] = {1: _engine_1, 2: _engine_2}
ENGINE = max(ENGINES)


def build(
    files: Sequence[Source], includes: Mapping[str, str], engine: int = ENGINE
) -> Built | None:
    """None if the file is neither a world nor a map."""
    name, text = files[0]
    if kind_of(text, name) is None:
        return None
    if engine not in ENGINES:
        raise Error(f"{name} was played on a newer version of pyadvent. Update this one.")
    if len(files) > 1:
        raise Error(f"A world is one file, so {files[1].name} cannot go with {name}.")
    return ENGINES[engine](files[0], includes)
