"""What a lens shows, in the shapes that users of Jericho know."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from pyadvent.programs.lens import Thing, View, Word

# Commands about the game, and not in it.
META_VERBS = ("quit", "score", "suspend", "hours", "brief", "inventory", "help", "doors")


class GameObject(NamedTuple):
    """A room or a thing. Each kind is numbered from 1, as the program numbers it."""

    num: int
    name: str
    kind: Literal["room", "thing"] = "room"
    parent: int = 0  # a thing's room, -1 if it is carried, or 0 if it is nowhere
    word: str = ""  # what to type for a thing


NOWHERE = GameObject(0, "")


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
