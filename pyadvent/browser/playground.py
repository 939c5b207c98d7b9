"""The FORTRAN editor's requests. With `copy`, the files are an edit of the open game's program."""

from typing import TypedDict

from pyadvent.browser.diagnostics import Problem, describe_problem
from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.inspector import playground
from pyadvent.job.job import Job
from pyadvent.programs import catalogue


class Original(TypedDict):
    """A program's editable files. A draft of any of its `editions` is a draft of it."""

    files: dict[str, str]
    editions: list[str]


@request
def original(session: Session) -> Original:
    program = session.job.program
    editions = catalogue.editions_of(program.name) if program.edition else []
    return {"files": playground.editable_files(program), "editions": editions}


@request
def diagnose(session: Session, files: dict[str, str], copy: bool) -> list[Problem]:
    found = playground.diagnose(session.job.program if copy else None, files)
    return [describe_problem(diagnostic) for diagnostic in found]


@request
def start(session: Session, files: dict[str, str], copy: bool) -> None:
    """Opens a new game, before its first statement, so the page sends it from its queue."""
    before = inspector_of(session) if copy else None
    program = playground.edited(before.job.program if before else None, files)
    session.open(Job(program, rules=program.rules))
    if before:
        playground.carry_over(before, inspector_of(session))
