"""A chart as a still SVG picture, for a notebook. The page draws its own, which can be walked."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from math import dist
from operator import mul
from xml.etree.ElementTree import Element, SubElement, tostring

from pyadvent.mapping.places import Place, Way

Point = tuple[float, float]
Curve = tuple[Point, Point, Point]  # a quadratic Bézier

CELL = 176, 92  # pixels
BOX = 124, 54
BENDS = 0, 50, -50, 88, -88, 170, -170  # how far a passage's control point may lie off its line
LINE_HEIGHT = 13
LETTERS = 18  # of a name, on one line of a box
LINES = 3
PAPER, INK, FAINT, RED = "#f6efdc", "#2b2620", "#7a705c", "#a3301f"


def svg(places: list[Place], ways: list[Way], here: Place | None) -> str:
    # Rows and columns with no place in them are left out.
    columns, rows = _ranks(p.x for p in places), _ranks(-p.y for p in places)
    centres = {p: ((columns[p.x] + 0.5) * CELL[0], (rows[-p.y] + 0.5) * CELL[1]) for p in places}
    width, height = max(len(columns), 1) * CELL[0], max(len(rows), 1) * CELL[1]
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
    _set(root, width=width, height=height, viewBox=f"0 0 {width} {height}")
    _set(root, font_family="sans-serif", font_size=11, text_anchor="middle")
    SubElement(root, "title").text = f"A map of {len(places)} places"
    arrow = _add(root, "marker", id="pyadvent-arrow", refX=7, refY=3.5, orient="auto")
    _set(arrow, markerWidth=8, markerHeight=7, markerUnits="userSpaceOnUse")
    _add(arrow, "path", d="M0 0L7 3.5L0 7z", fill=FAINT)
    _add(root, "rect", width=width, height=height, rx=6, fill=PAPER)

    passages: dict[tuple[Place, Place], list[Way]] = defaultdict(list)
    for way in ways:
        if way.start is not way.end:
            passages[way.start, way.end].append(way)
    lines, words = _add(root, "g", fill="none", stroke=FAINT), Element("g")
    taken = set(centres.values())
    for (start, end), between in passages.items():
        _passage(lines, words, _route(centres[start], centres[end], taken), between)
    _set(words, fill=FAINT, font_size=9, stroke=PAPER, stroke_width=3, paint_order="stroke")
    root.append(words)
    for place in places:
        _place(root, place, centres[place], is_here=place is here)
    if not places:
        _text(root, "Nowhere yet", (width / 2, height / 2), fill=FAINT)
    return tostring(root, encoding="unicode")


def _passage(lines: Element, words: Element, curve: Curve, ways: list[Way]) -> None:
    """An arrow, with its word unless the arrow's own bearing tells it."""
    start, bend, end = curve
    curve = _edge(start, bend), bend, _edge(end, bend)
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*chain(*curve))
    line = _add(lines, "path", d=path, marker_end="url(#pyadvent-arrow)")
    moves = [way.move for way in ways if way.move]
    if all(move.magic for move in moves):
        _set(line, stroke_dasharray="2 4")
    east, south = end[0] - start[0], end[1] - start[1]
    drawn = ("north" if south < 0 else "south") * bool(south)
    drawn += ("west" if east < 0 else "east") * bool(east)
    if moves and all(move.bearing != drawn for move in moves):
        # Near its start and to one side, clear of the word for the way back.
        x, y = _along(curve, min(0.5, 26 / dist(curve[0], curve[2])))
        aside = 7 / dist(start, end)
        _text(words, moves[0].word, (x + 2 * south * aside, y - east * aside))


def _route(start: Point, end: Point, taken: set[Point]) -> Curve:
    """The least bent curve that passes behind no other box, which it would seem to join."""
    length = dist(start, end)
    east, south = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    if start < end:  # so that the way back bends alike
        east, south = -east, -south
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    samples = int(length) // 12

    def hidden(curve: Curve) -> int:
        points = (_along(curve, n / samples) for n in range(samples))
        return sum(box in taken and box not in (start, end) for box in map(_box_over, points))

    return min(((start, (x - south * by, y + east * by), end) for by in BENDS), key=hidden)


def _along(curve: Curve, share: float) -> Point:
    weights = (1 - share) ** 2, 2 * share * (1 - share), share**2
    x, y = (sum(map(mul, weights, axis)) for axis in zip(*curve, strict=True))
    return x, y


def _box_over(point: Point) -> Point | None:
    """The centre of a point's cell, if a box there would hide it."""
    x, y = ((point[axis] // CELL[axis] + 0.5) * CELL[axis] for axis in (0, 1))
    return (x, y) if abs(point[0] - x) < BOX[0] / 2 and abs(point[1] - y) < BOX[1] / 2 else None


def _place(root: Element, place: Place, centre: Point, *, is_here: bool) -> None:
    (x, y), (width, height) = centre, BOX
    fill, ink = (INK, PAPER) if place.kind == "dark" else ("#fffaf0", INK)
    box = _add(root, "rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=5)
    _set(box, fill=fill, stroke=RED if is_here else INK, stroke_width=2.5 if is_here else 1)
    if place.kind == "maze":
        _set(box, stroke_dasharray="5 3")
    name = _wrapped(place.title, LETTERS, LINES)
    things = _wrapped(", ".join(place.things), LETTERS + 4, LINES - len(name))
    top = y - (len(name) + len(things) - 1) * LINE_HEIGHT / 2
    for row, text in enumerate(name + things):
        line = _text(root, text, (x, top + row * LINE_HEIGHT), fill=ink)
        if row >= len(name):
            _set(line, fill=FAINT, font_size=9.5, font_style="italic")


def _edge(centre: Point, towards: Point) -> Point:
    """Where the line to another place leaves a box."""
    east, south = towards[0] - centre[0], towards[1] - centre[1]
    share = 1 / max(abs(east) / (BOX[0] / 2 + 2), abs(south) / (BOX[1] / 2 + 2))
    return centre[0] + east * share, centre[1] + south * share


def _ranks(values: Iterable[int]) -> dict[int, int]:
    return {value: rank for rank, value in enumerate(sorted(set(values)))}


def _wrapped(text: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(text, width, max_lines=lines, placeholder="…") if lines else []


def _text(parent: Element, text: str, middle: Point, **attributes: object) -> Element:
    element = _add(parent, "text", x=middle[0], y=middle[1], dy="0.35em", **attributes)
    element.text = "".join(filter(str.isprintable, text))  # XML cannot hold control characters
    return element


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    element = SubElement(parent, tag)
    _set(element, **attributes)
    return element


def _set(element: Element, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), f"{value:.1f}" if type(value) is float else str(value))
