"""Players, their devices and the index of their tables.

No player is made here, since only digests are stored. An old cookie becomes one when it next comes.
"""

import sqlalchemy as sql
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("keys", sql.Column("via", sql.Text, nullable=False, server_default=""))
    op.create_table(
        "players",
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("settings", sql.JSON, nullable=False),
        sql.Column("code", sql.String(64), nullable=False, index=True, unique=True),
        sql.Column("created_at", sql.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sql.Column(
            "player_id",
            sql.String(32),
            sql.ForeignKey("players.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("digest", sql.String(64), nullable=False, index=True, unique=True),
        sql.Column("code", sql.Text, nullable=False),
        sql.Column("label", sql.Text, nullable=False),
        sql.Column("created_at", sql.Double, nullable=False),
        sql.Column("seen_at", sql.Double, nullable=False),
    )
    op.create_table(
        "player_tables",
        sql.Column(
            "table_id", sql.String(32), sql.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sql.Column("player_id", sql.String(32), primary_key=True),
        sql.Column("hidden", sql.Boolean, nullable=False),
        sql.Column("urgency", sql.Integer, nullable=False),
        sql.Column("moved_at", sql.Double, nullable=False),
        sql.Column("summary", sql.JSON(none_as_null=True)),
        sql.Column("rated_game", sql.Text),
        sql.Column("mu", sql.Double),
        sql.Column("sigma", sql.Double),
        sql.Index(
            "ix_player_tables_ratings",
            *("player_id", "rated_game", "moved_at"),
            sqlite_where=sql.text("rated_game IS NOT NULL"),
            postgresql_where=sql.text("rated_game IS NOT NULL"),
        ),
        sql.Index("ix_player_tables_order", "player_id", "hidden", "urgency", "moved_at", "table_id"),
    )
