"""Where things are in a game that has containers, and others besides the player who hold things.

A thing that is inside another has the place of the outermost. These keys of a lens's `things` say
how to find out. In a condition, N is the thing.

    container   the element for thing 1 of the array that says what each thing is inside
    holder      the same for who carries it: 1 is the player, and 0 is nobody. Without this key, a
                thing with a negative place is carried
    holders     for each other holder, the thing that it is
    hidden      the condition that a thing is out of play, with all that it holds
    concealed   the condition that it cannot be seen, though it has its place
    open        the condition that what it holds can be seen
    shines      the condition that it lights a dark room, loose or in one open container
    shines_far  true if light gets out of any number of open containers
    rooms       by number, the rooms in which a thing such as a door always is
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyadvent.programs.lens_static import CARRIED, StaticData

PLAYER = 1  # as a holder

Read = Callable[[int], int]
Test = Callable[[Read, int], bool]  # of a thing, by its number


class Nesting(NamedTuple):
    """The addresses are those of thing 0."""

    static: StaticData
    place: int
    container: int
    holder: int | None
    holders: dict[int, int]  # the thing that each other holder is
    hidden: Test
    concealed: Test  # it has its place, and cannot be seen there
    open: Test
    shines: Test
    shines_far: bool  # light gets out from wherever it can be seen

    def place_of(self, read: Read, thing: int) -> int:
        """That of its outermost container. A hidden thing is nowhere, with all that it holds."""
        for _ in self.static.things:  # a word changed by hand may put a thing inside itself
            if thing not in self.static.things or self.hidden(read, thing):
                break
            if self._is_carried(read, thing):
                return CARRIED
            if not (outer := self.outer(read, thing)):
                return room if (room := read(self.place + thing)) in self.static.rooms else 0
            thing = outer
        return 0

    def seen(self, read: Read, place: int) -> list[int]:
        """The things in a room or CARRIED, with all that can be seen inside them."""
        found = [thing for thing in self._loose(read, place) if self._is_seen(read, thing)]
        contents = self._contents(read) if found else {}
        for thing in found:  # which grows
            if thing in contents and self._shows_contents(read, thing):
                found += [each for each in contents.pop(thing) if self._is_seen(read, each)]
        return sorted(set(found))

    def has_light(self, read: Read, room: int) -> bool:
        """Unless it shines far, light gets out of one open container, and not out of two."""
        if self.shines_far:
            return any(
                self.shines(read, n) for n in self.seen(read, CARRIED) + self.seen(read, room)
            )
        near = self._loose(read, CARRIED) + self._loose(read, room)
        if any(self.shines(read, thing) for thing in near):
            return True
        contents = self._contents(read)
        return any(
            self.shines(read, inner)
            for thing in near
            if thing in contents and self._shows_contents(read, thing)
            for inner in contents[thing]
        )

    def _loose(self, read: Read, place: int) -> list[int]:
        things = self.static.things
        if place == CARRIED:
            return [thing for thing in things if self._is_carried(read, thing)]
        others = [n for n, room in self.static.other_rooms if room == place and n in things]
        return [thing for thing in things if read(self.place + thing) == place] + others

    def _is_seen(self, read: Read, thing: int) -> bool:
        return not (self.hidden(read, thing) or self.concealed(read, thing))

    def _is_carried(self, read: Read, thing: int) -> bool:
        if self.holder is None:
            return read(self.place + thing) < 0
        return read(self.holder + thing) == PLAYER

    def outer(self, read: Read, thing: int) -> int:
        holder = 0 if self.holder is None else read(self.holder + thing)
        return self.holders.get(holder, 0) if holder else read(self.container + thing)

    def _contents(self, read: Read) -> dict[int, list[int]]:
        contents: dict[int, list[int]] = {}
        for thing in self.static.things:
            if outer := self.outer(read, thing):
                contents.setdefault(outer, []).append(thing)
        return contents

    def _shows_contents(self, read: Read, thing: int) -> bool:
        is_holder = thing in self.holders.values()
        return not self.hidden(read, thing) and (is_holder or self.open(read, thing))
