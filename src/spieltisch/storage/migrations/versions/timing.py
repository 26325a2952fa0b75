"""How long a person may keep a table waiting. The tables stored so far are live."""

import sqlalchemy as sql
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sql.Column("timing", sql.String(16), nullable=False, server_default="live"))
    op.add_column("tables", sql.Column("days", sql.Integer))
