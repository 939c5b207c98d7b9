"""What the player saw at the end of a turn, read through the program's lens."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from pyadvent.job.job import Job
from pyadvent.job.journal import Turn
from pyadvent.mapping.compass import OPPOSITE, Bearing, first_bearing, first_climb
from pyadvent.programs.lens import DIRECTIONS, Passage, Thing, View, Word

_WORD = re.compile(r"[A-Za-z0-9]+")
_NUMBERED = re.compile(r"[A-Z]+([0-9]{1,6})")
_UNDOING = {"IN": "OUT", "ENTER": "OUT", "OUT": "IN"}

# For a lens that lists no words.
_PLAIN_MOTIONS = {
    text: Word(text, "motion", number, direction)
    for number, (direction, short) in enumerate(DIRECTIONS.items())
    for text in (direction.upper(), short)
}


class Move(NamedTuple):
    """A motion that took the player through a passage."""

    motion: int  # the word's number, which its synonyms share
    word: str  # what to type to do it again
    bearing: Bearing | None
    climb: int  # 1 up, -1 down
    magic: bool
    heading: Bearing | None  # where to draw the far end: the bearing, or else a guess
    back: Word | None  # the word with which a player would try to return
    reversible: bool  # that word is safe to try: it does lead back


class Observation(NamedTuple):
    room: int | None  # None before the game begins, and while the player is dead
    dark: bool = False
    visible: tuple[Thing, ...] = ()
    carried: tuple[Thing, ...] = ()
    tried: int | None = None  # the motion that was typed, whether or not it led anywhere
    move: Move | None = None  # None if the player stayed, or was teleported
    passing: Word | None = None  # the motion by which the player is still leaving the room
    prompt: tuple[int, ...] = ()  # where the program waits for input: its call stack


NOWHERE = Observation(None)


class Observer:
    """Observes one program. An observation uses only the passages just walked."""

    def __init__(self, view: View) -> None:
        self._lookup = lru_cache(view.lookup if view.vocabulary() else _plain_motion)
        self._passages: dict[tuple[int, int | None], list[Passage]] = defaultdict(list)
        self._moves: dict[tuple[int, int, Word], Move | None] = {}  # most are made many times
        for passage in view.passages():
            self._passages[passage.start, passage.end].append(passage)

    def observe(self, job: Job, turn: Turn, before: Observation) -> Observation:
        """`job` stands at the end of `turn`."""
        view = job.view
        assert view is not None
        room = view.room
        if room is None or not view.alive:
            return NOWHERE
        word = self._motion_in(turn.event.text) if turn.event.kind == "line" else None
        if view.descriptions() and room not in view.rooms():
            # Crowther's program waits for a line in the middle of some passages.
            return before._replace(tried=None, move=None, passing=before.passing or word)
        word = before.passing or word
        move = None
        # With no travel table to check against, an edit of memory may have moved the player.
        if word and before.room and before.room != room and (self._passages or not turn.changes):
            walked = before.room, room, word
            if walked not in self._moves:
                self._moves[walked] = self._move(*walked)
            move = self._moves[walked]
            if move and turn.changes and move.motion != word.number:
                move = None  # not BACK's choice of a word, but a move by hand
        # Observations share what has not changed, as a long game has thousands.
        visible, carried, prompt = view.visible, view.carried, tuple(job.machine.calls)
        visible = before.visible if visible == before.visible else visible
        carried = before.carried if carried == before.carried else carried
        prompt = before.prompt if prompt == before.prompt else prompt
        tried = word.number if word else None
        return Observation(room, view.dark, visible, carried, tried, move, None, prompt)

    def moves_by(self, passage: Passage) -> list[Move]:
        """For the whole map: a move for each direction of a passage, or else for its first word."""
        words = [
            self._spelled(word, text) for text in passage.words if (word := self._lookup(text))
        ]
        words = [word for word in words if word.direction or word.magic] or words[:1]
        moves = (self._move(passage.start, passage.end or 0, word) for word in words)
        return [move for move in moves if move]

    def _motion_in(self, line: str) -> Word | None:
        for typed in _WORD.findall(line):
            if (word := self._lookup(typed)) and word.kind == "motion":
                return self._spelled(word, typed)
        return None

    def _move(self, start: int, end: int, word: Word) -> Move | None:
        passages = self._passages.get((start, end), [])
        if self._passages and not passages:
            return None  # as when the cave closes, whatever was typed
        taken = [passage for passage in passages if self._takes(word, passage)]
        if passages and not taken:
            # BACK chose a word for the player.
            taken = passages[:1]
            words = [found for text in taken[0].words if (found := self._lookup(text))]
            if not words:
                return None
            word = min(words, key=lambda word: word.direction is None)
            word = self._spelled(word, word.text)
        returns = self._passages.get((end, start), [])
        if word.magic:
            reversible = any(self._takes(word, passage) for passage in returns)
            return Move(word.number, word.text, None, 0, True, None, word, reversible)

        # A word such as PIT or CRAWL names a passage that also has a direction.
        named = [direction for passage in taken for direction in passage.directions]
        directions = [word.direction] if word.direction else named
        bearing = first_bearing(directions)
        behind = (OPPOSITE[direction] for passage in returns for direction in passage.directions)
        heading = bearing or first_bearing(named) or first_bearing(behind)
        back = self._back(word, directions[0] if directions else None)
        reversible = back is not None and any(self._takes(back, passage) for passage in returns)
        climb = first_climb(directions)
        return Move(word.number, word.text, bearing, climb, False, heading, back, reversible)

    def _takes(self, word: Word, passage: Passage) -> bool:
        others = map(self._lookup, passage.words)
        return any(
            other and self._spelled(other, other.text).number == word.number for other in others
        )

    def _back(self, word: Word, direction: str | None) -> Word | None:
        text = _UNDOING.get(word.text) or (direction and DIRECTIONS[OPPOSITE[direction]])
        back = self._lookup(text) if text else None
        return self._spelled(back, back.text) if back and back.kind == "motion" else None

    def _spelled(self, word: Word, typed: str) -> Word:
        """A direction is spelled in full, if the program knows it so."""
        if word.direction and (door := _NUMBERED.fullmatch(word.text)):
            # N2 is a Chisel room's second door north, and no synonym of N.
            return word._replace(number=word.number + 1000 * int(door[1]))
        if word.direction:
            for text in (word.direction.upper(), DIRECTIONS[word.direction]):
                if (found := self._lookup(text)) and found.direction == word.direction:
                    return word._replace(text=text)
        return word._replace(text=typed.upper())


def _plain_motion(typed: str) -> Word | None:
    return _PLAIN_MOTIONS.get(typed.upper())
