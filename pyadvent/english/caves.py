"""Plain English for the caves: the lines that need no translation, and the way to the rest.

Most lines are a word or two that the cave knows. They are passed on here, so that the grammar is
neither downloaded nor built until somebody writes a sentence.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pyadvent.english.answers import Answer

if TYPE_CHECKING:
    from pyadvent.english.vocabulary import View

ANSWERS = ("YES", "Y", "NO", "N")


def translate(line: str, view: View, earlier: Iterable[str] = ()) -> str | Answer:
    """`earlier` gives the lines that the cave has been sent, the latest first."""
    if line.strip().upper() in ("", *ANSWERS) or is_understood(line, view):
        return line
    from pyadvent.english import sentences

    return sentences.translate(line, view, earlier)


def is_understood(line: str, view: View) -> bool:
    """Whether the cave knows every word, and takes the line as it is meant."""
    words = line.upper().split()
    known = [meaning for meaning in map(view.lookup, words) if meaning]
    if not 0 < len(known) == len(words) <= 2 or not all(map(_is_one_word, words)):
        return False
    if len(known) == 2 and all(meaning.direction for meaning in known):  # NORTH EAST
        return False
    return (words[0], known[-1].kind) != ("LEAVE", "thing")  # which would be a way out


def _is_one_word(word: str) -> bool:
    """The cave reads five letters, and would take NORTHEAST for NORTH."""
    is_diagonal = word.startswith(("NORTHE", "NORTHW", "SOUTHE", "SOUTHW"))
    return word == "?" or (word.isalnum() and not is_diagonal)
