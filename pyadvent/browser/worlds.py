"""The world editor's requests, for `web/worlds/`."""

from collections.abc import Mapping
from typing import TypedDict

from pyadvent import worlds
from pyadvent.browser.diagnostics import Problem, describe_problem
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Includes
from pyadvent.programs.program import Program
from pyadvent.worlds.drawing import draw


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
    isChisel: bool
    canBeSolved: bool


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
    is_chisel = worlds.kind_of(source["text"], source["name"]) == "chisel"
    return Report(
        title=world.title,
        summary=world.summary(),
        problems=[describe_problem(diagnostic) for diagnostic in reading.diagnostics],
        svg=draw(world, reading.sound) if world.rooms else None,
        isChisel=is_chisel,
        canBeSolved=reading.sound and not is_chisel,
    )


def program_of(source: WorldSource) -> Program:
    """As if its files had been dropped on the page. Raises SourceError."""
    files = {source["name"]: source["text"], **source["includes"]}
    return Program.from_files({name: text.encode(errors="replace") for name, text in files.items()})


def _includes_of(source: WorldSource) -> Includes:
    return Includes({name.upper(): text.encode() for name, text in source["includes"].items()})


def _source_of(program: Program) -> WorldSource:
    name, text = program.files[0]
    return WorldSource(title=program.title, name=name, text=text, includes=program.included)
