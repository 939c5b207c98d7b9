"""Secret keys. Each is PYADVENT_SMS_KEY or a file in the data folder, never in the database."""

import hmac
import os
import secrets
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder
from pyadvent_server.settings import Settings


class Key:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def digest(self, purpose: str, content: bytes) -> bytes:
        """Stored SMS games are found by this, so no release may change it."""
        return hmac.digest(self._secret, f"{purpose}:".encode() + content, "sha256")

    def hexdigest(self, purpose: str, text: str = "") -> str:
        return self.digest(purpose, text.encode()).hex()


def server_key(settings: Settings) -> Key:
    """Hashes visitors' addresses and guards imported files. Changing it loses no stored data."""
    return Key(settings.sms_key or read_secret(data_folder() / "server.key"))


def read_secret(file: Path) -> str:
    """The secret in a file, which is made if it is missing.

    Call it first within `Database.setting_up`, so that servers that start together make one file.
    """
    try:
        if not file.exists():
            _create(file)
        secret = file.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise Error(
            f"Cannot use {file}: {error.strerror}. The server needs a secret key, even with no SMS."
            " You can give it in PYADVENT_SMS_KEY: the text of sms.key if you have that file, or"
            " else 32 or more random characters."
        ) from None
    if not secret:
        raise Error(f"{file} is empty. Restore it, or delete it.")
    return secret


def _create(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w") as new:
            print(secrets.token_hex(32), file=new, flush=True)
            os.fsync(descriptor)
    except OSError:  # An empty key would stop the server even once the disk had room again.
        file.unlink()
        raise
