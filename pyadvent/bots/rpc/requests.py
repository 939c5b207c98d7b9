"""One bot's requests: a line in, and a line out. No sockets here.

Each request is a method named `on_` and the request. Its parameters are the request's arguments,
converted as they are annotated; a last parameter called `text` takes the rest of the line.

Pybot's client knows nothing of errors. Whatever it can ask gets a reply of the type that it reads.
"""

import json
import math
import re
from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature

from pyadvent.bots.rpc.avatar import Avatar, SharedGame
from pyadvent.bots.rpc.protocol import EVENTS, NOWHERE, PLAYER, Entity, Point, RequestError
from pyadvent.bots.rpc.walker import Walker
from pyadvent.errors import Error

# A text adventure has no guns or shaders. These are the replies for a player who has none.
UNARMED = {
    "ammo": "0", "change_weapon": "-1", "drop_weapon": "0", "inventory_weapon": "0",
    "reload_weapon": "0", "start_firing": "0", "stop_firing": "0",
    "flipvisibility": "0", "setvisibilityshader": "0", "visibilityflag": "0",
    "visibility": "0 0 0 0", "visibilityparams": "0 0 0 0",
}  # fmt: skip
FULL_HEALTH = 100


class Requests:
    def __init__(self, shared: SharedGame, name: str) -> None:
        self._shared, self._name = shared, name
        self._entities = shared.geometry.entities
        self.on_restart()

    def answer(self, line: str) -> str:
        request, _, rest = re.sub(r"\s", " ", line).strip().partition(" ")
        request = request.lower()
        if request in UNARMED:
            return UNARMED[request]
        try:
            method = getattr(type(self), f"on_{request}", None)
            if method is None:
                raise RequestError(f"There is no request {request!a:.40}. Send help for a list.")
            reply = _printable(str(method(self, *_arguments(method, rest))))
        except Error as error:
            return error_line(error)
        return f" {reply}" if reply.startswith("error") else reply  # a game can print anything

    # The player

    def on_self(self) -> int:
        return self._avatar.id

    def on_getselfentitynames(self) -> str:
        return self._name if " " in self._name else f"{self._name} "  # Pybot's client needs a space

    def on_health(self) -> int:
        return FULL_HEALTH if self._avatar.alive else 0

    def on_angle(self) -> int:
        return self._avatar.yaw

    # Moving. Every move and turn has ended by the time that it is answered.

    def on_turn(self, angle: float, speed: float) -> int:
        old, self._avatar.yaw = self._avatar.yaw, round(angle) % 360
        self._ended |= EVENTS["turn"]
        return old

    def on_forward(self, speed: float, distance: float) -> int:
        self._move_relative(speed, 0, distance)
        return self._change_speed("forward", speed)

    def on_right(self, speed: float, distance: float) -> int:
        self._move_relative(0, speed, distance)
        return self._change_speed("right", speed)

    def on_stepvec(self, forward: float, right: float, distance: float) -> int:
        self._move_relative(forward, right, distance)
        self._change_speed("right", right)
        return self._change_speed("forward", forward)

    def on_step_up(self, speed: float, distance: float) -> int:
        if speed and distance > 0:
            self._avatar.climb(up=speed > 0)
        self._ended |= EVENTS["move"]
        return self._change_speed("up", speed)

    def on_step(self, yaw: float) -> str:
        return self._moved(self._avatar.walk(yaw))

    def on_aim(self, id: int) -> str:
        return "true" if self._avatar.aim(id) else "false"

    def on_select(self, mask: str) -> int:
        wanted = sum(EVENTS.values()) if mask.lower() == "any" else int(_convert(int, "mask", mask))
        ended = self._ended & wanted
        self._ended &= ~wanted
        return ended

    # Live objects

    def on_maxobj(self) -> int:
        return PLAYER + len(self._shared.objects)

    def on_getpos(self, id: int) -> str:
        return _format_point(self._avatar.position(id))

    def on_can_see_entity(self, id: int) -> int:
        return int(self._avatar.sees(id))

    def on_objectname(self, id: int) -> str:
        if id == self._avatar.id:
            return self._name
        if id == PLAYER:
            return "player"
        if (entity := self._shared.object(id)) is None:
            raise RequestError(f"Ids are from 1 to {self.on_maxobj()}.")
        return self._shared.names[entity.thing] if entity.thing else entity.keys["name"]

    # The map

    def on_tag(self, key: str) -> str:
        if key.lower() == "seed" and (seed := self._avatar.env.episode_seed) is not None:
            return str(seed)
        if key.lower() == "penmap" and (level := self._shared.geometry.level):
            return str(level.pen_path(self._avatar.id))
        return self._shared.geometry.tags.get(key.lower(), "")

    def on_get_class_name_entity(self, classname: str) -> int:
        return self.on_get_pair_name_entity("classname", classname)

    def on_get_pair_name_entity(self, key: str, text: str) -> int:
        for number, entity in enumerate(self._entities):
            if text and entity.keys.get(key.lower(), "").lower() == text.lower():
                return number
        return -1

    def on_get_entity_pos(self, entity: int) -> str:
        found = self._entity(entity)
        return _format_point(found.origin if found else None)

    def on_get_entity_name(self, entity: int) -> str:
        if (found := self._entity(entity)) is None:
            raise RequestError(f"Entities are numbered from 0 to {len(self._entities) - 1}.")
        return found.keys.get("name", found.keys["classname"])

    def on_map_to_runtime_entity(self, entity: int) -> int:
        found = self._entity(entity)
        return (found and self._shared.id_of(found)) or -1

    # Beyond Pybot

    def on_type(self, text: str) -> str:
        return _one_line(self._avatar.type(text))

    def on_paper(self) -> str:
        return json.dumps(self._avatar.env.observation)

    def on_room(self) -> str:
        room, view = self._avatar.room, self._avatar.view
        return f"{room} {view.room_name(room)}" if room and view else "None"

    def on_exits(self) -> str:
        return " ".join(self._avatar.exits())

    def on_go(self, word: str) -> str:
        if self._shared.geometry.start is None:
            raise RequestError("This program has no rooms to move through. Use type.")
        return self._moved(self._avatar.go(word))

    def on_score(self) -> int:
        return self._avatar.env.get_score()

    def on_done(self) -> int:
        return int(self._avatar.env.done)

    def on_link(self) -> str:
        return self._avatar.env.link()

    def on_restart(self) -> str:
        shared, level = self._shared, self._shared.geometry.level
        self._avatar = Walker(shared, level, self._name) if level else Avatar(shared)
        self._speeds: dict[str, int] = {}
        self._ended = 0
        return _one_line(self._avatar.env.observation)

    def on_help(self) -> str:
        return " ".join([*(n[3:] for n in vars(Requests) if n.startswith("on_")), *UNARMED])

    def _move_relative(self, forward: float, right: float, distance: float) -> None:
        if distance > 0 and (forward or right):
            self._avatar.move(forward, right, distance)
        self._ended |= EVENTS["move"]

    def _moved(self, elsewhere: bool) -> str:
        self._ended |= EVENTS["move"]
        return "true" if elsewhere else "false"

    def _change_speed(self, axis: str, speed: float) -> int:
        old, self._speeds[axis] = self._speeds.get(axis, 0), round(speed)
        return old

    def _entity(self, number: int) -> Entity | None:
        return self._entities[number] if 0 <= number < len(self._entities) else None


def error_line(error: Error) -> str:
    return f"error {_printable(_one_line(str(error)))}"


@cache
def _parameters(method: Callable[..., object]) -> list[Parameter]:
    return list(signature(method).parameters.values())[1:]


def _arguments(method: Callable[..., object], rest: str) -> list[object]:
    parameters = _parameters(method)
    count = len(parameters)
    if parameters and parameters[-1].name == "text":
        words = rest.split(maxsplit=count - 1)
        words += [""] * (len(words) == count - 1)
    else:
        words = rest.split()
    if len(words) != count:
        usage = [method.__name__.removeprefix("on_"), *(p.name.upper() for p in parameters)]
        raise RequestError(f"The request is: {' '.join(usage)}")
    return [_convert(p.annotation, p.name, word) for p, word in zip(parameters, words, strict=True)]


def _convert(kind: type[int | float | str], name: str, word: str) -> int | float | str:
    try:
        value = kind(word)
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError
    except ValueError:
        number = "a whole number" if kind is int else "a number"
        raise RequestError(f"{name.upper()} must be {number}, not {word!a:.40}.") from None
    return value


def _format_point(point: Point | None) -> str:
    return " ".join(map(str, point or NOWHERE))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _printable(line: str) -> str:
    """Printable ASCII, so that an untrusted map cannot drive the terminal of a bot that logs it."""
    if line.isascii() and line.isprintable():
        return line
    return "".join(character if " " <= character <= "~" else "?" for character in line)
