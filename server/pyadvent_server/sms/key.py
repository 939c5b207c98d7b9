"""The secret that stands between the database and players' phone numbers."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder

FILE_NAME = "sms.key"


class Key:
    def __init__(self, secret: str | None) -> None:
        """With no secret, the one in the data folder, which is made if it is not there."""
        self._secret = secret.encode() if secret else _from_file(data_folder() / FILE_NAME)

    def digest(self, purpose: str, content: bytes) -> bytes:
        """Stored games are found by this, so no release may change it."""
        return hmac.digest(self._secret, f"{purpose}:".encode() + content, "sha256")

    def name(self, purpose: str, text: str) -> str:
        return self.digest(purpose, text.encode()).hex()


def _from_file(path: Path) -> bytes:
    try:
        if not path.exists():
            _make(path)
        secret = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise Error(f"Cannot use {path}: {error.strerror}. Or set PYADVENT_SMS_KEY.") from None
    if not secret:
        raise Error(f"{path} is empty. Restore it, or delete it to give up all SMS games.")
    return secret.encode()


def _make(path: Path) -> None:
    """Of several servers that start together one wins, and none sees a file half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # Its owner's alone.
        print(secrets.token_hex(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
