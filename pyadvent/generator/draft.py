"""A world in the making: its rooms, the props that are left, and the steps that win it."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from pyadvent.generator.dice import Dice
from pyadvent.generator.grades import GRADES
from pyadvent.generator.layout import Layout, Room, Way
from pyadvent.generator.prose import indented
from pyadvent.generator.walkthrough import Step

Prop = dict[str, Any]  # a row of props.toml or of a theme

THEMES = ("abbey", "fort", "palace", "theatre")
PUZZLE_POINTS = 5
REACH = 1  # zones back that a thing may lie. More would be more walking, and more states to prove


@dataclass
class Item:
    """A thing to be carried."""

    name: str
    text: str
    lines: list[str] = field(default_factory=list)  # more of its entry in the file
    recipe: Prop | None = None  # if it can be made from parts
    bulky: bool = False


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


class Draft:
    def __init__(self, seed: int, size: int) -> None:
        self.size, self.grade = size, GRADES[size]
        self.dice = dice = Dice(seed * 100 + size)
        self.theme = table(f"themes/{dice.choice(THEMES)}")
        self._stock = {
            name: dice.shuffled(rows)
            for name, rows in (table("props") | self.theme).items()
            if isinstance(rows, list)
        }
        self.layout = Layout(dice, self.grade.rooms, self.grade.gates)
        self.layout.start.name, self.layout.start.text = self.theme["start"]
        self.layout.outside.name = self.theme["outside"]
        for room in self.layout.rooms[1:]:
            room.name, room.text = self.draw("rooms")
        self.goal = Item(*self.draw("goals"))
        self.zone = 0  # the last that the player can reach, for the puzzle that is being made
        self._furnished = -1  # the last zone that has been given a thing
        self.steps: list[Step] = []
        self.kinds: list[str] = []  # of each puzzle so far
        self.entries: list[list[str]] = []  # of the file, that belong to no room
        self.points = 0
        self.lamp: Step | None = None

    def has(self, pool: str) -> bool:
        return bool(self._stock[pool])

    def draw(self, pool: str) -> Any:
        """No prop is used twice, nor with a rival whose tools a player might fairly try on it."""
        prop = self._stock[pool].pop()
        if isinstance(prop, dict) and "rival" in prop:
            for name in ("obstacles", "snags"):
                rows = self._stock[name]
                rows[:] = [row for row in rows if row["name"] != prop["rival"]]
        return prop

    def near(self) -> list[Room]:
        zones = range(self.zone - REACH, self.zone + 1)
        return [room for room in self.layout.rooms if room.zone in zones and not room.dark]

    def spot(self, away_from: Room | None = None) -> Room:
        """The emptiest room. A new zone gets the first thing, so that its gate matters."""
        rooms = self.dice.shuffled(self.near())
        if self._furnished < self.zone:
            self._furnished = self.zone
            rooms = [room for room in rooms if room.zone == self.zone]
        return min(rooms, key=lambda room: (room is away_from, len(room.things)))

    def add(self, room: Room, heading: str, *lines: str) -> None:
        room.things.append([heading, *indented(*lines)])

    def place(self, item: Item, room: Room, where: str = "") -> None:
        """Without `where`, it is nowhere until a rule brings it."""
        lines = [f"in {where}"] if where else []
        self.add(room, f"item {item.name}", *lines, f"text: {item.text}", *item.lines)

    def step(
        self,
        room: Room | None,
        *commands: str,
        after: Sequence[Step] = (),
        opens: Way | None = None,
    ) -> Step:
        self.steps.append(Step(room, commands, after, opens))
        return self.steps[-1]

    def worth(self, points: int) -> int:
        """Counts them towards full marks."""
        self.points += points
        return points

    def score(self, points: int = PUZZLE_POINTS) -> str:
        return f"score {self.worth(points)}"
