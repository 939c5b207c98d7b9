"""A game's player as Pybot sees it: with a position and a yaw, and moving a room at a time.

Live objects have ids: 1 is the player, then come a Chisel map's bots, the lens's other things, and
what else stands in the map, such as its labels.
"""

from __future__ import annotations

import math

from pyadvent.bots.candidates import direction_words
from pyadvent.bots.env import Env
from pyadvent.bots.rpc.geometry import COMPASS, Geometry
from pyadvent.bots.rpc.protocol import PLAYER, Entity, Point, RequestError
from pyadvent.job.saves import MAX_EVENTS
from pyadvent.programs.lens import CARRIED, DIRECTIONS

MAX_QUESTIONS = 4  # in a row, before a program is taken to want something other than NO


def heading(yaw: float, forward: float, right: float) -> float:
    return yaw - math.degrees(math.atan2(right, forward))


class SharedGame:
    """What the bots of one server share. Each plays a game of its own, forked from `env`."""

    def __init__(self, env: Env) -> None:
        self._env = env
        begun = env.copy()
        view = begun.job.view
        for _ in range(MAX_QUESTIONS):
            if view and view.room is None and not begun.done:
                begun.step("no")
        self.prompt_depth = len(begun.job.machine.calls)
        self.geometry = Geometry(begun.job)
        self.directions = direction_words(view) if view else {}
        self.names = {thing.number: thing.name for thing in view.things()} if view else {}

        entities = self.geometry.entities
        in_map = {entity.thing: entity for entity in entities if entity.thing}
        live = [in_map.get(thing) or Entity({}, thing=thing) for thing in self.names]
        live += [entity for entity in entities if entity.room and not entity.thing]
        # botlib takes a bot's id for the number of its entity.
        bots = self.geometry.level.bots if self.geometry.level else []
        self.objects = bots + [entity for entity in live if entity not in bots]

    def new_game(self) -> Env:
        env = self._env.copy()
        env.reset()
        return env

    def object(self, number: int) -> Entity | None:
        index = number - PLAYER - 1
        return self.objects[index] if 0 <= index < len(self.objects) else None

    def id_of(self, entity: Entity) -> int | None:
        return next((n for n, live in enumerate(self.objects, PLAYER + 1) if live is entity), None)


class Avatar:
    def __init__(self, shared: SharedGame) -> None:
        self._shared, self._geometry = shared, shared.geometry
        self.id = PLAYER
        self.env = shared.new_game()
        self.view = self.env.job.view
        self.yaw = self._geometry.yaw_of("east")  # as a Chisel map's player starts
        self._mapmaker = self._geometry.mapmaker(self.env.job)

    @property
    def alive(self) -> bool:
        return self.view.alive if self.view else not self.env.done

    @property
    def room(self) -> int | None:
        """While the opening's questions wait, it is the room where the game will begin."""
        if self.view is None or not self.alive:
            return None
        return self.view.room or (self._geometry.start if self._question_open else None)

    def type(self, line: str) -> str:
        if self.env.job.turn >= MAX_EVENTS:
            raise RequestError(f"A game has at most {MAX_EVENTS:,} turns. Send restart.")
        printed = self.env.step(line)[0]
        if self._mapmaker:
            self._mapmaker.chart()  # a turn that it misses would have to be replayed
        return printed

    def go(self, word: str | None) -> bool:
        """Type a motion, and say whether it led to another room.

        A bot that only walks could never answer a question, such as the offer of instructions or
        of a hint, so that is declined first. The offer of a new life is left to the bot.
        """
        if self._geometry.start is None:
            return False
        for _ in range(MAX_QUESTIONS):
            if word and self._can_act and self._question_open:
                self.type("no")
        if not (word and self._can_act):
            return False
        before = self.room
        self.type(word)
        return self.room != before

    def walk(self, yaw: float) -> bool:
        """Go the nearest way of the compass that the program has a word for."""

        def deviation(direction: str) -> float:
            return abs((self._geometry.yaw_of(direction) - yaw + 180) % 360 - 180)

        words = self._shared.directions
        nearest = min((way for way in COMPASS if way in words), key=deviation, default="")
        return self.go(words.get(nearest))

    def move(self, forward: float, right: float, ticks: float) -> None:
        """One room, at any speeds and for any time."""
        self.walk(heading(self.yaw, forward, right))

    def climb(self, up: bool) -> None:
        self.go(self._shared.directions.get("up" if up else "down"))

    def aim(self, number: int) -> bool:
        """Face an object, if it can be seen."""
        if not self.sees(number):
            return False
        here, there = self.position(self.id), self.position(number)
        if here and there and here[:2] != there[:2]:
            self.yaw = round(math.degrees(math.atan2(there[1] - here[1], there[0] - here[0]))) % 360
        return True

    def exits(self) -> list[str]:
        """A word for each passage from here, whether or not it is open."""
        words = []
        for passage in self.view.passages() if self.view else ():
            if passage.start == self.room and passage.words:
                plain = (word for word in passage.words if word in DIRECTIONS.values())
                words.append(next(plain, passage.words[0]).lower())
        return list(dict.fromkeys(words))

    def position(self, number: int) -> Point | None:
        room = self.room
        if number != self.id:
            entity = self._shared.object(number)
            if entity is None:
                return None
            place = self._place_of(entity)
            if place == entity.room and "origin" in entity.keys:
                return entity.origin
            if place == CARRIED:
                return self.position(self.id)
            room = place
        return self._geometry.locate(room, self._mapmaker) if room else None

    def sees(self, number: int) -> bool:
        entity, view = self._shared.object(number), self.view
        if number == self.id or entity is None or view is None:
            return number == self.id
        if entity.thing:
            return any(thing.number == entity.thing for thing in view.visible + view.carried)
        return entity.room == self.room

    def _place_of(self, entity: Entity) -> int | None:
        return self.view.place_of(entity.thing) if self.view and entity.thing else entity.room

    @property
    def _can_act(self) -> bool:
        return self.alive and not self.env.done

    @property
    def _question_open(self) -> bool:
        """The adventures read an answer deeper in their calls than they read a command."""
        return len(self.env.job.machine.calls) > self._shared.prompt_depth
