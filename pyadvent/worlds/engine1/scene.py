"""What the player's nouns mean, where the player stands."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.english.answers import Unclear
from pyadvent.english.words import PRONOUNS, WAYS, nearest
from pyadvent.worlds.engine1.names import Key, item_words, key_of
from pyadvent.worlds.model import CARRIED, Barrier, Exit, Item, World, prose

if TYPE_CHECKING:
    from pyadvent.machine.machine import Machine


class Nouns:
    """A world's items, by their whole names and by each word that may describe them."""

    def __init__(self, world: World) -> None:
        self.words = dict(zip(world.items, item_words(world), strict=True))  # the program's
        self.names = {key_of(name) for item in world.items for name in (item.name, *item.aliases)}
        self.whole: dict[Key, list[Item]] = {}
        self.by_word: dict[str, list[tuple[set[str], Item]]] = {}
        for item, word in self.words.items():
            keys = {key_of(name) for name in (item.name, *item.aliases, word)}
            for key in keys:
                self.whole.setdefault(key, []).append(item)
            parts = {part for key in keys for part in key}
            states = {"open"} if item.opens else set()
            states |= {"broken"} if item.fragile else set()
            for part in parts - {"of", "in", "on"}:
                self.by_word.setdefault(part, []).append((parts | states, item))

    def called(self, key: Key) -> list[Item]:
        """Those with this name or alias come first, then those that these words describe."""
        wanted = set(key)
        described = (each for word in dict.fromkeys(key) for each in self.by_word.get(word, ()))
        items = [item for parts, item in described if parts >= wanted]
        return list(dict.fromkeys([*self.whole.get(key, ()), *items]))


class Scene:
    """The room, and where the items are, from the program's memory."""

    def __init__(self, world: World, nouns: Nouns, machine: Machine) -> None:
        variables = machine.image.variables[machine.image.main]
        self._world, self._nouns, self._read = world, nouns, machine.read
        self._room = world.room(machine.read(variables["LOC"].address))
        self._last_named = machine.read(variables["THING"].address)  # by the last command, or 0
        self._place, self._state = (variables[name].address - 1 for name in ("PLACE", "STATE"))

    def at_hand(self, key: Key) -> list[Item]:
        return list(filter(self._is_near, self._nouns.called(key)))

    def is_room(self, key: Key) -> bool:
        return {*key} <= {"this", "room", "place", *key_of(self._room.name)}

    def is_scenery(self, key: Key) -> bool:
        """Whether the room's prose speaks of it, though it is no item's name and is not at hand."""
        if key in PRONOUNS or key in self._nouns.names or self.at_hand(key):
            return False
        return self.is_room(key) or {*key} <= self._prose

    @cached_property
    def _prose(self) -> set[str]:
        room = self._room
        texts = map(prose, [room.text, *(way.refusal for way in room.exits)])
        return {*key_of(" ".join([room.name, *texts]))}

    def describes_way(self, direction: str, key: Key) -> bool:
        """Whether there is such a way, and these words only describe it or where it leads."""
        way = self._room.exit(direction)
        if way is None or ((ways := self.ways_to(key)) and way not in ways):
            return False
        return {*key} <= {*WAYS, *self._prose, *key_of(self._world.room(way.end).name)}

    def ways_to(self, key: Key) -> list[Exit]:
        """The exits that lead to a room of this name, but for the secret ones."""
        return [
            way
            for way in self._room.exits
            if way.barrier not in (Barrier.SECRET, Barrier.PANEL)
            and {*key} <= {*key_of(self._world.room(way.end).name)}
        ]

    def item(self, key: Key, verb: str) -> Item:
        """Raises Unclear."""
        items = self._nouns.called(key)
        if not items and key in PRONOUNS:
            if 0 < self._last_named <= len(self._world.items):
                return self._world.item(self._last_named)
            raise Unclear(f"I don't know what '{key[0]}' means just now.")
        if not items:
            raise Unclear(self._no_such(" ".join(key)))
        at_hand = self.at_hand(key)
        if not at_hand:  # send only a name that was typed whole, so as not to reveal one
            if len(items) > 1 or items[0] not in self._nouns.whole.get(key, ()):
                lack = "You have no {}." if verb == "DROP" else "There is no {} here."
                raise Unclear(lack.format(" ".join(key)))
            return items[0]
        if verb in ("TAKE", "DROP"):
            at_hand = [i for i in at_hand if self._is_carried(i) == (verb == "DROP")] or at_hand
        at_hand = [item for item in at_hand if key_of(item.name) == key] or at_hand
        choices = list(dict.fromkeys(map(_definite, at_hand)))
        if len(choices) > 1:
            raise Unclear(f"Which do you mean: {', '.join(choices[:-1])} or {choices[-1]}?")
        return at_hand[0]

    def _no_such(self, typed: str) -> str:
        """What is at hand is suggested first, and what is hidden never."""
        items = self._world.items
        for some in filter(self._is_near, items), filter(self._is_in_the_open, items):
            spellings = {
                spelling: item
                for item in some
                for key in map(key_of, (item.name, *item.aliases))
                for spelling in (*key, " ".join(key))
            }
            if near := nearest(typed, spellings):
                return f"No such item '{typed}'. Did you mean {_definite(spellings[near])}?"
        return f"No such item '{typed}'."

    def _is_carried(self, item: Item) -> bool:
        return self._read(self._place + item.number) == CARRIED

    def _is_in_the_open(self, item: Item) -> bool:
        return self._read(self._state + item.number) >= 0 != self._read(self._place + item.number)

    def _is_near(self, item: Item) -> bool:
        place = self._read(self._place + item.number)
        return place in (CARRIED, self._room.number) and self._is_in_the_open(item)


def _definite(item: Item) -> str:
    return f"the {item.name}" if item.article else item.name
