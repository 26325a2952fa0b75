"""Clubs, their members and their games."""

import sqlalchemy as sql
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("tables", sql.Column("club", sql.String(32)))
    op.create_table(
        "clubs",
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("salt", sql.String(32), nullable=False),
        sql.Column("links", sql.JSON, nullable=False),
        sql.Column("rounds", sql.Integer, nullable=False),
        sql.Column("round_form", sql.JSON, nullable=False),
        sql.Column("created_at", sql.Double, nullable=False),
    )
    op.create_table(
        "club_members",
        sql.Column("club_id", sql.String(32), sql.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
        sql.Column("id", sql.String(32), primary_key=True),
        sql.Column(
            "player_id", sql.String(32), sql.ForeignKey("players.id", ondelete="SET NULL"), index=True
        ),
        sql.Column("state", sql.String(16), nullable=False),
        sql.Column("organiser", sql.Boolean, nullable=False),
        sql.Column("joined_at", sql.Double, nullable=False),
        sql.Column("played_at", sql.Double, nullable=False),
        sql.Index("ix_club_members_state", "club_id", "state"),
    )
    op.create_table(
        "club_games",
        sql.Column("club_id", sql.String(32), sql.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
        sql.Column("table_id", sql.String(32), primary_key=True),
        sql.Column("round", sql.Integer),
        sql.Column("status", sql.String(16), nullable=False),
        sql.Column("changed_at", sql.Double, nullable=False),
        sql.Column("summary", sql.JSON, nullable=False),
        sql.Index("ix_club_games_order", "club_id", "status", "changed_at"),
    )
