"""The commands that might do something where a player stands, in the order of preference."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, permutations, product

from pyadvent.bots.action_notes import ActionNotes
from pyadvent.bots.objects import META_VERBS, meaning, noun
from pyadvent.programs.lens import DIRECTIONS, Read, Thing, View

ANSWERS = ("yes", "no")
MAX_OF_A_PATTERN = 1000
SLOT = re.compile(r"\{([^{}]*)\}")
# Of several commands that do the same, the first that is tried is the one listed.
_USUAL_VERBS = (
    "take", "drop", "open", "close", "light", "extinguish", "use", "eat", "drink", "fill", "pour",
    "wave", "attack", "throw", "feed", "read", "examine", "search", "break", "blast",
)  # fmt: skip

Fillings = Iterator[tuple[int, ...]]  # of a pattern's slots, with things
Sieve = Callable[[str, Fillings], Fillings]  # keeps those with which a pattern can act


class Candidates:
    """It holds what never changes in a program, and follows the machine of its view.

    Those that the notes know to be useless are left out. With empty notes, none is.
    """

    def __init__(self, view: View, notes: ActionNotes, two_objects: bool) -> None:
        self._view, self._notes, self._two_objects = view, notes, two_objects
        self._nouns = {thing.number: noun(view, thing) for thing in view.things() if thing.word}
        self._verbs = {text: notes.verbs.get(number) for text, number in _verbs(view)}
        self._directions = list(direction_words(view).values())
        self._motions: dict[int | None, list[str]] = {}
        self.ignore_nouns = {
            text for text, verb in self._verbs.items() if verb and verb.ignores_noun
        }

    def here(self, *memories: Read, sieve: Sieve | None = None) -> list[str]:
        """A verb is tried if the notes say that it can act in any of these memories."""
        room = self._view.room
        if room not in self._motions:
            self._motions[room] = self._motions_from(room)
        has_patterns = bool(self._view.commands())
        commands = self._by_pattern(sieve) if has_patterns else self._verb_commands(memories)
        answers = () if self._notes.verbs and self._view.asking is False else ANSWERS
        return list(dict.fromkeys([*answers, *self._motions[room], *commands]))

    def _motions_from(self, room: int | None) -> list[str]:
        view = self._view
        if not view.passages():
            words = [word.text for word in view.vocabulary() if word.kind == "motion"]
            return self._directions + [word.lower() for word in words]
        ways = [way for way in view.passages() if way.start == room]
        words = self._directions + [word.lower() for way in ways for word in way.words]
        if not self._notes.only_exits:
            return words
        rank = {meaning(view.lookup(word)): at for at, word in reversed([*enumerate(words)])}
        wanted: set[int] = set()
        for way in ways:  # the words of a passage that is always open all do the same
            ranks = sorted(rank[meaning(view.lookup(word))] for word in way.words)
            wanted.update(ranks if way.condition else ranks[:1])
        return [words[at] for at in sorted(wanted)]

    def _verb_commands(self, memories: tuple[Read, ...]) -> Iterator[str]:
        view, nouns, implied = self._view, self._nouns, self._notes.implied
        room = view.room
        unlit = [number for number in nouns if view.place_of(number) == room] if room else []
        seen = [thing.number for thing in (*view.visible, *view.carried) if thing.word]
        near = list(dict.fromkeys(seen + unlit))
        things = dict.fromkeys([nouns[number] for number in near])  # two can go by one name
        for text, verb in self._verbs.items():
            fit = near if verb is None else verb.acts_on(memories, near)
            if names := {nouns[number] for number in fit}:
                yield from (f"{text} {name}" for name in things if name in names)
        has_thing = implied is not None and any(map(implied, memories))
        for text, verb in self._verbs.items():
            if verb is None or has_thing or verb.acts_on(memories, [0]):
                yield text
        if self._two_objects:
            yield from (f"use {tool} on {target}" for tool, target in permutations(things, 2))

    def _by_pattern(self, sieve: Sieve | None) -> Iterator[str]:
        """A {slot} takes each thing at hand that is of all its sorts. None is in two at once."""
        view, nouns = self._view, self._nouns
        carried = view.carried
        near = [thing for thing in (*view.visible, *carried) if thing.word]

        def fits(thing: Thing, sort: str) -> bool:
            if sort in ("held", "loose"):
                return (thing in carried) == (sort == "held")
            return view.is_a(thing.number, sort)

        @cache
        def fitting(sorts: str) -> list[int]:
            return [thing.number for thing in near if all(fits(thing, s) for s in sorts.split())]

        for pattern in view.commands():
            first, *texts = SLOT.split(pattern)[::2]
            fillings = islice(product(*map(fitting, SLOT.findall(pattern))), MAX_OF_A_PATTERN)
            for things in sieve(pattern, fillings) if sieve else fillings:
                if len(set(things)) == len(things):
                    filled = (nouns[n] + text for n, text in zip(things, texts, strict=True))
                    yield first + "".join(filled)


def direction_words(view: View) -> dict[str, str]:
    """What to type for each direction that the program has: to a cave, NORTHEAST is NORTH."""
    return {
        direction: word.lower()
        for direction, short in DIRECTIONS.items()
        for word in (short, direction)
        if (known := view.lookup(word)) and known.direction == direction
    }


def _verbs(view: View) -> Iterator[tuple[str, int]]:
    """A word for each verb, and its number."""
    seen = {meaning(view.lookup(verb)) for verb in META_VERBS}
    for text in (*_USUAL_VERBS, *(word.text.lower() for word in view.vocabulary())):
        word = view.lookup(text)
        if word and word.kind == "verb" and meaning(word) not in seen:
            seen.add(meaning(word))
            yield text, word.number
