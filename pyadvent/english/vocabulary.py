"""What a player's words mean in a cave, by the vocabulary and the descriptions in its lens."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from pyadvent.english.words import Phrase, nearest

# A thing may be named with what it holds: "the bird cage", "the bottle of water".
HOLDERS = {"BIRD": "CAGE", "WATER": "BOTTLE", "OIL": "BOTTLE"}


class Word(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def number(self) -> int: ...
    @property
    def direction(self) -> str | None: ...
    @property
    def magic(self) -> bool: ...


class Thing(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def word(self) -> str: ...


class View(Protocol):
    """What a translation asks of a lens's view."""

    @property
    def visible(self) -> Sequence[Thing]: ...
    @property
    def carried(self) -> Sequence[Thing]: ...
    def things(self) -> Sequence[Thing]: ...
    def descriptions(self) -> frozenset[str]: ...
    def lookup(self, word: str, /) -> Word | None: ...


class Vocabulary:
    def __init__(self, view: View) -> None:
        self.view = view

    def kind(self, word: str) -> str | None:
        known = self.view.lookup(word)
        return known.kind if known else None

    def is_verb(self, word: str) -> bool:
        """WATER and OIL are things, but the caves also read WATER PLANT and OIL DOOR."""
        return self.kind(word) == "verb" or self.same(word, "WATER", "OIL")

    def _is_command(self, word: str) -> bool:
        """Whether it is a verb, a direction or a magic word, and so names nothing."""
        known = self.view.lookup(word)
        return bool(known and (known.kind == "verb" or known.direction or known.magic))

    def same(self, word: str, *others: str) -> bool:
        """Whether the cave takes the word for one of the others."""
        known = self.view.lookup(word)
        return known is not None and any(
            other and (other.kind, other.number) == (known.kind, known.number)
            for other in map(self.view.lookup, others)
        )

    def is_among(self, word: str, things: Sequence[Thing]) -> bool:
        return self.same(word, *(thing.word for thing in things))

    def holds(self, holder: str, content: str) -> bool:
        return any(self.same(content, a) and self.same(holder, b) for a, b in HOLDERS.items())

    def thing(self, phrase: Phrase) -> str | None:
        """The word for the thing that a phrase names, if all its other words describe that thing.

        That is CAGE for `bird cage`, BOTTLE for `bottle of water` and KEYS for `set of keys`.
        """
        for head in _heads(phrase):
            if self.kind(head) == "thing" and all(self._describes(w, head) for w in phrase):
                return head
        return None

    def _describes(self, word: str, thing: str) -> bool:
        if word in ("of", "all") or self.same(word, thing):
            return True
        if self.kind(word) == "thing":
            return self.holds(thing, word)
        names = (each.name.split() for each in self.view.things() if self.same(thing, each.word))
        if any(word in name for name in names):
            return True
        return not self._is_command(word) and self._near(word, thing)

    def is_place(self, phrase: Phrase) -> bool:
        """Whether it names a place or its scenery as the cave's descriptions do."""
        head = next(iter(_heads(phrase)), None)
        if head is None or self.kind(head) == "thing" or self._is_command(head):
            return False
        return all(
            word == "of" or (word == head and self.kind(word) == "motion") or self._near(word, head)
            for word in phrase
        )

    def _near(self, word: str, head: str) -> bool:
        """Whether one line of the descriptions has both the word, and the head or a synonym."""
        lines = _lines_by_word(self.view.descriptions()).get(word, ())
        return any(other == head or self.same(other, head) for line in lines for other in line)

    def no_such(self, phrase: Phrase) -> str:
        """Only what the player can see is suggested."""
        names = (f"{thing.word} {thing.name}" for thing in (*self.view.visible, *self.view.carried))
        nouns = [word for word in " ".join(names).lower().split() if self.kind(word) == "thing"]
        near = next(filter(None, (nearest(word, nouns) for word in reversed(phrase))), None)
        advice = f" Did you mean the {near}?" if near else ""
        return f"No such item '{' '.join(phrase)}'.{advice}"


def _heads(phrase: Phrase) -> list[str]:
    """The last word before each "of", and the last of all."""
    return [part.split()[-1] for part in " ".join(phrase).split(" of ") if part]


@lru_cache(8)
def _lines_by_word(descriptions: frozenset[str]) -> dict[str, list[list[str]]]:
    index: dict[str, list[list[str]]] = {}
    for line in descriptions:
        words = re.findall(r"[a-z0-9]+", line.lower().replace("'", ""))
        for word in words:
            index.setdefault(word, []).append(words)
    return index
