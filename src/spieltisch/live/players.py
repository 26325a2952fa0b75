"""The players of a running server: who a secret is, their devices, and their lists of games."""

import contextlib
import time
from collections.abc import AsyncIterator, Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from spieltisch.live.registry import RoomRegistry
from spieltisch.storage.backend import Backend
from spieltisch.storage.errors import StorageError
from spieltisch.storage.players import accounts, index, ratings
from spieltisch.tables import erasing, leaving
from spieltisch.tables.errors import Code, TableError, no_such_table, unless_gone
from spieltisch.tables.keys import DeviceSecret, digest, is_id
from spieltisch.tables.players import Device, Player
from spieltisch.tables.progress import Progress, progress
from spieltisch.tables.summary import Listing
from spieltisch.tables.table import Table

Result = TypeVar("Result")

PAGE = 20
# The results against each opponent are those of so many games.
MOST_COUNTED = 5000
SEEN_SECONDS = 3600.0
# A bot that has not moved for so long has been left by a server that stopped.
STALLED_SECONDS = 30.0


class Players:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._store = registry.async_store
        self._database = registry.async_store.store.database
        # Pending tables that do not replay, so that not every list tries them again.
        self._set_aside: set[str] = set()

    async def _read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._store.read(function, self._database, *arguments)

    async def _write(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._store.write(function, self._database, *arguments)

    async def _change_keys(self, function: Callable[..., list[str]], *arguments: Any) -> None:
        await self._registry.refresh(await self._write(function, *arguments))

    async def identify(self, secret: str) -> tuple[str, Player | None]:
        """The secret as tables take it, which is a `DeviceSecret` if it is a player's."""
        if not (found := await self._store.read_identity(digest(secret))):
            return str(secret), None
        if time.time() > found.seen_at + SEEN_SECONDS:
            # A database that takes no writes can still be read.
            with contextlib.suppress(StorageError):
                await self._write(accounts.note_seen, found.device)
        return DeviceSecret(secret, found.player.id, found.device), found.player

    async def player(self, player_id: str) -> Player | None:
        return await self._read(accounts.player, player_id) if is_id(player_id) else None

    async def create(self, secret: str, name: str, label: str) -> None:
        await self._change_keys(accounts.create, secret, name, label)

    async def opens_seats(self, secret: str) -> bool:
        return await self._read(accounts.opens_seats, secret)

    async def adopt(self, secret: DeviceSecret) -> None:
        await self._change_keys(accounts.adopt, secret)

    async def update(self, secret: DeviceSecret, name: str | None, settings: Mapping[str, str]) -> Player:
        return await self._write(accounts.update, secret, name, settings)

    async def devices(self, player_id: str) -> list[Device]:
        return await self._read(accounts.devices_of, player_id)

    async def owner(self, text: str) -> tuple[Player, str]:
        return await self._read(accounts.owner, text)

    async def sign_in(self, secret: str, code: str, label: str) -> None:
        await self._change_keys(accounts.sign_in, secret, code, label, self._registry.limits.devices)

    async def sign_out(self, secret: DeviceSecret) -> None:
        await self._change_keys(accounts.sign_out, secret)

    async def replace_code(self, secret: DeviceSecret) -> None:
        await self._change_keys(accounts.replace_code, secret)

    async def complete_index(self, player_id: str) -> None:
        """Before the index is read. Each table that came from an old cookie is replayed here, once."""
        for table_id in set(await self._read(index.pending, player_id)) - self._set_aside:
            try:
                await self._write(index.complete, await self._store.load(table_id))
            except TableError as error:
                if error.code is Code.set_aside:
                    self._set_aside.add(table_id)
                elif error.code is not Code.not_found:
                    raise

    async def tables(
        self, player_id: str, after: str = "", most: int = PAGE, hidden: bool = False
    ) -> Listing:
        await self.complete_index(player_id)
        listing = await self._read(index.page, player_id, after, most, hidden)
        for table in listing.tables:
            if table.summary.server_acts and time.time() > table.moved_at + STALLED_SECONDS:
                self._registry.wake(table.id)
        return listing

    async def count_tables(self, player_id: str) -> int:
        return await self._read(index.count, player_id)

    async def has_hidden(self, player_id: str) -> bool:
        return await self._read(index.has_hidden, player_id)

    async def next_table(self, player_id: str, besides: str = "") -> str | None:
        """The one where other people have waited longest for this player."""
        await self.complete_index(player_id)
        return await self._read(index.longest_awaited, player_id, besides if is_id(besides) else "")

    async def remove(self, player_id: str, table_id: str) -> None:
        """Cancels or leaves a waiting table, drops a game against bots, or hides a finished one."""
        await self._check_listed(player_id, table_id)
        try:
            room = await self._registry.room(table_id)
        except TableError as error:
            if error.code is not Code.set_aside:
                raise
        else:
            while leaving.removal(room.table, player_id) == leaving.CANCEL:
                if await room.delete(room.table):
                    return
            await room.change(partial(leaving.without, player=player_id))
        await self._write(index.set_hidden, player_id, table_id, True)

    async def unhide(self, player_id: str, table_id: str) -> None:
        await self._check_listed(player_id, table_id)
        await self._write(index.set_hidden, player_id, table_id, False)

    async def progress(self, player_id: str) -> dict[str, Progress]:
        def read(database: Backend) -> dict[str, Progress]:
            finished = index.finished(database, player_id, MOST_COUNTED)
            return progress(*finished, ratings.histories(database, player_id))

        await self.complete_index(player_id)
        return await self._read(read)

    async def every_table(self, player_id: str) -> AsyncIterator[tuple[Table, list[int]]]:
        """With the player's seats, the oldest first. One is loaded at a time, and none stays in memory."""
        await self.complete_index(player_id)
        for table_id, former in (await self._read(index.seats_ever, player_id)).items():
            with unless_gone():
                table = await self._store.load(table_id)
                if seats := table.players.get(player_id) or erasing.played_seats(table, player_id, former):
                    yield table, seats

    async def erase(self, secret: DeviceSecret) -> None:
        """The player goes last, so whatever stops this, they can ask again."""
        player_id, done = secret.player, set[str]()
        await self.complete_index(player_id)
        # A rematch may be laid meanwhile.
        while left := (seats := await self._read(index.seats_ever, player_id)).keys() - done:
            for table_id in left:
                with unless_gone():
                    await self._erase_at(table_id, player_id, seats[table_id])
            done |= left
        await self._change_keys(accounts.erase, secret)

    async def _erase_at(self, table_id: str, player_id: str, former: list[int]) -> None:
        room = await self._registry.room(table_id)
        while erasing.goes_with(room.table, player_id, former):
            if await room.delete(room.table):
                return
        await room.change(partial(erasing.erased, player=player_id, former=former))

    async def _check_listed(self, player_id: str, table_id: str) -> None:
        if not is_id(table_id) or not await self._read(index.lists, player_id, table_id):
            raise no_such_table()
