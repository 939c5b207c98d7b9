"""Turns a line of plain English into the command that a world's program reads, such as TAKE COIN.

A line that names no command or no item is answered here, and so costs no turn.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.programs.program import Answer
from pyadvent.worlds import names
from pyadvent.worlds.cards import wrap
from pyadvent.worlds.model import CARRIED, DIRECTIONS, Item, World, motion_word
from pyadvent.worlds.names import Key, key_of, nearest

if TYPE_CHECKING:
    from pyadvent.machine.machine import Machine
    from pyadvent.worlds.grammar import Command

_OTHER_WAYS = {
    (way,) for way in ("ne", "nw", "se", "sw", "northeast", "northwest", "southeast", "southwest")
} | {("in",), ("out",)}
_EVERYTHING = (("all",), ("everything",))
_SEVERAL = ("and", "all", "everything")
_PRONOUNS = (("it",), ("them",))
_USES = ("ON", "OFF", "put", "give", "light", "insert")
_OPENINGS = ("OPEN", "unlock")


class Unclear(Exception):
    """Its text is the reply to the player."""


def answer(text: str) -> Answer:
    return Answer("".join(f"{line}\n" for line in wrap(text)))


class WorldInterpreter:
    def __init__(self, world: World) -> None:
        self._world = world
        self._words = names.item_words(world)
        self._motions = names.motions(world)
        self._pairs = {(rule.item, rule.other) for rule in world.rules}

    def __call__(self, line: str, machine: Machine) -> str | Answer:
        from pyadvent.worlds import grammar

        command = grammar.parse(line)
        if command is None:
            return answer("Say what to do, or HELP.")
        if command.verb in grammar.ALONE:
            return command.verb
        if command.direction:
            word = motion_word(command.direction, command.rank)
            known = command.rank > 0 and word in self._motions
            return word if known else answer("Can't go that way.")
        if (command.words if command.verb == "GO" else (command.verb,)) in _OTHER_WAYS:
            return answer("Can't go that way.")
        if command.verb == "GO":
            return answer("Which way? DOORS lists the ways out.")
        try:
            return self._deed(command, _Scene(machine))
        except Unclear as unclear:
            return answer(str(unclear))

    def _deed(self, command: Command, scene: _Scene) -> str:
        verb, words = command.verb, command.words
        if verb not in (*names.VERBS, *_USES, *_OPENINGS):
            raise Unclear(f"Sorry, I don't understand '{verb}'. {self._advice(command, scene)}")
        if not words:
            raise Unclear(f"{'Use' if verb in ('ON', 'OFF') else verb.capitalize()} what?")
        if words in _EVERYTHING and verb in ("TAKE", "DROP"):
            return f"{verb} {names.ALL}"
        if any(word in words and word not in self._index[1] for word in _SEVERAL):
            raise Unclear("One thing at a time, please.")
        with_tool = "with" in words[1:-1] and not self._called(words)
        if verb in _OPENINGS:
            verb = "USE" if with_tool else "OPEN"
        verb = "USE" if verb in _USES else verb
        items = self._objects(command._replace(verb=verb), scene)
        if with_tool and len(items) == 2:
            # WITH may name the two in either order, and USE takes them in the author's.
            orders = [items[::-1], items] if command.verb in _OPENINGS else [items, items[::-1]]
            ruled = [pair for pair in orders if (pair[0].number, pair[1].number) in self._pairs]
            if not ruled and command.verb in _OPENINGS:
                verb, items = "OPEN", items[:1]
            else:
                items = (ruled or orders)[0]
        return " ".join([verb, *(self._words[item.number - 1] for item in items)])

    def _advice(self, command: Command, scene: _Scene) -> str:
        """For a verb that is not known."""
        from pyadvent.worlds.grammar import VERB_WORDS

        verbs = [verb for verb in VERB_WORDS if not (command.words and verb in DIRECTIONS)]
        if near := nearest(command.verb, verbs):
            return f"Did you mean {near.upper()}?"
        if any(map(scene.is_near, self._called(command.words))):
            return f"Try USE {' '.join(command.words).upper()}."
        return "HELP lists the commands."

    def _objects(self, command: Command, scene: _Scene) -> list[Item]:
        verb, words = command.verb, command.words
        readings: list[tuple[Key, ...]] = [(words,), *command.splits()]
        if verb == "USE":
            readings += [(words[:at], words[at:]) for at in range(1, len(words))]
        else:  # as in "take the coin from the chest"
            readings = [reading[:1] for reading in readings]
        for reading in readings:
            if all(key in _PRONOUNS or self._called(key) for key in reading):
                break
        else:
            reading = readings[bool(command.splits())]
        return [self._choose(key, verb, scene) for key in reading]

    @cached_property
    def _index(self) -> tuple[dict[Key, list[Item]], dict[str, list[tuple[set[str], Item]]]]:
        """The items by their whole names, and by each word that may describe them."""
        whole: dict[Key, list[Item]] = {}
        by_word: dict[str, list[tuple[set[str], Item]]] = {}
        for item, word in zip(self._world.items, self._words, strict=True):
            keys = {key_of(name) for name in (item.name, *item.aliases, word)}
            for key in keys:
                whole.setdefault(key, []).append(item)
            parts = {part for key in keys for part in key}
            states = {"open"} if item.opens else set()
            states |= {"broken"} if item.fragile else set()
            for part in parts - {"of", "in", "on"}:
                by_word.setdefault(part, []).append((parts | states, item))
        return whole, by_word

    def _called(self, key: Key) -> list[Item]:
        """Those with this name or alias come first, then those that these words describe."""
        whole, by_word = self._index
        described = [
            item for word in key for parts, item in by_word.get(word, ()) if parts >= {*key}
        ]
        return list(dict.fromkeys([*whole.get(key, ()), *described]))

    def _choose(self, key: Key, verb: str, scene: _Scene) -> Item:
        items = self._called(key)
        if not items and key in _PRONOUNS:
            if 0 < scene.last_named <= len(self._world.items):
                return self._world.item(scene.last_named)
            raise Unclear(f"I don't know what '{key[0]}' means just now.")
        if not items:
            raise Unclear(self._no_such(" ".join(key), scene))
        at_hand = [item for item in items if scene.is_near(item)]
        if not at_hand:  # which the program will say, without giving away a name not yet seen
            if len(items) > 1 or items[0] not in self._index[0].get(key, ()):
                lack = "You have no {}." if verb == "DROP" else "There is no {} here."
                raise Unclear(lack.format(" ".join(key)))
            return items[0]
        if verb in ("TAKE", "DROP"):
            at_hand = [i for i in at_hand if scene.is_carried(i) == (verb == "DROP")] or at_hand
        at_hand = [item for item in at_hand if key_of(item.name) == key] or at_hand
        choices = list(dict.fromkeys(map(_definite, at_hand)))
        if len(choices) > 1:
            raise Unclear(f"Which do you mean: {', '.join(choices[:-1])} or {choices[-1]}?")
        return at_hand[0]

    def _no_such(self, typed: str, scene: _Scene) -> str:
        """What is at hand is suggested first, and what is hidden never."""
        items = self._world.items
        for some in filter(scene.is_near, items), filter(scene.is_in_the_open, items):
            spellings = {
                spelling: item
                for item in some
                for key in map(key_of, (item.name, *item.aliases))
                for spelling in (*key, " ".join(key))
            }
            if near := nearest(typed, spellings):
                return f"No such item '{typed}'. Did you mean {_definite(spellings[near])}?"
        return f"No such item '{typed}'."


class _Scene:
    """Where the items are, from the program's memory."""

    def __init__(self, machine: Machine) -> None:
        variables = machine.image.variables[machine.image.main]
        self._read = machine.read
        self._room = machine.read(variables["LOC"].address)
        self.last_named = machine.read(variables["THING"].address)  # by the last command, or 0
        self._place, self._state = (variables[name].address - 1 for name in ("PLACE", "STATE"))

    def is_carried(self, item: Item) -> bool:
        return self._read(self._place + item.number) == CARRIED

    def is_in_the_open(self, item: Item) -> bool:
        return self._read(self._state + item.number) >= 0 != self._read(self._place + item.number)

    def is_near(self, item: Item) -> bool:
        place = self._read(self._place + item.number)
        return place in (CARRIED, self._room) and self.is_in_the_open(item)


def _definite(item: Item) -> str:
    return f"the {item.name}" if item.article else item.name
