"""Brushes and entities, and their text in version 2 of Doom 3's .map format."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_ENTITIES = 4096

Point = tuple[float, float, float]

_TEXTURE_MATRIX = "( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) )"
_RANDOM_NUMBER = re.compile(r"\{%(0[1-9])?d,([0-9]{1,9})-([0-9]{1,9})\}")


class Face(NamedTuple):
    """The brush is where normal . point + offset <= 0."""

    normal: Point
    offset: float
    texture: str


class Box(NamedTuple):
    low: Point
    high: Point

    def faces(self, texture: str) -> list[Face]:
        """Facing -X, +X, -Y, +Y, down and up."""
        (low_x, low_y, low_z), (high_x, high_y, high_z) = self
        return [
            Face((-1, 0, 0), low_x, texture),
            Face((1, 0, 0), -high_x, texture),
            Face((0, -1, 0), low_y, texture),
            Face((0, 1, 0), -high_y, texture),
            Face((0, 0, -1), low_z, texture),
            Face((0, 0, 1), -high_z, texture),
        ]

    def centre(self) -> Point:
        x, y, z = ((low + high) / 2 for low, high in zip(self.low, self.high, strict=True))
        return x, y, z

    def relative_to(self, origin: Point) -> "Box":
        x, y, z = origin
        return Box(*((a - x, b - y, c - z) for a, b, c in self))

    def slice(self, axis: int, low: float, high: float) -> "Box":
        """The same box, with other bounds on one axis."""
        return Box(_with(self.low, axis, low), _with(self.high, axis, high))

    def thinned(self, axis: int, thickness: float) -> "Box":
        middle = self.centre()[axis]
        return self.slice(axis, middle - thickness / 2, middle + thickness / 2)

    def wedge(self, axis: int, thick_at_high: bool, texture: str) -> list[Face]:
        """The upper half, cut on a slope that runs along the axis."""
        run, rise = self.high[axis] - self.low[axis], self.high[2] - self.low[2]
        length = math.hypot(run, rise)
        normal = _with((0, 0, -run / length), axis, (-rise if thick_at_high else rise) / length)
        offset = -sum(a * b for a, b in zip(normal, self.centre(), strict=True))
        thin_side = 2 * axis + (not thick_at_high)
        kept = [
            face for index, face in enumerate(self.faces(texture)) if index not in (thin_side, 4)
        ]
        return [*kept, Face(normal, offset, texture)]


def _with(point: Point, axis: int, value: float) -> Point:
    x, y, z = (value if index == axis else each for index, each in enumerate(point))
    return x, y, z


class Brush(NamedTuple):
    role: str
    faces: list[Face]
    boxes: int = 1
    """How many boxes of one cell were merged to make it."""


@dataclass
class Entity:
    classname: str
    keys: dict[str, str] = field(default_factory=dict)
    brushes: list[Brush] = field(default_factory=list)
    """Relative to the entity's origin. An entity that has any is its own model."""
    stem: str = ""
    """Its name is this, or else its class, and a count."""
    target: "Entity | None" = None


class Level:
    def __init__(self, keys: dict[str, str], room_count: int, comments: bool) -> None:
        self.world = Entity("worldspawn", keys)
        self.entities = [self.world]
        self.warnings: list[str] = []
        self._room_count = room_count
        self._comments = comments

    def statistics(self) -> str:
        brushes = [brush for entity in self.entities for brush in entity.brushes]
        boxes = sum(brush.boxes for brush in brushes)
        return (
            f"rooms: {self._room_count}\n"
            f"boxes: {boxes}\n"
            f"merges: {boxes - len(brushes)}\n"
            f"brushes: {len(brushes)}\n"
            f"entities: {len(self.entities)} (limit {MAX_ENTITIES})\n"
        )

    def text(self) -> str:
        return "\n".join([*self._lines(), ""])

    def entity_keys(self) -> list[dict[str, str]]:
        """Each entity's keys and values, as they are written."""
        counts: Counter[str] = Counter()
        names = {}
        for entity in self.entities[1:]:
            stem = entity.stem or entity.classname
            # Doom finds names in either case.
            counts[stem.lower()] += 1
            names[id(entity)] = f"{stem}_{counts[stem.lower()]}"
        written = []
        for entity in self.entities:
            keys = {"classname": entity.classname}
            if entity is not self.world:
                keys["name"] = names[id(entity)]
                if entity.brushes:
                    keys["model"] = keys["name"]
            if entity.target:
                keys["target"] = names[id(entity.target)]
            written.append(keys | entity.keys)
        return written

    def _lines(self) -> Iterator[str]:
        chance = random.Random(0)
        yield "Version 2"
        for index, (entity, keys) in enumerate(zip(self.entities, self.entity_keys(), strict=True)):
            if self._comments:
                yield f"// entity {index}"
            yield "{"
            yield from (f'"{key}" "{value}"' for key, value in keys.items())
            for brush in entity.brushes:
                if self._comments:
                    yield f"// {brush.role}"
                yield _brush_text(brush, chance)
            yield "}"


def numbers(*values: float) -> str:
    """With no exponent, and no sign on zero."""
    return " ".join(f"{value:z.10f}".rstrip("0").rstrip(".") for value in values)


def _brush_text(brush: Brush, chance: random.Random) -> str:
    def choose(match: re.Match[str]) -> str:
        return f"{chance.randint(*sorted((int(match[2]), int(match[3])))):{match[1] or ''}d}"

    patterns = dict.fromkeys(face.texture for face in brush.faces)
    textures = {pattern: _RANDOM_NUMBER.sub(choose, pattern) for pattern in patterns}
    faces = "".join(
        f'  ( {numbers(*normal, offset)} ) {_TEXTURE_MATRIX} "{textures[texture]}" 0 0 0\n'
        for normal, offset, texture in brush.faces
    )
    return f"{{\n brushDef3\n {{\n{faces} }}\n}}"
