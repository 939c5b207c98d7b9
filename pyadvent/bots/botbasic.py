"""A client for `pyadvent bots`, with the method names that users of Pybot know."""

from __future__ import annotations

import contextlib
import json
import socket
import time
from collections.abc import Iterable
from typing import Self

from pyadvent.bots.rpc.protocol import EVENTS, NOT_YET, NOWHERE, SEARCHED_PORTS, SUPER, RequestError
from pyadvent.errors import Error

__all__ = ["RequestError", "basic", "bot"]

RETRY_SECONDS = 1.0
HANDSHAKE_SECONDS = 3.0  # some other service may hold a searched port, and never answer

Position = list[int]


class bot:
    """Waits for a server, for `timeout` seconds or for ever. A reply of `error` is raised."""

    def __init__(
        self,
        host: str,
        name: str,
        *,
        ports: Iterable[int] = SEARCHED_PORTS,
        timeout: float | None = None,
    ) -> None:
        if name.strip().lower() in ("", SUPER) or not name.isprintable() or len(name) > 200:
            raise Error(f"A bot's name is one short line, and not {SUPER!r}.")
        self._tags: dict[str, str] = {}
        ports, began = list(ports), time.monotonic()
        while not self._join(host, name, ports):
            if timeout is not None and time.monotonic() - began + RETRY_SECONDS > timeout:
                raise Error(f"No server on {host} has taken this bot. `pyadvent bots` starts one.")
            time.sleep(RETRY_SECONDS)

    def request(self, *words: object) -> str:
        """Send any request, and return its reply."""
        line = " ".join(map(str, words))
        if "\n" in line:
            raise RequestError("A request is one line.")
        try:
            self._socket.sendall(f"{line}\n".encode(errors="replace"))
            reply = self._replies.readline()
        except (OSError, ValueError):
            reply = ""
        if not reply.endswith("\n"):
            raise Error("The connection to the server is closed.")
        if reply.startswith("error"):
            raise RequestError(reply.removeprefix("error").strip())
        return reply.strip()

    def close(self) -> None:
        """Ends this bot's game."""
        self._replies.close()
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # The player, and other live objects

    def me(self) -> int:
        return self._id

    def health(self) -> int:
        return self._number("health")

    def angle(self) -> int:
        return self._number("angle")

    def maxobj(self) -> int:
        return self._number("maxobj")

    def allobj(self) -> list[int]:
        return list(range(1, self.maxobj() + 1))

    def getpos(self, id: int | None = None) -> Position | None:
        return _position(self.request("getpos", self._id if id is None else id))

    def objectname(self, id: int) -> str:
        return self.request("objectname", id)

    def isvisible(self, id: int) -> bool:
        return bool(self._number("can_see_entity", id))

    def getselfentitynames(self) -> list[str]:
        return [self.request("getselfentitynames")]

    # Moving

    def forward(self, speed: float, distance: float) -> int:
        return self._number("forward", speed, distance)

    def back(self, speed: float, distance: float) -> int:
        return self.forward(-speed, distance)

    def right(self, speed: float, distance: float) -> int:
        return self._number("right", speed, distance)

    def left(self, speed: float, distance: float) -> int:
        return self.right(-speed, distance)

    def stepup(self, speed: float, distance: float) -> int:
        return self._number("step_up", speed, distance)

    def stepvec(self, forward: float, right: float, distance: float) -> int:
        return self._number("stepvec", forward, right, distance)

    def turn(self, angle: float, speed: float = 1) -> int:
        return self._number("turn", angle, speed)

    def step(self, yaw: float) -> bool:
        """Go a whole room that way, and say whether there was one."""
        return self.request("step", yaw) == "true"

    def aim(self, id: int) -> bool:
        return self.request("aim", id) == "true"

    def select(self, events: Iterable[str]) -> list[str]:
        """Which of move, fire, turn and reload have ended since they were last asked about."""
        wanted = {events} if isinstance(events, str) else set(events)
        if unknown := wanted - EVENTS.keys():
            raise RequestError(f"The events are {', '.join(EVENTS)}, and not {min(unknown)!r}.")
        ended = self._number("select", sum(EVENTS[event] for event in wanted))
        return [event for event, bit in EVENTS.items() if ended & bit]

    def sync(self) -> int:
        return self._number("select", "any")

    # The map

    def getTag(self, key: str) -> str:
        if key not in self._tags:
            self._tags[key] = self.request("tag", key)
        return self._tags[key]

    def reset(self) -> None:
        """Forget the tags that have been read. It is `restart` that begins a new game."""
        self._tags.clear()

    def getPenMapName(self) -> str:
        return self.getTag("penmap")

    def getPlayerStart(self) -> Position | None:
        entity = self.getClassNameEntity("info_player_start")
        return None if entity < 0 else self.getEntityPos(entity)

    def getClassNameEntity(self, classname: str) -> int:
        return self._number("get_class_name_entity", classname)

    def getEntityNo(self, key: str, value: str) -> int:
        return self._number("get_pair_name_entity", key, value)

    def getEntityPos(self, entity: int) -> Position | None:
        return _position(self.request("get_entity_pos", entity))

    def getEntityName(self, entity: int) -> str:
        return self.request("get_entity_name", entity)

    def mapToRunTimeEntity(self, entity: int) -> int:
        return self._number("map_to_runtime_entity", entity)

    getPairNameEntity = getEntityNo

    # Beyond Pybot

    def type(self, text: str) -> str:
        """Type any command. The reply is what was printed, on one line."""
        return self.request("type", text)

    def paper(self) -> str:
        """What was last printed, exactly."""
        return str(json.loads(self.request("paper")))

    def room(self) -> tuple[int, str] | None:
        number, _, name = self.request("room").partition(" ")
        return None if number == "None" else (int(number), name)

    def exits(self) -> list[str]:
        return self.request("exits").split()

    def go(self, word: str) -> bool:
        return self.request("go", word) == "true"

    def score(self) -> int:
        return self._number("score")

    def done(self) -> bool:
        return bool(self._number("done"))

    def link(self) -> str:
        return self.request("link")

    def restart(self) -> str:
        self.reset()
        return self.request("restart")

    def _number(self, *words: object) -> int:
        return int(self.request(*words))

    def _join(self, host: str, name: str, ports: list[int]) -> bool:
        super_port = next(filter(None, (_ask(host, port, SUPER) for port in ports)), None)
        port = _ask(host, super_port, name) if super_port else NOT_YET
        if port == NOT_YET:
            return False
        try:
            self._socket = socket.create_connection((host, port))
        except OSError:
            return False
        self._replies = self._socket.makefile(encoding="ascii", errors="replace", newline="\n")
        try:
            self._id = self._number("self")
        except Error:
            self.close()
            raise
        return True


basic = bot


def _ask(host: str, port: int, request: str) -> int:
    """The port in the reply, or NOT_YET if nothing there gives one."""
    try:
        with socket.create_connection((host, port), HANDSHAKE_SECONDS) as connection:
            connection.sendall(f"{request}\n".encode())
            with connection.makefile("rb") as replies, contextlib.suppress(ValueError):
                number = int(replies.readline(16))
                return number if 0 < number < 2**16 else NOT_YET
    except socket.gaierror as error:
        raise Error(f"Cannot find the host {host!a}: {error.strerror}.") from None
    except OSError:
        pass
    return NOT_YET


def _position(reply: str) -> Position | None:
    position = [int(word) for word in reply.split()]
    return None if tuple(position) == NOWHERE else position
