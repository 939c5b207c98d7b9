"""Stored saves, found by an id that is made from their content."""

import base64
import hashlib
import re
from typing import Any

from sqlalchemy import Connection, Select, delete, func, select, update

from pyadvent.errors import Error
from pyadvent_server.database import Database
from pyadvent_server.tables import saves, storage

# 130 bits of SHA-256, in letters and digits alone, which no mail or chat program cuts off a link.
ID_LENGTH = 26
ID_FORM = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")
ROW_BYTES = 200  # About what a row and its index entry take, besides the save.


class StorageFull(Error):
    pass


def id_from(digest: bytes) -> str:
    return base64.b32encode(digest)[:ID_LENGTH].decode().lower()


class SaveStore:
    def __init__(self, database: Database, capacity: int) -> None:
        self.database = database
        self.capacity = capacity
        self._recount()

    async def put(self, content: bytes) -> str:
        """Store a save permanently, and return its id."""
        save_id = id_from(hashlib.sha256(content).digest())
        await self.database.write(lambda connection: self.add(connection, save_id, content))
        return save_id

    def add(self, connection: Connection, save_id: str, content: bytes) -> None:
        """Store a save as part of the caller's transaction, which may go on after StorageFull."""
        insert = self.database.backend.insert(saves).values(id=save_id, content=content)
        used = storage.c.used_bytes + len(content) + ROW_BYTES
        claim_room = update(storage).where(used <= self.capacity).values(used_bytes=used)
        is_new = connection.scalar(insert.on_conflict_do_nothing().returning(saves.c.id))
        if is_new and not connection.execute(claim_room).rowcount:
            connection.execute(delete(saves).filter_by(id=save_id))
            raise StorageFull("This server has no room for more short links.")

    def remove(self, connection: Connection, save_ids: Select[Any]) -> None:
        size = func.length(saves.c.content) + ROW_BYTES
        removal = delete(saves).where(saves.c.id.in_(save_ids)).returning(size)
        if freed := sum(connection.scalars(removal)):
            connection.execute(update(storage).values(used_bytes=storage.c.used_bytes - freed))

    async def get(self, save_id: str) -> bytes | None:
        if not ID_FORM.fullmatch(save_id):
            return None
        query = select(saves.c.content).filter_by(id=save_id)
        content: bytes | None = await self.database.read(lambda reader: reader.scalar(query))
        return content

    def _recount(self) -> None:
        """Add up the saves again, as an operator may have deleted some."""
        total = select(func.coalesce(func.sum(func.length(saves.c.content) + ROW_BYTES), 0))
        with self.database.setting_up() as connection:
            connection.execute(select(storage).with_for_update())  # Holds off other workers' saves.
            connection.execute(update(storage).values(used_bytes=connection.scalar(total)))
