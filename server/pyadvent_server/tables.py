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

allowances = Table(
    "allowances",
    metadata,
    Column("key", String, primary_key=True),
    Column("full_at", Double, nullable=False, index=True),
)
