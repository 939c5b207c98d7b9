"""The FORTRAN editor's requests."""

from typing import NotRequired, TypedDict

from pyadvent.browser.diagnostics import Problem, describe_problem
from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.inspector_types import DialectView
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.inspector import playground
from pyadvent.inspector.dialects import named_dialect
from pyadvent.job.job import Job
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program


class Original(TypedDict):
    """A program that can be copied. A draft of any of its `editions` is a draft of it.

    `packed` is null if it is too large to keep with a draft. It is then the open game's program.
    """

    packed: str | None
    copyName: str
    files: dict[str, str]
    editions: list[str]
    dialect: str  # that a copy starts with; "" if its text is to choose


class Base(TypedDict):
    packed: str | None


class Edited(TypedDict):
    """What is in the editor. A new program has no `original`. A copy has its original's `dialect`
    unless it is given one, and with "" its text chooses."""

    name: str
    files: dict[str, str]
    original: Base | None
    dialect: NotRequired[str]


class Diagnosis(TypedDict):
    problems: list[Problem]
    dialect: DialectView


@request
def original(session: Session) -> Original:
    """The open game's program."""
    return _describe(session.job.program)


@request
def unpack(session: Session, packed: str) -> Original:
    return _describe(playground.unpack(packed))


@request
def find_edition(session: Session, edition: str) -> Original | None:
    """The first release's drafts know their original only by its edition."""
    for name in catalogue.names():
        if edition in catalogue.editions_of(name):
            return _describe(catalogue.edition(name, edition).load())
    return None


@request
def diagnose(session: Session, edited: Edited) -> Diagnosis:
    original = original_of(session, edited)
    found, (name, reason) = playground.diagnose(original, edited["files"], edited.get("dialect"))
    return Diagnosis(
        problems=[describe_problem(diagnostic) for diagnostic in found],
        dialect=DialectView(name=name, reason=reason),
    )


@request
def start(session: Session, edited: Edited, keep_stops: bool) -> None:
    """Opens a new game, before its first statement, so the page sends it from its queue."""
    before = inspector_of(session) if keep_stops else None
    program = program_of(session, edited)
    session.open(Job(program, rules=program.rules))
    if before:
        playground.carry_over(before, inspector_of(session))


def program_of(session: Session, edited: Edited) -> Program:
    original = original_of(session, edited)
    return playground.edited(original, edited["files"], edited["name"], edited.get("dialect"))


def original_of(session: Session, edited: Edited) -> Program | None:
    if (base := edited["original"]) is None:
        return None
    return playground.unpack(base["packed"]) if base["packed"] else session.job.program


def _describe(program: Program) -> Original:
    return Original(
        packed=playground.pack(program),
        copyName=playground.copy_name(program),
        files=playground.editable_files(program),
        editions=catalogue.editions_of(program.name) if program.edition else [],
        dialect=named_dialect(program),
    )
