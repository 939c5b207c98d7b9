"""Games played by SMS, with their checkpoints, replies and short links."""

import sqlalchemy as sa
from alembic import op

revision = "sms"
down_revision = "saves"


def upgrade() -> None:
    op.create_table(
        "sms_games",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("save", sa.LargeBinary, nullable=False),
        sa.Column("earlier", sa.LargeBinary),
    )
    op.create_table(
        "sms_checkpoints",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "sms_replies",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("message", sa.String, primary_key=True),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "sms_links",
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("save_id", sa.String, primary_key=True),
    )
