"""The world editor's side of the door. The page's side is `web/worlds/`."""

from collections.abc import Mapping
from typing import Any

from pyadvent import worlds
from pyadvent.browser.session import session
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Includes
from pyadvent.programs.program import Program
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.exports import FORMATS

__all__ = ["check", "convert", "playing", "samples"]

Json = dict[str, Any]


def samples() -> list[Json]:
    return [_source(entry.load()) for entry in catalogue.entries() if entry.manifest.engine]


def playing() -> Json | None:
    """The open game's world, if it is one."""
    program = session.job.program
    return _source(program) if program.is_world else None


def check(name: str, text: str, includes: Mapping[str, str]) -> Json:
    """What is wrong with a draft, and as much of its map as can be drawn."""
    reading = worlds.read(text, name, _by_any_case(includes))
    world = reading.world
    return {
        "title": world.title,
        "summary": world.summary(),
        "problems": [each._replace(source="")._asdict() for each in reading.diagnostics],
        "svg": draw(world, reading.sound) if world.rooms else None,
    }


def convert(name: str, text: str, includes: Mapping[str, str], to: str) -> str:
    """Raises SourceError."""
    return FORMATS[to](worlds.load(text, name, _by_any_case(includes)))


def _by_any_case(includes: Mapping[str, str]) -> Includes:
    return Includes({name.upper(): text.encode() for name, text in includes.items()})


def _source(program: Program) -> Json:
    name, text = program.files[0]
    return {"title": program.title, "name": name, "text": text, "includes": program.included}
