"""A room map in Paul McGuire's notation: letters are rooms, with a link between neighbours.

a-b>Z
^ .
c-d
"""

from string import ascii_letters

from pyadvent.worlds.model import OPPOSITE, STEPS, Cell, Exit, Room, World
from pyadvent.worlds.reader.outline import Outline, Span

LINKS = {
    "-": ("east", "west"),
    "|": ("north", "south"),
    "/": ("northeast", "southwest"),
    "\\": ("northwest", "southeast"),
    ">": ("east",),
    "<": ("west",),
    "^": ("north",),
    ".": ("south",),
}
MAX_SIDE = 200  # characters: twice what 52 rooms in a row take
GAP = 4  # characters between maps, which lie side by side


def read_grid(outline: Outline, lines: list[int], world: World) -> dict[Room, Span]:
    """The rooms of the world's last level in reading order, each with the place of its letter."""
    level = len(world.levels) - 1
    left = max((room.cell[0] + GAP for room in world.rooms), default=0)
    marks = _marks(outline, lines)
    rooms: dict[Cell, Room] = {}
    letters: dict[str, Span] = {}
    for (x, y), span in marks.items():
        if span.text in LINKS:
            continue
        touched = [
            rooms[near]
            for near in ((x - 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1))
            if near in rooms
        ]
        if span.text not in ascii_letters:
            outline.note(span, f"a map has letters for rooms, and {' '.join(LINKS)} for links")
        elif first := letters.get(span.text):
            outline.note(span, f"room {span.text} is already on the map, in line {first.line}")
        elif touched:
            advice = " (a link to the south is '.')" if span.text == "v" else ""
            message = f"room {span.text} touches room {touched[0].mark}"
            outline.note(span, f"{message}: put a link or a blank between them{advice}")
        else:
            letters[span.text] = span
            mark = f"{world.levels[level]} {span.text}" if level else span.text
            number = len(world.rooms) + len(rooms) + 1
            rooms[x, y] = Room(number, mark, f"Room {mark}", (left + x, y), level)
    for cell, span in marks.items():
        if span.text in LINKS:
            _link(outline, rooms, marks, cell)
    return {room: marks[cell] for cell, room in rooms.items()}


def _marks(outline: Outline, lines: list[int]) -> dict[Cell, Span]:
    """What is drawn, with (0, 0) at the bottom left."""
    drawn: dict[Cell, Span] = {}
    for row, line in enumerate(lines):
        text, span = outline.lines[line - 1], outline.whole(line)
        if "\t" in span.text:
            tab = Span("\t", line, span.column + span.text.index("\t"))
            outline.note(tab, "draw the map with blanks: a tab has no certain width")
            continue
        indent = len(text[: span.column - 1].expandtabs(4))
        for at, mark in enumerate(span.text):
            if not mark.isspace():
                drawn[indent + at, -row] = Span(mark, line, span.column + at)
    left, bottom = (min((cell[axis] for cell in drawn), default=0) for axis in (0, 1))
    marks = {(x - left, y - bottom): span for (x, y), span in drawn.items()}
    for cell, span in marks.items():
        if max(cell) >= MAX_SIDE:
            outline.note(span, f"a map may be at most {MAX_SIDE} characters each way")
            outline.report.raise_errors()
    return marks


def _example(link: str) -> str:
    if link in "/\\":
        return f"a and b at the two ends of {link}"
    return f"a{link}b" if link in "-<>" else f"a above {link} above b"


def _link(outline: Outline, rooms: dict[Cell, Room], marks: dict[Cell, Span], cell: Cell) -> None:
    span = marks[cell]
    directions = LINKS[span.text]
    (x, y), (across, up) = cell, STEPS[directions[0]]
    ends = {directions[0]: (x + across, y + up), OPPOSITE[directions[0]]: (x - across, y - up)}
    for side, end in ends.items():
        if end not in rooms:
            if (
                end not in marks or marks[end].text in LINKS
            ):  # otherwise the error is reported at the room's letter
                advice = f"join rooms with one link and no blanks, as in {_example(span.text)}"
                outline.note(span, f"this link touches no room to its {side}: {advice}")
            return
    exits = []
    for direction in directions:
        room = rooms[ends[OPPOSITE[direction]]]
        exits.append(Exit(room.number, direction, rooms[ends[direction]].number))
        room.exits.append(exits[-1])
    if len(exits) == 2:
        exits[0].back, exits[1].back = exits[1], exits[0]
