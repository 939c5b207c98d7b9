"""The world editor's requests, for `web/worlds/`."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from pyadvent import worlds
from pyadvent.browser.diagnostics import Problem, describe_problem
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Includes
from pyadvent.programs.program import Program
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.exports import FORMATS

ExportFormat = Literal["svg", "for", "pen"]


class WorldSource(TypedDict):
    """The file `name`, and any files that it `includes` if it is a Chisel map."""

    title: str
    name: str
    text: str
    includes: Mapping[str, str]


class Report(TypedDict):
    """What is wrong with a world, and as much of its map as can be drawn."""

    title: str
    summary: str
    problems: list[Problem]
    svg: str | None


@request
def samples(session: Session) -> list[WorldSource]:
    return [_source_of(entry.load()) for entry in catalogue.entries() if entry.manifest.engine]


@request
def playing(session: Session) -> WorldSource | None:
    """The open game's world, if it is one."""
    program = session.job.program
    return _source_of(program) if program.is_world else None


@request
def check(session: Session, source: WorldSource) -> Report:
    reading = worlds.read(source["text"], source["name"], _includes_of(source))
    world = reading.world
    return Report(
        title=world.title,
        summary=world.summary(),
        problems=[describe_problem(diagnostic) for diagnostic in reading.diagnostics],
        svg=draw(world, reading.sound) if world.rooms else None,
    )


@request
def convert(session: Session, source: WorldSource, to: ExportFormat) -> str:
    """Raises SourceError."""
    return FORMATS[to](worlds.load(source["text"], source["name"], _includes_of(source)))


def _includes_of(source: WorldSource) -> Includes:
    return Includes({name.upper(): text.encode() for name, text in source["includes"].items()})


def _source_of(program: Program) -> WorldSource:
    name, text = program.files[0]
    return WorldSource(title=program.title, name=name, text=text, includes=program.included)
