"""A world: rooms, exits, items, verbs and rules. `turn.py` says exactly how one is played.

Rooms, items, flags, counters and topics are numbered from 1, as in the FORTRAN and the lens. The
readers promise that every number names something, and that all text is printable ASCII. Nothing
changes a world once it has been read. A `line` is one of the world file, or 0 for a Chisel map.

The model is smaller than the language. Timers, refusals, answers and the walks of characters are
all read as rules, flags and counters, which carry the line that they were made from.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from pyadvent.worlds.verbs import STANDARD, Verb

if TYPE_CHECKING:
    from pyadvent.chisel import Map

Cell = tuple[int, int]  # x grows to the east, and y to the north
Ending = Literal["win", "lose", "end"]
State = Literal["hidden", "open", "locked", "broken", "lit"]
Moment = Literal["start", "before", "instead", "after", "leaving", "entering", "turn"]

# Each with its abbreviation, in the order of DOORS, and next to its opposite.
COMPASS = {
    "north": "n", "south": "s", "east": "e", "west": "w", "up": "u", "down": "d",
    "northeast": "ne", "southwest": "sw", "northwest": "nw", "southeast": "se",
    "in": "in", "out": "out",
}  # fmt: skip
OPPOSITE = {way: list(COMPASS)[index ^ 1] for index, way in enumerate(COMPASS)}
STEPS = {
    "north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0),
    "northeast": (1, 1), "southwest": (-1, -1), "northwest": (-1, 1), "southeast": (1, -1),
}  # fmt: skip

# Places, besides the numbers of rooms.
NOWHERE = 0
CARRIED = -1
HERE = -2  # in a rule: the player's room
WORN = -3

# In a rule, these may stand for an item: the first and second objects of the action. They occur
# only where the action is sure to have that object, and only in Named, At, Inside, Near, Is, Move
# and Put. The holder of a Put is never one.
IT = -1
OTHER = -2

MAX_NAME = 40  # a name must fit on a line
MAX_NUMBER = 1_000_000  # of a counter, either way. No step of any arithmetic leaves 36 bits


class Barrier(IntEnum):
    """What stands in an exit. The numbers are those of BAR in the FORTRAN."""

    NONE = 0
    SHUT = 1  # until a rule opens it
    SECRET = 2  # likewise, and is not listed until then
    DOOR = 3  # of a Chisel map: opens as the player walks up
    PANEL = 4  # of a Chisel map: is not listed until it is walked into, or searched for


# Numbers


@dataclass(frozen=True, slots=True)
class Count:
    counter: int


@dataclass(frozen=True, slots=True)
class Points:
    """The score so far."""


@dataclass(frozen=True, slots=True)
class Load:
    """How many items are directly in or on a holder; for 0, how many have the place CARRIED."""

    holder: int


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """`/` and `mod` are FORTRAN's, which round towards 0. Their right is a positive int."""

    operator: Literal["+", "-", "*", "/", "mod"]
    left: Value
    right: Value


Value = int | Count | Points | Load | Arithmetic


# Conditions. Only Chance changes anything.


@dataclass(frozen=True, slots=True)
class PlayerIn:
    room: int


@dataclass(frozen=True, slots=True)
class At:
    """For a room, the item lies there; for CARRIED, it is held; for WORN, that is its own place;
    and for NOWHERE, that is its own place and it has no holder. Being hidden makes no difference.
    """

    item: int
    place: int


@dataclass(frozen=True, slots=True)
class Inside:
    """The item is directly in or on the holder."""

    item: int
    holder: int


@dataclass(frozen=True, slots=True)
class Near:
    """The item is present, though it may be too dark to see it."""

    item: int


@dataclass(frozen=True, slots=True)
class Is:
    item: int
    state: State


@dataclass(frozen=True, slots=True)
class Passable:
    """The exit's barrier is NONE. It has no door."""

    way: Exit


@dataclass(frozen=True, slots=True)
class Flag:
    flag: int


@dataclass(frozen=True, slots=True)
class Dark:
    """The player is in the dark. It is never part of a room's own `dark`."""


@dataclass(frozen=True, slots=True)
class Compare:
    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Value
    right: Value


@dataclass(frozen=True, slots=True)
class Chance:
    """Holds if roll(out_of) < times. It is only ever the whole of a Guard's or an If's test."""

    times: int
    out_of: int


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition


@dataclass(frozen=True, slots=True)
class All:
    """With no parts, it always holds."""

    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Either:
    parts: tuple[Condition, ...]


Condition = (
    PlayerIn | At | Inside | Near | Is | Passable | Flag | Dark | Compare | Chance
    | Not | All | Either
)  # fmt: skip
ALWAYS = All()


# Text. Its parts are joined as they are, and "\n" parts paragraphs. Printing it changes nothing.


@dataclass(frozen=True, slots=True)
class Shown:
    """A number, in digits."""

    value: Count | Points


@dataclass(frozen=True, slots=True)
class Named:
    """An item as in "the lamp" or "Mrs Tulloch"."""

    item: int
    capital: bool = False


@dataclass(frozen=True, slots=True)
class Varying:
    """A blank at the start of a branch is not printed at the start of a line."""

    condition: Condition
    then: Text
    otherwise: Text = ()
    line: int = field(default=0, compare=False)


Text = tuple[str | Shown | Named | Varying, ...]  # () is no text


# Effects


@dataclass(frozen=True, slots=True)
class _Written:
    line: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Say(_Written):
    text: Text


@dataclass(frozen=True, slots=True)
class Describe(_Written):
    """Prints what LOOK prints."""


@dataclass(frozen=True, slots=True)
class Move(_Written):
    """To a room, HERE, CARRIED, WORN or NOWHERE. A door is never moved."""

    item: int
    place: int


@dataclass(frozen=True, slots=True)
class Put(_Written):
    """In or on a holder. Nothing happens to a door, or if the item would be inside itself."""

    item: int
    holder: int


@dataclass(frozen=True, slots=True)
class MovePlayer(_Written):
    """The player arrives there at once. It is never in a `leaving` rule."""

    room: int


@dataclass(frozen=True, slots=True)
class Open(_Written):
    """Unlocks and opens an item, and spills it if it `spills`."""

    item: int


@dataclass(frozen=True, slots=True)
class Make(_Written):
    """Sets or clears one state, and does no more. It never sets "hidden" or "open"."""

    item: int
    state: State
    value: bool


@dataclass(frozen=True, slots=True)
class Bar(_Written):
    """Gives an exit, and its `back`, this barrier."""

    way: Exit
    barrier: Barrier


@dataclass(frozen=True, slots=True)
class SetFlag(_Written):
    flag: int
    value: bool


@dataclass(frozen=True, slots=True)
class SetCounter(_Written):
    """A value past one of the counter's bounds gives that bound."""

    counter: int
    value: Value


@dataclass(frozen=True, slots=True)
class Roll(_Written):
    """Sets a counter to low + roll(high - low + 1), which is within its bounds."""

    counter: int
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Score(_Written):
    """Scores the first time that it runs. `award` numbers the world's Scores from 1."""

    points: int
    award: int


@dataclass(frozen=True, slots=True)
class Finish(_Written):
    ending: Ending
    text: Text = ()


@dataclass(frozen=True, slots=True)
class If(_Written):
    condition: Condition
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


Effect = (
    Say | Describe | Move | Put | MovePlayer | Open | Make | Bar | SetFlag | SetCounter | Roll
    | Score | Finish | If
)  # fmt: skip


# Rules


class Pattern(NamedTuple):
    """The actions that agree with each part that is not None."""

    verb: str | None = None  # a verb's name
    item: int | None = None
    other: int | None = None  # an item, or 0 for none; of "ask", a topic
    direction: str | None = None  # of "go"


class Guard(NamedTuple):
    condition: Condition
    line: int


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """`use key` is an `instead` rule for Pattern("use", key, 0)."""

    moment: Moment
    actions: tuple[Pattern, ...] = ()  # of a `before`, `instead` or `after` rule: any of these,
    exceptions: tuple[Pattern, ...] = ()  # and none of these
    guards: tuple[Guard, ...] = ()  # the room of an `entering` or `leaving` rule is a PlayerIn
    effects: tuple[Effect, ...] = ()
    once: int = 0  # the line that says `once`, or 0
    line: int = 0


# The parts of a world


@dataclass(eq=False, slots=True)
class Exit:
    start: int
    direction: str  # of COMPASS, or one of the world's `named_ways`
    end: int
    barrier: Barrier = Barrier.NONE
    refusal: Text = ()
    rank: int = 1  # a room of a Chisel map may have several exits in one direction
    back: Exit | None = field(default=None, repr=False)  # the same passage, from its other end
    door: int = 0  # an item. An exit with a door never has a barrier
    line: int = 0  # of its `shut` or `secret`, or else of its `exit`

    @property
    def name(self) -> str:
        return self.direction if self.rank == 1 else f"{self.direction} {self.rank}"


@dataclass(eq=False, slots=True)
class Room:
    number: int
    mark: str  # its letter, after its map's name if that is not the first; or its Chisel number
    name: str
    cell: Cell  # the maps lie side by side, so no two rooms have the same
    level: int = 0  # an index into the world's `levels`
    text: Text = ()
    ending: Ending | None = None
    points: int = 0  # for the first visit
    lists_exits: bool = False
    dark: Condition | None = None  # while this holds, it has no light of its own
    dark_text: Text = ()  # what is said in the dark, if `dark` is not None
    exits: list[Exit] = field(default_factory=list)
    line: int = 0
    lines: dict[str, int] = field(default_factory=dict)  # by keyword, such as "text"

    def exit(self, direction: str) -> Exit | None:
        return next((way for way in self.exits if way.direction == direction), None)


@dataclass(eq=False, slots=True)
class Item:
    """Each trait from `fixed` on is what is said of it, or () if the item lacks it."""

    number: int
    name: str
    article: str = ""
    aliases: list[str] = field(default_factory=list)
    place: int = NOWHERE  # NOWHERE, too, if it has a holder or is a door
    holder: int = 0  # the item that it starts in or on
    cell: Cell | None = None  # in a Chisel map
    states: frozenset[State] = frozenset()  # as the game starts
    points: int = 0  # for first having it
    holds: Literal["in", "on"] | None = None  # a container, or a supporter
    door: tuple[int, ...] = ()  # of a door: the rooms at its two sides. It is fixed, and opens
    key: int = 0  # the item that locks and unlocks it
    character: bool = False  # it is fixed
    scenery: bool = False  # it is fixed, and a room's description does not list it
    wearable: bool = False
    light: bool = False  # the player can light it and put it out
    text: Text = ()
    fixed: Text = ()
    deadly: Text = ()
    fragile: Text = ()
    edible: Text = ()
    opens: Text = ()
    locked: Text = ()  # whatever can be locked has this, even if it starts unlocked
    line: int = 0
    lines: dict[str, int] = field(default_factory=dict)  # by keyword, such as "fixed"

    @property
    def spills(self) -> bool:
        """Whether what is in it falls out as it is opened."""
        return bool(self.opens) and not (self.holds or self.door)


class Counter(NamedTuple):
    name: str
    start: int
    least: int
    most: int
    line: int = 0


class Hint(NamedTuple):
    """The author's help, which applies while its condition holds. That has no Chance."""

    question: str
    condition: Condition
    steps: tuple[str, ...]  # from a nudge to the answer
    line: int = 0


class Step(NamedTuple):
    """The reply must hold each expected text. Letter case and the breaks of lines do not count."""

    command: str  # as a player types it
    expected: tuple[str, ...]
    line: int


class Script(NamedTuple):
    """Commands from the start of a game, and what must be so after the last. None is unchecked."""

    name: str
    steps: tuple[Step, ...]
    seed: int = 0
    ending: Ending | None = None
    score: int | None = None
    line: int = 0


@dataclass(eq=False, slots=True)
class World:
    title: str
    credits: str = ""
    intro: str = ""
    start: int = 1
    levels: list[str] = field(default_factory=lambda: [""])  # the names of the maps
    rooms: list[Room] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    verbs: dict[str, Verb] = field(default_factory=lambda: dict(STANDARD))  # by name
    named_ways: dict[str, tuple[str, ...]] = field(default_factory=dict)  # with their aliases
    topics: list[tuple[str, ...]] = field(default_factory=list)  # the names of each, for ASK
    flags: list[str] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)  # in the order in which they are tried
    hints: list[Hint] = field(default_factory=list)
    scripts: list[Script] = field(default_factory=list)
    source: list[str] = field(default_factory=list)  # the lines of the world file
    plan: Map | None = None  # the Chisel map that it was made from

    def room(self, number: int) -> Room:
        return self.rooms[number - 1]

    def item(self, number: int) -> Item:
        return self.items[number - 1]

    def counter(self, number: int) -> Counter:
        return self.counters[number - 1]

    def is_between_neighbours(self, way: Exit) -> bool:
        """Whether a link on the map could show it."""
        (x, y), (across, up) = self.room(way.start).cell, STEPS.get(way.direction, (0, 0))
        return way.start != way.end and self.room(way.end).cell == (x + 2 * across, y + 2 * up)

    def written(self, line: int) -> str:
        return self.source[line - 1].strip()

    @property
    def exits(self) -> list[Exit]:
        return [way for room in self.rooms for way in room.exits]

    @property
    def effects(self) -> list[Effect]:
        return [effect for rule in self.rules for effect in flattened(rule.effects)]

    @property
    def has_chance(self) -> bool:
        tests = [guard.condition for rule in self.rules for guard in rule.guards]
        tests += [effect.condition for effect in self.effects if isinstance(effect, If)]
        return any(isinstance(each, Chance | Roll) for each in (*tests, *self.effects))

    @property
    def max_score(self) -> int:
        return (
            sum(room.points for room in self.rooms)
            + sum(item.points for item in self.items)
            + sum(_on_offer(rule.effects) for rule in self.rules)
        )

    def summary(self) -> str:
        counts = {"room": len(self.rooms), "item": len(self.items)}
        counts |= {"rule": len({rule.line for rule in self.rules}), "point": self.max_score}
        return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These effects, and all those within their Ifs."""
    for effect in effects:
        yield effect
        if isinstance(effect, If):
            yield from flattened(effect.then + effect.otherwise)


def _on_offer(effects: Iterable[Effect]) -> int:
    """Of the two branches of an If, only the better counts."""
    total = 0
    for effect in effects:
        if isinstance(effect, If):
            total += max(_on_offer(effect.then), _on_offer(effect.otherwise))
        elif isinstance(effect, Score):
            total += max(effect.points, 0)
    return total


def prose(text: Text) -> str:
    """All the words that a text may print, but for names and numbers."""
    parts = (
        prose(part.then + part.otherwise) if isinstance(part, Varying) else part for part in text
    )
    return "".join(part for part in parts if isinstance(part, str))


def usual_article(name: str) -> str:
    """A name with a capital is a proper one, and has none."""
    return "" if name[0].isupper() else "an" if name[0] in "aeiou" else "a"
