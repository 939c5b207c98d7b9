"""Takes each message exactly once, whichever worker it reaches and however often.

A turn is played outside any transaction, so that a slow one holds up nobody else. It is then stored
with its reply in one transaction, unless the game has changed meanwhile: then it is played again.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent_server.limits import RateLimit
from pyadvent_server.settings import Settings
from pyadvent_server.sms import texts, words
from pyadvent_server.sms.conversation import Conversation, Game
from pyadvent_server.sms.key import Key
from pyadvent_server.sms.records import Records
from pyadvent_server.store import SaveStore, StorageFull

FORGOTTEN = "Your game, its links and all else that we held on this number are erased."
WARNING_SECONDS = 60  # A number that is over its rate is told so this often, at most.
MAX_FORGETS, FORGET_SECONDS = 5, 600


class Message(NamedTuple):
    sid: str
    number: str
    body: str

    def __repr__(self) -> str:
        return "<Message>"  # A traceback with locals must not show the number.


class Exchange:
    def __init__(self, settings: Settings, store: SaveStore) -> None:
        try:
            program = catalogue.load(settings.sms_program.lower())
        except Error as error:
            raise Error(f"PYADVENT_SMS_PROGRAM: {error}") from None
        self._conversation = Conversation(program, settings.sms_clock)
        self._key = Key(settings.sms_key)
        self._store = store
        self._database = store.database
        refill_seconds = 3600 * settings.sms_burst / settings.sms_per_hour
        self._rate = RateLimit(store.database, settings.sms_burst, refill_seconds)
        self._warnings = RateLimit(store.database, 1, WARNING_SECONDS)
        self._forgets = _RecentForgets()

    def receive(self, message: Message, address_of: Callable[[str], str]) -> str:
        """The reply, which may be empty. `address_of` makes a short link of a save's id."""
        word = words.keyword(message.body)
        if word in words.OPT_OUT:
            return ""
        player = self._key.name("number", message.number)
        sid = self._key.name("message", message.sid)  # Twilio's own would lead to the number.
        if word == "FORGET":
            return self._forget(player, sid)
        if len(self._forgets.of(player)) > MAX_FORGETS:
            return ""
        while True:
            with self._database.reading() as connection:
                game = self._records(connection, player).game()
            linked = game if word == "LINK" else None
            reply, changed = ("", None) if linked else self._conversation.answer(game, message.body)
            with self._database.writing() as connection:
                records = self._records(connection, player)
                records.lock()
                if (first_reply := records.reply(sid)) is not None:
                    return first_reply
                if not records.still_has(game):
                    continue
                if wait := self._rate.take_in(connection, f"sms {player}"):
                    reply = self._warning(connection, player, wait)
                elif linked:
                    reply = _link(records, linked, address_of)
                elif changed:
                    records.keep_game(changed)
                reply = texts.gsm7(reply)
                records.keep_reply(sid, reply)
                return reply

    def _warning(self, connection: Connection, player: str, wait: float) -> str:
        if self._warnings.take_in(connection, f"sms warned {player}"):
            return ""
        seconds = math.ceil(wait)
        return f"Too fast: that text was not played, nor will any be for {seconds} s."

    def _forget(self, player: str, sid: str) -> str:
        """Obeyed at any rate."""
        if sid not in self._forgets.of(player):
            with self._database.writing() as connection:
                records = self._records(connection, player)
                records.lock()
                records.erase()
                self._rate.forget(connection, f"sms {player}")
                self._warnings.forget(connection, f"sms warned {player}")
            self._database.scrub()
            self._forgets.add(player, sid)
        return FORGOTTEN if len(self._forgets.of(player)) <= MAX_FORGETS else ""

    def _records(self, connection: Connection, player: str) -> Records:
        return Records(self._store, self._key, connection, player)


def _link(records: Records, game: Game, address_of: Callable[[str], str]) -> str:
    try:
        return f"Your game so far: {address_of(records.keep_link(game.save))}"
    except StorageFull as error:
        return str(error)


class _RecentForgets:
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
