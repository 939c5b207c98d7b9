"""The order in which a worker handles messages."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakValueDictionary

SLOW_SECONDS = 0.1  # An ordinary message takes a few milliseconds.


class MessageQueue:
    """Admits a few messages at once, and each player's one at a time, in the order they came.

    A message that turns out to be slow, such as UNDO in a long game, stops counting as one of the
    few. It then holds up only its own player.
    """

    def __init__(self, at_once: int) -> None:
        self._slots = asyncio.Semaphore(at_once)
        self._players: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def wait(self, player: str) -> AsyncIterator[None]:
        async with self._players.setdefault(player, asyncio.Lock()):
            await self._slots.acquire()
            with ExitStack() as slot:  # It releases once, however often it is closed.
                slot.callback(self._slots.release)
                timer = asyncio.get_running_loop().call_later(SLOW_SECONDS, slot.close)
                slot.callback(timer.cancel)
                yield
