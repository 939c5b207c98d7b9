"""Limits on the size and the rate of requests."""

import asyncio
import ipaddress
import time
from collections.abc import Callable

from fastapi import HTTPException, Request
from sqlalchemy import Connection, bindparam, case, delete, select
from starlette.requests import ClientDisconnect

from pyadvent_server.database import Database
from pyadvent_server.keys import Key
from pyadvent_server.tables import allowances

BODY_SECONDS = 60
HOUR, DAY = 3600, 24 * 3600

_FULL_AT = select(allowances.c.full_at).where(allowances.c.key == bindparam("key"))


async def read_body(request: Request, max_bytes: int, too_large: str) -> bytes:
    """The request's body. It is refused as soon as it is known to be too large."""
    if int(request.headers.get("Content-Length", 0)) > max_bytes:
        raise HTTPException(413, too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > max_bytes:
                    raise HTTPException(413, too_large)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not all arrive.") from None
    return bytes(body)


def sender_hash(request: Request, key: Key) -> str:
    """A keyed hash of the IPv4 address, or of the IPv6 /64, which is what one subscriber gets."""
    sender = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(sender)
        sender = str(address.ipv4_mapped or address.packed[:8].hex())
    except ValueError:
        pass
    return key.hexdigest("address", sender)[:32]


class RateLimit:
    """A token bucket for each key, shared by all workers: `burst` tokens, refilled in `seconds`.

    A bucket is stored as the time at which it will be full again, and not stored once it is.
    """

    def __init__(
        self, database: Database, burst: int, seconds: float, clock: Callable[[], float] = time.time
    ) -> None:
        self.burst = burst
        self.seconds = seconds
        self.clock = clock
        stored, now = allowances.c.full_at, bindparam("now", type_=allowances.c.full_at.type)
        full_at = case((stored > now, stored), else_=now) + bindparam("cost")
        self._take = (
            database.backend.insert(allowances)
            .on_conflict_do_update(
                index_elements=["key"],
                set_={"full_at": full_at},
                where=full_at <= bindparam("latest"),
            )
            .returning(stored)
        )

    def wait(self, connection: Connection, key: str, tokens: int = 1) -> float:
        """The seconds until the bucket has these tokens, or 0 if it has them now. Takes none."""
        return self._wait(connection, key, tokens, self.clock())

    def take(self, connection: Connection, key: str, tokens: int = 1) -> float:
        """Take the tokens and return 0, or else return the seconds until there are enough."""
        now, cost = self.clock(), self._cost(tokens)
        row = {"key": key, "full_at": now + cost}
        values = row | {"now": now, "cost": cost, "latest": self._latest(now)}
        if connection.scalar(self._take, values) is not None:
            return 0
        return self._wait(connection, key, tokens, now)

    def forget(self, connection: Connection, key: str) -> None:
        connection.execute(delete(allowances).filter_by(key=key))

    def _wait(self, connection: Connection, key: str, tokens: int, now: float) -> float:
        full_at: float = max(connection.scalar(_FULL_AT, {"key": key}) or now, now)
        return max(0, full_at + self._cost(tokens) - self._latest(now))

    def _cost(self, tokens: int) -> float:
        """The seconds in which these tokens are refilled."""
        return min(tokens, self.burst) * self.seconds / self.burst

    def _latest(self, now: float) -> float:
        """When an empty bucket is full, plus a hundredth of a token to allow for rounding."""
        return now + self.seconds * (1 + 0.01 / self.burst)


def drop_full_buckets(connection: Connection) -> None:
    full = select(allowances.c.key).where(allowances.c.full_at < time.time())
    # Waiting for a row that a request holds could deadlock with it.
    unlocked = full.with_for_update(skip_locked=True)
    connection.execute(delete(allowances).where(allowances.c.key.in_(unlocked)))
