"""Limits on the size and the rate of requests."""

import asyncio
import hashlib
import ipaddress
import time
from collections.abc import Callable

from fastapi import HTTPException, Request
from sqlalchemy import Connection, case, delete, select
from starlette.requests import ClientDisconnect

from pyadvent_server.database import Database
from pyadvent_server.tables import allowances

BODY_SECONDS = 60
HOUR, DAY = 3600, 24 * 3600


async def read_body(request: Request, most_bytes: int, too_large: str) -> bytes:
    """The request's body. It is refused as soon as it is known to be too large."""
    if int(request.headers.get("Content-Length", 0)) > most_bytes:
        raise HTTPException(413, too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise HTTPException(413, too_large)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not all arrive.") from None
    return bytes(body)


def client_key(request: Request) -> str:
    """Stands for the sender: an IPv4 address, or an IPv6 /64, which is what one subscriber gets."""
    sender = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(sender)
        sender = str(address.ipv4_mapped or address.packed[:8].hex())
    except ValueError:
        pass
    return hashlib.sha256(sender.encode()).hexdigest()[:32]


class RateLimit:
    """A token bucket for each key, shared by all workers: `burst` tokens, refilled in `seconds`.

    A bucket is stored as the time at which it will be full again, and not stored once it is.
    """

    def __init__(
        self, database: Database, burst: int, seconds: float, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = database
        self.burst = burst
        self.seconds = seconds
        self.clock = clock

    def take(self, connection: Connection, key: str, tokens: int = 1) -> float:
        """Take the tokens and return 0, or else return the seconds until there are enough."""
        now = self.clock()
        cost = min(tokens, self.burst) * self.seconds / self.burst
        # A hundredth of a token's leeway keeps rounding from refusing the last of a burst.
        latest = now + self.seconds * (1 + 0.01 / self.burst)
        stored = allowances.c.full_at
        full_at = case((stored > now, stored), else_=now) + cost
        take = (
            self.database.insert(allowances)
            .values(key=key, full_at=now + cost)
            .on_conflict_do_update(
                index_elements=["key"], set_={"full_at": full_at}, where=full_at <= latest
            )
            .returning(stored)
        )
        if connection.scalar(take) is not None:
            return 0
        bucket = select(full_at).where(allowances.c.key == key)
        return float(connection.execute(bucket).scalar_one()) - latest

    def forget(self, connection: Connection, key: str) -> None:
        connection.execute(delete(allowances).filter_by(key=key))


def forget_full_buckets(database: Database) -> None:
    # Waiting for a row that a request holds could deadlock with it.
    full = select(allowances.c.key).where(allowances.c.full_at < time.time())
    free = full.with_for_update(skip_locked=True)
    with database.writing() as connection:
        connection.execute(delete(allowances).where(allowances.c.key.in_(free)))
