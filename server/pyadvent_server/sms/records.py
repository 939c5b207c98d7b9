"""All that the database holds on one phone number, except its rate limit."""

import hmac
import time

from sqlalchemy import Connection, Table, bindparam, delete, insert, select

from pyadvent_server.keys import Key
from pyadvent_server.sms.conversation import Game
from pyadvent_server.store import SaveStore, id_from
from pyadvent_server.tables import sms_checkpoints, sms_games, sms_links, sms_replies

KEEP_SECONDS = 7 * 24 * 3600  # for a reply, and for the checkpoint of a game that is not played
MAC_BYTES = 32

# Every message runs these, and SQLAlchemy takes longer to build one than SQLite does to run it.
_PLAYER = bindparam("player", type_=sms_games.c.player.type)
_SAVES = select(sms_games.c.save, sms_games.c.earlier).where(sms_games.c.player == _PLAYER)
_GAME = _SAVES.add_columns(sms_checkpoints.c.content).outerjoin(
    sms_checkpoints, sms_checkpoints.c.player == sms_games.c.player
)
_REPLY = select(sms_replies.c.text).filter_by(player=_PLAYER, message=bindparam("message"))


class Records:
    """`player` is the number's keyed hash."""

    def __init__(self, store: SaveStore, key: Key, connection: Connection, player: str) -> None:
        self._store = store
        self._key = key
        self._connection = connection
        self._player = player

    def lock(self) -> None:
        """Make other workers wait for this player until the transaction ends."""
        number = int.from_bytes(bytes.fromhex(self._player)[:8], signed=True)
        self._store.database.backend.lock(self._connection, number)

    def game(self) -> Game | None:
        row = self._connection.execute(_GAME, {"player": self._player}).first()
        return None if row is None else Game(row.save, row.earlier, self._verified(row.content))

    def still_has(self, game: Game | None) -> bool:
        row = self._connection.execute(_SAVES, {"player": self._player}).first()
        return (row and tuple(row)) == (game and (game.save, game.earlier))

    def store_game(self, game: Game) -> None:
        self._put(sms_games, save=game.save, earlier=game.earlier)
        if game.checkpoint:
            signed = self._mac(game.checkpoint) + game.checkpoint
            self._put(sms_checkpoints, content=signed, expires=time.time() + KEEP_SECONDS)

    def reply(self, message: str) -> str | None:
        values = {"player": self._player, "message": message}
        text: str | None = self._connection.scalar(_REPLY, values)
        return text

    def store_reply(self, message: str, text: str) -> None:
        row = {"message": message, "text": text, "expires": time.time() + KEEP_SECONDS}
        self._connection.execute(insert(sms_replies), {"player": self._player, **row})

    def store_link(self, save: bytes) -> str:
        """Store a save under an id that is this player's alone, even if others store the same."""
        save_id = id_from(self._key.digest("link", self._player.encode() + save))
        self._store.add(self._connection, save_id, save)
        link = self._store.database.backend.insert(sms_links).values(
            player=self._player, save_id=save_id
        )
        self._connection.execute(link.on_conflict_do_nothing())
        return save_id

    def erase(self) -> None:
        links = select(sms_links.c.save_id).filter_by(player=self._player)
        self._store.remove(self._connection, links)
        for table in (sms_links, sms_replies, sms_checkpoints, sms_games):
            self._connection.execute(delete(table).filter_by(player=self._player))

    def _put(self, table: Table, **values: object) -> None:
        row = self._store.database.backend.insert(table).values(player=self._player, **values)
        changed = {name: row.excluded[name] for name in values}
        self._connection.execute(row.on_conflict_do_update(index_elements=["player"], set_=changed))

    def _mac(self, checkpoint: bytes) -> bytes:
        """A checkpoint is unmarshalled unchecked, so we must be sure that we wrote it."""
        return self._key.digest("checkpoint", checkpoint)

    def _verified(self, content: bytes | None) -> bytes | None:
        if content is None:
            return None
        mac, checkpoint = content[:MAC_BYTES], content[MAC_BYTES:]
        return checkpoint if hmac.compare_digest(mac, self._mac(checkpoint)) else None


def drop_expired(connection: Connection) -> None:
    for table in (sms_replies, sms_checkpoints):
        connection.execute(delete(table).where(table.c.expires < time.time()))
