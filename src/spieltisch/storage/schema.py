"""The database's tables as the code uses them. A change here needs a migration."""

import sqlalchemy as sql

# The migrations, in their order: first_tables, practice_and_hosting, timing, players, notifications, clubs.
VERSIONS = ("1", "2", "3", "4", "5", "6", "7")

metadata = sql.MetaData()


def _table_id() -> sql.Column[str]:
    return sql.Column(
        "table_id", sql.String(32), sql.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )


tables = sql.Table(
    "tables",
    metadata,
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
    sql.Column("hints", sql.Boolean, nullable=False, server_default=sql.false()),
    sql.Column("practice", sql.Boolean, nullable=False, server_default=sql.false()),
    sql.Column("skipped", sql.Integer, nullable=False, server_default="0"),
    sql.Column("cut", sql.Integer, nullable=False, server_default="0"),
    sql.Column("changed_at", sql.Double, nullable=False, server_default="0"),
    sql.Column("timing", sql.String(16), nullable=False, server_default="live"),
    sql.Column("days", sql.Integer),
    sql.Column("club", sql.String(32)),
)
steps = sql.Table(
    "steps",
    metadata,
    _table_id(),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("step", sql.Text, nullable=False),
)
notes = sql.Table(
    "notes",
    metadata,
    _table_id(),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("after", sql.Integer, nullable=False),
    sql.Column("kind", sql.String(16), nullable=False),
    sql.Column("seat", sql.Integer),
    sql.Column("text", sql.Text, nullable=False),
)
keys = sql.Table(
    "keys",
    metadata,
    _table_id(),
    sql.Column("digest", sql.String(64), primary_key=True, index=True),
    sql.Column("seat", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("via", sql.Text, nullable=False, server_default=""),
)
uploads = sql.Table(
    "uploads",
    metadata,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("changed_at", sql.Double, nullable=False),
    sql.Column("size", sql.Integer, nullable=False),
    sql.Column("record", sql.Text, nullable=False),
)
reviews = sql.Table(
    "reviews",
    metadata,
    # The id of a table or of an upload.
    sql.Column("subject", sql.String(32), primary_key=True),
    sql.Column("name", sql.Text, primary_key=True),
    sql.Column("text", sql.Text, nullable=False),
)
# The seats that are connected to each server process. A row counts until its process fails to renew it.
presence = sql.Table(
    "presence",
    metadata,
    sql.Column("table_id", sql.String(32), primary_key=True),
    sql.Column("server", sql.String(32), primary_key=True),
    sql.Column("seats", sql.JSON, nullable=False),
    sql.Column("until", sql.Double, nullable=False),
)
players = sql.Table(
    "players",
    metadata,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("name", sql.Text, nullable=False),
    sql.Column("settings", sql.JSON, nullable=False),
    # The digest of the code in their personal link.
    sql.Column("code", sql.String(64), nullable=False, index=True, unique=True),
    sql.Column("created_at", sql.Double, nullable=False),
)
devices = sql.Table(
    "devices",
    metadata,
    sql.Column(
        "player_id",
        sql.String(32),
        sql.ForeignKey("players.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("digest", sql.String(64), nullable=False, index=True, unique=True),
    # The player's code, sealed with this device's secret.
    sql.Column("code", sql.Text, nullable=False),
    sql.Column("label", sql.Text, nullable=False),
    sql.Column("created_at", sql.Double, nullable=False),
    sql.Column("seen_at", sql.Double, nullable=False),
)
player_tables = sql.Table(
    "player_tables",
    metadata,
    _table_id(),
    # With a foreign key, every step would lock its players' rows.
    sql.Column("player_id", sql.String(32), primary_key=True),
    sql.Column("hidden", sql.Boolean, nullable=False),
    sql.Column("urgency", sql.Integer, nullable=False),
    sql.Column("moved_at", sql.Double, nullable=False),
    sql.Column("summary", sql.JSON(none_as_null=True)),
    # If the game was rated: its id, and the player's rating after it. The latest such row has their rating.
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
# One row, made when the first device subscribes.
push_key = sql.Table(
    "push_key",
    metadata,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("private_key", sql.Text, nullable=False),
)
subscriptions = sql.Table(
    "subscriptions",
    metadata,
    sql.Column(
        "device_id", sql.String(32), sql.ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True
    ),
    sql.Column("endpoint", sql.Text, nullable=False),
    sql.Column("p256dh", sql.Text, nullable=False),
    sql.Column("auth", sql.Text, nullable=False),
    sql.Column("language", sql.Text, nullable=False),
    # The server's key when the device subscribed. No other is accepted, and a backup may bring another.
    sql.Column("push_key", sql.Text, nullable=False),
    sql.Column("paused_until", sql.Double, nullable=False),
)
# It has no keys, so that a step can add to it without waiting for a lock or failing on a conflict.
outbox = sql.Table(
    "outbox",
    metadata,
    sql.Column("table_id", sql.String(32), nullable=False, index=True),
    sql.Column("device_id", sql.String(32), nullable=False),
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("kind", sql.String(16), nullable=False),
    sql.Column("seat", sql.Integer),
    sql.Column("created_at", sql.Double, nullable=False),
    # Until then a process is sending it.
    sql.Column("leased_until", sql.Double, nullable=False, server_default="0"),
)
clubs = sql.Table(
    "clubs",
    metadata,
    sql.Column("id", sql.String(32), primary_key=True),
    sql.Column("name", sql.Text, nullable=False),
    sql.Column("salt", sql.String(32), nullable=False),
    sql.Column("links", sql.JSON, nullable=False),
    sql.Column("rounds", sql.Integer, nullable=False),
    sql.Column("round_form", sql.JSON, nullable=False),
    sql.Column("created_at", sql.Double, nullable=False),
)
club_members = sql.Table(
    "club_members",
    metadata,
    sql.Column("club_id", sql.String(32), sql.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    sql.Column("id", sql.String(32), primary_key=True),
    # A club holds nothing else of a player, so deleting one needs no more than this.
    sql.Column("player_id", sql.String(32), sql.ForeignKey("players.id", ondelete="SET NULL"), index=True),
    sql.Column("state", sql.String(16), nullable=False),
    sql.Column("organiser", sql.Boolean, nullable=False),
    sql.Column("joined_at", sql.Double, nullable=False),
    sql.Column("played_at", sql.Double, nullable=False),
    sql.Index("ix_club_members_state", "club_id", "state"),
)
club_games = sql.Table(
    "club_games",
    metadata,
    sql.Column("club_id", sql.String(32), sql.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    # No foreign key, since a result outlasts its table.
    sql.Column("table_id", sql.String(32), primary_key=True),
    sql.Column("round", sql.Integer),
    sql.Column("status", sql.String(16), nullable=False),
    sql.Column("changed_at", sql.Double, nullable=False),
    sql.Column("summary", sql.JSON, nullable=False),
    sql.Index("ix_club_games_order", "club_id", "status", "changed_at"),
)
