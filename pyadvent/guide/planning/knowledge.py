"""What the planner knows of one program: its goals.toml. The format is in docs/planning.md."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from pyadvent.guide.planning.terms import Condition, substitute
from pyadvent.programs import catalogue
from pyadvent.programs.lens_table import LensError, Table, checked
from pyadvent.programs.notes import read_entries

FILE = "goals.toml"

_KEYS = (
    "like home capacity questions waits words terms things gates goals urgent strict agenda losses"
)
_THING_KEYS = "number word treasure belongs_home weightless keep spare leave hold ready"
_GOAL_KEYS = "each when done frees after carry without empty_hands at take do"


class Thing(NamedTuple):
    """A condition that is None never holds."""

    name: str
    number: int
    word: str
    treasure: bool
    belongs_home: bool
    weightless: bool
    keep: Condition | None  # it will be needed: pick it up in passing, and put it down last
    spare: bool  # though kept, it gives way to anything else
    leave: Condition | None  # do not pick it up in passing
    hold: Condition | None  # it would come to harm if it were dropped here
    ready: Condition  # home is ready for it


class Gate(NamedTuple):
    """A condition on the passages from any of `starts` (or from anywhere) to any of `ends`."""

    starts: tuple[int, ...]
    ends: tuple[int, ...]
    both_ways: bool
    open: Condition
    goal: str  # that opens it, or ""


class Goal(NamedTuple):
    """One way to work at the goal of this name. It applies while `when` holds and `done` does not.

    Its needs are met in the order of the fields, and then its commands are typed.
    """

    name: str
    when: Condition
    done: Condition | None
    frees: tuple[Thing, ...]  # while it applies, it is the only way to get these
    after: tuple[str, ...]
    carry: tuple[Thing, ...]
    at: tuple[str, ...]  # an expression for each room that will do
    without: tuple[Thing, ...]
    take: Thing | None
    commands: tuple[str, ...]


class Entry(NamedTuple):
    """A line of the agenda."""

    action: str  # "goal", "fetch" or "deliver"
    name: str
    when: Condition


class Errand(NamedTuple):
    """A walk from where the player is through some rooms, and the most turns that it may take."""

    rooms: tuple[str, ...]
    turns: str
    free_rooms: frozenset[int]  # leaving one of these takes none of the turns


class LossRule(NamedTuple):
    """Full marks are gone if `when` holds, and there is time for none of the errands."""

    name: str
    minor: bool  # points have been paid, and the game can go on as before
    when: Condition
    errands: tuple[Errand, ...]
    late: Condition | None  # full marks may have been gone for some turns before it held
    reasons: tuple[str, ...]  # each names fewer things than the one before


class Knowledge(NamedTuple):
    home: int
    capacity: int  # how many things can be carried; 0 if there is no limit
    questions: tuple[str, ...]  # the routines that ask for a yes or a no
    waits: tuple[str, ...]  # harmless commands that change the luck
    words: tuple[str, ...]  # motions in full, the best first
    terms: Mapping[str, str]
    things: Mapping[str, Thing]
    gates: tuple[Gate, ...]
    goals: Mapping[str, tuple[Goal, ...]]
    urgent: tuple[Entry, ...]
    strict: Condition | None  # the agenda must be kept to, whatever goal is asked for
    agenda: tuple[Entry, ...]
    losses: tuple[LossRule, ...]

    @property
    def grave_losses(self) -> list[LossRule]:
        return [rule for rule in self.losses if not rule.minor]


@cache
def knowledge_of(name: str) -> Knowledge | None:
    """For a program of the catalogue. Raises LensError if its file is malformed."""
    path = catalogue.FOLDER / name / FILE
    if not path.is_file():
        return None
    return _Reader(Table(read_entries(path.read_bytes(), FILE), "goals", _KEYS)).knowledge()


class _Reader:
    def __init__(self, table: Table) -> None:
        self._table = table
        things = table.table("things")
        self._things = {name: _thing(name, things.table(name, _THING_KEYS)) for name in things}

    def knowledge(self) -> Knowledge:
        table = self._table
        terms, goals = table.table("terms"), table.table("goals")
        numbers = {name: str(thing.number) for name, thing in self._things.items()}
        return Knowledge(
            table.get("home", 0),
            table.get("capacity", 0),
            tuple(table.items("questions", str)),
            tuple(table.items("waits", str)),
            tuple(table.items("words", str)),
            numbers | {heading: terms.get(heading, "") for heading in terms},
            self._things,
            tuple(map(_gate, table.tables("gates", "from to both_ways open goal"))),
            {name: tuple(self._goals(name, goals)) for name in goals},
            tuple(self._entries("urgent")),
            _texts(table, "strict") or None,
            tuple(self._entries("agenda")),
            tuple(self._losses()),
        )

    def _goals(self, name: str, goals: Table) -> Iterator[Goal]:
        for table in goals.tables(name, _GOAL_KEYS):
            for n in self._each(table):
                without = self._named(table, "without")
                if table.get("empty_hands", False):
                    without = tuple(self._things.values())
                yield Goal(
                    name,
                    _texts(table, "when", n),
                    _texts(table, "done", n) or None,
                    self._named(table, "frees"),
                    _texts(table, "after", n),
                    self._named(table, "carry", n),
                    _texts(table, "at", n),
                    without,
                    next(iter(self._named(table, "take")), None),
                    _texts(table, "do", n),
                )

    def _entries(self, key: str) -> Iterator[Entry]:
        for table in self._table.tables(key, "goal fetch deliver when"):
            if "goal" in table:
                yield Entry("goal", table.get("goal", ""), _texts(table, "when"))
                continue
            action = "fetch" if "fetch" in table else "deliver"
            for thing in self._named(table, action):
                yield Entry(action, thing.name, _texts(table, "when", thing.name))

    def _losses(self) -> Iterator[LossRule]:
        for table in self._table.tables(
            "losses", "name minor each when errands free_rooms late reasons"
        ):
            free_rooms = frozenset(table.items("free_rooms", int))
            for n in self._each(table):
                yield LossRule(
                    table.get("name", ""),
                    table.get("minor", False),
                    _texts(table, "when", n),
                    tuple(
                        Errand(_texts(each, "rooms", n), _texts(each, "turns", n)[0], free_rooms)
                        for each in table.tables("errands", "rooms turns")
                    ),
                    _texts(table, "late") or None,
                    _texts(table, "reasons", n),
                )

    def _each(self, table: Table) -> list[str]:
        return [thing.name for thing in self._named(table, "each")] or ["n"]

    def _named(self, table: Table, key: str, n: str = "n") -> tuple[Thing, ...]:
        things: list[Thing] = []
        for name in _texts(table, key, n):
            if name == "treasures":
                things += (thing for thing in self._things.values() if thing.treasure)
            elif name in self._things:
                things.append(self._things[name])
            else:
                raise LensError(f"{table.path}.{key} names {name!a}, which is not in goals.things.")
        return tuple(things)


def _thing(name: str, table: Table) -> Thing:
    treasure = table.get("treasure", False)
    return Thing(
        name,
        table.get("number", 0),
        table.get("word", name),
        treasure,
        table.get("belongs_home", treasure),
        table.get("weightless", False),
        _texts(table, "keep") or None,
        table.get("spare", False),
        _texts(table, "leave") or None,
        _texts(table, "hold") or None,
        _texts(table, "ready"),
    )


def _gate(table: Table) -> Gate:
    return Gate(
        tuple(table.items("from", int)),
        tuple(table.items("to", int)),
        table.get("both_ways", False),
        _texts(table, "open"),
        table.get("goal", ""),
    )


def _texts(table: Table, key: str, n: str = "n") -> tuple[str, ...]:
    """One text or number, or a list of them, with `n` in each replaced by a thing's name."""
    values: list[object]
    if table.holds(key, str):
        values = [table.get(key, "")]
    else:
        values = [table.get(key, 0)] if table.holds(key, int) else table.get(key, [])
    texts = (str(v) if type(v) is int else checked(v, str, f"{table.path}.{key}") for v in values)
    return tuple(substitute(text, {"n": n}) for text in texts)
