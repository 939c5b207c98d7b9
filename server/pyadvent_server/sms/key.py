"""The secret that stands between the database and players' phone numbers."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder
from pyadvent_server.database import Database
from pyadvent_server.tables import sms_key

FILE_NAME = "sms.key"
WAYS_ON = (
    "No player's game could be found without it. Put the old key back in {file}, or set"
    " PYADVENT_SMS_KEY to it. If it is lost, give up the games in the database:"
    " DELETE FROM sms_games; DELETE FROM sms_key;"
)


class Key:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def digest(self, purpose: str, content: bytes) -> bytes:
        """Stored games are found by this, so no release may change it."""
        return hmac.digest(self._secret, f"{purpose}:".encode() + content, "sha256")

    def name(self, purpose: str, text: str) -> str:
        return self.digest(purpose, text.encode()).hex()


def open_key(secret: str | None, database: Database) -> Key:
    """With no secret, the data folder's. Any key but the database's first is refused."""
    file = data_folder() / FILE_NAME
    ways_on = WAYS_ON.format(file=file)
    stored = select(sms_key.c.fingerprint)
    with database.writing() as connection:
        if connection.scalar(stored) and not secret and not os.path.lexists(file):
            raise Error(f"The SMS key that this database was used with is missing. {ways_on}")
        key = Key(secret or _from_file(file))
        fingerprint = key.name("fingerprint", "")
        first = database.insert(sms_key).values(id=1, fingerprint=fingerprint)
        connection.execute(first.on_conflict_do_nothing())
        if connection.scalar(stored) != fingerprint:
            source = "PYADVENT_SMS_KEY" if secret else file
            raise Error(f"{source} is not the key that this database was used with. {ways_on}")
    return key


def _from_file(path: Path) -> str:
    try:
        if not path.exists():
            _make(path)
        secret = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise Error(f"Cannot use {path}: {error.strerror}. Or set PYADVENT_SMS_KEY.") from None
    if not secret:
        raise Error(f"{path} is empty. Restore it, or delete it.")
    return secret


def _make(path: Path) -> None:
    """Of several servers that start together one wins, and none sees a file half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # Its owner's alone.
        print(secrets.token_hex(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
