"""All the tables of one server."""

import asyncio
import contextlib
import os
import re
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.limits import USUAL, Limits
from spieltisch.tables.room import Room
from spieltisch.tables.shelf import Shelf
from spieltisch.tables.store import Store, no_such_table
from spieltisch.tables.table import Table
from spieltisch.tables.workers import Workers

Result = TypeVar("Result")

IDLE_SECONDS = 300.0
MOST_WORKERS = 4
MOST_LISTED = 20


class Club:
    def __init__(self, store: Store, workers: Workers, limits: Limits) -> None:
        self.store = store
        self.limits = limits
        self._shelf = Shelf(store)
        self.workers = workers
        self.rooms: dict[str, Room] = {}
        # SQLite takes one writer at a time, and one thread queues them fairly.
        self._thread = ThreadPoolExecutor(1, "database")

    async def in_thread(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)

    async def lay(self, table: Table) -> Room:
        await self.in_thread(self.store.save, (None, table))
        return self._enter(table)

    async def room(self, table_id: str) -> Room:
        if room := self.rooms.get(table_id):
            room.visit()
            return room
        if not re.fullmatch(r"[0-9a-f]{1,32}", table_id):
            raise no_such_table()
        return self._enter(await self.in_thread(self.store.load, table_id))

    async def tables_of(self, secret: str) -> list[Table]:
        tables = []
        for table_id in await self.in_thread(self.store.tables_of, secret, MOST_LISTED):
            try:
                tables.append((await self.room(table_id)).table)
            except TableError as error:
                if error.code is not Code.set_aside:
                    raise
        return tables

    async def keep_upload(self, record: str) -> str:
        """Its id, which is the same for the same text."""
        return await self.in_thread(self._shelf.keep_upload, record)

    async def upload(self, upload_id: str) -> str:
        return await self.in_thread(self._shelf.upload, upload_id)

    async def keep_review(self, subject: str, name: str, text: str) -> None:
        """For as long as the table or upload with that id is kept."""
        await self.in_thread(self._shelf.keep_review, subject, name, text)

    async def review(self, subject: str, name: str) -> str | None:
        return await self.in_thread(self._shelf.review, subject, name)

    def _enter(self, table: Table) -> Room:
        room = self.rooms.setdefault(table.id, Room(table, self.store, self.in_thread, self.workers))
        room.visit()
        return room

    def forget_idle(self) -> None:
        """They come back from the database when they are asked for."""
        for table_id, room in list(self.rooms.items()):
            if not room.watchers and not room.busy and time.monotonic() >= room.visited + IDLE_SECONDS:
                del self.rooms[table_id]

    async def close(self) -> None:
        for room in list(self.rooms.values()):
            await room.close()
        self.workers.close()
        self._thread.shutdown()
        self.store.engine.dispose()


@contextlib.asynccontextmanager
async def open_club(
    store: Store, workers: int | None = None, bots: Sequence[str] = (), limits: Limits = USUAL
) -> AsyncIterator[Club]:
    club = Club(
        store, Workers(workers or min(MOST_WORKERS, os.cpu_count() or 1), bots, limits.waiting_work), limits
    )

    async def sweep() -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 5)
            club.forget_idle()
            club.workers.retire_idle()

    sweeper = asyncio.create_task(sweep())
    try:
        yield club
    finally:
        sweeper.cancel()
        await club.close()
