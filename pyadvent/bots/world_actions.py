"""What a world's rules say of the commands that can do something in it."""

import re
from functools import lru_cache
from typing import Any

from pyadvent.machine.image import Image
from pyadvent.programs.lens import Read
from pyadvent.worlds.english import Commands
from pyadvent.worlds.model import Item, World
from pyadvent.worlds.turn import roll
from pyadvent.worlds.verbs import SLOT

MOST_ROLLS = 4  # of the dice, by a command that has no effect but a reply chosen by chance
_REMEMBERED = 20_000  # lines


class WorldActions:
    """It follows the table of verbs in `worlds/turn.py`. Where it is in doubt, a line can act."""

    def __init__(self, world: World, image: Image[Any]) -> None:
        vocabulary = Commands(world).vocabulary
        self._items = dict(zip(vocabulary.item_words, world.items, strict=True))
        self._topics = vocabulary.topic_words
        self._patterns = [pattern for rule in world.rules for pattern in rule.actions]
        self._phrases = [
            (name, _expression(phrase, ends_in_topic=name == "ask"))
            for name, verb in world.verbs.items()
            for phrase in verb.phrases
        ]
        named = {each.verb for rule in world.rules for each in (*rule.actions, *rule.exceptions)}
        self.idle = next((verb for verb in ("wait", "look", "inventory") if verb not in named), "")
        self.can_act = lru_cache(_REMEMBERED)(self._can_act)
        self.dice = image.variables[image.main]["DICE"].address
        self._most_rolls = MOST_ROLLS if world.has_chance else 0

    def next_dice(self, read: Read) -> list[int]:
        """The state of the dice after each of the next few rolls."""
        states = [read(self.dice)]
        for _ in range(self._most_rolls):
            states.append(roll(states[-1], 1)[0])
        return states[1:]

    def _can_act(self, sent: str) -> bool:
        """Whether a line for the program may do more than let a turn pass."""
        readings = [
            (verb, match.groups())
            for verb, expression in self._phrases
            if (match := expression.fullmatch(sent))
        ]
        return not (self.idle and readings) or any(self._acts(*each) for each in readings)

    def _acts(self, verb: str, words: tuple[str, ...]) -> bool:
        names = words[:1] if verb == "ask" else words
        if verb == "go" or not all(name in self._items for name in names):
            return True
        items = [self._items[name] for name in names]
        item, other = [*(each.number for each in items), 0, 0][:2]
        if verb == "ask":
            other = self._topics.get(words[-1], 0)
        return _acts_by_itself(verb, items) or any(
            pattern.verb in (None, verb)
            and pattern.item in (None, item)
            and pattern.other in (None, other)
            for pattern in self._patterns
        )


def _acts_by_itself(verb: str, items: list[Item]) -> bool:
    if verb in ("search", "take", "drop", "take off"):
        return True
    if verb in ("open", "close", "lock", "unlock"):  # these can find a key, and start its rules
        return bool(items[0].opens or items[0].locked or items[0].key or items[0].door)
    if verb in ("put in", "put on"):
        return bool(items[1].holds)
    if verb in ("light", "extinguish"):
        return items[0].light
    return (verb == "wear" and items[0].wearable) or (verb == "eat" and bool(items[0].edible))


def _expression(phrase: tuple[str, ...], ends_in_topic: bool) -> re.Pattern[str]:
    parts = [r"(\S+)" if word == SLOT else re.escape(word.upper()) for word in phrase]
    if ends_in_topic and phrase[-1] == SLOT:
        parts[-1] = "(.+)"
    return re.compile(" ".join(parts))
