"""Guided tours: one typed command, followed through a real game.

A tour is a TOML file of this folder. It names the `programs` that it suits, the lines that are
typed `before`, and the `command`. Each `[[step]]` is the next run of the statement `at` in routine
`unit` for which `when` holds; a step without one is the end of the turn.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict, cast

from pyadvent.errors import Error
from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.inspector import Inspector
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.job.tasks import Task
from pyadvent.programs.program import Program

CLOCK = "1977-06-04T12:00"  # so that every tour is the same game


class _ScriptStep(TypedDict):
    title: str
    text: str
    word: str
    unit: NotRequired[str]
    at: NotRequired[str]
    when: NotRequired[str]
    tab: NotRequired[Tab]


class _Script(TypedDict):
    programs: list[str]
    before: list[str]
    command: str
    step: list[_ScriptStep]


class TourStep(NamedTuple):
    title: str
    text: str
    position: Position
    word: int  # the address to draw
    tab: Tab  # the part of the panel that shows it best


class Tour(NamedTuple):
    job: Job
    steps: list[TourStep]


def has_tour(program: Program) -> bool:
    return program.edition is not None and program.name in _scripts()


def playing(program: Program) -> Task[Tour]:
    """Plays the tour's game, and finds the moment of each step."""
    if not has_tour(program):
        raise Error(f"{program.title} has no tour.")
    script = _scripts()[program.name]
    job = Job(program, clock=CLOCK)
    job.finish()
    for line in (*script["before"], script["command"]):
        yield job.turn
        job.send(line)
    job.seek(job.turn - 1)
    inspector = Inspector(job)
    steps = []
    for step in script["step"]:
        steps.append((yield from _find(inspector, step)))
    return Tour(job, steps)


def _find(inspector: Inspector, step: _ScriptStep) -> Task[TourStep]:
    inspector.forget()
    if "at" in step:
        line = inspector.listing.find(step["unit"], step["at"])
        waiting_there = not inspector.job.running and inspector.location[1:3] == line
        inspector.break_at(*line, step.get("when", ""))
        if not waiting_there and (yield from inspector.moving("resume")).reason != "breakpoint":
            raise Error(f"The tour never reaches {step['at']}.")
    else:
        yield from inspector.moving("resume")
    text = " ".join(step["text"].split())
    word = inspector.span(step["word"]).address
    return TourStep(step["title"], text, inspector.job.position, word, step.get("tab", "statement"))


@cache
def _scripts() -> dict[str, _Script]:
    files = Path(__file__).parent.glob("*.toml")
    scripts = [cast("_Script", tomllib.loads(file.read_text("utf-8"))) for file in files]
    return {name: script for script in scripts for name in script["programs"]}
