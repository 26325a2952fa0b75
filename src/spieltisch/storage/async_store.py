"""The event loop's way to the database: in threads, never waiting for ever, and keeping note of faults."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from spieltisch.core.offload import offload
from spieltisch.storage import rows
from spieltisch.storage.batches import Batcher
from spieltisch.storage.counters import Counters
from spieltisch.storage.errors import Fault, StorageError
from spieltisch.storage.players.accounts import Identity, identities
from spieltisch.storage.rows import Change
from spieltisch.storage.store import IDS_PER_QUERY, SkippedError, Store, TableHead
from spieltisch.tables.table import Table

log = logging.getLogger(__name__)

Result = TypeVar("Result")

TIMEOUT_SECONDS = 10.0
# For one statement. It leaves a request the time to go on in a new session.
ANSWER_SECONDS = 5.0
CLOSING_ANSWER_SECONDS = 2.0
READERS = 3
CHANGES_PER_COMMIT = 100
# A busy server commits no more often, since a commit costs far more than one more change in it.
COMMIT_SECONDS = 0.025
# The same fault is logged no more often.
LOG_INTERVAL_SECONDS = 60.0
# It is called mended when a change is stored this long after the last failure.
RECOVERY_SECONDS = 5.0


class AsyncStore:
    def __init__(self, store: Store, counters: Counters) -> None:
        self.store = store
        self.counters = counters
        database = store.database
        database.limit_waits(ANSWER_SECONDS)
        # Every request reads a head, so one session that hangs must not be the only one for that.
        head_readers = 2 if database.shared else 1
        # Apart, so that a locked database can still be read, and no long read holds up `read_head`.
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writers = ThreadPoolExecutor(database.writers, "writer")
        self._head_readers = ThreadPoolExecutor(head_readers, "head-reader")
        self._saves = Batcher(
            self._commit, self._writers, database.writers, CHANGES_PER_COMMIT, COMMIT_SECONDS
        )
        self._heads = Batcher(store.read_heads, self._head_readers, head_readers, IDS_PER_QUERY)
        self._identities = Batcher(
            partial(identities, database), self._head_readers, head_readers, IDS_PER_QUERY
        )
        self._checks: Batcher[None, None] = Batcher(self._check, self._writers, 1, IDS_PER_QUERY)
        self._logged: dict[Fault, float] = {}
        self._failed_at = 0.0

    @property
    def waiting_saves(self) -> int:
        return len(self._saves.waiting)

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._await_result(
            asyncio.get_running_loop().run_in_executor(self._readers, function, *arguments)
        )

    async def write(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._await_result(
            asyncio.get_running_loop().run_in_executor(self._writers, function, *arguments)
        )

    async def read_head(self, table_id: str) -> TableHead | None:
        return await self._await_result(self._heads.submit(table_id))

    async def read_identity(self, device_digest: str) -> Identity | None:
        return await self._await_result(self._identities.submit(device_digest))

    async def load(self, table_id: str, known: Table | None = None) -> Table:
        stored = await self.read(self.store.read, table_id, known)
        if stored.known:
            self.counters.catch_ups += 1
        else:
            self.counters.loads += 1
        stages = rows.replaying(stored)
        table: Table = await offload(len(stored.steps), partial(next, stages))
        while later := await offload(len(stored.steps), partial(next, stages, None)):
            table = later
            await asyncio.sleep(0)
        return table

    async def save(self, *changes: Change) -> None:
        async def saved() -> None:
            error = await self._saves.submit(changes)
            if isinstance(error, SkippedError):
                [error] = await asyncio.get_running_loop().run_in_executor(
                    self._writers, self._commit, [changes]
                )
            if error:
                raise error

        began = time.monotonic()
        await self._await_result(saved())
        self.counters.changes += 1
        self.counters.saving_seconds += time.monotonic() - began
        if self._logged and began > self._failed_at + RECOVERY_SECONDS:
            log.warning("The database stores changes again.")
            self._logged.clear()

    def _commit(self, saves: Sequence[Sequence[Change]]) -> list[Exception | None]:
        self.counters.commits += 1
        return self.store.save_each(saves)

    async def check(self) -> None:
        """By way of each kind of thread, since a table needs them all."""
        await self._await_result(self._checks.submit(None))
        await self.read_head("")
        await self.read(self.store.database.check_version)

    def _check(self, requests: list[None]) -> list[None]:
        self.store.check()
        return requests

    async def _await_result(self, call: Awaitable[Result]) -> Result:
        try:
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    return await call
            except TimeoutError:
                raise StorageError(Fault.silent) from None
        except StorageError as error:
            self.counters.storage_failures += 1
            self._failed_at = time.monotonic()
            if time.monotonic() > self._logged.get(error.fault, -math.inf) + LOG_INTERVAL_SECONDS:
                self._logged[error.fault] = time.monotonic()
                log.error("%s", error.detailed(self.store.database.name))
            raise

    def begin_closing(self) -> None:
        self.store.database.limit_waits(CLOSING_ANSWER_SECONDS)

    def close(self) -> None:
        """Writes that have begun are finished."""
        for batches in (self._saves, self._heads, self._identities, self._checks):
            batches.waiting.clear()
        for threads in (self._writers, self._readers, self._head_readers):
            threads.shutdown(cancel_futures=True)
        self.store.close()
