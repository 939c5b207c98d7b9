"""What the player's nouns mean, where the player stands."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.english.answers import Unclear
from pyadvent.english.words import FLOOR, PRONOUNS, nearest
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.english.spelling import misspelt
from pyadvent.worlds.model import CARRIED, WORN, Item, World
from pyadvent.worlds.names import Key, key_of

if TYPE_CHECKING:
    from pyadvent.machine.machine import Machine

THINGS = (*PRONOUNS, ("that",), ("this",), ("these",), ("those",))
PEOPLE = (("him",), ("her",))
TOO_DARK = "It is too dark to see."
_EVERYWHERE = {"floor", "ground", "wall", "walls", "ceiling", "sky", "air"}
_NEAR_ENOUGH = 0.75  # nearer than a letter is to a lever
_JOINTS = {"of", "in", "on"}


class Ambiguous(Unclear):
    """Its text asks which of several items is meant."""


class Nouns:
    """A world's items, by their whole names and by each word that may describe them."""

    def __init__(self, world: World, item_words: list[str]) -> None:
        self.names = {key_of(name) for item in world.items for name in (item.name, *item.aliases)}
        self._whole: dict[Key, list[Item]] = {}
        self.by_word: dict[str, list[tuple[set[str], Item]]] = {}
        for item, word in zip(world.items, item_words, strict=True):
            keys = {key_of(name) for name in (item.name, *item.aliases)} | {(word.lower(),)}
            for key in keys:
                self._whole.setdefault(key, []).append(item)
            parts = {part for key in keys for part in key}
            states = {"open", "closed", "locked"} if item.opens else set()
            states |= {"broken"} if item.fragile else set()
            states |= {"lit"} if item.light else set()
            for part in parts - _JOINTS:
                self.by_word.setdefault(part, []).append((parts | states, item))

    def called(self, key: Key) -> list[Item]:
        """Those with this name or alias come first, then those that these words describe."""
        wanted = set(key)
        described = (each for word in dict.fromkeys(key) for each in self.by_word.get(word, ()))
        items = [item for parts, item in described if parts >= wanted]
        return list(dict.fromkeys([*self._whole.get(key, ()), *items]))


class Scene:
    def __init__(self, world: World, nouns: Nouns, machine: Machine) -> None:
        self._world, self._nouns = world, nouns
        self.memory = Memory(world, machine)
        if not 0 < self.memory.room <= len(world.rooms):
            raise Unclear(f"LOC is {self.memory.room}, which is no room of this world.")
        self.room = world.room(self.memory.room)

    def at_hand(self, key: Key) -> list[Item]:
        """The items that these words could mean here."""
        return self._near(self._nouns.called(key) or self._referents(key))

    @property
    def characters(self) -> list[Item]:
        return self._near(item for item in self._world.items if item.character)

    def item(self, key: Key, verb: str) -> Item:
        """Raises Unclear."""
        items = self.at_hand(key)
        if not items:
            raise Unclear(self.missing(key, verb))
        items = [item for item in items if self._suits(item, verb)] or items
        items = [item for item in items if {*key_of(item.name)} == {*key}] or items
        choices = list(dict.fromkeys(map(definite, items)))
        if len(choices) > 1:
            raise Ambiguous(f"Which do you mean: {', '.join(choices[:-1])} or {choices[-1]}?")
        return items[0]

    def missing(self, key: Key, verb: str = "") -> str:
        """The same for a thing that is elsewhere as for one that there never was."""
        if key in (*THINGS, *PEOPLE) and not self._nouns.called(key):
            if key in PEOPLE or not self._referents(key):
                return f"I don't know what '{key[0]}' means just now."
            key = key_of(self._referents(key)[0].name)
        typed = " ".join(key)
        if verb != "drop" and self.memory.is_dark:
            return TOO_DARK
        be = "are" if re.search("[^isu]s$", typed) and "of" not in key else "is"
        lack = f"You have no {typed}." if verb == "drop" else f"There {be} no {typed} here."
        spellings = {
            spelling: item
            for item in self._all_at_hand
            for name in map(key_of, (item.name, *item.aliases))
            for spelling in (*name, " ".join(name))
        }
        near = misspelt(typed, spellings) or nearest(typed, spellings, _NEAR_ENOUGH)
        return f"{lack} Did you mean {definite(spellings[near])}?" if near else lack

    def is_room(self, key: Key) -> bool:
        return {*key} <= {"here", "around", "room", "place", *key_of(self.room.name)}

    def is_scenery(self, key: Key) -> bool:
        """Whether the prose speaks of it, though it is no item's name and is not at hand."""
        if key in (*THINGS, *PEOPLE) or key in self._nouns.names or self.at_hand(key):
            return False
        if self.memory.is_dark:
            return key in FLOOR
        forms = ({word, f"{word}s", word.removesuffix("s")} for word in key)
        return self.is_room(key) or all(each & (self.prose | _EVERYWHERE) for each in forms)

    @cached_property
    def prose(self) -> set[str]:
        """The words of what can be read here, as it now stands."""
        room = self.room
        texts = [room.text, *(way.refusal for way in room.exits)]
        texts += [item.text for item in self._all_at_hand]
        ways = (way.name for way in room.exits if self.memory.is_listed(way))
        return {*key_of(" ".join([room.name, *ways, *map(self.memory.prose, texts)]))}

    @cached_property
    def _all_at_hand(self) -> list[Item]:
        return self._near(self._world.items)

    def _near(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if self.memory.at_hand(item.number)]

    def _referents(self, key: Key) -> list[Item]:
        last, items = self.memory.last_named, self._world.items
        named = [items[last - 1]] if 0 < last <= len(items) else []
        if key in PEOPLE:
            people = self._near(item for item in items if item.character or not item.article)
            return [item for item in named if item in people] or people
        return named if key in THINGS else []

    def _suits(self, item: Item, verb: str) -> bool:
        """Of several items with the name, whether this is one that the verb could mean."""
        place = self.memory.place(item.number)
        match verb:
            case "take":
                return place not in (CARRIED, WORN)
            case "drop":
                return self.memory.is_held(item.number)
            case "take off":
                return place == WORN
            case "wear":
                return item.wearable and place != WORN
            case "talk" | "ask":
                return item.character
        return True


def definite(item: Item) -> str:
    return f"the {item.name}" if item.article else item.name
