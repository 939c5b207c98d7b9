"""Directions, by the names that a lens gives them. x runs east and y north."""

from collections.abc import Iterable
from typing import Literal

Cell = tuple[int, int]
Bearing = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]

STEPS: dict[Bearing, Cell] = {
    "north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0),
    "northeast": (1, 1), "southeast": (1, -1), "southwest": (-1, -1), "northwest": (-1, 1),
}  # fmt: skip
CLIMBS = {"up": 1, "down": -1}

_PAIRS = {
    "north": "south", "east": "west", "northeast": "southwest", "northwest": "southeast",
    "up": "down",
}  # fmt: skip
OPPOSITE = _PAIRS | {back: forth for forth, back in _PAIRS.items()}


def first_bearing(directions: Iterable[str | None]) -> Bearing | None:
    return next((direction for direction in directions if direction in STEPS), None)


def first_climb(directions: Iterable[str | None]) -> int:
    return next((CLIMBS[direction] for direction in directions if direction in CLIMBS), 0)
