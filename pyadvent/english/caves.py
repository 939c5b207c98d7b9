"""Plain English for the caves, which read two words: `pick up the lamp` becomes TAKE LAMP.

The nouns come from the program's lens. A line that the cave understands as it stands, or of which
the grammar makes nothing, such as an answer to a question, is sent as it was typed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from pyadvent.english import grammar
from pyadvent.english.answers import ONE_AT_A_TIME, Answer, answer
from pyadvent.english.words import PRONOUNS, SEVERAL, nearest

# The caves have no USE. These are the uses that give no puzzle away: alone, and on something.
USES = {
    "KEYS": ("UNLOCK", "UNLOCK"),
    "LAMP": ("ON", ""),
    "FOOD": ("EAT", "FEED"),
    "WATER": ("DRINK", "WATER"),
    "OIL": ("", "OIL"),
}


class Word(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def number(self) -> int: ...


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
    def lookup(self, word: str, /) -> Word | None: ...


def translate(line: str, view: View) -> str | Answer:
    return _Sentence(line, view).translate()


class _Sentence:
    def __init__(self, line: str, view: View) -> None:
        self._line = line
        self._view = view

    def translate(self) -> str | Answer:
        command, typed = grammar.parse(self._line), self._line.split()
        if command is None:
            return self._line
        verb, words = command.verb, command.words
        # The cave reads five letters, and would take NORTHEAST for NORTH.
        too_long = command.direction in grammar.DIAGONALS and typed[-1].lower() != command.direction
        if len(typed) <= 2 and not too_long and self._is_understood(typed):
            return self._line
        if verb == "EXAMINE" and typed[0].lower() == "read" and self._kind("read"):
            verb = "read"
        if verb == "give" and self._noun(words) == "food":
            verb = "feed"
        if verb not in ("GO", "USE") and not self._kind(verb):
            return self._line
        if self._names_several(command):
            return answer(ONE_AT_A_TIME)
        if verb == "GO":
            return self._motion(command)
        if verb == "USE":
            return self._use(command) if words else self._line
        if verb == "feed":
            words = tuple(word for word in words if word != "food")
        if not words or words in PRONOUNS or words[0] == "from":  # DRINK STREAM would walk
            return verb.upper()
        noun = self._noun(words)
        if noun is None:
            takes_things = self._kind(verb) == "verb" and verb != "say"
            return self._no_such(words) if takes_things or verb == "EXAMINE" else self._line
        if verb in ("ON", "OFF") and self._kind(noun) == "verb":  # OFF LIGHT would light it
            return verb
        if "leave" in self._line.lower().split() and self._kind(noun) == "motion":
            return "LEAVE"
        return f"{verb} {noun}".upper()

    def _names_several(self, command: grammar.Command) -> bool:
        """Two words have room for only one thing, or one way."""
        words = command.words
        if command.verb in ("TAKE", "DROP") and {"all", "everything"} & {*words}:
            return True
        known = [word for word in words if self._kind(word) and word not in grammar.PREPOSITIONS]
        parted = "," in self._line or any(word in SEVERAL for word in words)
        return parted and len(known) + bool(command.direction) > 1

    def _motion(self, command: grammar.Command) -> str:
        """A direction outranks a place, as in `go down the steps`."""
        way, words = command.direction, command.words
        if way in ("up", "down") and words == ("stream",):
            way += "stream"
        elif not way and words[:1] == ("out",):
            way = "out"
        motions = [word for word in words if self._kind(word) == "motion" and "from" not in words]
        way = way or "".join(motions[-1:])
        return way.upper() or self._line

    def _is_understood(self, typed: list[str]) -> bool:
        """The cave would take LEAVE LAMP for a way out, and TAKE THE for an unknown thing."""
        kinds = [self._kind(word) for word in typed]
        return all(kinds) and (typed[0].lower(), kinds[-1]) != ("leave", "thing")

    def _kind(self, word: str) -> str | None:
        known = self._view.lookup(word)
        return known.kind if known else None

    def _noun(self, words: Sequence[str]) -> str | None:
        """The head of a phrase: CAGE of `bird cage`, BOTTLE of `bottle of water`, and KEYS of
        `set of keys`."""
        ends = (at for at, word in enumerate(words) if at and word in grammar.PREPOSITIONS)
        phrase = [word for word in words[: next(ends, None)] if word not in grammar.PREPOSITIONS]
        parts = [part.split() for part in " ".join(phrase).split(" of ")]
        known = [word for part in parts for word in reversed(part) if self._kind(word)]
        return min(known, key=lambda word: self._kind(word) != "thing", default=None)

    def _use(self, command: grammar.Command) -> str | Answer:
        first, second = next(iter(command.splits()), (command.words, ()))
        tool, target = self._noun(first), self._noun(second)
        if tool is None or (second and target is None):
            return self._no_such(second if tool else first)
        meant = self._view.lookup(tool)
        for name, verbs in USES.items():
            word, verb = self._view.lookup(name), verbs[bool(target)]
            if (
                word
                and meant
                and (word.kind, word.number) == (meant.kind, meant.number)
                and self._kind(verb)
            ):
                return f"{verb} {target or ('' if name == 'KEYS' else tool)}".strip().upper()
        return answer(f"The cave has no word USE. Say what to do with the {tool}.")

    def _no_such(self, words: Sequence[str]) -> Answer:
        """Only what the player can see is suggested."""
        view = self._view
        names = (f"{thing.word} {thing.name}" for thing in (*view.visible, *view.carried))
        nouns = [word for word in " ".join(names).lower().split() if self._kind(word) == "thing"]
        near = next(filter(None, (nearest(word, nouns) for word in reversed(words))), None)
        advice = f" Did you mean the {near}?" if near else ""
        return answer(f"No such item '{' '.join(words)}'.{advice}")


def _same(word: Word, other: Word) -> bool:
    return (word.kind, word.number) == (other.kind, other.number)
