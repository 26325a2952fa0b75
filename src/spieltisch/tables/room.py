"""A table in memory: changes one at a time, tells its watchers, and keeps its bots going."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from spieltisch.tables.errors import TableError
from spieltisch.tables.playing import advanced
from spieltisch.tables.practice import take_back
from spieltisch.tables.seating import rematch
from spieltisch.tables.store import OvertakenError, Store
from spieltisch.tables.table import Table
from spieltisch.tables.thinking import automatic_step
from spieltisch.tables.workers import Workers

# A request counts as watching for this long, so a program can poll a table of bots.
GLANCE_SECONDS = 10.0
RETRY_SECONDS = 2.0

InThread = Callable[..., Awaitable[Any]]


class Room:
    def __init__(self, table: Table, store: Store, in_thread: InThread, workers: Workers) -> None:
        self.table = table
        self.store = store
        self.in_thread = in_thread
        self.workers = workers
        self.watchers = 0
        self.visited = time.monotonic()
        self._present: Counter[int] = Counter()
        self._lock = asyncio.Lock()
        self._news = asyncio.Event()
        self._driver: asyncio.Task[None] | None = None

    @property
    def present(self) -> frozenset[int]:
        """The seats whose holders are connected."""
        return frozenset(+self._present)

    def next_news(self) -> asyncio.Event:
        """Set at the next change. Taken before reading the table, it lets no change slip by."""
        return self._news

    def visit(self) -> None:
        self.visited = time.monotonic()
        self._wake()

    @contextlib.contextmanager
    def watched(self, seats: Sequence[int]) -> Iterator[None]:
        self.watchers += 1
        self._present.update(seats)
        self._announce()
        try:
            yield
        finally:
            self.watchers -= 1
            self._present.subtract(seats)
            self.visited = time.monotonic()
            self._announce()

    async def change(self, change: Callable[[Table], Table], *laid: Table) -> Table:
        """Nobody hears of a change before it is stored, together with any tables newly laid."""
        return await asyncio.shield(self._change(change, laid))

    async def take_back(self, seats: list[int], version: int) -> Table:
        """It replays the game, which a long one must not do in the event loop."""
        earlier = await asyncio.to_thread(take_back, self.table, seats, version)
        return await self.change(
            lambda table: earlier if table.revision == earlier.revision else take_back(table, seats, version)
        )

    async def _change(self, change: Callable[[Table], Table], laid: Sequence[Table]) -> Table:
        async with self._lock:
            while (changed := change(self.table)) != self.table:
                changed = replace(changed, revision=self.table.revision + 1)
                try:
                    await self.in_thread(
                        self.store.save, (self.table, changed), *((None, new) for new in laid)
                    )
                except OvertakenError:
                    self.table = await self.in_thread(self.store.load, self.table.id)
                    self._announce()
                else:
                    self.table = changed
                    self._announce()
                    break
            return self.table

    async def rematch(self) -> str:
        """The id of the next table, which is the same whoever asks."""
        new = rematch(self.table)
        table = await self.change(lambda table: replace(table, rematch=table.rematch or new.id), new)
        return table.rematch or new.id

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
        self._wake()

    def _goes_on_by_itself(self) -> bool:
        table = self.table
        if table.actor is None or table.deciding is not None:
            return False
        awaited = any(table.bot_at(seat) is None for seat in table.people)
        return awaited or self.watchers > 0 or time.monotonic() < self.visited + GLANCE_SECONDS

    @property
    def busy(self) -> bool:
        return self._driver is not None and not self._driver.done()

    def _wake(self) -> None:
        if not self.busy and self._goes_on_by_itself():
            self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        while self._goes_on_by_itself():
            version = self.table.version
            step = await automatic_step(self.table, self.workers)
            try:
                await self.change(partial(_unless_stale, version=version, step=step))
            except TableError:
                await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        if self._driver:
            self._driver.cancel()
            await asyncio.wait([self._driver])


def _unless_stale(table: Table, version: int, step: str) -> Table:
    """Someone may have resigned meanwhile, or taken back a move or their seat."""
    return advanced(table, step) if table.version == version and table.deciding is None else table
