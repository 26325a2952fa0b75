"""Tables with their steps, notes and keys."""

import sqlalchemy as sql
from alembic import op

revision = "1"
down_revision = None


def _table_id() -> sql.Column[str]:
    return sql.Column(
        "table_id", sql.String(32), sql.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "tables",
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("format", sql.Integer, nullable=False),
        sql.Column("game", sql.Text, nullable=False),
        sql.Column("options", sql.JSON, nullable=False),
        sql.Column("revision", sql.Integer, nullable=False),
        sql.Column("status", sql.String(16), nullable=False),
        sql.Column("seats", sql.JSON, nullable=False),
        sql.Column("pace", sql.String(16), nullable=False),
        sql.Column("decided", sql.Integer, nullable=False),
        sql.Column("waiting_since", sql.Double, nullable=False),
        sql.Column("ended", sql.JSON(none_as_null=True)),
        sql.Column("rematch", sql.String(32)),
    )
    op.create_table(
        "steps",
        _table_id(),
        sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("step", sql.Text, nullable=False),
    )
    op.create_table(
        "notes",
        _table_id(),
        sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("after", sql.Integer, nullable=False),
        sql.Column("kind", sql.String(16), nullable=False),
        sql.Column("seat", sql.Integer),
        sql.Column("text", sql.Text, nullable=False),
    )
    op.create_table(
        "keys",
        _table_id(),
        sql.Column("digest", sql.String(64), primary_key=True, index=True),
        sql.Column("seat", sql.Integer, primary_key=True, autoincrement=False),
    )
