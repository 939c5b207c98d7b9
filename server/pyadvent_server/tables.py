"""The database's tables. A change here needs a migration in migrations/versions/."""

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    func,
)

metadata = MetaData()

saves = Table(
    "saves",
    metadata,
    Column("id", String, primary_key=True),
    Column("content", LargeBinary, nullable=False),
    Column("created", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

# One row: the running total of `saves`, so that storing one need not add them all up.
storage = Table(
    "storage",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("used_bytes", BigInteger, nullable=False),
)

# The token buckets of limits.py.
allowances = Table(
    "allowances",
    metadata,
    Column("key", String, primary_key=True),
    Column("full_at", Double, nullable=False, index=True),
)

# A `player` is the keyed hash of a phone number, and a `message` that of a MessageSid.
sms_games = Table(
    "sms_games",
    metadata,
    Column("player", String, primary_key=True),
    Column("save", LargeBinary, nullable=False),
    Column("earlier", LargeBinary),
)

# A cache: any row may be deleted at any time.
sms_checkpoints = Table(
    "sms_checkpoints",
    metadata,
    Column("player", String, primary_key=True),
    Column("expires", Double, nullable=False, index=True),
    Column("content", LargeBinary, nullable=False),
)

sms_replies = Table(
    "sms_replies",
    metadata,
    Column("player", String, primary_key=True),
    Column("message", String, primary_key=True),
    Column("expires", Double, nullable=False, index=True),
    Column("text", Text, nullable=False),
)

# The rows of `saves` that LINK made, and FORGET deletes.
sms_links = Table(
    "sms_links",
    metadata,
    Column("player", String, primary_key=True),
    Column("save_id", String, primary_key=True),
)

# One row: a fingerprint of the SMS key, by which a wrong key is noticed.
sms_key = Table(
    "sms_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("fingerprint", String, nullable=False),
)
