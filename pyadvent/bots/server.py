"""The sockets of Pybot's text RPC, on loopback.

    super port --name--> a new port --first request--> that connection's game, until it closes

One thread minds the sockets. Games run in others, so that a slow turn holds up only its own bot.
"""

from __future__ import annotations

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from pyadvent.bots.avatar import Arena
from pyadvent.bots.connection import Connection
from pyadvent.bots.env import Env
from pyadvent.bots.protocol import NOT_YET, SEARCHED_PORTS, SUPER
from pyadvent.bots.requests import Requests, error_line
from pyadvent.errors import Error

HOST = "127.0.0.1"
LAST_PORT = 65535


class Limits(NamedTuple):
    bots: int = 64
    spare_connections: int = 64  # besides one for each bot
    greeting_seconds: float = 60  # to give a name, to come to the port, to make a first request
    idle_seconds: float = 600  # between a playing bot's requests


class Seat:
    """A bot's port."""

    def __init__(self, name: str, port: int) -> None:
        self.name, self.port = name, port
        self.listener: asyncio.Server | None = None
        self.player: Connection | None = None
        self.visitors = 0


class Server:
    """It listens from the moment that it is made, on the first of `ports` that is free.

    Every bot's game is as `env.reset()` would start it.
    """

    def __init__(
        self, env: Env, ports: Sequence[int] = SEARCHED_PORTS, limits: Limits | None = None
    ) -> None:
        self._arena, self._limits = Arena(env), limits or Limits()
        listening = _listen(ports)
        if listening is None:
            span = f"any port from {ports[0]} to {ports[-1]}" if ports[1:] else f"port {ports[0]}"
            raise Error(f"Cannot listen on {span}. Choose another with --port.")
        self._socket = listening
        self.port: int = listening.getsockname()[1]
        self._seats: dict[int, Seat] = {}
        self._connections: set[asyncio.Task[None]] = set()
        self._players = ThreadPoolExecutor(self._limits.bots, "bot")

    async def serve(self) -> None:
        """Until it is cancelled."""
        listener = await self._accept(self._socket, self._greet)
        try:
            await asyncio.Event().wait()
        finally:
            listener.close()
            for seat in list(self._seats.values()):
                self._vacate(seat)
            for task in self._connections:
                task.cancel()
            self._players.shutdown(wait=False, cancel_futures=True)

    async def _accept(
        self, listening: socket.socket, converse: Callable[[Connection], Awaitable[None]]
    ) -> asyncio.Server:
        limits = self._limits

        async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            writer.transport.set_write_buffer_limits(0)  # so that `drain` leaves nothing behind
            try:
                await converse(Connection(reader, writer, limits.greeting_seconds))
            except TimeoutError:
                writer.write(b"error The connection was idle for too long.\n")
            except OSError:
                pass  # the bot has gone
            finally:
                writer.transport.abort()

        def admit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            if len(self._connections) >= limits.bots + limits.spare_connections:
                writer.write(b"error There are too many connections.\n")
                writer.close()
                return
            task = asyncio.create_task(attend(reader, writer))
            self._connections.add(task)
            task.add_done_callback(self._connections.discard)

        return await asyncio.start_server(admit, sock=listening)

    async def _greet(self, caller: Connection) -> None:
        """The super port closes after a reply, unless more was sent without waiting for it."""
        async with contextlib.aclosing(caller.requests()) as requests:
            async for request in requests:
                if request.lower() == SUPER:
                    await caller.send(self.port)
                elif request:
                    await caller.send(await self._open_seat(request))
                else:
                    await caller.send(f"error Send {SUPER}, or your bot's name.")
                if not caller.has_more:
                    return

    async def _open_seat(self, name: str) -> int:
        """Its port is above the super port, and leaves the searched ones to other servers."""
        above = range(self.port + 1, LAST_PORT + 1)
        free = (port for port in above if port not in SEARCHED_PORTS and port not in self._seats)
        listening = _listen(free) if len(self._seats) < self._limits.bots else None
        if listening is None:
            return NOT_YET
        seat = Seat(name, listening.getsockname()[1])
        self._seats[seat.port] = seat
        seat.listener = await self._accept(listening, partial(self._play, seat))
        self._expire_later(seat)
        return seat.port

    async def _play(self, seat: Seat, caller: Connection) -> None:
        """Others may call here too, while they search for the super port."""
        in_thread, players = asyncio.get_running_loop().run_in_executor, self._players
        game: Requests | None = None
        seat.visitors += 1
        try:
            async for request in caller.requests():
                if request.lower() == SUPER:
                    await caller.send(self.port)
                    continue
                if seat.player is None:
                    seat.player, caller.patience = caller, self._limits.idle_seconds
                if seat.player is not caller:
                    await caller.send("error This port is another bot's.")
                    return
                game = game or await in_thread(players, Requests, self._arena, seat.name)
                await caller.send(await in_thread(players, game.answer, request))
        except Error as error:  # the opening has failed
            await caller.send(error_line(error))
        finally:
            seat.visitors -= 1
            if seat.player is caller:
                self._vacate(seat)

    def _expire_later(self, seat: Seat) -> None:
        def expire() -> None:
            if not seat.visitors:
                self._vacate(seat)
            elif seat.player is None:
                self._expire_later(seat)

        asyncio.get_running_loop().call_later(self._limits.greeting_seconds, expire)

    def _vacate(self, seat: Seat) -> None:
        if self._seats.get(seat.port) is seat:
            del self._seats[seat.port]
            if seat.listener:
                seat.listener.close()


def _listen(ports: Iterable[int]) -> socket.socket | None:
    for port in ports:
        with contextlib.suppress(OSError):
            return socket.create_server((HOST, port))
    return None
