"""A relay on loopback that stands for a visitor's network, which all their connections share.

It holds back the fetches of workers and of the service worker too, as a browser's own throttling
does not.
"""

import asyncio
import math
import threading
from contextlib import contextmanager, suppress

# Connections take turns at the link in pieces of this size.
PIECE_BYTES = 8192
# A connection books its next piece so long before its last has gone, or the link would idle.
BOOKING_SECONDS = 0.015


class Link:
    """`received` counts the bytes that have reached the browser. At `cut_after`, all is lost."""

    def __init__(self, port, megabits, round_trip):
        self.url = ""
        self.received = 0
        self.cut_after = math.inf
        self._port = port
        self._bytes_a_second = megabits * 1e6 / 8
        self._one_way = round_trip / 2
        self._free_at = 0.0

    async def relay(self, from_browser, to_browser):
        writers = [to_browser]
        try:
            with suppress(ConnectionError, asyncio.CancelledError):
                await asyncio.sleep(2 * self._one_way)  # TCP's handshake
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                writers.append(to_server)
                await asyncio.gather(
                    self._up(from_browser, to_server), self._down(from_server, to_browser)
                )
        finally:
            for writer in writers:
                writer.close()

    async def _up(self, reader, writer):
        loop = asyncio.get_running_loop()
        while data := await reader.read(2**16):
            loop.call_later(self._one_way, writer.write, data)
        loop.call_later(self._one_way, writer.close)

    async def _down(self, reader, writer):
        loop = asyncio.get_running_loop()
        on_the_way = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(on_the_way, writer))
        while not delivering.done() and (data := await reader.read(PIECE_BYTES)):
            self._free_at = max(self._free_at, loop.time()) + len(data) / self._bytes_a_second
            on_the_way.put_nowait((self._free_at + self._one_way, data))
            await asyncio.sleep(self._free_at - BOOKING_SECONDS - loop.time())
        on_the_way.put_nowait(None)
        await delivering

    async def _deliver(self, on_the_way, writer):
        while piece := await on_the_way.get():
            due, data = piece
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            if self.received >= self.cut_after or writer.is_closing():
                break
            self.received += len(data)
            writer.write(data)
        writer.close()


@contextmanager
def slow_link(port, megabits=math.inf, round_trip=0.0):
    """A `Link` to a server on this machine. `round_trip` is in seconds."""
    link, listening, ended = Link(port, megabits, round_trip), threading.Event(), threading.Event()

    async def serve():
        server = await asyncio.start_server(link.relay, "127.0.0.1", 0)
        link.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        listening.set()
        await asyncio.to_thread(ended.wait)
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    listening.wait()
    try:
        yield link
    finally:
        ended.set()
        thread.join()
