"""A world: rooms with exits, items, and rules for USE.

Rooms and items are numbered from 1, as in the FORTRAN and the lens. The readers promise that every
number names something, and that all text is printable ASCII, with a line to a paragraph.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from pyadvent.english.words import DIRECTIONS

if TYPE_CHECKING:
    from pyadvent.chisel import Map

Cell = tuple[int, int]  # x grows to the east, and y to the north
Ending = Literal["win", "lose", "end"]

OPPOSITE = {way: DIRECTIONS[index ^ 1] for index, way in enumerate(DIRECTIONS)}


NOWHERE = 0
CARRIED = -1
HERE = -2  # in a rule: the player's room

MAX_NAME = 40  # a name must fit on a line


class Barrier(IntEnum):
    """What stands in an exit. The numbers are those of BAR in the FORTRAN."""

    NONE = 0
    SHUT = 1  # until a rule opens it
    SECRET = 2  # likewise, and is not listed until then
    DOOR = 3  # opens as the player walks up
    PANEL = 4  # is not listed until it is walked into, or searched for


@dataclass(eq=False, slots=True)
class Exit:
    start: int
    direction: str
    end: int
    barrier: Barrier = Barrier.NONE
    refusal: str = ""
    rank: int = 1  # a room of a Chisel map may have several exits in one direction
    back: Exit | None = field(default=None, repr=False)  # the same passage, from its other end

    @property
    def name(self) -> str:
        return self.direction if self.rank == 1 else f"{self.direction} {self.rank}"

    @property
    def word(self) -> str:
        return motion_word(self.direction, self.rank)


@dataclass(eq=False, slots=True)
class Room:
    number: int
    mark: str  # its letter on the map, or its number in a Chisel map
    name: str
    cell: Cell
    text: str = ""
    ending: Ending | None = None
    points: int = 0  # for the first visit
    lists_exits: bool = False
    exits: list[Exit] = field(default_factory=list)

    def exit(self, direction: str) -> Exit | None:
        return next((way for way in self.exits if way.direction == direction), None)


@dataclass(eq=False, slots=True)
class Item:
    """Each trait from `fixed` on is what is said of it, or "" if the item lacks it."""

    number: int
    name: str
    article: str = ""
    aliases: list[str] = field(default_factory=list)
    place: int = NOWHERE
    container: int = 0
    cell: Cell | None = None  # in a Chisel map
    hidden: bool = False
    points: int = 0  # for first having it
    text: str = ""
    fixed: str = ""
    deadly: str = ""
    fragile: str = ""
    opens: str = ""
    locked: str = ""


class Condition(NamedTuple):
    """`subject` is an item's number, an exit, a flag's number, or 0 for the player."""

    test: Literal["in", "near", "hidden", "open", "broken", "passable", "set"]
    subject: int | Exit
    place: int = NOWHERE
    wanted: bool = True


class Effect(NamedTuple):
    """`value` is a place for `move`, and points for `score`."""

    action: Literal["say", "reveal", "move", "open", "shut", "score", "set", "clear"] | Ending
    subject: int | Exit = 0
    value: int = 0
    text: str = ""


@dataclass(eq=False, slots=True)
class Rule:
    item: int
    other: int = 0
    once: bool = False
    conditions: list[Condition] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)


class Topic(NamedTuple):
    """What a line of a world file is about: a heading, or one of the lines under it."""

    part: Room | Exit | Item | Rule
    key: str = ""  # such as "fixed"; of a rule, "if", "once" or "effect"
    number: int = 0  # among the rule's conditions or effects


class Written(NamedTuple):
    line: int
    text: str


@dataclass(eq=False, slots=True)
class World:
    title: str
    credits: str = ""
    intro: str = ""
    start: int = 1
    rooms: list[Room] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    written: dict[Topic, Written] = field(default_factory=dict)  # if it came from a world file
    plan: Map | None = None  # the Chisel map that it was made from

    def room(self, number: int) -> Room:
        return self.rooms[number - 1]

    def item(self, number: int) -> Item:
        return self.items[number - 1]

    @property
    def exits(self) -> list[Exit]:
        return [way for room in self.rooms for way in room.exits]

    @property
    def max_score(self) -> int:
        effects = (effect for rule in self.rules for effect in rule.effects)
        return (
            sum(room.points for room in self.rooms)
            + sum(item.points for item in self.items)
            + sum(max(effect.value, 0) for effect in effects if effect.action == "score")
        )

    def summary(self) -> str:
        counts = {"room": len(self.rooms), "item": len(self.items), "rule": len(self.rules)}
        counts["point"] = self.max_score
        return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def motion_word(direction: str, rank: int = 1) -> str:
    """What the program is sent: N for north, and N2 for the second exit to the north."""
    return direction[0].upper() + (str(rank) if rank > 1 else "")


def usual_article(name: str) -> str:
    """A name with a capital is a proper one, and has none."""
    return "" if name[0].isupper() else "an" if name[0] in "aeiou" else "a"
