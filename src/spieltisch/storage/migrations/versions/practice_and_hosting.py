"""Hints, practice and taking back; uploads and reviews; a table's age, and who is connected where."""

import sqlalchemy as sql
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for column in (
        sql.Column("hints", sql.Boolean, nullable=False, server_default=sql.false()),
        sql.Column("practice", sql.Boolean, nullable=False, server_default=sql.false()),
        sql.Column("skipped", sql.Integer, nullable=False, server_default="0"),
        sql.Column("cut", sql.Integer, nullable=False, server_default="0"),
        sql.Column("changed_at", sql.Double, nullable=False, server_default="0"),
    ):
        op.add_column("tables", column)
    op.execute("UPDATE tables SET changed_at = waiting_since")
    op.create_table(
        "uploads",
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("changed_at", sql.Double, nullable=False),
        sql.Column("size", sql.Integer, nullable=False),
        sql.Column("record", sql.Text, nullable=False),
    )
    op.create_table(
        "reviews",
        sql.Column("subject", sql.String(32), primary_key=True),
        sql.Column("name", sql.Text, primary_key=True),
        sql.Column("text", sql.Text, nullable=False),
    )
    op.create_table(
        "presence",
        sql.Column("table_id", sql.String(32), primary_key=True),
        sql.Column("server", sql.String(32), primary_key=True),
        sql.Column("seats", sql.JSON, nullable=False),
        sql.Column("until", sql.Double, nullable=False),
    )
