"""The server's key for Web Push, the devices' subscriptions, and the news that waits to be sent."""

import sqlalchemy as sql
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "push_key",
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("private_key", sql.Text, nullable=False),
    )
    op.create_table(
        "subscriptions",
        sql.Column(
            "device_id", sql.String(32), sql.ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True
        ),
        sql.Column("endpoint", sql.Text, nullable=False),
        sql.Column("p256dh", sql.Text, nullable=False),
        sql.Column("auth", sql.Text, nullable=False),
        sql.Column("language", sql.Text, nullable=False),
        sql.Column("push_key", sql.Text, nullable=False),
        sql.Column("paused_until", sql.Double, nullable=False),
    )
    op.create_table(
        "outbox",
        sql.Column("table_id", sql.String(32), nullable=False, index=True),
        sql.Column("device_id", sql.String(32), nullable=False),
        sql.Column("revision", sql.Integer, nullable=False),
        sql.Column("kind", sql.String(16), nullable=False),
        sql.Column("seat", sql.Integer),
        sql.Column("created_at", sql.Double, nullable=False),
    )
