"""Limits on connections: how long a client may keep one waiting, and how many may be open.

uvicorn only times the pause after a response. Without these limits, clients that send or read
nothing would in the end hold every file descriptor.
"""

import asyncio
import socket
import sys
from functools import cache
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from pyadvent_server.log import logger

HEADER_SECONDS = 10  # For all of a request's headers.
STALL_SECONDS = 60  # For any more of a body, in either direction. A phone can lose its signal.
UNSENT_BYTES = 64 * 1024
CHECK_SECONDS = 1
WANTED_DESCRIPTORS = 8192
SPARE_DESCRIPTORS = 128  # For the database, and for connections not yet counted or closed.
ACCEPTS_AT_ONCE = 16


@cache
def max_connections() -> int:
    """For this process. Each may need two descriptors: its socket, and a file that it is sent."""
    return max(ACCEPTS_AT_ONCE, (_raise_descriptor_limit() - SPARE_DESCRIPTORS) // 2)


def _raise_descriptor_limit() -> int:
    if sys.platform == "win32":
        return 1024  # Its select() takes 512 sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, WANTED_DESCRIPTORS)
    if soft == resource.RLIM_INFINITY:
        return wanted
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return max(soft, wanted)


def limit_send_buffers(listener: socket.socket) -> None:
    """The system would take megabytes at once, and a slow client would then seem to take none."""
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)


class EventLoop(asyncio.SelectorEventLoop):
    """Accepts a few connections at a time.

    asyncio would accept the whole backlog, and run out of descriptors, before any was counted.
    """

    async def create_server(self, *args: Any, **options: Any) -> asyncio.Server:
        backlog, options["backlog"] = options["backlog"], ACCEPTS_AT_ONCE
        server = await super().create_server(*args, **options)
        options["sock"].listen(backlog)  # The system's own queue stays long.
        return server


class LimitedConnection(H11Protocol):
    """Is closed if its client stalls, or to make room for a new connection."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._last_progress = self.loop.time()
        self._unsent = 0
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check)
        if len(self.connections) > max_connections():
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._has_request():  # Headers that come a byte at a time are not progress.
            self._last_progress = self.loop.time()

    def on_response_complete(self) -> None:
        self._last_progress = self.loop.time()
        super().on_response_complete()

    def _has_request(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _waits_for_client(self) -> bool:
        receiving = not self._has_request() or self.cycle.more_body
        return receiving or self.transport.get_write_buffer_size() > 0

    def _check(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent != self._unsent or not self._waits_for_client():
            self._last_progress, self._unsent = self.loop.time(), unsent
        limit = STALL_SECONDS if unsent or self._has_request() else HEADER_SECONDS
        if self.loop.time() - self._last_progress > limit:
            self._abort()
        else:
            self._timer = self.loop.call_later(CHECK_SECONDS, self._check)

    def _make_room(self) -> None:
        """Close the connection that has waited longest for its client. That may be this one."""
        logger.warning("Over %d connections: closing those idle longest", max_connections())
        ours = (other for other in self.connections if isinstance(other, LimitedConnection))
        waiting = (other for other in ours if other._waits_for_client())
        min(waiting, key=lambda other: other._last_progress)._abort()

    def _abort(self) -> None:
        self.connections.discard(self)  # At once, or the next to arrive would choose it again.
        self.transport.abort()
