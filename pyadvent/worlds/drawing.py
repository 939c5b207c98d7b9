"""Draws a world as SVG.

Colours are attributes, so the picture stands alone. Each shape also has a class, by which a page
may colour it otherwise.
"""

import textwrap
from collections import defaultdict
from math import atan2, degrees, hypot, sqrt
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pyadvent.chisel import model as chisel
from pyadvent.worlds.model import COMPASS, Barrier, Cell, Exit, Room, World
from pyadvent.worlds.reach import Reach

ACROSS, DOWN = 66, 42  # to a character of the map
WIDTH, HEIGHT = 104, 54  # of a room
CELL = 10  # of a Chisel map
MARGIN = 12
GAP, HEADING = 40, 24  # between maps, and for the name of each
NAME_WIDTH, SIGN_WIDTH = 14, 22  # characters
MOST_LISTED, ROW = 3, 12  # the ways that a room lists, and the height of each
ARROWS = {"up": "\N{UPWARDS ARROW}", "down": "\N{DOWNWARDS ARROW}"}

INK, PAPER = "#26221c", "#fffdf8"
FILLS = {"start": "#fbe7a1", "win": "#d5ecd0", "lose": "#f8dccf", "unlit": "#e2ded6"}
DOORS = {"OPEN": "#d0c7b3", "CLOSED": "#c98a1b", "SECRET": "#8a5bb0"}
KINDS = {"start": "the start", "win": "wins", "lose": "fatal", "lost": "can't be reached"}
KINDS |= {"unlit": "dark"}


def draw(world: World, sound: bool = True) -> str:
    """A world that is not `sound` may lack parts, so nothing is said of what can be reached."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.attrib |= {"font-family": "sans-serif", "font-size": "13", "text-anchor": "middle"}
    svg.set("aria-label", f"Map of {world.title}")
    SubElement(svg, "title").text = world.title
    ground = SubElement(svg, "rect", {"class": "ground", "fill": PAPER})
    reached = Reach(world).rooms if sound and world.rooms else range(len(world.rooms) + 1)
    kinds = {room.number: _kinds(world, room, room.number in reached) for room in world.rooms}
    if world.plan is None:
        left, top, right, bottom = _Boxes(svg, world).draw(kinds)
    else:
        left, top, right, bottom = _floors(svg, world, world.plan, kinds)
    x, y = left - MARGIN, top - MARGIN
    width, height = right + MARGIN - x, bottom + MARGIN - y
    ground.attrib |= _numbers(x=x, y=y, width=width, height=height)
    svg.attrib |= _numbers(width=width, height=height) | {"viewBox": f"{x} {y} {width} {height}"}
    indent(svg)
    return tostring(svg, "unicode") + "\n"


def _kinds(world: World, room: Room, reached: bool) -> list[str]:
    kind = room.ending or ("start" if room.number == world.start else None)
    return [each for each in (kind, room.dark and "unlit", None if reached else "lost") if each]


def _groups(svg: Element, world: World, kinds: dict[int, list[str]]) -> dict[Room, Element]:
    """For each room, a group whose title tells what the picture has no space for."""
    items = defaultdict(list)
    for item in world.items:
        items[item.place].append(item.name)
    groups = {}
    for room in world.rooms:
        attributes = {"class": " ".join(["room", *kinds[room.number]]), "data-mark": room.mark}
        attributes |= {"data-line": str(room.line)} if room.line else {}
        groups[room] = SubElement(svg, "g", attributes)
        title = room.name + "".join(f" ({KINDS[kind]})" for kind in kinds[room.number])
        title += f": {', '.join(items[room.number])}" if items[room.number] else ""
        for way in () if world.plan else room.exits:
            if not world.is_between_neighbours(way):
                closed = f" ({_closure(world, way)})" if way.door or way.barrier else ""
                title += f"\n{way.direction.capitalize()} to {world.room(way.end).name}{closed}"
        SubElement(groups[room], "title").text = title
    return groups


def _closure(world: World, way: Exit) -> str:
    return world.item(way.door).name if way.door else way.barrier.name.lower()


def _fill(kinds: list[str]) -> str:
    return FILLS.get(kinds[0], PAPER) if kinds else PAPER


class _Boxes:
    """A world file's rooms. A way that no line could show is listed in its room."""

    def __init__(self, svg: Element, world: World) -> None:
        self._svg, self._world = svg, world
        self._listed = {
            room: [way for way in room.exits if not world.is_between_neighbours(way)]
            for room in world.rooms
        }
        rows = min(max(map(len, self._listed.values()), default=0), MOST_LISTED)
        self._height = HEIGHT + ROW * rows
        self._down = DOWN + ROW * rows // 2
        self._centres: dict[int, Cell] = {}

    def draw(self, kinds: dict[int, list[str]]) -> tuple[int, int, int, int]:
        width, height = self._lay_out()
        for way in self._world.exits:
            if self._world.is_between_neighbours(way) and (not way.back or way.start < way.end):
                self._link(way)
        for room, group in _groups(self._svg, self._world, kinds).items():
            self._box(group, room, kinds[room.number])
        return 0, 0, width, height

    def _lay_out(self) -> Cell:
        """Sets the maps in rows, to fill a picture that is a little wider than it is high."""
        levels = defaultdict(list)
        for room in self._world.rooms:
            levels[room.level].append(room)
        heading = HEADING if len(levels) > 1 else 0
        sizes = {}
        for level, rooms in levels.items():
            xs, ys = zip(*(room.cell for room in rooms), strict=True)
            width = ACROSS * (max(xs) - min(xs)) + WIDTH
            height = self._down * (max(ys) - min(ys)) + self._height + heading
            sizes[level] = min(xs), max(ys), width, height
        widest = 1.5 * sqrt(sum((w + GAP) * (h + GAP) for _, _, w, h in sizes.values()))
        x = y = right = bottom = 0
        for level, (west, north, width, height) in sizes.items():
            if x and x + width > widest:
                x, y = 0, bottom + GAP
            if heading:
                name = self._world.levels[level].capitalize() or self._world.title
                text = _text(self._svg, x, y + 13, name, "name", 14, width)
                text.attrib |= {"text-anchor": "start", "font-weight": "bold"}
            for room in levels[level]:
                self._centres[room.number] = (
                    x + WIDTH // 2 + ACROSS * (room.cell[0] - west),
                    y + heading + self._height // 2 + self._down * (north - room.cell[1]),
                )
            right, bottom = max(right, x + width), max(bottom, y + height)
            x += width + GAP
        return right, bottom

    def _box(self, group: Element, room: Room, kinds: list[str]) -> None:
        x, y = self._centres[room.number]
        top, space = y - self._height // 2, WIDTH - 8
        box = _numbers(x=x - WIDTH // 2, y=top, width=WIDTH, height=self._height, rx=6)
        if "lost" in kinds:
            box["stroke-dasharray"] = "3 4"
        SubElement(group, "rect", box, fill=_fill(kinds), stroke=INK)
        remarks = [KINDS[kind] for kind in kinds][-1:]
        _text(group, x, top + 13, " \N{MIDDLE DOT} ".join([room.mark[-1], *remarks]), "mark", 10)
        ways = [self._signpost(way) for way in self._listed[room]]
        if len(ways) > MOST_LISTED:
            ways[MOST_LISTED - 1 :] = [f"and {len(ways) - MOST_LISTED + 1} more ways"]
        middle = top + 16 + (self._height - ROW * len(ways)) // 2
        lines = textwrap.wrap(room.name, NAME_WIDTH, max_lines=2, placeholder="...")
        for number, line in enumerate(lines):
            _text(group, x, middle - 7 * len(lines) + 14 * number, line, "name", 13, space)
        for number, way in enumerate(reversed(ways)):
            _text(group, x, top + self._height - 6 - ROW * number, way, "mark", 10, space)

    def _signpost(self, way: Exit) -> str:
        sign = ARROWS.get(way.direction) or f"{COMPASS.get(way.direction, way.direction)}:"
        words = f"{sign} {self._world.room(way.end).name}"
        words = words if len(words) <= SIGN_WIDTH else f"{words[: SIGN_WIDTH - 2].rstrip()}..."
        return f"({words})" if way.door or way.barrier else words

    def _link(self, way: Exit) -> None:
        """A line. An arrowhead is one-way, a bar shut, dashes secret, and a box a door."""
        (x, y), (far_x, far_y) = self._centres[way.start], self._centres[way.end]
        across, down = far_x - x, far_y - y
        hidden = min(size / abs(d) for size, d in ((WIDTH, across), (self._height, down)) if d)
        half = round(hypot(across, down) * (1 - hidden) / 2)
        angle = round(degrees(atan2(down, across))) % 360
        place = f"translate({(x + far_x) // 2} {(y + far_y) // 2}) rotate({angle})"
        group = SubElement(self._svg, "g", {"class": "link", "stroke-width": "2"}, transform=place)
        group.attrib |= {"stroke": INK, "fill": INK}
        end, at = (half, 0) if way.back else (half - 6, -4)
        path = f"M{-half} 0H{at - 3}M{at + 3} 0H{end}" if way.door else f"M{-half} 0H{end}"
        line = SubElement(group, "path", d=path)
        if way.back is None:
            SubElement(group, "path", d=f"M{half} 0l-10 -6v12z", stroke="none")
        states = self._world.item(way.door).states if way.door else ()
        if way.barrier is Barrier.SECRET or "hidden" in states:
            line.set("stroke-dasharray", "3 3")
        if way.barrier is Barrier.SHUT:
            SubElement(group, "path", {"stroke-width": "4"}, d=f"M{at} -8v16")
        if way.door:
            filling = {} if "locked" in states else {"fill": "none"}
            SubElement(group, "path", filling, d=f"M{at - 3} -8h6v16h-6z")
        if way.door or way.barrier:
            SubElement(group, "title").text = _closure(self._world, way).capitalize()


def _floors(
    svg: Element, world: World, plan: chisel.Map, kinds: dict[int, list[str]]
) -> tuple[int, int, int, int]:
    svg.set("shape-rendering", "crispEdges")  # or seams show between a floor's rectangles
    walls = (wall for room in plan.rooms.values() for wall in room.walls)
    SubElement(svg, "path", {"class": "walls"}, d="".join(map(_block, walls)), fill=INK)
    for status, colour in DOORS.items():
        doors = (door for room in plan.rooms.values() for door in room.doors)
        spans = {_block(door.span): None for door in doors if door.status == status}
        if spans:
            SubElement(
                svg, "path", {"class": f"door {status.lower()}"}, d="".join(spans), fill=colour
            )
    for room, group in _groups(svg, world, kinds).items():
        areas = plan.rooms[int(room.mark)].floor.rectangles()
        outline = "".join(_block(chisel.Segment(area[:2], area[2:])) for area in areas)
        SubElement(group, "path", d=outline, fill=_fill(kinds[room.number]))
        x, y = room.cell
        _text(group, CELL * x + CELL // 2, CELL - CELL * y, room.mark, "name", 13)
    (west, south), (east, north) = plan.bounds()
    return CELL * west, -CELL * north, CELL * (east + 1), CELL * (1 - south)


def _block(corners: chisel.Segment) -> str:
    """The outline of the rectangle of cells that has these corners."""
    (west, east), (south, north) = (sorted(axis) for axis in zip(*corners, strict=True))
    width, height = CELL * (east - west + 1), CELL * (north - south + 1)
    return f"M{CELL * west} {-CELL * north}h{width}v{height}h{-width}z"


def _text(
    parent: Element, x: int, y: int, text: str, kind: str, size: int, space: int = 0
) -> Element:
    """It is squeezed to fit any `space`."""
    attributes = {"class": kind, "font-size": str(size), "fill": INK}
    if 0 < space < _width(text) * size // 13:
        attributes |= {"textLength": str(space), "lengthAdjust": "spacingAndGlyphs"}
    element = SubElement(parent, "text", _numbers(x=x, y=y) | attributes)
    element.text = text
    return element


def _width(name: str) -> int:
    """Roughly, as the font is the viewer's."""
    return sum(4 if c in " '.,fijlrt" else 8 if c.islower() and c not in "mw" else 10 for c in name)


def _numbers(**numbers: int) -> dict[str, str]:
    return {name: str(number) for name, number in numbers.items()}
