"""Stored saves, found by an id that is made from their content."""

import base64
import hashlib
import re

from sqlalchemy import func, select, update

from pyadvent.errors import Error
from pyadvent_server.database import Database
from pyadvent_server.tables import saves, storage

# 130 bits of SHA-256, in letters and digits alone, which no mail or chat program cuts off a link.
ID_LENGTH = 26
ID_FORM = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")
ROW_BYTES = 200  # About what a row and its index entry take, besides the save.


class StorageFull(Error):
    pass


class SaveStore:
    def __init__(self, database: Database, capacity: int) -> None:
        self.database = database
        self.capacity = capacity
        self._recount()

    def put(self, content: bytes) -> str:
        """Store a save for good, and return its id."""
        save_id = base64.b32encode(hashlib.sha256(content).digest())[:ID_LENGTH].decode().lower()
        insert = self.database.insert(saves).values(id=save_id, content=content)
        used = storage.c.used_bytes + len(content) + ROW_BYTES
        claim_room = update(storage).where(used <= self.capacity).values(used_bytes=used)
        with self.database.writing() as connection:
            is_new = connection.scalar(insert.on_conflict_do_nothing().returning(saves.c.id))
            if is_new and not connection.execute(claim_room).rowcount:
                raise StorageFull("This server has no room for more short links.")
        return save_id

    def get(self, save_id: str) -> bytes | None:
        if not ID_FORM.fullmatch(save_id):
            return None
        with self.database.reading() as connection:
            content: bytes | None = connection.scalar(select(saves.c.content).filter_by(id=save_id))
            return content

    def _recount(self) -> None:
        """Notice the room that an operator has made by deleting saves."""
        total = select(func.coalesce(func.sum(func.length(saves.c.content) + ROW_BYTES), 0))
        with self.database.writing() as connection:
            connection.execute(select(storage).with_for_update())  # Holds off other workers' saves.
            connection.execute(update(storage).values(used_bytes=connection.scalar(total)))
