"""News stays in the outbox while it is being sent."""

import sqlalchemy as sql
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("outbox", sql.Column("leased_until", sql.Double, nullable=False, server_default="0"))
