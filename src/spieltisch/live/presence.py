"""Telling the other processes which seats are connected to this one."""

import asyncio
import contextlib
import time

from spieltisch.storage.async_store import AsyncStore
from spieltisch.storage.errors import StorageError
from spieltisch.storage.presence import LEASE_SECONDS, Seats, renew_presence, update_presence

RENEWAL_SECONDS = LEASE_SECONDS / 3
RETRY_SECONDS = 1.0


class Presence:
    def __init__(self, async_store: AsyncStore) -> None:
        self.async_store = async_store
        self._here: Seats = {}
        self._changed: Seats = {}
        self._due = asyncio.Event()

    def update(self, table_id: str, seats: frozenset[int]) -> None:
        if self.async_store.store.database.shared and seats != self._here.get(table_id, frozenset()):
            self._here[table_id] = self._changed[table_id] = seats
            if not seats:
                del self._here[table_id]
            self._due.set()

    async def publish_forever(self) -> None:
        renewed = time.monotonic()
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(renewed + RENEWAL_SECONDS - time.monotonic()):
                    await self._due.wait()
            self._due.clear()
            changed, self._changed = self._changed, {}
            try:
                if changed:
                    await self.async_store.write(update_presence, self.async_store.store, changed)
                if time.monotonic() >= renewed + RENEWAL_SECONDS:
                    await self.async_store.write(renew_presence, self.async_store.store, dict(self._here))
                    renewed = time.monotonic()
            except StorageError:
                self._changed = changed | self._changed
                self._due.set()
                await asyncio.sleep(RETRY_SECONDS)

    async def leave(self) -> None:
        if self.async_store.store.database.shared:
            with contextlib.suppress(StorageError):
                await self.async_store.write(renew_presence, self.async_store.store, {})
