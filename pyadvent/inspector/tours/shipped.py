"""Our own tours. Each is a TOML file of this folder, which is played to make an ordinary `Tour`.

A file has a `title`, a `summary` and its `order` in the list. Each `[game.NAME]` has the `program`
and the `lines` that are typed, and may have a `clock`. Each `[[moment]]` has a `heading`, a
`caption` and any of these:

    game    its game's name; that of the moment before, or the first, if left out
    after   the turn from whose end it is looked for; otherwise it follows the moment before
    unit    a routine, of which it is the next run of the statement that holds the text `at` ...
    when    ... for which this condition holds. With no `unit`, it is the end of the turn
    word    the word to choose, and `pins`, the expressions to watch, as that routine reads them
    why     text of the latest printed line that holds it, whose reasons are shown
    tab, odds, map, compare    as in a `Moment`

Each moment needs a row in `tests/inspector/test_shipped_tours.py`, with the values that it cites.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from pyadvent.errors import Error
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.tours import model
from pyadvent.inspector.tours.model import Tour
from pyadvent.job.job import Job
from pyadvent.job.tasks import Task
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program

CLOCK = "1977-06-04T12:00"  # so that a tour is the same game each time


class Entry(TypedDict):
    """A tour in the list. A `historic` one needs a program that is not part of pyadvent."""

    name: str
    title: str
    summary: str
    caption: str  # of its first moment
    moments: int
    historic: bool


def entries() -> list[Entry]:
    return [
        Entry(
            name=name,
            title=script["title"],
            summary=_unwrapped(script["summary"]),
            caption=_unwrapped(script["moment"][0]["caption"]),
            moments=len(script["moment"]),
            historic=any(catalogue.entry(program).historic for program in programs_of(name)),
        )
        for name, script in sorted(_scripts().items(), key=lambda item: item[1]["order"])
    ]


def programs_of(name: str) -> list[str]:
    return list(dict.fromkeys(game["program"] for game in _scripts()[name]["game"].values()))


def playing(name: str) -> Task[Tour]:
    """Plays the tour's games, and finds each moment. Raises MissingProgram."""
    script = _scripts().get(name)
    if script is None:
        raise Error(f"There is no tour named {name[:40]!r}. It may be from a newer pyadvent.")
    inspectors = {}
    programs = {key: catalogue.load(game["program"]) for key, game in script["game"].items()}
    for key, game in script["game"].items():
        inspectors[key] = Inspector((yield from _playing_game(programs[key], game)))
    tour, key = model.new(script["title"]), next(iter(inspectors))
    for wanted in script["moment"]:
        key = wanted.get("game", key)
        yield from _finding(inspectors[key], wanted)
        _add(tour, inspectors[key], wanted)
    return tour


def _playing_game(program: Program, game: dict[str, Any]) -> Task[Job]:
    job = Job(program, clock=game.get("clock", CLOCK))
    while not job.advance():
        yield job.turn
    for line in game["lines"]:
        job.send(line)
        yield job.turn
    return job


def _finding(inspector: Inspector, wanted: dict[str, Any]) -> Task[None]:
    job = inspector.job
    inspector.forget()
    if "after" in wanted:
        yield from job.seeking(wanted["after"])
    if "unit" not in wanted:
        yield from job.seeking(job.turn)
        return
    inspector.break_at(
        *inspector.listing.find(wanted["unit"], wanted["at"]), wanted.get("when", "")
    )
    if (yield from inspector.moving("resume")).reason != "breakpoint":
        raise Error(f"The tour never reaches {wanted['at']}.")
    inspector.forget()


def _add(tour: Tour, inspector: Inspector, wanted: dict[str, Any]) -> None:
    if "word" in wanted:
        inspector.chosen = inspector.span(wanted["word"]).address
    for expression in wanted.get("pins", ()):
        inspector.pin(expression)
    why = _printed_line(inspector.job, wanted["why"]) if "why" in wanted else None
    moment = model.add(tour, inspector, _unwrapped(wanted["caption"]), why)
    moment["heading"] = wanted["heading"]
    if "compare" in wanted:
        moment["compare"] = tuple(wanted["compare"])
    for key in ("tab", "odds", "map"):
        if key in wanted:
            moment[key] = wanted[key]


def _printed_line(job: Job, text: str) -> tuple[int, int]:
    for turn in range(job.turn, -1, -1):
        output = job.so_far[turn].output
        if (found := output.rfind(text)) >= 0:
            return turn, output.rfind("\n", 0, found) + 1
    raise Error(f"The tour's game has not printed {text}.")


def _unwrapped(text: str) -> str:
    return " ".join(text.split())


@cache
def _scripts() -> dict[str, dict[str, Any]]:
    files = Path(__file__).parent.glob("*.toml")
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}
