"""All that the database holds on one phone number, but for its rate limit."""

import hmac
import time

from sqlalchemy import Connection, Table, delete, func, insert, select

from pyadvent_server.database import Database
from pyadvent_server.sms.conversation import Game
from pyadvent_server.sms.key import Key
from pyadvent_server.store import SaveStore, id_from
from pyadvent_server.tables import sms_checkpoints, sms_games, sms_links, sms_replies

KEEP_SECONDS = 7 * 24 * 3600  # for a reply, and for the checkpoint of a game that is not played
SEAL_BYTES = 32


class Records:
    """`player` is the number's keyed hash."""

    def __init__(self, store: SaveStore, key: Key, connection: Connection, player: str) -> None:
        self._store = store
        self._key = key
        self._connection = connection
        self._player = player

    def lock(self) -> None:
        """Keep other workers from this player until the transaction ends, as SQLite does anyway."""
        if not self._store.database.is_sqlite:
            lock = int.from_bytes(bytes.fromhex(self._player)[:8], signed=True)
            self._connection.execute(select(func.pg_advisory_xact_lock(lock)))

    def game(self) -> Game | None:
        query = (
            select(sms_games.c.save, sms_games.c.earlier, sms_checkpoints.c.content)
            .outerjoin(sms_checkpoints, sms_checkpoints.c.player == sms_games.c.player)
            .where(sms_games.c.player == self._player)
        )
        row = self._connection.execute(query).first()
        return None if row is None else Game(row.save, row.earlier, self._unsealed(row.content))

    def still_has(self, game: Game | None) -> bool:
        query = select(sms_games.c.save, sms_games.c.earlier).filter_by(player=self._player)
        row = self._connection.execute(query).first()
        return (row and tuple(row)) == (game and (game.save, game.earlier))

    def keep_game(self, game: Game) -> None:
        self._put(sms_games, save=game.save, earlier=game.earlier)
        if game.checkpoint:
            sealed = self._seal(game.checkpoint) + game.checkpoint
            self._put(sms_checkpoints, content=sealed, expires=time.time() + KEEP_SECONDS)

    def reply(self, message: str) -> str | None:
        query = select(sms_replies.c.text).filter_by(player=self._player, message=message)
        text: str | None = self._connection.scalar(query)
        return text

    def keep_reply(self, message: str, text: str) -> None:
        row = {"message": message, "text": text, "expires": time.time() + KEEP_SECONDS}
        self._connection.execute(insert(sms_replies), {"player": self._player, **row})

    def keep_link(self, save: bytes) -> str:
        """Store a save under an id that is this player's alone, even if others store the same."""
        save_id = id_from(self._key.digest("link", self._player.encode() + save))
        self._store.add(self._connection, save_id, save)
        link = self._store.database.insert(sms_links).values(player=self._player, save_id=save_id)
        self._connection.execute(link.on_conflict_do_nothing())
        return save_id

    def erase(self) -> None:
        links = select(sms_links.c.save_id).filter_by(player=self._player)
        self._store.remove(self._connection, links)
        for table in (sms_links, sms_replies, sms_checkpoints, sms_games):
            self._connection.execute(delete(table).filter_by(player=self._player))

    def _put(self, table: Table, **values: object) -> None:
        row = self._store.database.insert(table).values(player=self._player, **values)
        changed = {name: row.excluded[name] for name in values}
        self._connection.execute(row.on_conflict_do_update(index_elements=["player"], set_=changed))

    def _seal(self, checkpoint: bytes) -> bytes:
        """A checkpoint is unmarshalled unchecked, so it must be known to be one that we wrote."""
        return self._key.digest("checkpoint", checkpoint)

    def _unsealed(self, content: bytes | None) -> bytes | None:
        if content is None:
            return None
        seal, checkpoint = content[:SEAL_BYTES], content[SEAL_BYTES:]
        return checkpoint if hmac.compare_digest(seal, self._seal(checkpoint)) else None


def drop_expired(database: Database) -> None:
    with database.writing() as connection:
        for table in (sms_replies, sms_checkpoints):
            connection.execute(delete(table).where(table.c.expires < time.time()))
