"""The shell's own words, and whose a word is."""

import re
from functools import lru_cache
from typing import Literal

from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.programs.lens import Thing, View

Word = Literal["undo", "again", "exits", "hint", "map", "restart"]

WORDS: dict[str, Word] = {
    "undo": "undo",
    "again": "again",
    "g": "again",
    "exits": "exits",
    "hint": "hint",
    "hints": "hint",
    "clue": "hint",
    "map": "map",
    "restart": "restart",
}
# As in "show me the map", "undo that move" and "give me a hint, please".
FILLERS = {
    "a", "another", "do", "game", "give", "i", "it", "last", "list", "me", "move", "my", "need",
    "please", "show", "that", "the", "try",
}  # fmt: skip
_STUCK = re.compile(  # less the fillers
    r"(a?m|im) stuck|what( should| can| to)?( now| next)?|how( can| to)? (play|start|win)( this)?"
)


def word_in(job: Job, line: str) -> Word | None:
    """The shell's word that a line amounts to, whether or not plain English is on."""
    word = _meaning(line)
    if word is None or not has_words(job):
        return None
    is_reply = word == "again" and job.waiting == "pause"  # G goes on from a PAUSE
    is_doors = word == "exits" and job.program.is_world
    known = view_of(job).lookup(_words(line)[0])
    # A world makes nothing of an item's name alone, so an item called "map" does not hide MAP.
    is_alone = job.program.is_world and len(line.split()) == 1
    is_programs = known and not (is_alone and known.kind == "thing")
    return None if is_reply or is_doors or is_programs else word


def may_have_word(line: str) -> bool:
    """Whether any command of a line could be a word of the shell."""
    return any(word in (*WORDS, "stuck", "what", "how") for word in _words(line))


@lru_cache(maxsize=256)  # a shell asks twice of each line, and players repeat theirs
def _meaning(line: str) -> Word | None:
    words = _words(line)
    if not words:
        return None
    if words[0] in WORDS:
        return WORDS[words[0]] if len(words) == 1 or WORDS[words[0]] == "hint" else None
    return "hint" if " " in line.strip() and _STUCK.fullmatch(" ".join(words)) else None


def has_words(job: Job) -> bool:
    try:
        lens = job.program.lens
        return lens is not None and bool(lens.static.words)
    except Error:  # An edited program's manifest may not fit it. It plays all the same.
        return False


def _words(line: str) -> list[str]:
    return [word for word in re.findall(r"[a-z0-9]+", line.lower()) if word not in FILLERS]


def view_of(job: Job) -> View:
    """For a program that `has_words`."""
    view = job.view
    assert view is not None
    return view


def noun_for(thing: Thing, view: View) -> str:
    """The word of its name that the program knows it by: "pillow", and not PILLO."""
    meaning = view.lookup(thing.word)
    words: list[str] = re.findall(r"[a-z0-9]+", thing.name.lower())
    for word in reversed(words):
        known = view.lookup(word)
        if known and meaning and (known.kind, known.number) == (meaning.kind, meaning.number):
            return word
    return thing.word.lower()
