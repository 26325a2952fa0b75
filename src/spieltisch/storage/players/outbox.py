"""News that waits to be pushed. It is stored with the table's change, and taken out by one process."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sql

from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.bulk import Bulk
from spieltisch.storage.players import index
from spieltisch.storage.players.subscriptions import Subscription
from spieltisch.storage.rows import Change
from spieltisch.storage.schema import devices, outbox, players, push_key, subscriptions
from spieltisch.tables.notifications import News, news_of
from spieltisch.tables.summary import ListedTable

# The revision that each player has seen, by the table's id and theirs.
Seen = Mapping[tuple[str, str], int]

row = outbox.c
ADD = Bulk(
    (devices.c.player_id, row.table_id, row.revision, row.kind, row.seat, row.created_at),
    """INSERT INTO outbox (device_id, table_id, revision, kind, seat, created_at)
    SELECT device_id, table_id, revision, kind, seat, given.created_at
    FROM given JOIN devices USING (player_id) JOIN subscriptions ON device_id = devices.id""",
)
# All of a device's news of a table goes together, once the latest has waited.
SELECT_DUE = (
    sql.select(row.table_id, row.device_id)
    .outerjoin_from(outbox, subscriptions, subscriptions.c.device_id == row.device_id)
    .where(sql.func.coalesce(subscriptions.c.paused_until, 0.0) <= sql.bindparam("now"))
    .group_by(row.table_id, row.device_id)
    .having(sql.func.max(row.created_at) <= sql.bindparam("before"))
    .order_by(sql.func.max(row.created_at))
    .limit(sql.bindparam("most"))
)
DROP_SEEN = outbox.delete().where(
    row.table_id == sql.bindparam("table"),
    row.revision <= sql.bindparam("seen"),
    row.device_id.in_(sql.select(devices.c.id).where(devices.c.player_id == sql.bindparam("player"))),
)


class Delivery(NamedTuple):
    device: str
    subscription: Subscription
    private_key: str
    language: str
    table: ListedTable
    rows: list[sql.RowMapping]

    @property
    def news(self) -> list[News]:
        return list(dict.fromkeys(News(one["kind"], one["seat"]) for one in self.rows))

    @property
    def created_at(self) -> float:
        return float(self.rows[-1]["created_at"])


def write(database: Backend, connection: sql.Connection, changes: Sequence[Change]) -> None:
    """In the transaction that stores them. It only adds rows, so it waits for no sender's locks."""
    now = time.time()
    told = [
        (who, new.id, new.revision, *news, now) for old, new in changes for who, news in news_of(old, new)
    ]
    database.execute(connection, ADD, told)


def has_work(database: Backend, seen: Seen, delay: float) -> bool:
    """So that an idle server takes no lock for writing."""
    with database.transaction(Access.one_read) as connection:
        return bool(_due(connection, delay, 1) or _waiting(connection, seen))


def _due(connection: sql.Connection, delay: float, most: int) -> list[tuple[str, str]]:
    asked = {"now": time.time(), "before": time.time() - delay, "most": most}
    return [(table_id, device) for table_id, device in connection.execute(SELECT_DUE, asked)]


def _waiting(connection: sql.Connection, seen: Seen) -> list[dict[str, object]]:
    tables = set(connection.scalars(sql.select(row.table_id).distinct())) if seen else ()
    return [{"table": t, "player": p, "seen": revision} for (t, p), revision in seen.items() if t in tables]


def take(database: Backend, seen: Seen, delay: float, most: int) -> list[Delivery]:
    """What is taken is gone for every process, so a crash may lose it but never sends it twice."""
    with database.transaction(Access.write) as connection:
        # The key's row is the lock that lets one process take at a time.
        connection.execute(sql.select(push_key.c.id).with_for_update())
        if dropped := _waiting(connection, seen):
            connection.execute(DROP_SEEN, dropped)
        taken = [_take(connection, *due) for due in _due(connection, delay, most)]
    return [delivery for delivery in taken if delivery]


def _take(connection: sql.Connection, table_id: str, device: str) -> Delivery | None:
    """None if the subscription, the table or the player's seat is gone."""
    these = (row.table_id == table_id, row.device_id == device)
    rows = list(connection.execute(sql.select(outbox).where(*these).order_by(row.revision)).mappings())
    connection.execute(outbox.delete().where(*these, row.revision <= rows[-1]["revision"]))
    query = sql.select(subscriptions, players.c.id, players.c.settings).select_from(subscriptions)
    found = connection.execute(query.join(devices).join(players).where(devices.c.id == device)).first()
    if not found or not (table := index.one(connection, found.id, table_id)):
        return None
    subscription = Subscription(found.endpoint, found.p256dh, found.auth, found.language)
    language = found.settings.get("language", found.language)
    return Delivery(device, subscription, found.push_key, language, table, rows)


def put_back(database: Backend, delivery: Delivery, pause: float) -> None:
    """The device is sent nothing for so many seconds."""
    its_own = subscriptions.update().filter_by(device_id=delivery.device)
    with database.transaction(Access.write) as connection:
        connection.execute(its_own.values(paused_until=time.time() + pause))
        connection.execute(outbox.insert(), [dict(one) for one in delivery.rows])
