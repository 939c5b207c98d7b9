"""Judges the text of a Doom 3 map. It shares no code with the writer, and knows nothing of cells.

Space is cut at every plane of the world's boxes, so that each piece is wholly solid or wholly
empty, and the flood is exact. A sloping brush can bury an entity, but is not trusted to seal.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

NUMBER = r"-?\d+(?:\.\d+)?"
ROW = rf"\( {NUMBER} {NUMBER} {NUMBER} \)"
FACE = re.compile(rf'\( ((?:{NUMBER} ){{4}})\) \( {ROW} {ROW} \) "([^"]+)" 0 0 0')
KEY = re.compile(r'"([^"]+)" "([^"]*)"')


@dataclass
class Brush:
    planes: list = field(default_factory=list)
    textures: list = field(default_factory=list)

    def holds(self, point, slack=1e-6):
        x, y, z = point
        return all(a * x + b * y + c * z + d <= slack for a, b, c, d in self.planes)

    def extent(self):
        """Its low and high bound on each axis, or None if it is not a box."""
        offsets = {plane[:3]: plane[3] for plane in self.planes}
        axes = [((-1, 0, 0), (1, 0, 0)), ((0, -1, 0), (0, 1, 0)), ((0, 0, -1), (0, 0, 1))]
        if len(self.planes) != 6 or any(n not in offsets for pair in axes for n in pair):
            return None
        return [(offsets[low], -offsets[high]) for low, high in axes]


@dataclass
class Entity:
    keys: dict = field(default_factory=dict)
    brushes: list = field(default_factory=list)

    def __getitem__(self, key):
        return self.keys[key]

    @property
    def origin(self):
        return tuple(map(float, self["origin"].split()))


def parse(text):
    first, *lines = (line.strip() for line in text.splitlines())
    assert first == "Version 2"
    entities, depth = [], 0
    for line in lines:
        if line == "{":
            depth += 1
            if depth == 1:
                entities.append(Entity())
        elif line == "}":
            depth -= 1
        elif line == "brushDef3" and depth == 2:
            entities[-1].brushes.append(Brush())
        elif depth == 3 and (face := FACE.fullmatch(line)):
            entities[-1].brushes[-1].planes.append(tuple(map(float, face[1].split())))
            entities[-1].brushes[-1].textures.append(face[2])
        elif depth == 1 and (key := KEY.fullmatch(line)):
            assert key[1] not in entities[-1].keys
            entities[-1].keys[key[1]] = key[2]
        else:
            assert line.startswith("//"), line
    assert depth == 0
    return entities


def cross(u, v):
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


def dot(u, v):
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]


def check_brush(brush):
    if extent := brush.extent():
        assert all(low < high for low, high in extent), "empty brush"
        return
    assert all(math.isclose(dot(n, n), 1, abs_tol=1e-6) for n in brush.planes), "not a unit normal"
    for u, v in combinations(brush.planes, 2):
        if any(edge := cross(u, v)):
            along = [dot(edge, plane) for plane in brush.planes]
            assert min(along) < -1e-6 and max(along) > 1e-6, "unbounded brush"
    corners = []
    for p, q, r in combinations(brush.planes, 3):
        if abs(volume := dot(p, cross(q, r))) > 1e-6:
            terms = zip(cross(q, r), cross(r, p), cross(p, q), strict=True)
            corner = [-(p[3] * a + q[3] * b + r[3] * c) / volume for a, b, c in terms]
            if brush.holds(corner, 1e-3):
                corners.append(corner)
    assert corners, "empty brush"
    assert brush.holds([sum(axis) / len(corners) for axis in zip(*corners, strict=True)], -0.1)


class Space:
    """Columns of pieces. Bit k of a column is the piece above its kth cut."""

    def __init__(self, boxes):
        self.cuts = [
            [-math.inf, *sorted({bound for box in boxes for bound in box[axis]}), math.inf]
            for axis in range(3)
        ]
        self.all = (1 << len(self.cuts[2]) - 1) - 1
        self.solid = defaultdict(int)
        for box in boxes:
            xs, ys, zs = (
                range(bisect_left(cuts, low), bisect_left(cuts, high))
                for cuts, (low, high) in zip(self.cuts, box, strict=True)
            )
            bits = (1 << zs.stop) - (1 << zs.start)
            for i in xs:
                for j in ys:
                    self.solid[i, j] |= bits

    def piece(self, point):
        i, j, k = (bisect_right(c, value) - 1 for c, value in zip(self.cuts, point, strict=True))
        return (i, j), 1 << k

    def flood(self, point):
        """A test of whether air joins another point to this one."""
        wet = defaultdict(int)
        pending = [self.piece(point)]
        while pending:
            (i, j), bits = pending.pop()
            dry = self.all & ~self.solid[i, j] & ~wet[i, j]
            if not (bits := bits & dry):
                continue
            while (grown := (bits | bits << 1 | bits >> 1) & dry) != bits:
                bits = grown
            wet[i, j] |= bits
            for x, y in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
                if 0 <= x < len(self.cuts[0]) - 1 and 0 <= y < len(self.cuts[1]) - 1:
                    pending.append(((x, y), bits))

        def reaches(other):
            column, bit = self.piece(other)
            return bool(wet[column] & bit)

        return reaches


def solid_brushes(world):
    return [b for b in world.brushes if not any("visportal" in name for name in b.textures)]


def space_of(world):
    return Space([extent for brush in solid_brushes(world) if (extent := brush.extent())])


def check(text):
    """Assert that the map is sound and sealed, and return its entities."""
    world, *others = entities = parse(text)
    assert world["classname"] == "worldspawn"
    assert len({entity["name"].lower() for entity in others}) == len(others), "names repeat"
    starts = {"info_player_start", "info_player_deathmatch"}
    assert any(entity["classname"] in starts for entity in others), "no player start"
    for entity in entities:
        for brush in entity.brushes:
            check_brush(brush)
    space = space_of(world)
    outside = space.flood((-1e9, -1e9, -1e9))
    slopes = [brush for brush in solid_brushes(world) if not brush.extent()]
    for entity in others:
        column, bit = space.piece(entity.origin)
        buried = space.solid[column] & bit or any(slope.holds(entity.origin) for slope in slopes)
        assert not buried, f"{entity['name']} is buried"
        assert not outside(entity.origin), f"{entity['name']} leaks"
    return entities
