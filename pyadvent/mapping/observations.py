"""What the player saw at the end of a turn, read through the program's lens."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from pyadvent.job.job import Job
from pyadvent.mapping import prose
from pyadvent.mapping.compass import OPPOSITE, Bearing, first_bearing, first_climb
from pyadvent.mapping.spelling import in_full
from pyadvent.programs.lens import DIRECTIONS, Passage, Thing, View, Word

_WORD = re.compile(r"[A-Za-z0-9]+")
_BETWEEN_COMMANDS = re.compile(r"[.,;]|\bTHEN\b")
_NUMBERED = re.compile(r"[A-Z]+([0-9]{1,6})")
_UNDOING = {"IN": "OUT", "ENTER": "OUT", "OUT": "IN"}
_GOING = {"GO", "WALK", "RUN", "CLIMB", "TRAVEL", "PROCEED"}
_CROSSING = {"IN", "ENTER", "OUT", "CROSS", "ACROSS", "OVER", "CLIMB", "JUMP", *prose.LANDMARKS}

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


class Attempt(NamedTuple):
    """A motion that led to no other room. `leads.Exit` explains the states."""

    word: Word
    state: Literal["blocked", "loop", "closed"]
    said: str = ""


class Observation(NamedTuple):
    room: int | None  # None before the game begins, and while the player is dead
    dark: bool = False
    visible: tuple[Thing, ...] = ()
    carried: tuple[Thing, ...] = ()
    tried: int | None = None  # the motion that was typed, whether or not it led anywhere
    move: Move | None = None  # None if the player took no passage, or was teleported
    passing: Word | None = None  # the motion by which the player is still leaving the room
    prompt: tuple[int, ...] = ()  # where the program waits for input: its call stack
    asks: bool = False  # the last thing printed was a question
    attempt: Attempt | None = None
    named: tuple[Word, ...] = ()  # the exits that a description named in this turn
    conveyed: bool = False  # through a passage that no word takes, as by a balloon


NOWHERE = Observation(None)


class Observer:
    """Observes one program. An observation uses only the passages just walked."""

    def __init__(self, view: View) -> None:
        self._lookup = lru_cache(view.lookup if view.vocabulary() else _plain_motion)
        self._passages: dict[tuple[int, int | None], list[Passage]] = defaultdict(list)
        self._view = view
        self._openings: dict[int, set[str]] = defaultdict(set)  # of each room's descriptions
        # Most lines are typed, most moves made and most descriptions printed many times.
        self._read_line = lru_cache(512)(self._line)
        self._move = lru_cache(None)(self._new_move)
        self._named = lru_cache(512)(self._named_in)
        for passage in view.passages():
            self._passages[passage.start, passage.end].append(passage)

    def observe(self, job: Job, before: Observation) -> Observation:
        """`job` stands at the end of a turn."""
        view, turn = job.view, job.present
        assert view is not None
        room, output = view.room, prose.reply(turn.output)
        word, only_moves = self._read_line(turn.event.text if turn.event.kind == "line" else "")
        if room is None or not view.alive:
            if word and only_moves and before.room and not before.dark:
                return Observation(None, attempt=self._attempt(before.room, word, output, False))
            return NOWHERE
        if view.descriptions() and room not in view.rooms():
            # Crowther's program waits for a line in the middle of some passages.
            return before._replace(
                tried=None, move=None, attempt=None, passing=before.passing or word
            )
        word = before.passing or word
        move = attempt = None
        # With no travel table to check against, an edit of memory may have moved the player.
        if word and before.room and before.room != room and (self._passages or not turn.changes):
            move = self._move(before.room, room, word)
            if turn.changes and not self._leads(word, before.room, room):
                move = None  # it was a move by hand
        elif word and before.room == room and not (turn.changes or before.passing):
            if not only_moves:
                word = None  # as in PICK UP
            elif attempt := self._attempt(room, word, output, True):
                move = self._move(room, room, word) if attempt.state == "loop" else None
        dark = view.dark
        named: tuple[Word, ...] = ()
        looks = turn.event.text.strip().upper() in ("L", "LOOK")
        if not dark and (room != before.room or before.dark or looks):
            named = self._named(room, output)
        # Observations share what has not changed, as a long game has thousands.
        visible, carried, prompt = view.visible, view.carried, tuple(job.machine.calls)
        visible = before.visible if visible == before.visible else visible
        carried = before.carried if carried == before.carried else carried
        prompt = before.prompt if prompt == before.prompt else prompt
        tried = word.number if word else None
        asks = output.rstrip().endswith("?")
        between = self._passages.get((before.room or 0, room), ())
        conveyed = not (move or turn.changes) and any(not each.words for each in between)
        return Observation(
            room, dark, visible, carried, tried, move, None, prompt, asks, attempt, named, conveyed
        )

    def moves_by(self, passage: Passage) -> list[Move]:
        """For the whole map: a move for each direction of a passage, or else for its first word."""
        words = [
            self._spelled(word, text) for text in passage.words if (word := self._lookup(text))
        ]
        words = [word for word in words if word.direction or word.magic] or words[:1]
        moves = (self._move(passage.start, passage.end or 0, word) for word in words)
        return [move for move in moves if move]

    def _line(self, line: str) -> tuple[Word | None, bool]:
        """The motion in a line, and whether the line asks for nothing else.

        Of a line with several moves, only where the last one ends is seen, so it has none.
        """
        commands = [_WORD.findall(each) for each in _BETWEEN_COMMANDS.split(line.upper())]
        motions = [self._motion_in(words) for words in commands if words]
        moves = [word for word, only_moves in motions if only_moves]
        if len(motions) == 1:
            return motions[0]
        return moves[0] if len(moves) == 1 else None, False

    def _motion_in(self, words: list[str]) -> tuple[Word | None, bool]:
        for index, typed in enumerate(words):
            if (word := self._lookup(typed)) and word.kind == "motion":
                return self._spelled(word, typed), _GOING.issuperset(words[:index])
        return None, False

    def _attempt(self, room: int, word: Word, output: str, alive: bool) -> Attempt | None:
        """What came of a motion that led to no other room, if it was worth trying."""
        if not word.direction and word.text not in _CROSSING:
            return None
        if prose.says_no_way(output):
            return Attempt(word, "closed") if word.direction else None
        opening = {prose.plain(self._view.room_name(room)), *self._openings[room]}
        said = prose.said_before(output, opening)
        returns = self._leads(word, room, room)
        if alive and (returns or not said or prose.says_came_back(said)):
            return Attempt(word, "loop")
        return Attempt(word, "blocked", said)

    def _named_in(self, room: int, output: str) -> tuple[Word, ...]:
        """The exits that this names, less what was printed before or about the description."""
        lines = [line for line in map(prose.plain, output[: prose.MAX_READ].splitlines()) if line]
        if described := self._view.descriptions():
            lines = [line for line in lines if line in described]
        elif (heading := prose.plain(self._view.room_name(room))) in lines:
            lines = lines[lines.index(heading) + 1 :]
        self._openings[room].update(lines[:1])
        found = ((self._lookup(text), text) for text in prose.named_exits(" ".join(lines)))
        return tuple(self._spelled(w, text) for w, text in found if w and w.kind == "motion")

    def _new_move(self, start: int, end: int, word: Word) -> Move | None:
        passages = self._passages.get((start, end), [])
        if self._passages and not passages:
            return None  # as when the cave closes, whatever was typed
        taken = [passage for passage in passages if self._takes(word, passage)]
        if passages and not taken and not word.direction:
            # BACK chose a word for the player.
            taken = passages[:1]
            words = [found for text in taken[0].words if (found := self._lookup(text))]
            if not words:
                return None
            word = min(words, key=lambda word: word.direction is None)
            word = self._spelled(word, word.text)
        returns = self._passages.get((end, start), [])
        if word.magic:
            reversible = self._leads(word, end, start)
            return Move(word.number, word.text, None, 0, True, None, word, reversible)

        # A word such as PIT or CRAWL names a passage that also has a direction.
        named = [direction for passage in taken for direction in passage.directions]
        directions = [word.direction] if word.direction else named
        bearing = first_bearing(directions)
        behind = (OPPOSITE[direction] for passage in returns for direction in passage.directions)
        heading = bearing or first_bearing(named) or first_bearing(behind)
        back = self._back(word, directions[0] if directions else None)
        reversible = back is not None and self._leads(back, end, start)
        climb = first_climb(directions)
        return Move(word.number, word.text, bearing, climb, False, heading, back, reversible)

    def _leads(self, word: Word, start: int, end: int) -> bool:
        return any(self._takes(word, passage) for passage in self._passages.get((start, end), ()))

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
        """A word is spelled in full, if the program knows it so."""
        if word.direction and (door := _NUMBERED.fullmatch(word.text)):
            # N2 is a Chisel room's second door north, and no synonym of N.
            return word._replace(number=word.number + 1000 * int(door[1]))
        if word.direction:
            for text in (word.direction.upper(), DIRECTIONS[word.direction]):
                if (found := self._lookup(text)) and found.direction == word.direction:
                    return word._replace(text=text)
        return word._replace(text=in_full(typed.upper(), self._lookup))


def _plain_motion(typed: str) -> Word | None:
    return _PLAIN_MOTIONS.get(typed.upper())
