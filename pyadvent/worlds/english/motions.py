"""Lines that go somewhere."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyadvent.english.answers import ONE_AT_A_TIME, Unclear
from pyadvent.english.words import SEVERAL, WAYS
from pyadvent.worlds.engine2.vocabulary import Vocabulary
from pyadvent.worlds.english.scene import Scene
from pyadvent.worlds.model import COMPASS, Exit, World
from pyadvent.worlds.names import Key, key_of

if TYPE_CHECKING:
    from pyadvent.english.grammar import Command

WHICH_WAY = "Which way? DOORS lists the ways out."
_INWARD = ("enter", "in", "into", "inside", "board")
_OUTWARD = ("exit", "out", "outside", "leave")
_UP_AND_DOWN = {"upstairs": "up", "ascend": "up", "downstairs": "down", "descend": "down"}
VERBS = ("GO", "climb", "follow", "back", "cross", "crawl", *_INWARD, *_OUTWARD, *_UP_AND_DOWN)
_IN_FULL = {short: name for name, short in COMPASS.items()}


class Motions:
    """Each method gives the name of an exit, which this room need not have."""

    def __init__(self, world: World, vocabulary: Vocabulary) -> None:
        self._world, self._names = world, vocabulary.motions
        self._named = {
            tuple(words.lower().split()): name
            for words, name in vocabulary.motion_words.items()
            if name in world.named_ways
        }

    def named(self, words: Key) -> str | None:
        return self._named.get(words)

    def named_here(self, words: Key, scene: Scene) -> str | None:
        """A way of this room that is no secret may be called by a part of its name."""
        listed = {way.name for way in scene.room.exits if scene.memory.is_listed(way)}
        names = {name for key, name in self._named.items() if name in listed and {*words} <= {*key}}
        return names.pop() if words and len(names) == 1 else None

    def way(self, command: Command, scene: Scene) -> str:
        """Raises Unclear."""
        from pyadvent.english.grammar import PREPOSITIONS

        words = command.words
        small = (*PREPOSITIONS, *_OUTWARD, "back", "up", "by", "along", "of", "here")
        goal = tuple(word for word in words if word not in small)
        if name := self.named(words) or self.named(goal) or self.named_here(goal, scene):
            return name
        if any(word in SEVERAL for word in words):
            raise Unclear(ONE_AT_A_TIME)
        direction = _IN_FULL.get(command.direction, command.direction)
        if not direction and words[:1] in (("up",), ("down",)):  # after CLIMB
            direction, words = words[0], words[1:]
        # In "go up the path", "up" is a direction only if the room has a way up.
        if direction and (not words or (goal and self._describes(direction, goal, scene))):
            name = direction if command.rank == 1 else f"{direction} {command.rank}"
            if name not in self._names:
                raise Unclear("Can't go that way.")
            return name
        said = {command.verb, *words}
        implied = [_UP_AND_DOWN[word] for word in sorted(said & _UP_AND_DOWN.keys())]
        implied += ["out"] if said & {*_OUTWARD} else ["in"] if said & {*_INWARD} else []
        goal = tuple(word for word in goal if word not in _UP_AND_DOWN)
        if implied and not (goal or direction):
            return implied[0]
        if goal and direction in ("", "up", "down"):
            is_leaving = "out" in implied or "from" in said
            if len(ways := self._ways_to(goal, scene, by_name=not is_leaving)) == 1:
                return ways[0].name
            if not (ways or direction):
                implied += ["up", "down"] * (command.verb == "climb")
                here = [way for way in implied if self._describes(way, goal, scene)]
                if len(here) == 1:
                    return here[0]
        if "in" in implied and scene.at_hand(goal):
            raise Unclear("You can't get into that.")
        raise Unclear(WHICH_WAY)

    def _describes(self, direction: str, key: Key, scene: Scene) -> bool:
        """Whether there is such a way, and these words only describe it or where it leads."""
        way = scene.room.exit(direction)
        if way is None or ((ways := self._ways_to(key, scene)) and way not in ways):
            return False
        beyond = key_of(self._world.room(way.end).name) if scene.memory.is_listed(way) else ()
        return bool(ways or scene.at_hand(key)) or {*key} <= {*WAYS, *scene.prose, *beyond}

    def _ways_to(self, key: Key, scene: Scene, by_name: bool = True) -> list[Exit]:
        """The exits that have a door of this name, or else lead to such a room. None is secret."""
        ways = list(filter(scene.memory.is_listed, scene.room.exits))
        doors = {item.number for item in scene.at_hand(key)}
        return [way for way in ways if way.door in doors] or [
            way for way in ways if by_name and {*key} <= {*key_of(self._world.room(way.end).name)}
        ]
