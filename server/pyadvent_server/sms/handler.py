"""Handles each message exactly once, whichever worker it reaches and however often.

A turn is played outside any transaction, so that a slow one holds no lock. It is then stored with
its reply in one transaction, unless the game has changed meanwhile: then it is played again.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from sqlalchemy import Connection

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent_server.database import deadline
from pyadvent_server.settings import Settings
from pyadvent_server.sms import texts, words
from pyadvent_server.sms.conversation import Conversation, Game, Outcome
from pyadvent_server.sms.key import open_key
from pyadvent_server.sms.queue import MessageQueue
from pyadvent_server.sms.quota import MAX_FORGETS, Quota, RecentForgets
from pyadvent_server.sms.records import Records
from pyadvent_server.store import SaveStore, StorageFull

FORGOTTEN = "Your game, its links and all else that we held on this number are erased."
# Twilio waits 5 s for each try. A turn that was stored after its last would get no reply.
MESSAGE_SECONDS = 4.5
PLAYING_THREADS = 32  # Another number waits only if this many slow turns are under way.


class Message(NamedTuple):
    sid: str
    number: str
    body: str
    link_to: Callable[[str], str]  # Makes a short link of a save's id.

    def __repr__(self) -> str:
        return "<Message>"  # A traceback with locals must not show the number.


class MessageHandler:
    def __init__(self, settings: Settings, store: SaveStore) -> None:
        try:
            program = catalogue.load(settings.sms_program.lower())
        except Error as error:
            raise Error(f"PYADVENT_SMS_PROGRAM: {error}") from None
        self._conversation = Conversation(program, settings.sms_clock)
        self._key = open_key(settings.sms_key, store.database)
        self._store = store
        self._database = store.database
        self._quota = Quota(settings, store.database)
        self._forgets = RecentForgets()
        # More at once than can write would only compete for Python's interpreter lock.
        self._queue = MessageQueue(at_once=store.database.backend.writers)
        self._threads = ThreadPoolExecutor(PLAYING_THREADS, "sms-turn")

    async def receive(self, message: Message) -> str:
        """The reply, which may be empty."""
        player = self._key.hexdigest("number", message.number)
        sid = self._key.hexdigest("message", message.sid)  # Twilio's own leads to the number.
        async with deadline(MESSAGE_SECONDS) as timeout, self._queue.wait(player):
            if words.keyword(message.body) == "FORGET":
                return await self._forget(player, sid)
            if len(self._forgets.of(player)) > MAX_FORGETS:
                return ""
            reply = None
            while reply is None:
                reply = await self._attempt(player, sid, message, timeout)
            return reply

    async def _attempt(
        self, player: str, sid: str, message: Message, timeout: asyncio.Timeout
    ) -> str | None:
        """The reply, or None if another worker changed the game before it could be stored."""
        wants_link = words.keyword(message.body) == "LINK"

        def load(connection: Connection) -> tuple[Game | None, str | None, str | None]:
            records = self._records(connection, player)
            return records.game(), records.reply(sid), self._quota.check(connection, player)

        game, first_reply, over_quota = await self._database.read(load)
        if first_reply is not None:
            return first_reply
        outcome = Outcome("")
        if not over_quota and not (game and wants_link):
            outcome = await self._play(game, message.body, timeout)

        def store(connection: Connection) -> str | None:
            records = self._records(connection, player)
            records.lock()
            if (first_reply := records.reply(sid)) is not None:
                return first_reply
            if not records.still_has(game):
                return None
            reply = texts.gsm7(outcome.reply)
            if warning := over_quota or self._quota.charge(connection, player, reply):
                reply = self._quota.charge_warning(connection, player, warning)
            elif game and wants_link:
                reply = _link(records, game, message)
            elif outcome.game:
                records.store_game(outcome.game)
            records.store_reply(sid, reply)
            return reply

        return await self._database.write(store)

    async def _play(self, game: Game | None, body: str, timeout: asyncio.Timeout) -> Outcome:
        """The request's clock stops meanwhile, or a long game could never be replayed."""
        loop = asyncio.get_running_loop()
        when, started = timeout.when(), loop.time()
        timeout.reschedule(None)
        outcome = await loop.run_in_executor(self._threads, self._conversation.answer, game, body)
        timeout.reschedule(when and when + loop.time() - started)
        return outcome

    async def _forget(self, player: str, sid: str) -> str:
        """Obeyed at any rate, though not always answered."""
        forgets = self._forgets.of(player)
        reply = FORGOTTEN if len(forgets | {sid}) <= MAX_FORGETS else ""
        if sid in forgets:
            return reply

        def erase(connection: Connection) -> str:
            records = self._records(connection, player)
            records.lock()
            sent = reply and self._quota.charge_notice(connection, reply)
            records.erase()
            self._quota.forget(connection, player)
            return sent

        sent = await self._database.write(erase)
        await self._database.purge_deleted()
        self._forgets.add(player, sid)
        return sent

    def _records(self, connection: Connection, player: str) -> Records:
        return Records(self._store, self._key, connection, player)


def _link(records: Records, game: Game, message: Message) -> str:
    try:
        return f"Your game so far: {message.link_to(records.store_link(game.save))}"
    except StorageFull as error:
        return str(error)
