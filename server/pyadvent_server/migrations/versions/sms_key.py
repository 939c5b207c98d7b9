"""The fingerprint of the key with which the SMS games were stored."""

import sqlalchemy as sa
from alembic import op

revision = "sms_key"
down_revision = "sms"


def upgrade() -> None:
    op.create_table(
        "sms_key",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("fingerprint", sa.String, nullable=False),
    )
