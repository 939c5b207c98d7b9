"""The places and ways that a series of observations adds up to.

A chart only grows, and a place keeps its cell. The one exception is a dark place, which is
replaced by the real room once the player lights it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pyadvent.mapping.compass import Cell
from pyadvent.mapping.layout import Layout
from pyadvent.mapping.observations import NOWHERE, Move, Observation
from pyadvent.mapping.plans import Plan
from pyadvent.programs.lens import Thing, View

Kind = Literal["room", "maze", "dark"]


@dataclass(eq=False)
class Place:
    """A room, the whole of a maze, or the darkness beyond an exit."""

    id: int  # in order of discovery
    kind: Kind
    name: str
    x: int  # east
    y: int  # north
    z: int  # how many more passages led up than down, on the first way here
    room: int | None = None  # the program's number for it, if it is a room
    seen: dict[int, tuple[Thing, ...]] = field(default_factory=dict, repr=False)  # by room
    tried: set[int] = field(default_factory=set, repr=False)  # motions

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def things(self) -> list[str]:
        """The names of the things last seen here, except those picked up since."""
        return sorted({thing.name for things in self.seen.values() for thing in things})


@dataclass(eq=False)
class Way:
    """A passage as it has been walked, in one direction and by one word."""

    start: Place
    end: Place
    move: Move | None  # None out of a maze, as the map does not show which room it left
    unreliable: bool = False  # the word has also led elsewhere

    @property
    def untried_return(self) -> str | None:
        """The word that should lead back, until the player has tried it."""
        back = self.move and self.move.back
        if back and self.end.kind == "room" and back.number not in self.end.tried:
            return back.text
        return None


Step = tuple[Place, Move]  # where the player was, and how they left


class Chart:
    def __init__(self, view: View, plan: Plan) -> None:
        self.places: dict[int, Place] = {}
        self.ways: list[Way] = []
        self.here: Place | None = None  # None while dead, or lost in the dark
        self.observation = NOWHERE
        self.things_changed = False  # the last move found things other than as they were left

        self._view = view
        self._plan = plan
        self._layout = Layout(plan.values())
        self._discovered = 0
        self._by_room: dict[int, Place] = {}
        self._by_maze: dict[int, Place] = {}
        self._exits: dict[tuple[Place, int | None], list[Way]] = {}
        self._last_lit: Place | None = None
        self._step_into_dark: Step | None = None  # until a second one is taken
        self._command_prompts: set[tuple[int, ...]] = set()

    @property
    def question_open(self) -> bool:
        """The next line would be read as an answer, and not as a command.

        A program reads commands at the places in its code where it has accepted a move. If it
        waits anywhere else, it has asked a question.
        """
        return bool(self._command_prompts) and self.observation.prompt not in self._command_prompts

    def add(self, observation: Observation) -> None:
        """Take in the next turn."""
        before, self.observation = self.observation, observation
        self.things_changed = False
        if observation.move:
            self._command_prompts.add(before.prompt)
        origin = self.here if self.here and self.here.kind != "dark" else None
        if origin and observation.tried is not None:
            origin.tried.add(observation.tried)
        if observation.room is None:
            self.here = self._step_into_dark = None
            return
        if observation.carried != before.carried:
            self._pick_up(set(observation.carried) - set(before.carried))

        if observation.room != before.room:
            step = (origin, observation.move) if origin and observation.move else None
            self._step_into_dark = step if observation.dark else None
            if observation.dark:
                self.here = self._place_in_dark(observation.room, step)
            else:
                self._merge_lookalike(observation.room, before, step is None)
                self.here = self._enter(observation.room, step)
        elif origin is None and not observation.dark:
            self.here = self._enter(observation.room, self._step_into_dark)

        if self.here and not observation.dark:
            known = self.here.seen.get(observation.room, observation.visible)
            self.things_changed = observation.room != before.room and known != observation.visible
            self.here.seen[observation.room] = observation.visible
            self._last_lit = self.here

    def add_room(self, room: int) -> Place:
        """For the whole map, which no player walks. A room may be added again."""
        place = self._by_room.get(room) or self._enter(room, None)
        place.seen.setdefault(room, ())
        self._last_lit = place
        return place

    def add_passage(self, start: int, end: int, move: Move) -> None:
        self._enter(end, (self.add_room(start), move))

    def _pick_up(self, things: set[Thing]) -> None:
        for place in self.places.values() if things else ():
            for room, seen in place.seen.items():
                if not things.isdisjoint(seen):
                    place.seen[room] = tuple(thing for thing in seen if thing not in things)

    def _merge_lookalike(self, room: int, before: Observation, teleported: bool) -> None:
        """A program may swap a room for an identical one, as when the dragon dies."""
        here = self.here
        unnoticed = teleported and not before.dark and room not in self._by_room
        if unnoticed and here and here.kind == "room" and here.name == self._view.room_name(room):
            self._by_room[room] = here
            here.seen = {}
            here.room = room

    def _place_in_dark(self, room: int, step: Step | None) -> Place | None:
        """Where the player knows they are, if anywhere, after a move that ended in the dark."""
        if step is None or step[0].kind == "maze":
            stays_lost = self.observation.move and self.here and self.here.kind == "dark"
            return self.here if stays_lost else None
        origin, move = step
        ways = self._exits.get((origin, move.motion), [])
        if len(ways) == 1 and ways[0].end is self._by_room.get(room):
            return ways[0].end
        place = self._darkness_beyond(*step) or self._discover("dark", "Darkness", room, step)
        self._connect(origin, place, move)
        return place

    def _enter(self, room: int, step: Step | None) -> Place:
        if darkness := step and self._darkness_beyond(*step):
            self._remove_darkness(darkness)
        maze = self._view.maze(room)
        place = self._by_room.get(room) if maze is None else self._by_maze.get(maze)
        if place is None:
            if occupant := self._at(self._planned(room)):
                self._remove_darkness(occupant)
            name = self._view.room_name(room)
            place = self._discover("room" if maze is None else "maze", name, room, step)
            if maze is None:
                place.room = room
            else:
                self._by_maze[maze] = place
        self._by_room[room] = place

        if step and step[0] is not place:
            origin, move = step
            self._connect(origin, place, None if origin.kind == "maze" else move)
        return place

    def _darkness_beyond(self, origin: Place, move: Move) -> Place | None:
        ways = self._exits.get((origin, move.motion), [])
        return next((way.end for way in ways if way.end.kind == "dark"), None)

    def _remove_darkness(self, place: Place) -> None:
        if place.kind == "dark":
            for ways in (self.ways, *self._exits.values()):
                ways[:] = [way for way in ways if way.end is not place]
            del self.places[place.id]
            self._layout.release(place.cell)

    def _planned(self, room: int) -> Cell | None:
        maze = self._view.maze(room)
        if maze is None:
            return self._plan.get(room)
        return next((cell for at, cell in self._plan.items() if self._view.maze(at) == maze), None)

    def _at(self, cell: Cell | None) -> Place | None:
        return next((place for place in self.places.values() if place.cell == cell), None)

    def _discover(self, kind: Kind, name: str, room: int, step: Step | None) -> Place:
        origin, move = step or (self._last_lit, None)
        z = (origin.z if origin else 0) + (move.climb if move else 0)
        cell = self._planned(room)
        if cell is None or self._at(cell):
            if origin and move and not move.magic:
                heading = None if origin.kind == "maze" else move.heading
                cell = self._layout.beside(origin.cell, heading, move.climb)
            else:
                cell = self._layout.island(origin.cell if origin else (0, 0))
        self._discovered += 1
        place = self.places[self._discovered] = Place(self._discovered, kind, name, *cell, z)
        return place

    def _connect(self, start: Place, end: Place, move: Move | None) -> None:
        ways = self._exits.setdefault((start, move.motion if move else None), [])
        if all(way.end is not end for way in ways):
            ways.append(Way(start, end, move))
            self.ways.append(ways[-1])
            if not (move and move.magic):
                self._layout.join(start.cell, end.cell)
        for way in ways:
            way.unreliable = move is not None and len(ways) > 1
