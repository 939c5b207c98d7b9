"""The sockets of Pybot's text RPC, on loopback.

    super port --name--> a new port --first request--> that connection's game, until it closes

One thread serves the sockets. Games run in others, so that a slow turn holds up only its own bot.
"""

from __future__ import annotations

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from pyadvent.bots.env import Env
from pyadvent.bots.rpc.avatar import SharedGame
from pyadvent.bots.rpc.connection import Connection
from pyadvent.bots.rpc.protocol import NOT_YET, SEARCHED_PORTS, SUPER
from pyadvent.bots.rpc.requests import Requests, error_line
from pyadvent.errors import Error

HOST = "127.0.0.1"
LAST_PORT = 65535


class Limits(NamedTuple):
    bots: int = 64
    spare_connections: int = 64  # besides one for each bot
    greeting_seconds: float = 60  # to give a name, to come to the port, to make a first request
    idle_seconds: float = 600  # between a playing bot's requests


class BotPort:
    """The port that a bot was given, and the connection that plays on it."""

    def __init__(self, name: str, port: int) -> None:
        self.name, self.port = name, port
        self.listener: asyncio.Server | None = None
        self.player: Connection | None = None
        self.connections = 0


class Server:
    """It listens from the moment that it is made, on the first of `ports` that is free.

    Every bot's game is as `env.reset()` would start it.
    """

    def __init__(
        self, env: Env, ports: Sequence[int] = SEARCHED_PORTS, limits: Limits | None = None
    ) -> None:
        self._shared, self._limits = SharedGame(env), limits or Limits()
        listening = _listen(ports)
        if listening is None:
            span = f"any port from {ports[0]} to {ports[-1]}" if ports[1:] else f"port {ports[0]}"
            raise Error(f"Cannot listen on {span}. Choose another with --port.")
        self._socket = listening
        self.port: int = listening.getsockname()[1]
        self._bot_ports: dict[int, BotPort] = {}
        self._connections: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(self._limits.bots, "bot")

    async def serve(self) -> None:
        """Until it is cancelled."""
        listener = await self._accept(self._socket, self._greet)
        try:
            await asyncio.Event().wait()
        finally:
            listener.close()
            for bot in list(self._bot_ports.values()):
                self._release(bot)
            for task in self._connections:
                task.cancel()
            self._threads.shutdown(wait=False, cancel_futures=True)

    async def _accept(
        self, listening: socket.socket, handler: Callable[[Connection], Awaitable[None]]
    ) -> asyncio.Server:
        limits = self._limits

        async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            writer.transport.set_write_buffer_limits(0)  # so that `drain` leaves nothing behind
            try:
                await handler(Connection(reader, writer, limits.greeting_seconds))
            except TimeoutError:
                writer.write(b"error The connection was idle for too long.\n")
            except OSError:
                pass  # the bot has gone
            finally:
                writer.transport.abort()

        def on_connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            if len(self._connections) >= limits.bots + limits.spare_connections:
                writer.write(b"error There are too many connections.\n")
                writer.close()
                return
            task = asyncio.create_task(handle(reader, writer))
            self._connections.add(task)
            task.add_done_callback(self._connections.discard)

        return await asyncio.start_server(on_connection, sock=listening)

    async def _greet(self, client: Connection) -> None:
        """The super port closes after a reply, unless more was sent without waiting for it."""
        async with contextlib.aclosing(client.requests()) as requests:
            async for request in requests:
                if request.lower() == SUPER:
                    await client.send(self.port)
                elif request:
                    await client.send(await self._open_bot_port(request))
                else:
                    await client.send(f"error Send {SUPER}, or your bot's name.")
                if not client.has_more:
                    return

    async def _open_bot_port(self, name: str) -> int:
        """Its port is above the super port, and leaves the searched ones to other servers."""
        above = range(self.port + 1, LAST_PORT + 1)
        free = (
            port for port in above if port not in SEARCHED_PORTS and port not in self._bot_ports
        )
        listening = _listen(free) if len(self._bot_ports) < self._limits.bots else None
        if listening is None:
            return NOT_YET
        bot = BotPort(name, listening.getsockname()[1])
        self._bot_ports[bot.port] = bot
        bot.listener = await self._accept(listening, partial(self._play, bot))
        self._expire_later(bot)
        return bot.port

    async def _play(self, bot: BotPort, client: Connection) -> None:
        """Other bots may connect here too, while they search for the super port."""
        in_thread, threads = asyncio.get_running_loop().run_in_executor, self._threads
        game: Requests | None = None
        bot.connections += 1
        try:
            async for request in client.requests():
                if request.lower() == SUPER:
                    await client.send(self.port)
                    continue
                if bot.player is None:
                    bot.player, client.timeout = client, self._limits.idle_seconds
                if bot.player is not client:
                    await client.send("error This port is another bot's.")
                    return
                game = game or await in_thread(threads, Requests, self._shared, bot.name)
                await client.send(await in_thread(threads, game.answer, request))
        except Error as error:  # the opening has failed
            await client.send(error_line(error))
        finally:
            bot.connections -= 1
            if bot.player is client:
                self._release(bot)

    def _expire_later(self, bot: BotPort) -> None:
        def expire() -> None:
            if not bot.connections:
                self._release(bot)
            elif bot.player is None:
                self._expire_later(bot)

        asyncio.get_running_loop().call_later(self._limits.greeting_seconds, expire)

    def _release(self, bot: BotPort) -> None:
        if self._bot_ports.get(bot.port) is bot:
            del self._bot_ports[bot.port]
            if bot.listener:
                bot.listener.close()


def _listen(ports: Iterable[int]) -> socket.socket | None:
    for port in ports:
        with contextlib.suppress(OSError):
            return socket.create_server((HOST, port))
    return None
