"""Cuts what a socket receives into requests, within limits of size and time."""

import asyncio
import re
from collections.abc import AsyncGenerator

MAX_REQUEST = 1024  # bytes
MAX_SKIPPED = 2**20  # bytes of a longer one, before the connection is given up
_HTTP = re.compile(r"[A-Z]+ \S+ HTTP/\d\.\d")


class Connection:
    """Lines in and lines out. Silence, and not reading replies, raise TimeoutError."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, timeout: float
    ) -> None:
        self._reader, self._writer = reader, writer
        self.timeout = timeout
        self._received = bytearray()

    @property
    def has_more(self) -> bool:
        return bool(self._received)

    async def requests(self) -> AsyncGenerator[str, None]:
        """The caller answers each. One that is too long is answered here instead."""
        while (request := await self._receive()) is not None:
            text = request.decode("utf-8-sig", "replace").strip()
            if len(request) > MAX_REQUEST:
                await self.send(f"error A request has at most {MAX_REQUEST:,} bytes.")
                if not request.endswith(b"\n") and not await self._skip_rest():
                    return
            elif _HTTP.fullmatch(text):  # any web page can make a browser send one to loopback
                await self.send("error This is Pybot's text RPC, not HTTP.")
                return
            else:
                yield text

    async def send(self, reply: object) -> None:
        self._writer.write(f"{reply}\n".encode())
        async with asyncio.timeout(self.timeout):
            await self._writer.drain()

    async def _receive(self) -> bytes | None:
        """A line, the start of one that is too long, or what came before the end. Then None."""
        async with asyncio.timeout(self.timeout):
            while not (end := self._received.find(b"\n") + 1):
                data = b"" if len(self._received) > MAX_REQUEST else await self._reader.read(2**16)
                if not data:
                    end = len(self._received)
                    break
                self._received += data
        request = bytes(self._received[:end])
        del self._received[:end]
        return request or None

    async def _skip_rest(self) -> bool:
        skipped = 0
        while skipped < MAX_SKIPPED and (part := await self._receive()):
            if part.endswith(b"\n"):
                return True
            skipped += len(part)
        return False
