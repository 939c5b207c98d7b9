"""What the player knows of each room's exits, and which are still to be tried."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from pyadvent.mapping.compass import CLIMBS, STEPS
from pyadvent.mapping.places import Place, Way
from pyadvent.programs.lens import Word

State = Literal["walked", "back", "untried", "blocked", "loop", "closed"]


class Exit(NamedTuple):
    """A word to leave a room by.

    It is `back` if it is untried but should undo the way in, and `untried` if only a description
    has named it. The last time that it was tried, a `blocked` one was refused with what is `said`,
    a `loop` led to the same room, and a `closed` one got the game's stock reply.
    """

    word: str
    direction: str | None
    state: State
    to: Place | None = None
    said: str = ""


class Lead(NamedTuple):
    place: Place
    word: str


class Exits:
    """Of a chart as it stands now."""

    def __init__(self, ways: Iterable[Way]) -> None:
        self._from: dict[Place, list[Way]] = defaultdict(list)
        self._into: dict[Place, list[Way]] = defaultdict(list)
        for way in ways:
            self._from[way.start].append(way)
            self._into[way.end].append(way)

    def of(self, place: Place) -> list[Exit]:
        return [*self._tried(place), *self._untried(place)] if place.kind == "room" else []

    def leads(self, here: Place | None, places: Sequence[Place]) -> list[Lead]:
        """The nearest first; then, the latest first, those to which no way is known."""
        reached = [here] if here else []
        known = set(reached)
        for place in reached:
            onward = [way.end for way in self._from[place]]
            back = [way.start for way in self._into[place] if way.untried_return]
            reached += [other for other in dict.fromkeys(onward + back) if other not in known]
            known.update(onward, back)
        return [
            Lead(place, exit.word)
            for place in dict.fromkeys([*reached, *reversed(places)])
            for exit in self.of(place)
            if exit.state == "untried"
        ]

    def _tried(self, place: Place) -> Iterator[Exit]:
        ends = {}
        for way in self._from[place]:
            if way.move is None:
                continue
            ends[way.move.motion] = way.end
            if way.move.motion not in place.attempts or way.unreliable:
                yield Exit(way.move.word, way.move.bearing, "walked", way.end)
        for motion, (word, state, said) in place.attempts.items():
            yield Exit(word.text, word.direction, state, ends.get(motion), said)

    def _untried(self, place: Place) -> Iterator[Exit]:
        settled = set(place.tried)
        for way in self._into[place]:
            back = way.move and way.move.back
            if back and back.number not in settled and not self._is_walked(place, back):
                settled.add(back.number)
                yield Exit(back.text, back.direction, "back", way.start)
        for word in place.named.values():
            if word.number not in settled and not self._is_known(place, word):
                yield Exit(word.text, word.direction, "untried")

    def _is_walked(self, place: Place, word: Word) -> bool:
        """By another word: the CRAWL is the passage west."""
        for way in self._from[place]:
            if way.move and way.move.motion < 1000 > word.number:  # not one of several doors
                if word.direction in STEPS and word.direction == way.move.bearing:
                    return True
                if word.direction in CLIMBS and CLIMBS[word.direction] == way.move.climb:
                    return True
        return False

    def _is_known(self, place: Place, word: Word) -> bool:
        if word.direction:
            return self._is_walked(place, word)
        # The FOREST is no lead in the forest, or once a passage is known to join it.
        joined = [way.end for way in self._from[place]] + [way.start for way in self._into[place]]
        return any(word.text in other.name.upper() for other in (place, *joined))
