"""Telling the other processes which seats are connected to this one."""

import asyncio
import contextlib
import time

from spieltisch.storage.async_store import AsyncStore
from spieltisch.storage.backend import Use
from spieltisch.storage.errors import StorageError
from spieltisch.storage.schema import presence
from spieltisch.storage.store import Store

RENEWAL_SECONDS = 10.0
# The players of a process that died count as present for this long at most.
LEASE_SECONDS = 3 * RENEWAL_SECONDS
RETRY_SECONDS = 1.0

Seats = dict[str, frozenset[int]]


class Presence:
    def __init__(self, async_store: AsyncStore) -> None:
        self.async_store = async_store
        self._here: Seats = {}
        self._changed: Seats = {}
        self._due = asyncio.Event()

    def note(self, table_id: str, seats: frozenset[int]) -> None:
        if self.async_store.store.database.shared and seats != self._here.get(table_id, frozenset()):
            self._here[table_id] = self._changed[table_id] = seats
            if not seats:
                del self._here[table_id]
            self._due.set()

    async def keep_telling(self) -> None:
        renewed = time.monotonic()
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(renewed + RENEWAL_SECONDS - time.monotonic()):
                    await self._due.wait()
            self._due.clear()
            changed, self._changed = self._changed, {}
            try:
                if changed:
                    await self.async_store.write(_tell, self.async_store.store, changed)
                if time.monotonic() >= renewed + RENEWAL_SECONDS:
                    await self.async_store.write(_renew, self.async_store.store, dict(self._here))
                    renewed = time.monotonic()
            except StorageError:
                self._changed = changed | self._changed
                self._due.set()
                await asyncio.sleep(RETRY_SECONDS)

    async def leave(self) -> None:
        if self.async_store.store.database.shared:
            with contextlib.suppress(StorageError):
                await self.async_store.write(_renew, self.async_store.store, {})


def _rows(store: Store, here: Seats) -> list[dict[str, object]]:
    lease = {"server": store.server, "until": time.time() + LEASE_SECONDS}
    return [
        {"table_id": table_id, "seats": sorted(seats), **lease} for table_id, seats in here.items() if seats
    ]


def _tell(store: Store, changed: Seats) -> None:
    with store.database.transaction(Use.write) as connection:
        connection.execute(
            presence.delete().where(presence.c.server == store.server, presence.c.table_id.in_(changed))
        )
        if rows := _rows(store, changed):
            connection.execute(presence.insert(), rows)
        for table_id in changed:
            store.database.announce(connection, table_id, None)


def _renew(store: Store, here: Seats) -> None:
    with store.database.transaction(Use.write) as connection:
        long_dead = presence.c.until < time.time() - LEASE_SECONDS
        connection.execute(presence.delete().where((presence.c.server == store.server) | long_dead))
        if rows := _rows(store, here):
            connection.execute(presence.insert(), rows)
