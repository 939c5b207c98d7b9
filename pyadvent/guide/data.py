"""What the guide knows of one program, from the guide.toml beside its manifest.

The format is in docs/planning.md. Like the notes, it is no part of an edition or a save.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from pyadvent.programs import catalogue
from pyadvent.programs.lens_table import LensError, Table
from pyadvent.programs.notes import original_of, read_entries
from pyadvent.programs.program import Program

FILE = "guide.toml"
RUNGS = ("nudge", "clue", "answer")

_KEYS = (
    "like treasures scenery lamp score complaints parsed wandering "
    "things rooms messages flags milestones puzzles"
)
_PUZZLE_KEYS = "title rank alone when near goal nudge clue answer"

BLANK = re.compile(r"\{([\w-]+)(?::([^}]*))?\}")  # in a rung: {bird}, or {bird:some help}
# For each fact, the tables whose names its arguments are. `situation` says what each one means.
_FACTS = {
    **dict.fromkeys(["seen", "held", "here", "home", "gone"], ("things",)),
    **dict.fromkeys(["visited", "at"], ("rooms",)),
    **dict.fromkeys(["heard", "lately", "now"], ("messages",)),
    **dict.fromkeys(
        ["begun", "dead", "dark", "leads", "loot", "banked", "strays", "stray-here"], ()
    ),
    "state": ("things", "number"),
    "worked": ("word",),
}


class Fact(NamedTuple):
    """Such as `not state plant 4`."""

    negated: bool
    name: str
    arguments: tuple[str, ...]


Condition = tuple[tuple[Fact, ...], ...]
"""It holds if, in each of its clauses, some fact does."""


class Puzzle(NamedTuple):
    key: str
    title: str  # of those that share one, only the first that is open counts
    rank: int  # the lower, the more it is in the way
    alone: bool  # while it is open, those of higher rank do not matter
    when: Condition  # it has been met, and is not solved
    near: Condition | None  # the player is facing it now
    goal: str | None  # the planner's name for it
    rungs: tuple[str, ...]


class ScoreItem(NamedTuple):
    name: str
    of: int  # the most that it gives; 0 for a penalty


class GuideData(NamedTuple):
    puzzles: tuple[Puzzle, ...] = ()
    things: Mapping[str, int] = {}
    rooms: Mapping[str, list[int]] = {}
    messages: Mapping[str, list[int]] = {}
    flags: Mapping[str, str] = {}  # logical expressions, in the program's FORTRAN
    treasures: tuple[int, ...] = ()
    scenery: tuple[int, ...] = ()
    lamp: str = ""  # an expression for the turns of light that are left
    score: tuple[ScoreItem, ...] = ()  # one for each term of the manifest's score
    milestones: Mapping[str, str] = {}  # by title, the sign that each has been reached
    complaints: tuple[str, ...] = ()  # patterns of the lines that say a command was not understood
    parsed: str = ""  # an expression that is false after such a command
    wandering: tuple[int, ...] = ()  # things that move by themselves


def data_for(program: Program) -> GuideData:
    """That of the program that it is, or is a copy of. It is empty if there is none."""
    name = original_of(program)
    return _read_shipped(name) if name and program.lens else GuideData()


@cache
def _read_shipped(name: str) -> GuideData:
    path = catalogue.FOLDER / name / FILE
    if not path.is_file():
        return GuideData()
    guide = Table(read_entries(path.read_bytes(), FILE), "guide", _KEYS)
    things, rooms, messages, flags, puzzles = map(
        guide.table, ("things", "rooms", "messages", "flags", "puzzles")
    )
    milestones = guide.table("milestones")
    data = GuideData(
        tuple(_puzzle(key, puzzles.table(key, _PUZZLE_KEYS)) for key in puzzles),
        {key: things.get(key, 0) for key in things},
        {key: rooms.items(key, int) for key in rooms},
        {key: messages.items(key, int) for key in messages},
        {key: flags.get(key, "") for key in flags},
        tuple(guide.items("treasures", int)),
        tuple(guide.items("scenery", int)),
        guide.get("lamp", ""),
        tuple(
            ScoreItem(item.get("name", ""), item.get("of", 0))
            for item in guide.tables("score", "name of")
        ),
        {title: milestones.get(title, "") for title in milestones},
        tuple(guide.items("complaints", str)),
        guide.get("parsed", ""),
        tuple(guide.items("wandering", int)),
    )
    if mistake := next(_mistakes(data), None):
        raise LensError(f"The {FILE} of {name} cannot be used: {mistake}.")
    return data


def _mistakes(data: GuideData) -> Iterator[str]:
    """A wrong name would otherwise show only at the moment at which its hint is wanted."""
    facts = [_fact(sign) for sign in data.milestones.values() if re.match("visited |heard ", sign)]
    for puzzle in data.puzzles:
        facts += (fact for clause in puzzle.when + (puzzle.near or ()) for fact in clause)
        for blank in BLANK.finditer(" ".join(puzzle.rungs)):
            if blank[1] not in (*data.things, "lead", "leads", "strays"):
                yield f"{blank[0]} is not in [things]"
    for _, name, arguments in facts:
        kinds = () if name in data.flags else _FACTS.get(name)
        if kinds is None or len(kinds) != len(arguments):
            yield f"{' '.join([name, *arguments])!a} is no fact"
        for kind, argument in zip(kinds or (), arguments, strict=False):
            if kind == "number" and not re.fullmatch("-?[0-9]+", argument):
                yield f"{argument!a} is no state"
            elif kind in data._fields and argument not in getattr(data, kind):
                yield f"{argument!a} is not in [{kind}]"


def _puzzle(key: str, table: Table) -> Puzzle:
    return Puzzle(
        key,
        table.get("title", ""),
        table.get("rank", 0),
        table.get("alone", False),
        _condition(table.get("when", "")),
        _condition(table.get("near", "")) if "near" in table else None,
        table.get("goal", "") or None,
        tuple(table.get(rung, "") for rung in RUNGS),
    )


def _condition(text: str) -> Condition:
    """condition = clause {"," clause};  clause = fact {"|" fact}"""
    return tuple(tuple(map(_fact, clause.split("|"))) for clause in text.split(","))


def _fact(text: str) -> Fact:
    """fact = ["not"] name {argument}"""
    words = text.split()
    negated = words[:1] == ["not"]
    name, *arguments = words[negated:] or [""]
    return Fact(negated, name, tuple(arguments))
