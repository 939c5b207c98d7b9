"""The key with which phone numbers are hashed."""

import os

from sqlalchemy import select

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder
from pyadvent_server.database import Database
from pyadvent_server.keys import Key, read_secret
from pyadvent_server.tables import sms_key

FILE_NAME = "sms.key"
ADVICE = (
    "No player's game could be found without it. Put the old key back in {file}, or set"
    " PYADVENT_SMS_KEY to it. If it is lost, give up the games in the database:"
    " DELETE FROM sms_games; DELETE FROM sms_key;"
)


def open_key(secret: str | None, database: Database) -> Key:
    """The given key, or else the data folder's. It must be the one that the database first had."""
    file = data_folder() / FILE_NAME
    advice = ADVICE.format(file=file)
    with database.setting_up() as connection:
        stored = connection.scalar(select(sms_key.c.fingerprint))
        if stored and not secret and not os.path.lexists(file):
            raise Error(f"The SMS key that this database was used with is missing. {advice}")
        key = Key(secret or read_secret(file))
        fingerprint = key.hexdigest("fingerprint")
        if stored is None:
            connection.execute(sms_key.insert().values(id=1, fingerprint=fingerprint))
        elif stored != fingerprint:
            source = "PYADVENT_SMS_KEY" if secret else file
            raise Error(f"{source} is not the key that this database was used with. {advice}")
    return key
