"""What both ends of Pybot's text RPC agree on. The protocol is described in docs/pybot.md."""

from typing import NamedTuple

from pyadvent.errors import Error

SEARCHED_PORTS = range(7000, 7011)
SUPER = "super"
NOT_YET = 0  # in place of a bot's port: wait a second, and begin again
EVENTS = {"move": 1, "fire": 2, "turn": 4, "reload": 8}  # the bits of `select`
PLAYER = 1  # the id of the game's player, and the number of the entity where it starts

Point = tuple[int, int, int]
# Pybot's client reads only numbers as a position. This is the edge of Doom's world, past any map.
NOWHERE: Point = (-131_072, -131_072, -131_072)


class Entity(NamedTuple):
    """Something in the map, as it is when a game begins."""

    keys: dict[str, str]
    origin: Point | None = None
    room: int | None = None
    thing: int | None = None  # the lens's number for it


class RequestError(Error):
    """A request that is answered by a line starting `error`."""
