"""Names, words and passages out of a data file in the format of Crowther and Woods.

The file is in numbered sections, each ended by -1, and each line is a number and then the rest.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pyadvent.programs.lens_table import LensError, is_number, printable

LONG, SHORT, TRAVEL, WORDS, THINGS, MESSAGES = 1, 2, 3, 4, 5, 6
WORD_LENGTH = 5
WORD_LENGTHS = {"crowther": WORD_LENGTH, "dungeon": 8}  # by the format of the data
MAX_EXITS = 2000  # Woods's file has 493
MAX_MOTIONS = 20  # on one line, as in Woods's program
LAST_ROOM = 300
ANY_MOTION = 1  # the player is sent on from such a room without being asked
NO_TEXT = ">$<"

_LINE = re.compile(r"(-?\d{1,9})\t?(.*)")
_OPENING = re.compile(
    r"^(YOU ARE|YOU'RE|THIS IS) (STANDING |WALKING )?((AT|I?N|ON|ALONG) )?((THE|AN?) )?"
)
_END_OF_NAME = re.compile(
    r"[.,]| (?:AGAIN|WHICH|WITH A|AT A|ABOUT|LEADING|ABOVE A|FULL OF|FILLED)\b"
)
_CAPITALS = re.compile(r"\b(?:[nsew]/[nsew]|[ns][ew]|y2)\b")


class Exit(NamedTuple):
    start: int
    end: int  # 0 is death
    motions: tuple[int, ...]
    # In prose, or as in the file; -1 if it is what happens when another exit's test fails.
    test: int | str


class DataFile:
    def __init__(self, data: bytes) -> None:
        self._sections: dict[int, list[tuple[int, str]]] = defaultdict(list)
        section = None
        for line in data.decode("utf-8-sig", "replace").splitlines():
            if match := _LINE.match(line.strip()):
                number = int(match[1])
                if number < 0:
                    section = None
                elif section is None:
                    section = number
                else:
                    self._sections[section].append((number, match[2].upper()))

    def room_names(self) -> dict[int, str]:
        """Each room's short description or, if it has none, the start of its long one.

        Rooms that only send the player on are left out.
        """
        forced = {exit.start for exit in self._table({}) if ANY_MOTION in exit.motions}
        first_lines = dict(reversed(self._sections[LONG])) | dict(reversed(self._sections[SHORT]))
        rooms = sorted(room for room in first_lines.keys() - forced if room <= LAST_ROOM)
        return {room: _room_name(printable(first_lines[room])) for room in rooms}

    def descriptions(self) -> frozenset[str]:
        """Every line that describes a room or a thing, in capitals and with single blanks."""
        lines = self._sections[LONG] + self._sections[SHORT] + self._sections[THINGS]
        return frozenset(" ".join(text.split()) for _, text in lines)

    def lines(self, section: int) -> list[tuple[int, str]]:
        """A section's lines with their numbers, in capitals and with single blanks."""
        return [(n, " ".join(text.split())) for n, text in self._sections.get(section, ())]

    def texts(self, section: int) -> dict[int, str]:
        """A section's messages by number, each on one line."""
        lines: dict[int, list[str]] = defaultdict(list)
        for number, text in self._sections.get(section, ()):
            lines[number].append(text.partition(NO_TEXT)[0])
        return {number: printable(" ".join(texts)) for number, texts in lines.items()}

    def words(self) -> list[tuple[str, int]]:
        """Each word and its code, in order. A word may come twice, and the first counts."""
        spelled = ((printable(text[:WORD_LENGTH]), code) for code, text in self._sections[WORDS])
        return [(text.split()[0], code) for text, code in spelled if text]

    def things(self) -> Iterator[tuple[int, str, list[int]]]:
        """Each thing's number, its name, and the states in which it is not described.

        Only in Woods's file, where a name is followed by states numbered 000, 100 and so on.
        """
        found: dict[int, tuple[str, list[int]]] = {}
        silent: list[int] = []
        for number, text in self._sections[THINGS]:
            if number % 100:
                silent = []
                found[number] = printable(text).partition(">")[0].strip('*" ').lower(), silent
            elif text.startswith(NO_TEXT):
                silent.append(number // 100)
        return ((number, name, states) for number, (name, states) in found.items())

    def thing_words(self) -> dict[int, str]:
        """None but those of its vocabulary."""
        return {}

    def other_rooms(self) -> list[tuple[int, int]]:
        """None: in these games, a thing's second room is in memory."""
        return []

    def exits(self, specials: Mapping[int, list[int]]) -> Iterator[Exit]:
        """Where each motion can take a player. `specials` has the ends that code decides."""
        exits = list(self._table(specials))
        onward: dict[int, set[int]] = defaultdict(set)
        for exit in exits:
            if ANY_MOTION in exit.motions:
                onward[exit.start].add(exit.end)
        for exit in exits:
            if exit.start not in onward:
                ends = _final_rooms(exit.end, onward)
                back_to_start = {exit.start} if exit.end in onward else set()
                yield from (exit._replace(end=end) for end in sorted(ends - back_to_start))

    def _table(self, specials: Mapping[int, list[int]]) -> Iterator[Exit]:
        """A motion takes its first line, and the lines after it while their tests fail."""
        lines = self._sections[TRAVEL]
        if len(lines) > MAX_EXITS:
            raise LensError(f"A lens reads a travel table of at most {MAX_EXITS} lines.")
        taken: dict[int, set[int]] = defaultdict(set)
        falling: dict[int, int] = {}  # motions that come to the next line, and the test they failed
        for room, text in lines:
            code, *motions = [int(field) for field in text.split() if is_number(field)] or [0]
            test, end = divmod(code, 1000)
            test = 0 if test == 100 else test  # 100 only keeps dwarves out
            shown = test or (-1 if falling else 0)
            trying = falling | {m: 0 for m in motions[:MAX_MOTIONS] if m not in taken[room]}
            taken[room].update(trying)
            passing = tuple(m for m, failed in trying.items() if failed != test or test < 100)
            falling = {m: test for m, failed in trying.items() if _can_fail(test, failed)}
            ends = [end] if end <= LAST_ROOM else []
            if end in specials:
                ends = [other for other in specials[end][:MAX_MOTIONS] if other != room]
            yield from (Exit(room, end, passing, shown) for end in ends if passing)


def _can_fail(test: int, failed: int) -> bool:
    """A test from 300 up says that a thing is not in some state. If one has failed, the thing is
    in that state, and a test for any other state must pass."""
    settled = min(test, failed) >= 300 and test != failed and test % 100 == failed % 100
    return test != 0 and not settled


def _final_rooms(room: int, onward: Mapping[int, set[int]]) -> set[int]:
    """Where a player who enters a room may end up, after any forced moves."""
    seen, waiting = {room}, [room]
    while waiting:
        for following in onward.get(waiting.pop(), set()) - seen:
            seen.add(following)
            waiting.append(following)
    return seen - onward.keys()


def _room_name(description: str) -> str:
    name = _END_OF_NAME.split(_OPENING.sub("", description), maxsplit=1)[0].replace('"', "").lower()
    name = _CAPITALS.sub(lambda match: match[0].upper(), name)
    return name[:1].upper() + name[1:]
