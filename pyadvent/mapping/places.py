"""What a chart is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pyadvent.mapping.compass import Cell
from pyadvent.mapping.observations import Attempt, Move
from pyadvent.programs.lens import Thing, Word

Kind = Literal["room", "maze", "dark"]


@dataclass(eq=False)
class Place:
    """A room, the rooms of a maze that cannot be told apart, or the darkness beyond an exit."""

    id: int  # in order of discovery
    kind: Kind
    name: str
    x: int  # east
    y: int  # north
    z: int  # how many more passages led up than down, on the first way here
    room: int | None = None  # the program's number for it, if it is a room
    maze: int | None = None  # the lens's number for the maze that it is, or is in
    number: int | None = None  # for a room of a maze: the how-manyth to be told apart
    keys: list[str] = field(default_factory=list, repr=False)  # of its notes
    seen: dict[int, tuple[Thing, ...]] = field(default_factory=dict, repr=False)  # by room
    tried: set[int] = field(default_factory=set, repr=False)  # motions
    named: dict[int, Word] = field(default_factory=dict, repr=False)  # in descriptions, by motion
    attempts: dict[int, Attempt] = field(default_factory=dict, repr=False)  # that failed last time

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def title(self) -> str:
        return self.name if self.number is None else f"{self.name} #{self.number}"

    @property
    def things(self) -> list[str]:
        """The names of the things last seen here, except those picked up since."""
        return sorted({thing.name for things in self.seen.values() for thing in things})


@dataclass(eq=False)
class Way:
    """A passage as it has been walked, in one direction and by one word."""

    start: Place
    end: Place
    move: Move | None  # None if no word takes it, or it left a maze by a room that is not known
    unreliable: bool = False  # the word has also led elsewhere

    @property
    def untried_return(self) -> str | None:
        """The word that should lead back, until the player has tried it."""
        back = self.move and self.move.back
        if back and self.end.kind == "room" and back.number not in self.end.tried:
            return back.text
        return None


Step = tuple[Place, Move]  # where the player was, and how they left
