"""Which seats are connected to which server process. A row counts until its lease runs out."""

import json
import time

import sqlalchemy as sql

from spieltisch.storage.backend import Access
from spieltisch.storage.bulk import Bulk
from spieltisch.storage.schema import presence
from spieltisch.storage.store import Store

# The players of a process that died count as present for this long at most.
LEASE_SECONDS = 30.0
ADD = Bulk.insert(presence)

Seats = dict[str, frozenset[int]]


def _add(store: Store, connection: sql.Connection, here: Seats) -> None:
    until = time.time() + LEASE_SECONDS
    rows = [(table, store.server, json.dumps(sorted(seats)), until) for table, seats in here.items() if seats]
    store.database.execute(connection, ADD, rows)


def update_presence(store: Store, changed: Seats) -> None:
    with store.database.transaction(Access.write) as connection:
        connection.execute(
            presence.delete().where(presence.c.server == store.server, presence.c.table_id.in_(changed))
        )
        _add(store, connection, changed)
        store.database.notify(connection, dict.fromkeys(changed))


def renew_presence(store: Store, here: Seats) -> None:
    with store.database.transaction(Access.write) as connection:
        long_dead = presence.c.until < time.time() - LEASE_SECONDS
        connection.execute(presence.delete().where((presence.c.server == store.server) | long_dead))
        _add(store, connection, here)
