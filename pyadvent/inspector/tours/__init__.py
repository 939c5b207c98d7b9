"""Guided tours: one typed command, followed through a real game.

A tour is a TOML file of this folder. It names the `programs` that it suits, the lines that are
typed `before`, and the `command`. Each `[[sight]]` is the next run of the statement `at` in routine
`unit` for which `when` holds; a sight without one is the end of the turn.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.inspector.inspector import Inspector
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.programs.program import Program

CLOCK = "1977-06-04T12:00"  # so that every tour is the same game


class Sight(NamedTuple):
    title: str
    text: str
    position: Position
    word: int  # the address to draw
    tab: str  # the part of the panel that shows it best


class Tour(NamedTuple):
    job: Job
    sights: list[Sight]


def has_tour(program: Program) -> bool:
    return program.edition is not None and program.name in _scripts()


def take_tour(program: Program) -> Tour:
    """Plays the tour's game, and finds the moment of each sight."""
    if not has_tour(program):
        raise Error(f"{program.title} has no tour.")
    script = _scripts()[program.name]
    job = Job(program, clock=CLOCK)
    job.finish()
    for line in (*script["before"], script["command"]):
        job.send(line)
    job.seek(job.turn - 1)
    guide = Inspector(job)
    return Tour(job, [_find(guide, sight) for sight in script["sight"]])


def _find(guide: Inspector, sight: dict[str, str]) -> Sight:
    guide.forget()
    if "at" in sight:
        line = guide.listing.find(sight["unit"], sight["at"])
        waiting_there = not guide.job.running and guide.location[1:3] == line
        guide.break_at(*line, sight.get("when", ""))
        if not waiting_there and guide.resume().reason != "breakpoint":
            raise Error(f"The tour never reaches {sight['at']}.")
    else:
        guide.resume()
    text = " ".join(sight["text"].split())
    word = guide.span(sight["word"]).address
    return Sight(sight["title"], text, guide.job.position, word, sight.get("tab", "statement"))


@cache
def _scripts() -> dict[str, dict[str, Any]]:
    texts = [file.read_text("utf-8") for file in Path(__file__).parent.glob("*.toml")]
    return {name: script for script in map(tomllib.loads, texts) for name in script["programs"]}
