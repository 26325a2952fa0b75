"""News that waits to be pushed. It is stored with the table's change, and deleted once it is sent."""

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
    .having(sql.func.max(row.leased_until) <= sql.bindparam("now"))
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


def take(database: Backend, seen: Seen, delay: float, most: int, lease: float) -> list[Delivery]:
    """No process takes it again for `lease` seconds. After a crash it may be sent twice, but is not lost."""
    with database.transaction(Access.write) as connection:
        _lock(connection)
        if dropped := _waiting(connection, seen):
            connection.execute(DROP_SEEN, dropped)
        taken = [_take(connection, *due, lease) for due in _due(connection, delay, most)]
    return [delivery for delivery in taken if delivery]


def _lock(connection: sql.Connection) -> None:
    """The key's row lets one process at a time change what waits."""
    connection.execute(sql.select(push_key.c.id).with_for_update())


def _take(connection: sql.Connection, table_id: str, device: str, lease: float) -> Delivery | None:
    """None if the subscription, the table or the player's seat is gone."""
    waiting = sql.select(outbox).filter_by(table_id=table_id, device_id=device).order_by(row.revision)
    rows = list(connection.execute(waiting).mappings())
    query = sql.select(subscriptions, players.c.id, players.c.settings).select_from(subscriptions)
    found = connection.execute(query.join(devices).join(players).where(devices.c.id == device)).first()
    if not found or not (table := index.one(connection, found.id, table_id)):
        connection.execute(outbox.delete().where(_among(rows)))
        return None
    connection.execute(outbox.update().where(_among(rows)).values(leased_until=time.time() + lease))
    subscription = Subscription(found.endpoint, found.p256dh, found.auth, found.language)
    language = found.settings.get("language", found.language)
    return Delivery(device, subscription, found.push_key, language, table, rows)


def _among(rows: list[sql.RowMapping]) -> sql.ColumnElement[bool]:
    """Later news of the same table may have come since they were read."""
    last = rows[-1]
    same = (row.table_id == last["table_id"], row.device_id == last["device_id"])
    return sql.and_(*same, row.revision <= last["revision"])


def finish(database: Backend, delivery: Delivery) -> None:
    with database.transaction(Access.write) as connection:
        _lock(connection)
        connection.execute(outbox.delete().where(_among(delivery.rows)))


def put_back(database: Backend, delivery: Delivery, pause: float) -> None:
    """The device is sent nothing for so many seconds."""
    its_own = subscriptions.update().filter_by(device_id=delivery.device)
    with database.transaction(Access.write) as connection:
        _lock(connection)
        connection.execute(its_own.values(paused_until=time.time() + pause))
        connection.execute(outbox.update().where(_among(delivery.rows)).values(leased_until=0.0))
