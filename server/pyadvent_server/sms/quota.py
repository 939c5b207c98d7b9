"""Replies cost money: how many one number may have, and how many all numbers together."""

import math
import time
from collections import deque

from sqlalchemy import Connection

from pyadvent_server.database import Database
from pyadvent_server.limits import DAY, HOUR, RateLimit
from pyadvent_server.log import logger
from pyadvent_server.settings import Settings
from pyadvent_server.sms import texts

WARNING_SECONDS = 60  # A number that is refused is told so this often, at most.
NOTICE_SHARE = 0.1  # Of the day's segments: this many more, for texts that are not a game's.
MAX_FORGETS, FORGET_SECONDS = 5, 600
SPENT = "We have sent all the texts that we may for now, so yours was not played. Try later."


class Quota:
    """Each `charge` is part of a transaction that holds the player's lock."""

    def __init__(self, settings: Settings, database: Database) -> None:
        burst, segments = settings.sms_burst, settings.sms_segments_per_day
        self._texts = RateLimit(database, burst, HOUR * burst / settings.sms_per_hour)
        self._warnings = RateLimit(database, 1, WARNING_SECONDS)
        self._segments = RateLimit(database, segments, DAY)
        self._notices = RateLimit(database, math.ceil(segments * NOTICE_SHARE), DAY)

    def check(self, connection: Connection, player: str) -> str | None:
        """A warning, if the quota does not allow even the shortest reply."""
        if wait := self._texts.wait(connection, f"sms {player}"):
            return _too_fast(wait)
        return SPENT if self._segments.wait(connection, "all sms") else None

    def charge(self, connection: Connection, player: str, reply: str) -> str | None:
        """Pay for a reply, or else return a warning."""
        if wait := self._texts.take(connection, f"sms {player}"):
            return _too_fast(wait)
        return SPENT if self._segments.take(connection, "all sms", texts.segments(reply)) else None

    def charge_warning(self, connection: Connection, player: str, warning: str) -> str:
        """The warning if it may be sent, or else an empty reply."""
        if self._warnings.take(connection, f"sms warned {player}"):
            return ""
        if warning == SPENT:
            logger.warning("PYADVENT_SMS_SEGMENTS_PER_DAY is used up")
        return self.charge_notice(connection, warning)

    def charge_notice(self, connection: Connection, notice: str) -> str:
        """The notice if it can be paid for, or else an empty reply."""
        return "" if self._notices.take(connection, "all sms notices") else notice

    def forget(self, connection: Connection, player: str) -> None:
        self._texts.forget(connection, f"sms {player}")
        self._warnings.forget(connection, f"sms warned {player}")


def _too_fast(wait: float) -> str:
    return f"Too fast: that text was not played, nor will any be for {math.ceil(wait)} s."


class RecentForgets:
    """Counts each number's FORGETs for a few minutes, in this worker's memory.

    FORGET erases the number's rate limit too. Without a count, it would be a way round that limit.
    """

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str, str]] = deque()

    def add(self, player: str, sid: str) -> None:
        self._recent.append((time.monotonic() + FORGET_SECONDS, player, sid))

    def of(self, player: str) -> set[str]:
        while self._recent and self._recent[0][0] < time.monotonic():
            self._recent.popleft()
        return {sid for _, sender, sid in self._recent if sender == player}
