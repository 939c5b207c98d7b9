"""Makes a world of a Chisel map, by describing each room from its shape and what stands in it.

There is no goal but to see it all: each room and each pickup scores a point.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pyadvent.chisel import Map, MapError, read_map, read_pen
from pyadvent.chisel import model as chisel
from pyadvent.chisel.tokens import MAX_TEXT, lines_of
from pyadvent.english.words import DIRECTIONS
from pyadvent.fortran.diagnostics import Diagnostic
from pyadvent.worlds.engine1.names import key_of
from pyadvent.worlds.model import (
    MAX_NAME,
    OPPOSITE,
    Barrier,
    Exit,
    Item,
    Room,
    World,
    usual_article,
)
from pyadvent.worlds.reach import Reach
from pyadvent.worlds.reader import RESERVED, Reading, title_of

# Within these, the FORTRAN is within the compiler's limits on source and memory.
LIMITS = {"rooms": 1000, "exits": 4000, "items": 1500}
MOST_NAMED = 3  # of a room's sounds, and of its labels

BARRIERS = {"OPEN": Barrier.NONE, "CLOSED": Barrier.DOOR, "SECRET": Barrier.PANEL}
HUES = {
    (1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 1, 0): "amber",
    (1, 0, 1): "violet", (0, 1, 1): "cold blue",
}  # fmt: skip
SIZES = ("small", "large")
SPELLINGS = {
    "machinegun": "machine gun", "handgrenade": "hand grenade", "plasmagun": "plasma gun",
    "rocketlauncher": "rocket launcher", "soulcube": "soul cube",
    "doommarine": "marine", "hellknight": "hell knight",
}  # fmt: skip
NUMBERS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine")
INTRO = (
    "This is a Chisel map. Each room that you find scores a point, and so does each thing that you "
    "pick up. SEARCH finds secret doors. Where two doors lead the same way, NORTH 2 is the second."
)
_PREFIXES = ("monster", "weapon", "item", "python", "moveable", "demon", "powerup")


def read_chisel(text: str, name: str, includes: Mapping[str, str]) -> Reading:
    lines = lines_of(text[:MAX_TEXT], name)

    def note(
        severity: str, message: str, file: str = name, line: int = 0, column: int = 0
    ) -> Diagnostic:
        source = lines[line - 1] if file == name and 0 < line <= len(lines) else ""
        return Diagnostic(file, line, column, 1, severity, message, source)

    try:
        is_pen = name.lower().endswith(".pen") and "##" not in text
        plan = read_pen(text, name) if is_pen else read_map(text, name, includes.get)
    except MapError as error:
        return Reading(World(title_of(name)), [note("error", error.message, *error.place)])
    notes = [note("warning", message, *place) for place, message in plan.warnings]
    world = world_of(plan, title_of(name))
    for what, limit in LIMITS.items():
        if (found := len(getattr(world, what))) > limit:
            message = f"a map can be played with up to {limit:,} {what}, and this has {found:,}"
            return Reading(World(world.title), [note("error", message)])
    lost = [room.mark for room in world.rooms if not room.points]
    notes += [note("warning", f"room {mark} can't be reached") for mark in lost[:100]]
    return Reading(world, notes)


def world_of(plan: Map, title: str) -> World:
    """Rooms are numbered in the order of the map's own numbers, which are their marks."""
    numbers = {mark: number for number, mark in enumerate(sorted(plan.rooms), 1)}
    world = World(title, intro=INTRO, start=numbers[plan.start.number], plan=plan)
    for mark, number in numbers.items():
        drawn = plan.rooms[mark]
        room = Room(number, str(mark), f"Room {mark}", _middle(drawn))
        room.text = (_describe(drawn),)
        room.lists_exits = True
        world.rooms.append(room)
        for thing in drawn.things:
            if item := _item(thing, len(world.items) + 1):
                item.place, item.cell = number, thing.at
                world.items.append(item)
    _connect(world, plan, numbers)
    reached = Reach(world).rooms
    for room in world.rooms:
        room.points = int(room.number in reached)
    for item in world.items:
        item.points = int(item.place in reached and not item.fixed)
    return world


def _connect(world: World, plan: Map, numbers: dict[int, int]) -> None:
    """Doors that lead the same way to the same room are one exit: the easiest of them."""
    exits: dict[tuple[int, str, int], Exit] = {}
    for mark, start in numbers.items():
        drawn = plan.rooms[mark]
        doors = sorted(drawn.doors, key=lambda door: (BARRIERS[door.status], min(door.span)))
        ways = [
            (door.direction.name.lower(), door.leads_to, BARRIERS[door.status]) for door in doors
        ]
        ways += [
            ("up" if thing.up else "down", thing.leads_to, Barrier.NONE)
            for thing in drawn.things
            if isinstance(thing, chisel.Staircase) and thing.leads_to in numbers
        ]
        ranks: Counter[str] = Counter()
        for direction, to, barrier in sorted(ways, key=lambda way: DIRECTIONS.index(way[0])):
            if (key := (start, direction, numbers[to])) not in exits:
                ranks[direction] += 1
                exits[key] = Exit(*key, barrier, rank=ranks[direction])
                world.room(start).exits.append(exits[key])
    for (start, direction, end), way in exits.items():
        way.back = exits.get((end, OPPOSITE[direction], start))


def _extent(room: chisel.Room) -> tuple[int, int, int, int]:
    rows, wests, easts = zip(*room.floor.runs, strict=True)
    return min(wests), min(rows), max(easts), max(rows)


def _middle(room: chisel.Room) -> chisel.Cell:
    """The cell of the floor that is nearest to the room's centre."""
    west, south, east, north = _extent(room)
    x, y = (west + east) // 2, (south + north) // 2
    cells = ((max(first, min(x, last)), row) for row, first, last in room.floor.runs)
    return min(cells, key=lambda cell: (abs(cell[0] - x) + abs(cell[1] - y), cell))


def _describe(room: chisel.Room) -> str:
    west, south, east, north = _extent(room)
    wide, deep, area = east - west + 1, north - south + 1, len(room.floor)
    if max(wide, deep) >= 3 * min(wide, deep):
        kind = f"a corridor that runs {'east and west' if wide > deep else 'north and south'}"
    else:
        kind = "a small room" if area < 25 else "a room" if area < 150 else "a great hall"
    shape = "" if area == wide * deep else " It has more than four corners."
    size = f"{wide} by {deep} paces"
    return " ".join([f"You are in {kind}, {size}.{shape}", *_furnishings(room)])


def _furnishings(room: chisel.Room) -> Iterator[str]:
    things = room.things
    lights = [thing for thing in things if isinstance(thing, chisel.Light)]
    if lights:
        hues = {_hue(light.colour or room.colours.get(light.kind or "MID")) for light in lights}
        hue = hues.pop() if len(hues) == 1 else "coloured"
        yield f"It is lit by {_counted(len(lights), f'{hue} lamp'.strip())}."
    kinds = {chisel.Column: "column", chisel.Plinth: "plinth", chisel.Staircase: "spiral staircase"}
    counts = Counter(kinds[type(thing)] for thing in things if type(thing) in kinds)
    if counts:
        yield f"It has {_listed(_counted(count, noun) for noun, count in counts.items())}."
    labels = {_typeable(thing.word): None for thing in things if isinstance(thing, chisel.Label)}
    for word in list(labels)[:MOST_NAMED]:
        yield f'A label reads "{word}".'
    files = [thing.file for thing in things if isinstance(thing, chisel.Sound)]
    sounds = {
        _spoken(file.rpartition("/")[2].partition(".")[0], "something"): None for file in files
    }
    if sounds:
        yield f"You can hear {_listed(list(sounds)[:MOST_NAMED])}."


def _hue(colour: chisel.Colour | None) -> str:
    if colour is None:
        return ""
    red, green, blue = (int(2 * part > max(colour)) for part in colour)
    return HUES.get((red, green, blue), "")


def _counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{usual_article(noun)} {noun}"
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {noun}s"


def _listed(parts: Iterable[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def _item(thing: chisel.Thing, number: int) -> Item | None:
    if isinstance(thing, chisel.Treasure):
        return Item(number, "treasure", "a", text=(f"It is treasure number {thing.number}.",))
    if not isinstance(thing, chisel.Monster | chisel.Pickup | chisel.Weapon):
        return None
    classname = _typeable(thing.classname)
    name = _spoken(classname, "thing")
    *words, last = name.split()
    size = [last] if words and last in SIZES else []
    words += [] if size else [last]
    aliases = [classname]
    if words[0] == "ammo" and len(words) > 1:
        words[0] = "box of"
        aliases.append("ammo")
    name = " ".join([*size, *words])[:MAX_NAME].strip()
    item = Item(
        number, name, usual_article(name), aliases, text=(f"Doom knows it as {classname}.",)
    )
    if isinstance(thing, chisel.Monster):
        item.fixed = ("It would rather you didn't.",)
    return item


def _spoken(identifier: str, otherwise: str) -> str:
    """monster_demon_imp is an imp."""
    words = list(key_of(identifier))
    while len(words) > 1 and words[0] in _PREFIXES:
        del words[0]
    name = " ".join(SPELLINGS.get(word, word) for word in words if word != "mp")[:MAX_NAME].strip()
    return name if len(name) > 1 and key_of(name) not in (*RESERVED, ()) else otherwise


def _typeable(word: str) -> str:
    return re.sub(r"[^!-~]", "?", word[:MAX_NAME])
