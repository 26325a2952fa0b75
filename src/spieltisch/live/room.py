"""A table in memory: changes one at a time, tells its watchers, and keeps its bots going."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from spieltisch.live.bot_turns import AutomaticStep, automatic_step
from spieltisch.live.listener import Listener
from spieltisch.live.presence import Presence
from spieltisch.live.workers import Workers
from spieltisch.storage.async_store import TIMEOUT_SECONDS, AsyncStore
from spieltisch.storage.errors import StorageError
from spieltisch.storage.store import ConflictError, TableHead
from spieltisch.tables import orders
from spieltisch.tables.apply import Sender, apply
from spieltisch.tables.context import Context
from spieltisch.tables.errors import TableError, no_such_table, too_busy
from spieltisch.tables.keys import Key
from spieltisch.tables.limits import DEFAULT_LIMITS, Limits
from spieltisch.tables.playing import take_automatic_step
from spieltisch.tables.rematch import rematch
from spieltisch.tables.table import PACES, WINDOW_SECONDS, Table
from spieltisch.text.commands import TableCommand, Undo

# A request counts as watching for this long, so a program can poll a table of bots.
VISIT_SECONDS = 10.0
RETRY_SECONDS = 2.0
# A bot's step is left to the process that stored the step before, until it is this much overdue.
STANDBY_SECONDS = 2.0
SYSTEM_RANDOM = random.SystemRandom()


def system_context(limits: Limits = DEFAULT_LIMITS, patience: float = 0.0) -> Context:
    return Context(time.time(), SYSTEM_RANDOM, limits, patience)


class OutdatedError(Exception):
    """The sender of a command must be looked up again: their device may have been signed out."""


class Room:
    def __init__(
        self, table: Table, async_store: AsyncStore, workers: Workers, presence: Presence, limits: Limits
    ) -> None:
        self.table = table
        self.async_store = async_store
        self.workers = workers
        self.presence = presence
        self.limits = limits
        self.watchers = 0
        self.visited = time.monotonic()
        # How often the table was found changed in the database.
        self.catch_ups = 0
        # Why the table is no more.
        self.closed: TableError | None = None
        # The seats whose holders are connected, to any process.
        self.present: frozenset[int] = frozenset()
        self._here: Counter[int] = Counter()
        self._elsewhere: frozenset[int] = frozenset()
        # The last version that this process stored.
        self._own_version: int | None = None
        self._lock = asyncio.Lock()
        self._changes = 0
        self._listeners: list[Listener] = []
        self._driver: asyncio.Task[None] | None = None

    @contextlib.contextmanager
    def listening(self) -> Iterator[Listener]:
        self._listeners.append(listener := Listener())
        try:
            yield listener
        finally:
            self._listeners.remove(listener)
            listener.close()

    def check_open(self) -> None:
        if self.closed:
            raise TableError(self.closed.code, self.closed.phrase)

    def visit(self) -> None:
        self.visited = time.monotonic()
        self._wake()

    @contextlib.contextmanager
    def watched(self, seats: Sequence[int]) -> Iterator[None]:
        self._count(seats, 1)
        try:
            yield
        finally:
            self.visited = time.monotonic()
            self._count(seats, -1)

    def _count(self, seats: Sequence[int], watchers: int) -> None:
        self.watchers += watchers
        self._here.update(dict.fromkeys(seats, watchers))
        self.presence.update(self.table.id, frozenset(+self._here))
        self._announce_presence()

    def _announce_presence(self) -> None:
        self.present = self._elsewhere.union(+self._here)
        self._announce()

    async def change(self, change: Callable[[Table], Table], *created: Table) -> Table:
        """Nobody hears of a change before it is stored, together with any tables newly created."""
        if self._changes >= self.limits.waiting_changes:
            raise too_busy()
        self._changes += 1
        task = asyncio.create_task(self._change(change, created))
        task.add_done_callback(self._changed)
        return await asyncio.shield(task)

    def _changed(self, task: "asyncio.Task[Table]") -> None:
        self._changes -= 1
        # Its caller may have left, and asyncio would log the refusal as a crash.
        if not task.cancelled():
            task.exception()

    async def _change(self, change: Callable[[Table], Table], created: Sequence[Table]) -> Table:
        async with self._turn():
            while (changed := change(self.table)) != self.table:
                changed = changed.stepped(revision=self.table.revision + 1)
                try:
                    await self.async_store.save((self.table, changed), *((None, new) for new in created))
                except ConflictError:
                    self.async_store.counters.conflicts += 1
                    await self._catch_up()
                    continue
                self.async_store.counters.steps += changed.decided > self.table.decided
                self.async_store.counters.tables_laid += len(created)
                if changed.version != self.table.version:
                    self._own_version = changed.version
                self.table = changed
                self._announce()
                break
            return self.table

    @contextlib.asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        try:
            if self._lock.locked():
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._lock.acquire()
            else:
                await self._lock.acquire()
        except TimeoutError:
            raise too_busy() from None
        try:
            self.check_open()
            yield
        finally:
            self._lock.release()

    @property
    def access(self) -> object:
        """It changes whenever a secret may open other seats than before.

        A device that is signed out, or becomes a player, revises all the tables where that matters.
        """
        return self.catch_ups, self.table.keys

    async def apply(
        self, command: TableCommand, sender: Sender, context: Context, access: object = None
    ) -> Table:
        """With the `access` at which the sender was looked up, if that was before the command came."""

        def change(table: Table) -> Table:
            if access and access != self.access:
                raise OutdatedError
            return apply(table, command, sender, context)

        if not isinstance(command, Undo):
            return await self.change(change)
        # An undo replays the game, which a long one must not do in the event loop.
        earlier = await asyncio.to_thread(change, self.table)
        return await self.change(
            lambda table: earlier if table.revision == earlier.revision else change(table)
        )

    async def rematch(self, stronger: int = 0) -> str:
        """The id of the next table, which is the same whoever asks. The first to ask chooses the bots."""
        while not self.table.rematch:
            new = rematch(self.table, system_context(), stronger)
            await self.change(partial(_with_rematch, keys=self.table.keys, rematch=new.id), new)
        return self.table.rematch

    async def delete(self, table: Table) -> bool:
        """False if it is no longer this table."""
        async with self._turn():
            if deleted := await self.async_store.write(self.async_store.store.delete, table):
                self._shut(no_such_table())
            else:
                await self._catch_up()
        return deleted

    async def refresh(self) -> None:
        """Afterwards the table is no older than anything that was acknowledged before, by any process."""
        asked_at = self.table.revision
        head = await self.async_store.read_head(self.table.id)
        if head is None:
            self._shut(no_such_table())
        else:
            if head.elsewhere != self._elsewhere:
                self._elsewhere = head.elsewhere
                self._announce_presence()
            # A revision can also fall, when an older copy of the database is put back.
            if head.revision < asked_at or head.revision > self.table.revision:
                async with self._turn():
                    if not asked_at <= head.revision <= self.table.revision:
                        await self._catch_up()
        self.check_open()

    async def hear(self, revision: int | None) -> None:
        """Of a change, which is mostly this process's own and then needs no reading."""
        if revision is None:
            await self.refresh()
        elif revision > self.table.revision:
            async with self._turn():
                if revision > self.table.revision:
                    await self._catch_up()

    def agrees_with(self, head: TableHead | None, asked_at: int) -> bool:
        """The head was asked for at that revision."""
        return (
            head is not None
            and asked_at <= head.revision <= self.table.revision
            and head.elsewhere == self._elsewhere
        )

    async def _catch_up(self) -> None:
        try:
            self.table = await self.async_store.load(self.table.id, self.table)
        except TableError as error:
            if not isinstance(error, StorageError):
                self._shut(error)
            raise
        self.catch_ups += 1
        self._announce()

    def _shut(self, reason: TableError) -> None:
        self.closed = reason
        self._announce()

    def _announce(self) -> None:
        for listener in self._listeners:
            listener.tell()
        self._wake()

    def _goes_on_by_itself(self) -> bool:
        table = self.table
        if self.closed or table.actor is None or (table.deciding is not None and table.deadline is None):
            return False
        awaited = any(table.bot_at(seat) is None for seat in table.people)
        return awaited or self.watchers > 0 or time.monotonic() < self.visited + VISIT_SECONDS

    @property
    def busy(self) -> bool:
        return self._changes > 0 or self._driving

    @property
    def _driving(self) -> bool:
        return self._driver is not None and not self._driver.done()

    def lead(self) -> None:
        """For the process that created the table, or has taken it over."""
        self._own_version = self.table.version

    def _wake(self) -> None:
        if not self._driving and self._goes_on_by_itself():
            self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        while self._goes_on_by_itself():
            if await self._stood_by():
                continue
            try:
                await (self._keep_time() if self.table.deadline else self._take_step())
            except TableError:
                await asyncio.sleep(RETRY_SECONDS)

    async def _take_step(self) -> None:
        table = self.table
        step = await automatic_step(
            table, self.workers, self.async_store.counters, partial(self._rest, table)
        )
        await self.change(partial(_unless_stale, version=table.version, step=step))

    async def _rest(self, began: Table, seconds: float) -> None:
        """Less if the bots are hurried meanwhile, or their step is no longer wanted."""
        due, pace = time.monotonic() + seconds, PACES[began.current_pace]
        while self.table.version == began.version and PACES[self.table.current_pace] >= pace:
            if not await self._news_within(due - time.monotonic()):
                return

    async def _keep_time(self) -> None:
        """Of a quick response. A process that takes one over from another opens its window anew."""
        table = self.table
        assert table.deadline
        if self._own_version != table.version:
            await self.change(lambda now: orders.reopen_window(now, system_context()))
            self.lead()
        elif not await self._news_within(table.deadline + orders.GRACE_SECONDS - time.time()):
            await self.change(lambda now: orders.close_window(now, system_context()))

    async def _stood_by(self) -> bool:
        """Whether there was news meanwhile. This only saves thinking twice: a step is stored once anyway."""
        table = self.table
        if not self.async_store.store.database.shared or self._own_version == table.version:
            return False
        waited = max(0.0, time.time() - table.waiting_since)
        usual = WINDOW_SECONDS if table.deadline else PACES[table.pace]
        return await self._news_within(usual + STANDBY_SECONDS - waited)

    async def _news_within(self, seconds: float) -> bool:
        with self.listening() as listener:
            return await listener.hears_by(time.monotonic() + seconds)

    async def close(self) -> None:
        self.closed = self.closed or too_busy()
        if self._driver:
            self._driver.cancel()
            await asyncio.wait([self._driver])


def _with_rematch(table: Table, keys: frozenset[Key], rematch: str) -> Table:
    """Not if the keys have changed since the rematch got its copy: one may have been signed out."""
    return table if table.rematch or table.keys != keys else replace(table, rematch=rematch)


def _unless_stale(table: Table, version: int, step: AutomaticStep) -> Table:
    """Someone may have resigned meanwhile, undone a move, taken back their seat or changed their orders."""
    if table.version != version or table.deciding is not None:
        return table
    chosen = AutomaticStep(table.unasked_step) if table.unasked_step else step
    return take_automatic_step(table, chosen.step, system_context(), chosen.failed)
