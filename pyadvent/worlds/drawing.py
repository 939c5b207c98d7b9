"""Draws a world as SVG.

Colours are attributes, so the picture stands alone. Each shape also has a class, by which a page
may colour it otherwise.
"""

import textwrap
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pyadvent.chisel import model as chisel
from pyadvent.worlds.model import Barrier, Cell, Exit, Room, World
from pyadvent.worlds.reach import Reach

ACROSS, DOWN = 66, 42  # to a character of the map
WIDTH, HEIGHT = 104, 54  # of a room
CELL = 10  # of a Chisel map
MARGIN = 12
NAME_WIDTH = 14

INK, PAPER = "#26221c", "#fffdf8"
FILLS = {"start": "#fbe7a1", "win": "#d5ecd0", "lose": "#f8dccf"}
DOORS = {"OPEN": "#d0c7b3", "CLOSED": "#c98a1b", "SECRET": "#8a5bb0"}
KINDS = {"start": "the start", "win": "wins", "lose": "fatal", "lost": "can't be reached"}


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
        left, top, right, bottom = _boxes(svg, world, kinds)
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
    return [each for each in (kind, None if reached else "lost") if each]


def _group(svg: Element, world: World, room: Room, kinds: list[str]) -> Element:
    group = SubElement(svg, "g", {"class": " ".join(["room", *kinds]), "data-mark": room.mark})
    items = [item.name for item in world.items if item.place == room.number]
    notes = "".join(f" ({KINDS[kind]})" for kind in kinds)
    SubElement(group, "title").text = room.name + notes + (f": {', '.join(items)}" if items else "")
    return group


def _fill(kinds: list[str]) -> str:
    return FILLS.get(kinds[0], PAPER) if kinds else PAPER


def _boxes(svg: Element, world: World, kinds: dict[int, list[str]]) -> tuple[int, int, int, int]:
    for way in world.exits:
        if way.back is None or way.start < way.end:
            _link(svg, world, way)
    for room in world.rooms:
        x, y = _centre(room.cell)
        group = _group(svg, world, room, kinds[room.number])
        box = _numbers(x=x - WIDTH // 2, y=y - HEIGHT // 2, width=WIDTH, height=HEIGHT, rx=6)
        if "lost" in kinds[room.number]:
            box["stroke-dasharray"] = "3 4"
        SubElement(group, "rect", box, fill=_fill(kinds[room.number]), stroke=INK)
        remarks = [KINDS[kind] for kind in kinds[room.number]][-1:]
        _text(group, x, y - 14, " \N{MIDDLE DOT} ".join([room.mark, *remarks]), "mark", 10)
        lines = textwrap.wrap(room.name, NAME_WIDTH, max_lines=2, placeholder="...")
        for number, line in enumerate(lines):
            text = _text(group, x, y + 16 - 7 * len(lines) + 14 * number, line, "name", 13)
            if _width(line) > WIDTH - 8:
                text.attrib |= {"textLength": str(WIDTH - 8), "lengthAdjust": "spacingAndGlyphs"}
    xs, ys = zip(*[_centre(room.cell) for room in world.rooms] or [(0, 0)], strict=True)
    return min(xs) - WIDTH // 2, min(ys) - HEIGHT // 2, max(xs) + WIDTH // 2, max(ys) + HEIGHT // 2


def _link(svg: Element, world: World, way: Exit) -> None:
    """A line, with an arrowhead if it is one-way, a bar if it is shut, and dashes if secret."""
    (x, y), (far_x, far_y) = (_centre(world.room(n).cell) for n in (way.start, way.end))
    half = (2 * ACROSS - WIDTH if y == far_y else 2 * DOWN - HEIGHT) // 2
    angle = {"east": 0, "south": 90, "west": 180, "north": 270}[way.direction]
    place = f"translate({(x + far_x) // 2} {(y + far_y) // 2}) rotate({angle})"
    group = SubElement(svg, "g", {"class": "link", "stroke-width": "2"}, transform=place)
    group.attrib |= {"stroke": INK, "fill": INK}
    line = SubElement(group, "path", d=f"M{-half} 0H{half - (0 if way.back else 6)}")
    if way.back is None:
        SubElement(group, "path", d=f"M{half} 0l-10 -6v12z", stroke="none")
    if way.barrier is Barrier.SECRET:
        line.set("stroke-dasharray", "3 3")
    elif way.barrier is Barrier.SHUT:
        SubElement(group, "path", {"stroke-width": "4"}, d=f"M{0 if way.back else -4} -8v16")
    if way.barrier:
        SubElement(group, "title").text = way.barrier.name.capitalize()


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
    for room in world.rooms:
        group = _group(svg, world, room, kinds[room.number])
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


def _centre(cell: Cell) -> tuple[int, int]:
    return ACROSS * cell[0], -DOWN * cell[1]


def _text(parent: Element, x: int, y: int, text: str, kind: str, size: int) -> Element:
    attributes = {"class": kind, "font-size": str(size), "fill": INK}
    element = SubElement(parent, "text", _numbers(x=x, y=y) | attributes)
    element.text = text
    return element


def _width(name: str) -> int:
    """Roughly, as the font is the viewer's."""
    return sum(4 if c in " '.,fijlrt" else 8 if c.islower() and c not in "mw" else 10 for c in name)


def _numbers(**numbers: int) -> dict[str, str]:
    return {name: str(number) for name, number in numbers.items()}
