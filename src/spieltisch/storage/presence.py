"""Which seats are connected to which server process. A row counts until its lease runs out."""

import time

from spieltisch.storage.backend import Access
from spieltisch.storage.schema import presence
from spieltisch.storage.store import Store

# The players of a process that died count as present for this long at most.
LEASE_SECONDS = 30.0

Seats = dict[str, frozenset[int]]


def _rows(store: Store, here: Seats) -> list[dict[str, object]]:
    lease = {"server": store.server, "until": time.time() + LEASE_SECONDS}
    return [
        {"table_id": table_id, "seats": sorted(seats), **lease} for table_id, seats in here.items() if seats
    ]


def update_presence(store: Store, changed: Seats) -> None:
    with store.database.transaction(Access.write) as connection:
        connection.execute(
            presence.delete().where(presence.c.server == store.server, presence.c.table_id.in_(changed))
        )
        if rows := _rows(store, changed):
            connection.execute(presence.insert(), rows)
        store.database.notify(connection, dict.fromkeys(changed))


def renew_presence(store: Store, here: Seats) -> None:
    with store.database.transaction(Access.write) as connection:
        long_dead = presence.c.until < time.time() - LEASE_SECONDS
        connection.execute(presence.delete().where((presence.c.server == store.server) | long_dead))
        if rows := _rows(store, here):
            connection.execute(presence.insert(), rows)
