"""The clubs of a running server. Every request reads its club afresh, so any process can serve it."""

import asyncio
import contextlib
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar

from spieltisch.core.errors import Phrase
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.room import system_context
from spieltisch.storage.clubs import laying, members, overview
from spieltisch.tables import leaving
from spieltisch.tables.clubs import rounds
from spieltisch.tables.clubs.members import Club, Member, no_such_club
from spieltisch.tables.clubs.seats import Setup, club_table, sit_down
from spieltisch.tables.errors import Code, TableError, no_such_table
from spieltisch.tables.keys import is_id
from spieltisch.tables.table import Table

Result = TypeVar("Result")


class Clubs:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._store = registry.async_store
        self._database = registry.async_store.store.database
        self._tallies = overview.Tallies()

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """With one of `storage.clubs`."""
        return await self._store.read(function, self._database, *arguments)

    async def write(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._store.write(function, self._database, *arguments)

    async def club(self, club_id: str, player: str | None) -> Club:
        return await self.read(members.club, club_id, player)

    async def overview(self, club_id: str, player: str | None, page: int) -> overview.Overview:
        if not is_id(club_id):
            raise no_such_club()
        return await self.read(overview.overview, club_id, player, page, self._tallies)

    async def lay(self, table: Table, member: Member) -> None:
        await self.write(laying.lay, self._store.store.write, table, member.player, self._registry.limits)
        await self.write(members.note_playing, member.id)
        self._laid([table])

    def _laid(self, tables: list[Table]) -> None:
        self._registry.counters.tables_laid += len(tables)
        for table in tables:
            if table.actor is not None and table.deciding is None:
                self._registry.wake(table.id)

    async def draw(
        self,
        club: Club,
        player: str,
        taking_part: Collection[str],
        setup: Setup,
        bot: str,
        form: Mapping[str, str],
    ) -> None:
        """The round after those that this `club` has had, unless another request is quicker."""
        by_id = {member.id: member for member in club.members if member.id in taking_part}
        if len(by_id) < 2:
            raise TableError(Code.bad_request, Phrase("A round needs at least two members."))
        history, context = await self.read(laying.history_of, club), system_context(self._registry.limits)

        def drawn() -> list[Table]:
            seatings = rounds.draw(list(by_id), setup.game.sides, history, context.rng)
            return [
                club_table(club, setup, [by_id.get(one, bot) for one in ids], context) for ids in seatings
            ]

        tables = await asyncio.to_thread(drawn)
        if await self.write(laying.add_round, self._store.store.write, club, player, tables, form):
            self._laid(tables)

    async def sit(self, club: Club, member: Member, table_id: str, seat: int | None) -> None:
        room = await self._registry.room(table_id)
        if room.table.club != club.id:
            raise no_such_table()
        await room.change(lambda table: sit_down(table, member, seat, system_context(self._registry.limits)))
        await self.write(members.note_playing, member.id)

    async def cancel(self, club_id: str, player: str, table_id: str) -> None:
        await self.write(laying.cancel, club_id, player, table_id if is_id(table_id) else "")
        await self._registry.refresh([table_id])

    async def leave(self, club_id: str, player: str) -> None:
        await self.write(members.leave, club_id, player)
        await self._free_seats(club_id, player)

    async def remove(self, club_id: str, player: str, member_id: str) -> None:
        member = await self.write(members.remove, club_id, player, member_id)
        assert member.player
        await self._free_seats(club_id, member.player)

    async def _free_seats(self, club_id: str, player: str) -> None:
        """At the open tables, of which those that they laid go altogether. Games that have begun go on."""
        club, waiting = await self.read(overview.open_tables, club_id, player)
        ids = {member.id for member in club.known if member.player == player}
        for game in waiting:
            if ids.intersection(game.members):
                with contextlib.suppress(TableError):
                    room = await self._registry.room(game.table_id)
                    laid_it = leaving.removal(room.table, player) == leaving.CANCEL
                    if not (laid_it and await room.delete(room.table)):
                        await room.change(partial(_without, player=player))

    async def dissolve(self, club_id: str, player: str) -> None:
        _, waiting = await self.read(overview.open_tables, club_id, player)
        for game in waiting:
            with contextlib.suppress(TableError):
                await self.cancel(club_id, player, game.table_id)
        await self.write(members.dissolve, club_id, player)


def _without(table: Table, player: str) -> Table:
    return leaving.without(table, player) if table.open_seats else table
