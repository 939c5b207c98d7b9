"""Takes each message exactly once, whichever worker it reaches and however often.

A turn is played outside any transaction, so that a slow one holds up nobody else. It is then stored
with its reply in one transaction, unless the game has changed meanwhile: then it is played again.
"""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent_server.settings import Settings
from pyadvent_server.sms import texts, words
from pyadvent_server.sms.conversation import Conversation, Game
from pyadvent_server.sms.key import open_key
from pyadvent_server.sms.rations import MAX_FORGETS, Rations, RecentForgets
from pyadvent_server.sms.records import Records
from pyadvent_server.store import SaveStore, StorageFull

FORGOTTEN = "Your game, its links and all else that we held on this number are erased."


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
        self._key = open_key(settings.sms_key, store.database)
        self._store = store
        self._database = store.database
        self._rations = Rations(settings, store.database)
        self._forgets = RecentForgets()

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
            reply = texts.gsm7(reply)
            with self._database.writing() as connection:
                records = self._records(connection, player)
                records.lock()
                if (first_reply := records.reply(sid)) is not None:
                    return first_reply
                if not records.still_has(game):
                    continue
                if (refusal := self._rations.refusal(connection, player, reply)) is not None:
                    reply = refusal
                elif linked:
                    reply = _link(records, linked, address_of)
                elif changed:
                    records.keep_game(changed)
                records.keep_reply(sid, reply)
                return reply

    def _forget(self, player: str, sid: str) -> str:
        """Obeyed at any rate, though not always answered."""
        forgets = self._forgets.of(player)
        reply = FORGOTTEN if len(forgets | {sid}) <= MAX_FORGETS else ""
        if sid not in forgets:
            with self._database.writing() as connection:
                records = self._records(connection, player)
                records.lock()
                reply = reply and self._rations.notice(connection, reply)
                records.erase()
                self._rations.forget(connection, player)
            self._database.scrub()
            self._forgets.add(player, sid)
        return reply

    def _records(self, connection: Connection, player: str) -> Records:
        return Records(self._store, self._key, connection, player)


def _link(records: Records, game: Game, address_of: Callable[[str], str]) -> str:
    try:
        return f"Your game so far: {address_of(records.keep_link(game.save))}"
    except StorageFull as error:
        return str(error)
