"""An action, as its world's program reads it and as a player would type it."""

from collections.abc import Iterable
from functools import cached_property

from pyadvent.english.words import DIRECTIONS
from pyadvent.worlds.engine2.vocabulary import Vocabulary, motion_word, words_of
from pyadvent.worlds.english.phrases import Phrases
from pyadvent.worlds.english.scene import Nouns
from pyadvent.worlds.english.uses import Action, Uses
from pyadvent.worlds.model import COMPASS, Item, World
from pyadvent.worlds.names import key_of
from pyadvent.worlds.verbs import SLOT, Phrase

ALL = -1  # as the item of TAKE or DROP
# The shells take these for themselves, if the program has no such word.
_NOT_ALONE = ("undo", "hint", "hints", "map", "restart")


class Commands:
    """It has a world's words, and reads no game."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.vocabulary = Vocabulary(world)
        self.nouns = Nouns(world, self.vocabulary.item_words)
        self.phrases = Phrases(world, set(self.nouns.by_word))
        self.uses = Uses(world)

    def line(self, verb: str, item: int = 0, other: int = 0, direction: str = "") -> str | None:
        """What to type for an action, in any state. None if each such line means another.

        `other` is a topic for "ask", and `direction` is an exit's name.
        """
        if verb == "go":
            is_plain = direction.partition(" ")[0] in COMPASS or not self._is_taken(direction)
            return direction if is_plain else f"go {direction}"
        if item == ALL:
            return f"{verb} all"
        numbers = [item] if verb == "ask" else [item, other]
        action = Action(verb, tuple(self._world.item(n) for n in numbers if n))
        topic = [self.topic_words(other)] * (verb == "ask")
        phrase = self._phrase(verb, len(action.items) + len(topic))
        if phrase is None or self.uses.meant(action) != action:
            return None
        line = _filled(phrase, [*map(self.name, action.items), *topic])
        if not topic and self._count_readings(line) > 1:
            return _filled(phrase, map(self._word, action.items)).lower()
        return line

    def name(self, item: Item) -> str:
        """The fewest of its own words that mean no other item, or else its program's word."""
        key, word = key_of(item.name), self._word(item).lower()
        names = [(word,)] * (word in key) + [key[-1:], key]
        fit = (name for name in names if self.phrases.content((*name, "")) == (*name, ""))
        return " ".join(next((name for name in fit if self.nouns.called(name) == [item]), (word,)))

    def topic_words(self, topic: int) -> str:
        """For 0, a word that is no topic."""
        known = self.vocabulary.topic_words
        if topic:
            return next((words for words in known if known[words] == topic), "").lower()
        return self._no_topic

    def sent(self, action: Action, topic: str = "") -> str:
        """The line for the program."""
        objects = [*map(self._word, action.items), *[topic] * bool(topic)]
        phrase = self._phrase(action.verb, len(objects)) or ("use", SLOT, SLOT)
        return _filled(phrase, objects).upper()

    def going(self, way: str) -> str:
        """The line for the program, by an exit's name."""
        word = motion_word(way)
        is_taken = word in self.vocabulary.phrases or word in ("G", "AGAIN")
        # A shell goes on with a line only if each command starts with a word of the lens.
        return f"GO {word}" if is_taken or (way in COMPASS and way not in self.directions) else word

    @cached_property
    def directions(self) -> list[str]:
        """The six plain ones, and those of the others that the world has a use for."""
        world = self._world
        used = {way.direction for way in world.exits} | {*DIRECTIONS}
        used |= {action.direction or "" for rule in world.rules for action in rule.actions}
        return [name for name in COMPASS if name in used]

    def has_phrase(self, verb: str, objects: int) -> bool:
        return self._phrase(verb, objects) is not None

    @cached_property
    def _no_topic(self) -> str:
        words = {word for words in self.vocabulary.topic_words for word in words.split()}
        choices = ("anything", *(f"nothing{number}" for number in range(len(words) + 1)))
        return next(word for word in choices if words_of(word) not in words)

    def _word(self, item: Item) -> str:
        return self.vocabulary.item_words[item.number - 1]

    def _phrase(self, verb: str, objects: int) -> Phrase | None:
        phrases = self._world.verbs[verb].phrases
        return next((phrase for phrase in phrases if phrase.count(SLOT) == objects), None)

    def _is_taken(self, way: str) -> bool:
        return way in _NOT_ALONE or self.phrases.knows(way.partition(" ")[0])

    def _count_readings(self, line: str) -> int:
        readings = self.phrases.readings(tuple(line.split()))
        return sum(each.is_own and all(map(self.nouns.called, each.keys)) for each in readings)


def _filled(phrase: Phrase, objects: Iterable[str]) -> str:
    remaining = iter(objects)
    return " ".join(next(remaining) if word == SLOT else word for word in phrase)
