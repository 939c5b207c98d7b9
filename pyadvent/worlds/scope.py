"""Looks up the names that a world's author writes, and says what is wrong with them."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from pyadvent.english.words import DIRECTIONS
from pyadvent.machine.keyboard import plain
from pyadvent.worlds.engine1.model import Exit, Item, Room, World
from pyadvent.worlds.engine1.names import Key, key_of
from pyadvent.worlds.outline import Mistake, Span, quoted, unknown

MAX_POINTS = 1_000_000
_COMPASS = DIRECTIONS[:4]
_LETTERED = re.compile(r"(?:room\s+)?(\S)", re.IGNORECASE)
_PASSAGE = re.compile(rf"(?:(.*\S)\s+)?({'|'.join(_COMPASS)}|[nsew])", re.IGNORECASE | re.ASCII)


class Scope:
    def __init__(self, world: World) -> None:
        self.world = world
        self.places: dict[object, Span] = {}  # where each room, item, rule and barrier is written
        self._names: dict[Key, dict[Item, None]] = {}
        self._words: dict[str, set[Item]] = {}

    def marked(self, span: Span) -> Room:
        """The room that has this letter on the map."""
        rooms = {room.mark: room for room in self.world.rooms}
        if span.text in rooms:
            return rooms[span.text]
        if len(span.text) != 1:
            example = "as in 'room b: Kitchen'"
            raise Mistake(span, f"expected a letter of the map, {example}, found {_found(span)}")
        other = span.text.swapcase()
        advice = f", but there is a room {other}: letter case matters" if other in rooms else ""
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
        key = key_of(plain(span.text))
        if key == ("inventory",):
            return Mistake(span, "an item that the player has is 'carried', and 'give' makes it so")
        for name in self._room_names:
            if key and {*key} < {*name}:
                return unknown(span, what, (), f"Did you mean '{' '.join(name)}'?")
        return unknown(span, what, chain(map(" ".join, self._room_names), others))

    def _rooms_called(self, span: Span) -> list[Room]:
        if lettered := _LETTERED.fullmatch(span.text):
            return [room for room in self.world.rooms if room.mark == lettered[1]]
        return self._room_names.get(key_of(plain(span.text)), [])

    @cached_property
    def _room_names(self) -> dict[Key, list[Room]]:
        names: dict[Key, list[Room]] = {}
        for room in self.world.rooms:
            names.setdefault(key_of(room.name), []).append(room)
        return names

    def holder(self, span: Span) -> Room | Item:
        """What an item is `in`. A room's whole name outranks a part of an item's."""
        if len(span.text) <= 1 or _LETTERED.fullmatch(span.text):
            return self.room(span)
        if self.is_room(span):
            room = self.room(span)
            if any(item.opens for item in self._names.get(key_of(plain(span.text)), ())):
                advice = f"write 'in {room.mark}', or else an alias of the item"
                raise Mistake(span, f"{quoted(span)} is both a room and an item: {advice}")
            return room
        if not self.is_item(span):
            items = chain(map(" ".join, self._names), self._words)
            raise self._no_room(span, "room or item", items)
        return self.item(span)

    def call(self, item: Item, name: str) -> None:
        """Gives an item a name or an alias."""
        self._names.setdefault(key_of(name), {})[item] = None
        for word in key_of(name):
            self._words.setdefault(word, set()).add(item)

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
        items = set.intersection(*(self._words.get(word, set()) for word in key))
        return sorted(items, key=lambda item: item.number)

    def exit(self, room: Room, span: Span) -> Exit:
        for direction in _COMPASS:
            if span.text.lower() in (direction, direction[0]):
                if way := room.exit(direction):
                    return way
                raise Mistake(span, f"the map has no way {direction} from room {room.mark}")
        raise Mistake(span, f"expected north, south, east or west, found {_found(span)}")

    def passage(self, span: Span) -> Exit | None:
        """The exit that is meant by a room and a direction, such as `c east`."""
        match = _PASSAGE.fullmatch(span.text)
        if match and not match[1]:
            raise Mistake(span, f"say from which room, as in 'b {span.text}'")
        return match and self.exit(self.room(span.group(match, 1)), span.group(match, 2))


def points(span: Span, least: int = 0) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,7}", span.text) or not least <= int(span.text) <= MAX_POINTS:
        expected = f"a number of points from {least:,} to {MAX_POINTS:,}"
        raise Mistake(span, f"expected {expected}, found {_found(span)}")
    return int(span.text)


def _found(span: Span) -> str:
    return quoted(span) if span.text else "nothing"
