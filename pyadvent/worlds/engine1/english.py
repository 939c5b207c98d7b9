"""Turns a line of plain English into the command that a world's program reads, such as TAKE COIN.

Every content word of a line is accounted for, or nothing is sent: the line is then answered here,
and costs no turn.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.english.answers import ONE_AT_A_TIME, Answer, Unclear, answer
from pyadvent.english.words import DIRECTIONS, FLOOR, PRONOUNS, SEVERAL, nearest
from pyadvent.worlds.engine1 import names
from pyadvent.worlds.engine1.names import Key, motion_word, way_word
from pyadvent.worlds.engine1.scene import Nouns, Scene
from pyadvent.worlds.model import Item, World

if TYPE_CHECKING:
    from pyadvent.english.grammar import Command
    from pyadvent.machine.machine import Machine

_EVERYTHING = (("all",), ("everything",), ("it", "all"), ("all", "things"))
_MOVES = ("GO", "enter", "climb", "follow", "back", "exit", "in", "out")
_PLACINGS = ("put", "give", "insert")
_USES = ("USE", "ON", "OFF", "light", *_PLACINGS)
_OPENINGS = ("OPEN", "unlock")


class WorldInterpreter:
    def __init__(self, world: World) -> None:
        self._world = world
        self._motions = names.motions(world)
        self._ruled = {rule.actions[0][1:3] for rule in world.rules}

    @cached_property
    def _nouns(self) -> Nouns:
        return Nouns(self._world)

    def __call__(self, line: str, machine: Machine) -> str | Answer:
        from pyadvent.english import grammar

        command = grammar.parse(line)
        if command is None:
            return answer("Say what to do, or HELP.")
        if not all(self._nouns.called(pair) for pair in command.sentence_breaks):  # "Mr. Punch"
            return answer(ONE_AT_A_TIME)
        if command.verb in grammar.ALONE:
            return command.verb
        scene = Scene(self._world, self._nouns, machine)
        try:
            return (self._motion if command.verb in _MOVES else self._action)(command, scene)
        except Unclear as unclear:
            return answer(str(unclear))

    def _motion(self, command: Command, scene: Scene) -> str:
        from pyadvent.english.grammar import PREPOSITIONS

        if any(word in SEVERAL for word in command.words):
            raise Unclear(ONE_AT_A_TIME)
        goal = tuple(word for word in command.words if word not in (*PREPOSITIONS, "back", "up"))
        # In "go up the path", "up" is a direction only if the room has a way up.
        if command.direction and (
            not command.words or (goal and scene.describes_way(command.direction, goal))
        ):
            word = motion_word(command.direction, command.rank)
            if command.direction in DIRECTIONS and command.rank > 0 and word in self._motions:
                return word
            raise Unclear("Can't go that way.")
        leaving = {"exit", "out", "from"} & {command.verb, *command.words}
        if (
            goal
            and not (leaving or command.direction not in ("", "up", "down"))
            and len(ways := scene.ways_to(goal)) == 1
        ):
            return way_word(ways[0])
        raise Unclear("Which way? DOORS lists the ways out.")

    def _action(self, command: Command, scene: Scene) -> str:
        verb, words = command.verb, command.words
        if verb not in (*names.VERBS, *_USES, *_OPENINGS):
            return self._unknown(command, scene)
        if words[1:] and words[-1] == "here" and "here" not in self._nouns.by_word:
            command = command._replace(words=(words := words[:-1]))
        if not words:
            raise Unclear(f"{'Use' if verb in ('ON', 'OFF') else verb.capitalize()} what?")
        if words in _EVERYTHING and verb in ("TAKE", "DROP"):
            return f"{verb} {names.ALL}"
        if any(word in words and word not in self._nouns.by_word for word in SEVERAL):
            raise Unclear(ONE_AT_A_TIME)
        if verb not in ("TAKE", "EXAMINE") and (use := self._ruled_use(command, scene)):
            return use
        verb = "USE" if verb in _USES else "OPEN" if verb in _OPENINGS else verb
        keys = self._reading(command, verb)
        if verb != "USE" and len(keys) == 2:  # as in "take the coin from the chest"
            _expect_here(keys[1], scene)
            keys = keys[:1]
        if verb == "EXAMINE" and not scene.at_hand(keys[0]):
            if scene.is_room(words) or (len(words) == 1 and words[0] in DIRECTIONS):
                return "LOOK"
            if scene.is_scenery(keys[0]):
                raise Unclear("You see nothing special about that.")
        if verb != "DROP" and scene.is_scenery(keys[0]):
            raise Unclear("That is part of the scene: you can only USE something on it.")
        if len(keys) == 2 and scene.is_scenery(keys[1]):
            scene.item(keys[0], verb)
            raise Unclear("You can't use that here.")
        items = [scene.item(key, verb) for key in keys]
        if command.verb in _PLACINGS and len(items) == 1:
            raise Unclear(f"Say where too, as in {command.verb.upper()} this IN, ON or TO that.")
        return self._sent(verb, items)

    def _sent(self, verb: str, items: list[Item]) -> str:
        return " ".join([verb, *(self._nouns.words[item] for item in items)])

    def _names_items(self, *keys: Key) -> bool:
        return all(key in PRONOUNS or self._nouns.called(key) for key in keys)

    def _reading(self, command: Command, verb: str) -> tuple[Key, ...]:
        """The words as one name, or as two."""
        words, splits = command.words, command.splits()
        readings: list[tuple[Key, ...]] = [(words,), *splits]
        if verb == "USE":
            readings += [(words[:at], words[at:]) for at in range(1, len(words))]
        items = 2 if verb == "USE" else 1
        named = (keys for keys in readings if self._names_items(*keys[:items]))
        return next(named, readings[bool(splits)])

    def _ruled_use(self, command: Command, scene: Scene) -> str | None:
        """The USE that a rule is written for, if the words name a tool and what it is used on.

        That may be scenery, or nothing, if the rule is for the tool alone.
        """
        if self._names_items(command.words):
            return None
        for tool, target in _tools_and_targets(command):
            alone = command.verb not in ("DROP", "CLOSE") and (
                not target or scene.is_scenery(target)
            )
            keys = [tool] if alone else [tool, target]
            if all(key in PRONOUNS or scene.at_hand(key) for key in keys):
                items = [scene.item(key, "USE") for key in keys]
                if (items[0].number, 0 if alone else items[1].number) in self._ruled:
                    return self._sent("USE", items)
        return None

    def _unknown(self, command: Command, scene: Scene) -> str:
        """An unknown verb may stand for USE, as in "cut the rope with the knife"."""
        from pyadvent.english.grammar import VERB_WORDS

        verb, words = command.verb, command.words
        if verb in VERB_WORDS or len(verb) == 1:
            raise Unclear(f"Sorry, I don't understand that. {ONE_AT_A_TIME}")
        advice = "HELP lists the commands."
        if near := nearest(verb, [v for v in VERB_WORDS if not (words and v in DIRECTIONS)]):
            advice = f"Did you mean {near.upper()}?"
        elif use := self._ruled_use(command, scene):
            return use
        elif scene.at_hand(words):
            advice = f"Try USE {' '.join(words).upper()}."
        elif self._ruled:
            advice = "Most things are done with USE. HELP lists the commands."
        raise Unclear(f"Sorry, I don't understand '{verb}'. {advice}")


def _expect_here(key: Key, scene: Scene) -> None:
    """A place or a tool that the command does not need must at least be here."""
    key = key[1:] if key[0] == "of" and key[1:] else key
    if key not in (*FLOOR, *PRONOUNS) and not (scene.is_scenery(key) or scene.at_hand(key)):
        raise Unclear(f"There is no {' '.join(key)} here.")


def _tools_and_targets(command: Command) -> Iterator[tuple[Key, Key]]:
    """Each way to read the words as a tool and what it is used on, the likeliest first."""
    words, is_use = command.words, command.verb == "USE"
    if words[:1] == ("with",):
        yield words[1:], ()
    for first, second in command.splits():
        preposition = words[len(first)]
        if is_use or preposition not in ("with", "from", "out"):
            yield first, second
        if preposition == "with":
            yield second, first
        if is_use and preposition == "to":  # to dig, or to open the door
            yield first, second[1:]
