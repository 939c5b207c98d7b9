"""Reads maps, and the lines about rooms."""

import re

from pyadvent.english.words import nearest
from pyadvent.worlds.model import ALWAYS, COMPASS, OPPOSITE, Barrier, Dark, Exit, Room
from pyadvent.worlds.names import key_of
from pyadvent.worlds.reader.conditions import ConditionReader, check_certain, leaves
from pyadvent.worlds.reader.grid import read_grid
from pyadvent.worlds.reader.keywords import ROOM
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, quoted
from pyadvent.worlds.reader.scope import OUTSIDE, Scope, points
from pyadvent.worlds.reader.texts import read_text

MAX_ROOMS = 1_000
DARK = "It is pitch dark, and you can't see a thing."

_EXIT = re.compile(r"(?<!\S)(only\s+)?to\s+(.+)", re.IGNORECASE)


class RoomReader:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._outline, self._world = scope, scope.outline, scope.world
        self.refusals: list[tuple[Room, str, Entry]] = []
        self._two_way: list[tuple[Exit, Span]] = []

    # map [NAME]:
    def map(self, entry: Entry) -> None:
        scope, world = self._scope, self._world
        span = entry.rest.without_colon()
        name = " ".join(key_of(self._outline.name_in(span)))
        if span.text and not re.search(r"\w\w|\d", span.text):
            raise Mistake(span, "the map starts on the next line")
        if scope.map_lines and not name:
            self._outline.note(entry.keyword, "each map but the first needs a name: 'map cellar:'")
            name = str(entry.line)
        with self._outline.noting():
            scope.once(("map", name), span, "there is already a map of this name")
        world.levels[len(scope.map_lines) :] = [name]
        scope.map_lines.append(entry.line)
        rooms = read_grid(self._outline, entry.below, world)
        world.rooms += rooms
        scope.places.update(rooms.items())
        if len(world.rooms) > MAX_ROOMS:
            self._outline.note(entry.keyword, f"a world may have at most {MAX_ROOMS:,} rooms")
            self._outline.report.raise_errors()
        if not rooms:
            raise Mistake(
                entry.keyword, "a world needs a line 'map', with its rooms drawn below it"
            )

    # room [MAP] LETTER: NAME
    def name(self, entry: Entry) -> tuple[Room, list[Entry]]:
        mark, name = entry.rest.at_colon()
        if len(mark.text.split()[0] if mark.text else "") <= 1 or not self._scope.by_mark(mark):
            mark, name = entry.rest.first_word()
        room = self._scope.marked(mark)
        self._scope.once(room, mark, f"room {room.mark} is already described")
        room.line = entry.line
        with self._outline.noting():
            room.name = self._outline.name_in(name) or room.name
        return room, ROOM.entries(self._outline, entry.below)[0]

    # exit WORD {, WORD} [only] to ROOM | exit WORD {, WORD}: REFUSAL
    def exit(self, room: Room, entry: Entry) -> None:
        scope = self._scope
        head, text = entry.rest.at_colon()
        match = _EXIT.search(self._outline.short(head).text)
        if not (match or text.text or self._outline.has_lines(entry)):
            raise expected(head, "where it leads or a refusal: 'exit up to b', 'exit up: Not yet.'")
        names = (head.cut(0, match.start()) if match else head).listed()
        if not names:
            raise expected(head.cut(0, 0), "a direction, as in 'exit up to b'")
        several = not match and all(map(scope.is_direction, names))
        for spans in [[each] for each in names] if several else [names]:
            direction = self._direction(spans)
            if room.exit(direction) and not scope.given((room, direction)):
                raise Mistake(spans[0], f"the map already has a way {direction} from this room")
            scope.once((room, direction), spans[0], "this room already has this exit")
            if not match:
                self.refusals.append((room, direction, entry._replace(rest=text)))
                continue
            goal = self._outline.value(entry).cut(match.start(2))
            if text.text and not scope.is_room(goal):
                advice = f"to say something on the way, write 'before going {direction}: ...'"
                raise Mistake(text, f"an exit has a room or a refusal, not both: {advice}")
            room.exits.append(
                Exit(room.number, direction, scope.room(goal).number, line=entry.line)
            )
            if direction in COMPASS and not match[1]:
                self._two_way.append((room.exits[-1], spans[0]))

    def _direction(self, spans: list[Span]) -> str:
        span = spans[0]
        new = not self._scope.is_direction(span)
        direction = self._scope.name_way(spans)
        near = new and nearest(direction, COMPASS)
        if near and abs(len(near) - len(direction)) < 2 and len({*near} ^ {*direction}) < 2:
            message = f"this makes a way called {quoted(span)}. Did you mean '{near}'?"
            self._outline.note(span, message, "warning")
        return direction

    def join(self) -> None:
        """Adds the ways back, once all `exit` lines have been read."""
        world = self._world
        for way, span in self._two_way:
            far, direction = world.room(way.end), OPPOSITE[way.direction]
            back = far.exit(direction)
            if not (back or self._scope.given((far, direction))):
                far.exits.append(back := Exit(far.number, direction, way.start, line=way.line))
            if back and back.end == way.start:
                way.back, back.back = back, way
            else:
                advice = f"write 'exit {way.direction} only to', for no way back"
                self._outline.note(span, f"room {far.mark} has another exit {direction}: {advice}")
        order = {direction: at for at, direction in enumerate([*COMPASS, *world.named_ways])}
        for room in world.rooms:
            room.exits.sort(key=lambda way: order[way.direction])

    def about(self, room: Room, entry: Entry) -> None:
        scope = self._scope
        if entry.key in ("shut", "secret"):
            self._barrier(room, entry)
            return
        topic = "win or fatal" if entry.key in ("win", "fatal") else entry.key
        scope.once((room, "line", topic), entry.keyword, f"this room already has '{topic}'")
        room.lines[entry.key] = entry.line
        if entry.key == "text":
            room.text = read_text(scope, entry)
        elif entry.key == "points":
            room.points = points(self._outline.value(entry))
        elif entry.key != "dark":
            self._outline.check_alone(entry)
            if entry.key == "start":
                scope.once("start", entry.keyword, "another room is already the start")
                self._world.start = room.number
            else:
                room.ending = "win" if entry.key == "win" else "lose"

    # dark [if|unless CONDITION] [: TEXT]
    def dark(self, room: Room, entry: Entry, conditions: ConditionReader) -> None:
        head, text = entry.parted()
        rest, condition = conditions.proviso(head, OUTSIDE)
        if rest.text:
            raise expected(rest, "'if', 'unless', or a colon and what is said in the dark")
        room.dark = condition or ALWAYS
        check_certain(room.dark, head, "darkness can't depend on chance: set a flag by chance")
        if Dark() in leaves(room.dark):
            raise Mistake(head, "darkness can't depend on itself")
        room.dark_text = read_text(self._scope, text) or (DARK,)

    # shut DIRECTION: REFUSAL | secret DIRECTION
    def _barrier(self, room: Room, entry: Entry) -> None:
        direction, rest = entry.rest.first_word()
        if not self._scope.is_direction(direction):
            direction, rest = entry.rest.at_colon()
        way = self._scope.exit(room, direction)
        self._scope.once(way, direction, "this way is already shut or secret")
        way.barrier = Barrier.SHUT if entry.key == "shut" else Barrier.SECRET
        way.refusal = read_text(self._scope, entry._replace(rest=rest))
        way.line = entry.line

    def settle(self) -> None:
        world, scope = self._world, self._scope
        for room in world.rooms:
            if room.mark == "Z":
                room.ending = room.ending or "win"
        for way in world.exits:
            if way.back and way.back.barrier and not way.barrier:
                way.barrier, way.refusal, way.line = (
                    way.back.barrier,
                    way.back.refusal,
                    way.back.line,
                )
        if not scope.given("start"):
            first = min(world.rooms, key=lambda room: (bool(room.ending), room.mark != "A"))
            world.start = first.number
        if (start := world.room(world.start)).ending:
            span = scope.given("start") or scope.places[start]
            self._outline.note(span, f"the game would start in room {start.mark}, which ends it")
