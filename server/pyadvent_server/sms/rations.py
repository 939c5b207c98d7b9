"""Replies cost money: how many one number may have, and how many all numbers together."""

import logging
import math
import threading
import time
from collections import deque

from sqlalchemy import Connection

from pyadvent_server.database import Database
from pyadvent_server.limits import DAY, HOUR, RateLimit
from pyadvent_server.settings import Settings
from pyadvent_server.sms import texts

WARNING_SECONDS = 60  # A number that is refused is told so this often, at most.
NOTICE_SHARE = 0.1  # Of the day's segments: this many more, for texts that are not a game's.
MAX_FORGETS, FORGET_SECONDS = 5, 600
SPENT = "We have sent all the texts that we may for now, so yours was not played. Try later."


class Rations:
    """Each method is part of a transaction that holds the player's lock."""

    def __init__(self, settings: Settings, database: Database) -> None:
        burst, segments = settings.sms_burst, settings.sms_segments_per_day
        self._texts = RateLimit(database, burst, HOUR * burst / settings.sms_per_hour)
        self._warnings = RateLimit(database, 1, WARNING_SECONDS)
        self._segments = RateLimit(database, segments, DAY)
        self._notices = RateLimit(database, math.ceil(segments * NOTICE_SHARE), DAY)

    def refusal(self, connection: Connection, player: str, reply: str) -> str | None:
        """Pay for a reply, or else give what to send in its place, which may be nothing."""
        if wait := math.ceil(self._texts.take(connection, f"sms {player}")):
            warning = f"Too fast: that text was not played, nor will any be for {wait} s."
        elif self._segments.take(connection, "all sms", texts.segments(reply)):
            warning = SPENT
        else:
            return None
        if self._warnings.take(connection, f"sms warned {player}"):
            return ""
        if warning == SPENT:
            logging.getLogger("uvicorn.error").warning("PYADVENT_SMS_SEGMENTS_PER_DAY is used up")
        return self.notice(connection, warning)

    def notice(self, connection: Connection, text: str) -> str:
        """The text, if it can be paid for."""
        return "" if self._notices.take(connection, "all sms notices") else text

    def forget(self, connection: Connection, player: str) -> None:
        self._texts.forget(connection, f"sms {player}")
        self._warnings.forget(connection, f"sms warned {player}")


class RecentForgets:
    """FORGET erases a number's rate limit too, so that it would be a way round it, were it not
    counted. The count is in this worker's memory alone, and only for a few minutes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str, str]] = deque()

    def add(self, player: str, sid: str) -> None:
        with self._lock:
            self._recent.append((time.monotonic() + FORGET_SECONDS, player, sid))

    def of(self, player: str) -> set[str]:
        with self._lock:
            while self._recent and self._recent[0][0] < time.monotonic():
                self._recent.popleft()
            return {sid for _, sender, sid in self._recent if sender == player}
