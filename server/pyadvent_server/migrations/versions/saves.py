"""Saves, their total size, and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "saves"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "saves",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column(
            "created", sa.DateTime(timezone=True), nullable=False, server_default=sa.func.now()
        ),
    )
    storage = op.create_table(
        "storage",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("used_bytes", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(storage, [{"id": 1, "used_bytes": 0}])
    op.create_table(
        "allowances",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("full_at", sa.Double, nullable=False, index=True),
    )
