"""The places and ways that a series of observations adds up to.

A room keeps its cell, and stays for ever, unless the player learns that it is another: a dark
place is replaced by the real room once it is lit, and two places of a maze may turn out to be one.
"""

from __future__ import annotations

from collections import Counter

from pyadvent.mapping.compass import Cell
from pyadvent.mapping.layout import Layout
from pyadvent.mapping.leads import Exit, Exits, Lead
from pyadvent.mapping.observations import NOWHERE, Attempt, Move, Observation
from pyadvent.mapping.places import Kind, Place, Step, Way
from pyadvent.mapping.plans import Plan
from pyadvent.programs.lens import Thing, View


class Chart:
    """Unless it `unfolds`, each maze stays one place."""

    def __init__(self, view: View, plan: Plan, unfolds: bool = True) -> None:
        self.places: dict[int, Place] = {}
        self.ways: list[Way] = []
        self.here: Place | None = None  # None while dead, or lost in the dark
        self.observation = NOWHERE
        self.things_changed = False  # the last move found things other than as they were left

        self._view = view
        self._plan = plan
        self._unfolds = unfolds
        self._layout = Layout(plan.values())
        self._discovered = 0
        self._by_room: dict[int, Place] = {}  # those that are known at sight
        self._by_maze: dict[int, Place] = {}
        self._maze_cells: dict[int, Cell] = {}  # round which each maze's rooms gather
        for room, cell in plan.items():
            if maze := view.maze(room):
                self._maze_cells.setdefault(maze, cell)
        self._maze_names = Counter((view.maze(room), name) for room, name in view.rooms().items())
        self._told_apart: Counter[int] = Counter()  # how often each room of a maze has been
        self._exits: dict[tuple[Place, int | None], list[Way]] = {}
        self._last_lit: Place | None = None
        self._last_step: Step | None = None  # by which the player came here, if they know it
        self._command_prompts: set[tuple[int, ...]] = set()

    @property
    def question_open(self) -> bool:
        """The next line would be read as an answer, and not as a command.

        A program reads commands at the places in its code where it has accepted a move, without
        having asked anything. If it waits anywhere else, it has asked a question.
        """
        return bool(self._command_prompts) and self.observation.prompt not in self._command_prompts

    def exits(self, place: Place | None = None) -> list[Exit]:
        """What the player knows of the ways out of a place, or else out of here."""
        place = place or self.here
        return Exits(self.ways).of(place) if place else []

    def leads(self) -> list[Lead]:
        """The exits that a description has named and the player has not tried, nearest first."""
        return Exits(self.ways).leads(self.here, list(self.places.values()))

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        from pyadvent.mapping.drawing import svg

        return svg(list(self.places.values()), self.ways, self.here)

    def add(self, observation: Observation) -> None:
        """Take in the next turn."""
        before, self.observation = self.observation, observation
        self.things_changed = False
        if observation.move and not before.asks:
            self._command_prompts.add(before.prompt)
        origin = self.here if self.here and self.here.kind != "dark" else None
        room, move, attempt = observation.room, observation.move, observation.attempt
        if origin and observation.tried is not None:
            origin.tried.add(observation.tried)
        if origin and move and not attempt:
            origin.attempts.pop(move.motion, None)
        if room is None:
            self.here = self._last_step = None
            # On a known way, it was not the way that killed.
            if origin and attempt and not self._exits.get((origin, attempt.word.number)):
                self._note_attempt(origin, attempt)
            return
        if observation.carried != before.carried:
            self._pick_up(set(observation.carried) - set(before.carried))

        # In a maze, a passage that returns to its room looks like any other.
        moved = room != before.room or bool(move and self._view.maze(room))
        if moved:
            step = self._last_step = self._step(origin, move, room)
            if observation.dark:
                self.here = self._place_in_dark(room, step)
            elif observation.conveyed and origin:
                self.here = self._convey(origin, room)
            else:
                self._merge_lookalike(room, before, step is None)
                self.here = self._enter(room, step)
        elif not observation.dark and (
            origin is None or (origin.kind == "maze" and observation.visible)
        ):
            self.here = self._enter(room, self._last_step)
        if not moved or self.here is origin:
            self._note_attempt(origin, attempt)

        if (here := self.here) and not observation.dark:
            known = here.seen.get(room, observation.visible)
            self.things_changed = room != before.room and known != observation.visible
            here.seen[room] = observation.visible
            for word in observation.named:
                here.named.setdefault(word.number, word)
            self._last_lit = here

    def add_room(self, room: int) -> Place:
        """For the whole map, which no player walks. A room may be added again."""
        place = self._enter(room, None)
        place.seen.setdefault(room, ())
        self._last_lit = place
        return place

    def add_passage(self, start: int, end: int, move: Move | None) -> None:
        if move:
            self._enter(end, (self.add_room(start), move))
        else:
            self._convey(self.add_room(start), end)

    def _convey(self, origin: Place, room: int) -> Place:
        """Enter a room through a passage that no word takes."""
        place = self._enter(room, None, near=origin)
        if place is not origin:
            self._connect(origin, place, None)
        return place

    def _step(self, origin: Place | None, move: Move | None, room: int) -> Step | None:
        if origin is None or move is None:
            return None
        if origin.maze is None and self._view.maze(room) is None:
            return origin, move
        if origin.maze and move.motion != self.observation.tried:
            return None  # BACK does not say which way it went
        # A maze is the one place where the opposite direction says nothing of the way back.
        return origin, move._replace(heading=move.bearing, back=None, reversible=False)

    def _note_attempt(self, origin: Place | None, attempt: Attempt | None) -> None:
        if origin and attempt and origin.kind == "room":
            origin.tried.add(attempt.word.number)
            origin.attempts[attempt.word.number] = attempt

    def _pick_up(self, things: set[Thing]) -> None:
        for place in self.places.values() if things else ():
            for room, seen in place.seen.items():
                if not things.isdisjoint(seen):
                    place.seen[room] = tuple(thing for thing in seen if thing not in things)

    def _merge_lookalike(self, room: int, before: Observation, teleported: bool) -> None:
        """A program may swap a room for an identical one, as when the dragon dies."""
        here = self.here
        unnoticed = teleported and not before.dark and room not in self._by_room
        if (
            unnoticed
            and here
            and here.maze is None
            and here.kind == "room"
            and here.name == self._view.room_name(room)
        ):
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
        if len(ways) == 1 and room in ways[0].end.seen and ways[0].end.kind == "room":
            return ways[0].end
        place = self._darkness_beyond(*step) or self._discover("dark", "Darkness", room, step)
        self._connect(origin, place, move)
        return place

    def _enter(self, room: int, step: Step | None, near: Place | None = None) -> Place:
        if darkness := step and self._darkness_beyond(*step):
            self._remove(darkness)
        if maze := self._view.maze(room):
            place = self._enter_maze(maze, room, step)
        else:
            place = self._by_room.get(room) or self._add_room(room, step, near)
            self._by_room[room] = place
        if step and (origin := step[0]) is not place and origin.id in self.places:
            if origin.kind != "maze":
                self._connect(origin, place, step[1])
            elif place.maze != origin.maze:
                self._connect(origin, place, None)
        return place

    def _add_room(self, room: int, step: Step | None, near: Place | None = None) -> Place:
        place = self._discover("room", self._view.room_name(room), room, step, near)
        place.room, place.keys = room, [str(room)]
        return place

    # Mazes

    def _enter_maze(self, maze: int, room: int, step: Step | None) -> Place:
        """A room of a maze is a place of its own only if the player can tell which it is."""
        name, things = self._view.room_name(room), self.observation.visible
        reads_differently = self._maze_names[maze, name] == 1
        place = self._recognise(room, step)
        is_entrance = place is None and step is not None and step[0].maze is None
        if place is None and self._unfolds and (things or reads_differently):
            place = self._add_room(room, step)
            self._told_apart[room] += 1
            place.maze, place.number = maze, self._told_apart.total()
            place.keys = [f"{room}.{self._told_apart[room]}"]
            if reads_differently:
                self._by_room[room] = place
        if place is None:
            if maze not in self._by_maze:
                whole = self._by_maze[maze] = self._discover("maze", name, room, step)
                whole.maze, whole.keys = maze, [f"maze {maze}"]
            return self._by_maze[maze]
        if step and (ways := self._exits.get((step[0], step[1].motion))):
            self._drop_ways([way for way in ways if way.end.kind == "maze"])
        box = self._by_maze.get(maze)
        if is_entrance and box and box.cell == self._maze_cells[maze] and not self._ways_of(box):
            # The unknown rest of the maze makes way for the room that it stood for.
            (place.x, place.y), (box.x, box.y) = box.cell, place.cell
        return place

    def _recognise(self, room: int, step: Step | None) -> Place | None:
        """By its words, by a thing that was left there, or by the passage that led there before."""
        if room in self._by_room or not self._told_apart[room]:
            return self._by_room.get(room)
        things = set(self.observation.visible)
        ways = self._exits.get((step[0], step[1].motion), []) if step else []
        expected = ways[0].end if len(ways) == 1 else None
        if step and (attempt := step[0].attempts.get(step[1].motion)) and attempt.state == "loop":
            expected = step[0]
        places = [
            place
            for place in self.places.values()
            if place.room == room
            and (place is expected or not things.isdisjoint(place.seen.get(room, ())))
        ]
        for twin in places[1:]:
            self._merge(twin, places[0])
        return places[0] if places else None

    def _merge(self, twin: Place, place: Place) -> None:
        """The player has marked one room twice, and now knows it."""
        ways = self._ways_of(twin)
        self._remove(twin)
        place.keys += twin.keys
        place.tried |= twin.tried
        place.attempts |= twin.attempts
        for way in ways:
            start, end = (place if each is twin else each for each in (way.start, way.end))
            if start is not end:
                if end.kind != "maze" or not self._exits.get((start, way.move and way.move.motion)):
                    self._connect(start, end, way.move)
            elif way.move and (word := self._view.lookup(way.move.word)):
                place.attempts[word.number] = Attempt(word._replace(text=way.move.word), "loop")

    # Places and ways

    def _darkness_beyond(self, origin: Place, move: Move) -> Place | None:
        ways = self._exits.get((origin, move.motion), [])
        return next((way.end for way in ways if way.end.kind == "dark"), None)

    def _ways_of(self, place: Place) -> list[Way]:
        return [way for way in self.ways if place in (way.start, way.end)]

    def _remove(self, place: Place) -> None:
        self._drop_ways(self._ways_of(place))
        del self.places[place.id]
        self._layout.release(place.cell)

    def _drop_ways(self, ways: list[Way]) -> None:
        for way in ways:
            self.ways.remove(way)
            others = self._exits[way.start, way.move.motion if way.move else None]
            others.remove(way)
            if len(others) == 1:
                others[0].unreliable = False

    def _at(self, cell: Cell | None) -> Place | None:
        return next((place for place in self.places.values() if place.cell == cell), None)

    def _discover(
        self, kind: Kind, name: str, room: int, step: Step | None, near: Place | None = None
    ) -> Place:
        origin, move = step or (self._last_lit, None)
        z = (origin.z if origin else 0) + (move.climb if move else 0)
        maze = self._view.maze(room)
        whole_maze = maze is not None and kind != "room"
        cell = self._maze_cells.get(maze or 0) if whole_maze else self._plan.get(room)
        occupant = self._at(cell)
        if occupant and occupant.kind == "dark" and kind != "dark":
            self._remove(occupant)
        elif cell is None or occupant:
            cell = self._free_cell(origin, move, maze, near)
        assert cell is not None
        if maze and kind != "dark":
            self._maze_cells.setdefault(maze, cell)
        self._discovered += 1
        place = self.places[self._discovered] = Place(self._discovered, kind, name, *cell, z)
        return place

    def _free_cell(
        self, origin: Place | None, move: Move | None, maze: int | None, near: Place | None
    ) -> Cell:
        heading = move.heading if move and origin and origin.kind != "maze" else None
        if maze and maze in self._maze_cells:
            others = [cell for other, cell in self._maze_cells.items() if other != maze]
            wanted = (origin.cell, heading) if origin and heading and origin.maze == maze else None
            return self._layout.below(self._maze_cells[maze], others, wanted)
        if origin and move and not move.magic:
            return self._layout.beside(origin.cell, heading, move.climb)
        if near:
            return self._layout.beside(near.cell, None, 0)
        return self._layout.island(origin.cell if origin else (0, 0))

    def _connect(self, start: Place, end: Place, move: Move | None) -> None:
        ways = self._exits.setdefault((start, move.motion if move else None), [])
        if all(way.end is not end for way in ways):
            ways.append(Way(start, end, move))
            self.ways.append(ways[-1])
            if not (move and move.magic) and not (start.maze and end.maze):
                self._layout.join(start.cell, end.cell)
        for way in ways:
            way.unreliable = move is not None and len(ways) > 1
