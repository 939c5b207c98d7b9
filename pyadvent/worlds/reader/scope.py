"""Looks up the names that a world's author writes, and says what is wrong with them."""

import re
from bisect import bisect
from collections.abc import Iterable, Sized
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from pyadvent.machine.keyboard import plain
from pyadvent.worlds.model import COMPASS, Counter, Exit, Item, Moment, Room, World
from pyadvent.worlds.names import Key, key_of
from pyadvent.worlds.reader.outline import (
    Mistake,
    Outline,
    Span,
    expected,
    quoted,
    unknown,
    whole_number,
)

MAX_POINTS = 1_000_000
MAX_DECLARED = 200  # of verbs, of names of ways, and of counters
MAX_TOPICS = 500

_LETTERED = re.compile(r"(?:room\s+)?(\S)", re.IGNORECASE)
_SCORING = re.compile(r"\s*(?:points|score)[\s:+-]*([0-9]{1,10})", re.IGNORECASE)
_ABBREVIATED = {short: direction for direction, short in COMPASS.items()}
_TRAITS = {"hidden": "hidden", "open": "opens", "locked": "locked"}


class Context(NamedTuple):
    """Where a line stands, which decides what its pronouns mean. An item of 0 is none."""

    it: int = 0
    thing: int = 0
    other: int = 0
    moment: Moment | None = None  # outside a rule, None
    is_use: bool = False  # the oldest kind of rule, in which a name outranks the newer words
    timer: int = 0  # the counter of the timer that it is in
    damaged: bool = False  # its heading could not be read


OUTSIDE = Context()


class Scope:
    def __init__(self, outline: Outline, world: World) -> None:
        self.outline, self.world = outline, world
        self.places: dict[object, Span] = {}  # where each room, item and rule is written
        self.damaged: set[Item] = set()  # those with a line that could not be read
        self.map_lines: list[int] = []  # of each level's heading
        self.timers: dict[int, int] = {}  # the turns of each, by its counter
        self.counters: dict[Key, int] = {}
        self._given: dict[object, Span] = {}
        self._names: dict[Key, dict[Item, None]] = {}
        self._words: dict[str, set[Item]] = {}
        self._described: dict[Key, list[Item]] = {}
        self._ways: dict[Key, str] = {}
        self._topics: dict[Key, int] = {}
        self._flags: dict[str, int] = {}

    def once(self, what: object, span: Span, message: str) -> None:
        first = self._given.setdefault(what, span)
        if first != span:
            first, span = sorted((first, span), key=lambda each: each.line)
            raise Mistake(span, f"{message}, in line {first.line}")

    def given(self, what: object) -> Span | None:
        return self._given.get(what)

    # Rooms

    @cached_property
    def _lettered(self) -> dict[str, list[Room]]:
        letters: dict[str, list[Room]] = {}
        for room in self.world.rooms:
            letters.setdefault(room.mark[-1], []).append(room)
        return letters

    @cached_property
    def _qualified(self) -> dict[tuple[Key, str], Room]:
        levels, rooms = self.world.levels, self.world.rooms
        return {(key_of(levels[r.level]), r.mark[-1]): r for r in rooms if levels[r.level]}

    def by_mark(self, span: Span) -> Room | None:
        """By its letter, on the map that is named or else the nearest one above that has it."""
        if lettered := _LETTERED.fullmatch(span.text):
            rooms = self._lettered.get(lettered[1], [])
            above = bisect(rooms, span.line, key=lambda room: self.map_lines[room.level])
            return rooms[max(above - 1, 0)] if rooms else None
        name, _, letter = span.text.rpartition(" ")
        return self._qualified.get((key_of(plain(name)), letter))

    def marked(self, span: Span) -> Room:
        if room := self.by_mark(span):
            return room
        if len(span.text) != 1:
            raise expected(span, "a letter of the map, as in 'room b: Kitchen'")
        other = span.text.swapcase()
        advice = ": draw its letter there, even if no link touches it"
        if other in self._lettered:
            advice = f", but there is a room {other}: letter case matters"
        raise Mistake(span, f"there is no room {span.text} on the map{advice}")

    def is_room(self, span: Span) -> bool:
        return bool(self._rooms_called(span))

    def room(self, span: Span) -> Room:
        """By its letter or its name. All rooms must have been named."""
        if not span.text:
            raise Mistake(span, "expected a room's letter or name")
        match self._rooms_called(span):
            case [room]:
                return room
            case [one, other, *_]:
                message = f"{quoted(span)} may be room {one.mark} or {other.mark}: give its letter"
                raise Mistake(span, message)
        if lettered := _LETTERED.fullmatch(span.text):
            return self.marked(span.group(lettered, 1))
        raise self._no_room(span, "room", ())

    def _no_room(self, span: Span, what: str, others: Iterable[str]) -> Mistake:
        def message() -> str:
            key = key_of(plain(span.text))
            if key == ("inventory",):
                return "an item that the player has is 'carried', and 'give' makes it so"
            for name in self._room_names:
                if key and {*key} < {*name}:
                    return unknown(span, what, (), f"Did you mean '{' '.join(name)}'?").message
            return unknown(span, what, chain(map(" ".join, self._room_names), others)).message

        return Mistake(span, message)

    def _rooms_called(self, span: Span) -> list[Room]:
        if room := self.by_mark(span):
            return [room]
        if _LETTERED.fullmatch(span.text):
            return []
        return self._room_names.get(key_of(plain(span.text)), [])

    @cached_property
    def _room_names(self) -> dict[Key, list[Room]]:
        names: dict[Key, list[Room]] = {}
        for room in self.world.rooms:
            names.setdefault(key_of(room.name), []).append(room)
        return names

    # Items

    def room_or_item(self, span: Span) -> Room | Item:
        """A room's whole name outranks a part of an item's."""
        if len(span.text) <= 1 or _LETTERED.fullmatch(span.text) or self.is_room(span):
            return self.room(span)
        if not self.is_item(span):
            items = chain(map(" ".join, self._names), self._words)
            raise self._no_room(span, "room or item", items)
        return self.item(span)

    def call(self, item: Item, name: str) -> None:
        """Gives an item a name or an alias."""
        self._described.clear()
        self._names.setdefault(key_of(name), {})[item] = None
        for word in key_of(name):
            self._words.setdefault(word, set()).add(item)

    def named(self, span: Span) -> Iterable[Item]:
        """Those that have just this name or alias."""
        return self._names.get(key_of(plain(span.text)), ())

    def is_item(self, span: Span) -> bool:
        return bool(self._called(key_of(plain(span.text))))

    def item(self, span: Span) -> Item:
        if not span.text:
            raise Mistake(span, "expected an item's name")
        key = key_of(plain(span.text))
        items = self._called(key)
        if not items:
            raise unknown(span, "item", chain(map(" ".join, self._names), self._words))
        for item in items:
            if len(items) == 1 or key_of(item.name) == key:
                return item
        raise Mistake(span, f"{quoted(span)} may be '{items[0].name}' or '{items[1].name}'")

    def _called(self, key: Key) -> list[Item]:
        """Those with this name or alias, or else those that have all these words in theirs."""
        if key in self._names or not key:
            return list(self._names.get(key, ()))
        if key not in self._described:
            items = set.intersection(*(self._words.get(word, set()) for word in key))
            self._described[key] = sorted(items, key=lambda item: item.number)
        return self._described[key]

    def is_pronoun(self, span: Span, context: Context) -> bool:
        key = key_of(span.text)
        if key not in (("it",), ("thing",), ("other",)):
            return False
        meant = getattr(context, key[0]) and not context.is_use
        return bool(meant) or not self.is_item(span)

    def subject(self, span: Span, context: Context) -> int:
        """An item's number, IT or OTHER."""
        if not self.is_pronoun(span, context):
            return self.item(span).number
        number: int = getattr(context, key_of(span.text)[0])
        if not number:
            message = f"{quoted(span)} stands for nothing here: name the item"
            raise Mistake(span, "" if context.damaged else message)
        return number

    def certain(self, span: Span, context: Context) -> Item:
        """An item that is known as the world is read."""
        if (number := self.subject(span, context)) < 0:
            raise Mistake(span, f"{quoted(span)} could be any item, and this needs a certain one")
        return self.world.item(number)

    def check_has(self, item: Item, state: str, span: Span) -> None:
        """Whether an item can be in this state, or can hold things "in" or "on" it."""
        has = {
            "hidden": "hidden" in item.states,
            "open": item.opens,
            "locked": item.locked,
            "in": item.holds == "in" or item.spills,
            "on": item.holds == "on",
        }
        if has.get(state, True) or item in self.damaged:
            return
        if state in _TRAITS:
            raise Mistake(span, f"'{item.name}' needs the line '{_TRAITS[state]}' for this")
        if item.holds or item.spills:
            raise Mistake(span, f"things go '{item.holds or 'in'}' '{item.name}', not '{state}' it")
        trait = "container" if state == "in" else "supporter"
        raise Mistake(span, f"'{item.name}' needs the line '{trait}' to hold things")

    # Ways

    def is_direction(self, span: Span) -> bool:
        return bool(self._direction(span))

    def _direction(self, span: Span) -> str | None:
        key = key_of(plain(span.text))
        word = "".join(key)
        return word if word in COMPASS else _ABBREVIATED.get(word) or self._ways.get(key)

    def direction(self, span: Span) -> str:
        if direction := self._direction(span):
            return direction
        if not span.text:
            raise expected(span, "a direction, such as north")
        raise unknown(span, "direction", chain(COMPASS, map(" ".join, self._ways)))

    def name_way(self, spans: list[Span]) -> str:
        """The direction that has these names, which is added if it is new."""
        ways = self.world.named_ways
        direction = self._direction(spans[0]) or " ".join(key_of(plain(spans[0].text)))
        for span in spans:
            key = key_of(self.outline.name_in(span))
            if (known := self._direction(span)) == direction:
                continue
            if known or direction in COMPASS:
                raise Mistake(span, f"{quoted(span)} needs an 'exit' of its own")
            if len("".join(key)) < 2:
                raise expected(span, "a direction, or a name of two letters or more")
            if direction in ways:
                ways[direction] += (" ".join(key),)
            else:
                check_room(ways, span, "names of ways")
                ways[direction] = ()
            self._ways[key] = direction
        return direction

    def exit(self, room: Room, span: Span) -> Exit:
        direction = self.direction(span)
        if way := room.exit(direction):
            return way
        raise Mistake(span, f"the map has no way {direction} from room {room.mark}")

    def passage(self, span: Span) -> Exit | None:
        """The exit that is meant by a room and a direction, such as `c east`."""
        starts = [match.end() for match in re.finditer(r"\s+", span.text)][-8:]
        readings = [(span.cut(0, at), span.cut(at)) for at in starts]
        readings = [(room, way) for room, way in readings if self.is_direction(way)]
        if not readings and self.is_direction(span):
            raise Mistake(span, f"say from which room, as in 'b {span.text}'")
        if not readings:
            return None
        room, way = max(reversed(readings), key=lambda reading: self.is_room(reading[0]))
        return self.exit(self.room(room), way)

    # What is remembered

    def flag(self, name: str) -> int:
        if name not in self._flags:
            self.world.flags.append(name)
            self._flags[name] = len(self.world.flags)
        return self._flags[name]

    @cached_property
    def score_bound(self) -> int:
        """No score can be further from 0. It is needed before all the rules have been read."""
        lines = filter(None, map(_SCORING.match, self.outline.lines))
        return sum(int(line[1]) for line in lines)

    def add_counter(self, counter: Counter) -> int:
        self.world.counters.append(counter)
        return len(self.world.counters)

    def find_counter(self, span: Span) -> int:
        """0 if there is none. A timer is a counter too."""
        return self.counters.get(key_of(plain(span.text)), 0)

    def counter(self, span: Span) -> int:
        if number := self.find_counter(span):
            return number
        if not span.text:
            raise expected(span, "a counter")
        advice = f"Add the line 'counter {span.text[:40]}'"
        raise unknown(span, "counter", map(" ".join, self.counters), advice)

    def timer(self, span: Span) -> int:
        if (number := self.find_counter(span)) in self.timers:
            return number
        if not span.text:
            raise Mistake(span, "expected a timer. To stop an action, write 'instead of' it")
        word, rest = span.first_word()
        if key_of(word.text) == ("timer",) and self.find_counter(rest) in self.timers:
            return self.find_counter(rest)
        names = [self.world.counter(each).name for each in self.timers]
        advice = "Add an entry such as 'timer fuse: 3 turns'"
        for name in names:
            if {*key_of(name)} < {*key_of(plain(span.text))}:
                advice = f"Did you mean '{name}'?"
        raise unknown(span, "timer", names, advice)

    def topic(self, span: Span) -> int:
        """A topic that is an item has all that item's names."""
        key = key_of(self.outline.name_in(span))
        if not key:
            raise expected(span, "a topic")
        if key not in self._topics:
            keys, items = [key], self._called(key)
            if len(items) == 1 and (key in self._names or key_of(items[0].name)[-1:] == key):
                keys += map(key_of, (items[0].name, *items[0].aliases))
            known = [self._topics[each] for each in keys if each in self._topics]
            if not known:
                check_room(self.world.topics, span, "topics", MAX_TOPICS)
                self.world.topics.append(())
            number = known[0] if known else len(self.world.topics)
            for each in keys:
                if each not in self._topics:
                    self._topics[each] = number
                    self.world.topics[number - 1] += (" ".join(each),)
        return self._topics[key]


def check_room(declared: Sized, span: Span, what: str, most: int = MAX_DECLARED) -> None:
    """Whether there is room for one more."""
    if len(declared) >= most:
        raise Mistake(span, f"a world may have at most {most:,} {what}")


def points(span: Span, least: int = 0) -> int:
    return whole_number(span, "a number of points", least, MAX_POINTS)
