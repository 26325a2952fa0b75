"""All the tables of one server process."""

import asyncio
import contextlib
import logging
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from spieltisch.core.files import MEGABYTE
from spieltisch.live.presence import Presence
from spieltisch.live.room import Room
from spieltisch.live.workers import Workers
from spieltisch.storage import delete, uploads
from spieltisch.storage.async_store import AsyncStore
from spieltisch.storage.counters import Counters, Sample
from spieltisch.storage.players import accounts
from spieltisch.storage.store import Store
from spieltisch.tables.errors import Code, TableError, no_such_table, too_busy
from spieltisch.tables.keys import is_id
from spieltisch.tables.limits import DEFAULT_LIMITS, Limits
from spieltisch.tables.table import Table

log = logging.getLogger(__name__)

MOST_WORKERS = 4
MOST_LISTED = 20
POLL_SECONDS = 1.0
CLEANUP_SECONDS = 3600.0
CHECKPOINT_SECONDS = 5.0


class RoomRegistry:
    def __init__(self, store: Store, workers: Workers, limits: Limits) -> None:
        self.workers = workers
        self.limits = limits
        self.counters = Counters()
        self.rooms: dict[str, Room] = {}
        self.async_store = AsyncStore(store, self.counters)
        self._database = store.database
        self._presence = Presence(self.async_store)
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = threading.Event()

    async def create_table(self, table: Table) -> Room:
        self._evict_if_full()
        await self.async_store.save((None, table))
        self.counters.tables_laid += 1
        room = self._add_room(table)
        room.lead()
        room.visit()
        return room

    async def room(self, table_id: str) -> Room:
        """With the table as it is stored now, whichever process changed it last."""
        if not is_id(table_id):
            raise no_such_table()
        while not (room := self.rooms.get(table_id)) or room.closed:
            if table_id not in self._loading:
                self._evict_if_full()
                self._loading[table_id] = self._start(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        room.visited = time.monotonic()
        # With no other server to fear, the look that each poll takes at a watched table is enough.
        if self._database.shared or not room.watchers:
            await room.refresh()
        room.visit()
        return room

    async def refresh(self, table_ids: Sequence[str]) -> None:
        """Those of them that are in use here, after they were changed in the database itself."""
        for room in filter(None, map(self.rooms.get, table_ids)):
            if room.watchers or room.busy:
                with contextlib.suppress(TableError):
                    await room.refresh()

    def wake(self, table_id: str) -> None:
        """Loads it in the background, so that its bots play on."""
        if table_id not in self.rooms and table_id not in self._loading:
            self._start(self._visit(table_id))

    async def _visit(self, table_id: str) -> None:
        await self.room(table_id)

    async def _load(self, table_id: str) -> None:
        try:
            self._add_room(await self.async_store.load(table_id))
        finally:
            del self._loading[table_id]

    def _add_room(self, table: Table) -> Room:
        if table.id not in self.rooms or self.rooms[table.id].closed:
            self.rooms[table.id] = Room(table, self.async_store, self.workers, self._presence, self.limits)
        return self.rooms[table.id]

    def _evict_if_full(self) -> None:
        """The table that has been idle longest comes back from the database when it is asked for."""
        while len(self.rooms) + len(self._loading) >= self.limits.tables_in_memory:
            if not (idle := self._idle()):
                raise too_busy()
            del self.rooms[min(idle, key=lambda room: room.visited).table.id]

    def _idle(self) -> list[Room]:
        return [room for room in self.rooms.values() if room.closed or not (room.watchers or room.busy)]

    async def tables_of(self, secret: str) -> list[Table]:
        tables = []
        for table_id in await self.async_store.read(self.async_store.store.tables_of, secret, MOST_LISTED):
            try:
                tables.append((await self.room(table_id)).table)
            except TableError as error:
                if error.code is Code.storage_failed:
                    raise
        return tables

    async def related_games(self, table_id: str) -> dict[str, int]:
        return await self.async_store.read(self.async_store.store.related_games, table_id)

    async def save_upload(self, record: str) -> str:
        """Its id, which is the same for the same text."""
        most_bytes = min(int(self.limits.upload_megabytes * MEGABYTE), sys.maxsize)
        return await self.async_store.write(uploads.save_upload, self._database, record, most_bytes)

    async def load_upload(self, upload_id: str) -> str:
        return await self.async_store.read(uploads.load_upload, self._database, upload_id)

    async def save_review(self, subject: str, name: str, text: str, steps: Sequence[str]) -> None:
        """For as long as the table or upload with that id is kept."""
        await self.async_store.write(uploads.save_review, self._database, subject, name, text, steps)

    async def load_review(self, subject: str, name: str) -> str | None:
        return await self.async_store.read(uploads.load_review, self._database, subject, name)

    async def check(self) -> None:
        """Raises, with the cause, unless a step could be stored now."""
        await self.async_store.check()

    def gauges(self) -> list[Sample]:
        live, background = self.workers.live, self.workers.background
        watchers = sum(room.watchers for room in self.rooms.values())
        return [
            Sample("tables_in_memory", "Tables in memory.", len(self.rooms)),
            Sample("watchers", "Connections that follow a table.", watchers),
            Sample("waiting_saves", "Changes that wait for the database.", self.async_store.waiting_saves),
            Sample("busy_workers", "Workers that think for a bot or a hint.", len(live.running)),
            Sample("waiting_work", "Bots and hints that wait for a worker.", len(live.waiting)),
            Sample("background_work", "Pieces of analysis that run or wait.", len(background)),
        ]

    def open(self) -> None:
        self.workers.start()
        self._start(self._repeat(self._poll, POLL_SECONDS))
        self._start(self._repeat(self._checkpoint, 0))
        if self.limits.keep_days is not None:
            self._start(self._repeat(partial(self._delete_old, self.limits.keep_days), CLEANUP_SECONDS))
        if self._database.shared:
            self._start(self._presence.publish_forever())
            callback = partial(self._on_notification, asyncio.get_running_loop())
            threading.Thread(
                target=self._database.listen, args=(callback, self._closing), daemon=True
            ).start()

    def _on_notification(self, loop: asyncio.AbstractEventLoop, table_id: str, revision: int | None) -> None:
        """In the listener's thread, which may outlive the loop by a moment."""
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(self._refresh_room, table_id, revision)

    def _refresh_room(self, table_id: str, revision: int | None) -> None:
        room = self.rooms.get(table_id)
        if room and (room.watchers or room.busy) and not self._closing.is_set():
            self._start(room.hear(revision))

    async def _poll(self) -> None:
        """It finds what no news told of: a commit whose answer was lost, a deletion, a missed step."""
        for room in self._idle():
            if room.closed or time.monotonic() >= room.visited + self.limits.idle_seconds:
                del self.rooms[room.table.id]
        self.workers.maintain()
        await self.async_store.read(self._database.check_version)
        if rooms := [room for room in self.rooms.values() if room.watchers or room.busy]:
            revisions = [room.table.revision for room in rooms]
            heads = await self.async_store.read(
                self.async_store.store.read_heads, [room.table.id for room in rooms]
            )
            for room, head, revision in zip(rooms, heads, revisions, strict=True):
                if not room.agrees_with(head, revision):
                    self._start(room.refresh())

    async def _checkpoint(self) -> None:
        """So that even a kill leaves little only in the log, and what was deleted does not stay there."""
        await asyncio.sleep(CHECKPOINT_SECONDS)
        await self.async_store.write(self._database.checkpoint)

    async def _delete_old(self, days: float) -> None:
        before = delete.days_ago(days)
        for kind in delete.KINDS:
            deleted = 0
            for ids in delete.chunks(await self.async_store.read(delete.old, self._database, kind, before)):
                deleted += await self.async_store.write(delete.delete, self._database, kind, ids, before)
            if deleted:
                await self.async_store.write(self._database.scrub)
                log.warning("Deleted %s that had not changed for %g days: %d", kind.name, days, deleted)
        if deleted := await self.async_store.write(accounts.delete_idle, self._database, before):
            log.warning("Deleted players who had no table and had not come for %g days: %d", days, deleted)

    async def _repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            try:
                await work()
            except TableError:
                pass
            except Exception:
                log.exception("A background task failed.")
            await asyncio.sleep(seconds)

    def _start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: "asyncio.Task[None]") -> None:
        """`AsyncStore` has logged the database's faults, and the next poll tries again."""
        self._tasks.remove(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, TableError):
            log.error("A background task failed.", exc_info=error)

    async def close(self) -> None:
        self._closing.set()
        self.async_store.begin_closing()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for room in list(self.rooms.values()):
            await room.close()
        await self._presence.leave()
        self.workers.close()
        self.async_store.close()


@contextlib.asynccontextmanager
async def open_registry(
    store: Store, workers: int | None = None, bots: Sequence[str] = (), limits: Limits = DEFAULT_LIMITS
) -> AsyncIterator[RoomRegistry]:
    count = workers or min(MOST_WORKERS, os.cpu_count() or 1)
    registry = RoomRegistry(store, Workers(count, bots, limits.waiting_work), limits)
    registry.open()
    try:
        yield registry
    finally:
        await registry.close()
