"""What a lens shows, in the shapes that users of Jericho know."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from pyadvent.guide.data import data_for
from pyadvent.job.job import Job
from pyadvent.programs.lens import CARRIED, Thing, View, Word
from pyadvent.programs.program import Program

# Commands about the game, and not in it.
META_VERBS = ("quit", "score", "suspend", "hours", "brief", "inventory", "help", "doors")

PLAYER = CARRIED  # as an object's number, so that it is the parent of what is carried
STATE_BITS = 32

Name = tuple[str, str, str]  # a word for a thing, its part of speech, and where it was found


class RoomNumber(int):
    """A program numbers its rooms and its things apart. By this, `get_object` knows a room's."""

    __slots__ = ()


class GameObject(NamedTuple):
    """A room, a thing or the player. As in Jericho, equality ignores `sibling` and `child`."""

    num: int
    name: str
    kind: Literal["room", "thing", "player"] = "room"
    parent: int = 0  # a room, PLAYER, or 0 if it is nowhere
    word: str = ""  # what to type for a thing
    state: int = 0  # as the program has it, such as 1 for a lit lamp
    sibling: int = 0  # the next thing with the same parent
    child: int = 0  # the first thing whose parent this is

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameObject) and self[:-2] == other[:-2]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:-2])

    @property
    def attr(self) -> list[int]:
        """The bits of its state, lowest first."""
        return [self.state >> bit & 1 for bit in range(STATE_BITS)]

    @property
    def properties(self) -> list[int]:
        """No lens knows any, but code that was written for Jericho asks."""
        return []


NOWHERE = GameObject(RoomNumber(0), "")


class DictionaryWord(NamedTuple):
    word: str
    is_noun: bool = False
    is_verb: bool = False
    is_dir: bool = False
    is_meta: bool = False
    is_special: bool = False  # a magic word
    is_adj: bool = False
    is_prep: bool = False
    is_plural: bool = False  # no lens knows it, but code that was written for Jericho asks

    def __repr__(self) -> str:
        return self.word

    def pos(self) -> list[str]:
        """Its parts of speech, such as `["verb", "meta"]`."""
        parts = "noun", "verb", "prep", "meta", "plural", "dir", "adj", "special"
        return [part for part in parts if getattr(self, f"is_{part}")]


def dictionary(view: View) -> list[DictionaryWord]:
    meta = {meaning(view.lookup(verb)) for verb in META_VERBS}
    return sorted(
        DictionaryWord(
            word.text.lower(),
            is_noun=word.kind == "thing",
            is_verb=word.kind == "verb",
            is_dir=word.kind == "motion" and not word.magic,
            is_meta=word.kind == "remark" or meaning(word) in meta,
            is_special=word.magic,
            is_adj=word.kind == "adjective",
            is_prep=word.kind == "preposition",
        )
        for word in view.vocabulary()
    )


def meaning(word: Word | None) -> tuple[str, int] | None:
    """What synonyms share."""
    return None if word is None else (word.kind, word.number)


def noun(view: View, thing: Thing) -> str:
    """A thing's word, in full if its name has it: `bottle`, where the program keeps BOTTL."""
    word = None if " " in thing.word else view.lookup(thing.word)
    parts = re.findall(r"[a-z0-9]+", thing.name.lower())
    return next((part for part in parts if word and view.lookup(part) == word), thing.word.lower())


def bits(state: int) -> list[int]:
    """Those of `GameObject.attr` that are set."""
    return [bit for bit in range(STATE_BITS) if state >> bit & 1] if state else []


def wandering(program: Program, view: View) -> set[int]:
    """The things that move by themselves, and what they hold."""
    found = set(data_for(program).wandering)
    return found and found | {n for n, _, _ in view.things() if view.holder_of(n) in found}


def unseen(view: View) -> list[Thing]:
    """The things in the player's room that are in the dark, or shut away."""
    room, seen = view.room, {*view.visible, *view.carried}
    return [t for t in view.things() if view.place_of(t.number) == room and t not in seen]


def unseen_nouns(view: View) -> set[str]:
    seen = {noun(view, thing) for thing in (*view.visible, *view.carried)}
    return {noun(view, thing) for thing in unseen(view) if thing.word} - seen


def names_at_hand(view: View, with_unseen: bool) -> dict[str, list[Name]]:
    """By each thing's name, the dictionary's words for it, with its noun first."""
    sources = {"LOC": view.visible, "INV": view.carried}
    sources["OBJTREE"] = tuple(unseen(view) if with_unseen else ())
    found: dict[str, list[Name]] = {}
    for source, near in sources.items():
        for thing in (thing for thing in near if thing.word):
            phrase = noun(view, thing)
            *adjectives, last = [phrase] if view.lookup(phrase) else phrase.split()
            names = [(last, "NOUN", source), *((word, "ADJ", source) for word in adjectives)]
            found.setdefault(thing.name, names)
    if view.lookup("all"):
        found["all"] = [("all", "NOUN", "LOC")]
    return found


def facts(job: Job) -> list[int]:
    """The words that hold the rest of the game's world, such as which puzzles are solved."""
    lens = job.program.lens
    return [job.machine.read(at) for addresses in lens.facts for at in addresses] if lens else []
