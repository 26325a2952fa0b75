"""Private links on a server. What is done to a seat is done to it in the rematches too."""

from collections.abc import Callable
from functools import partial

from spieltisch.core.errors import Phrase
from spieltisch.core.tokens import new_secret
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.room import Room
from spieltisch.tables import links
from spieltisch.tables.errors import Code, TableError, unless_gone
from spieltisch.tables.keys import DeviceSecret
from spieltisch.tables.table import Table

SeatChange = Callable[[Table, int], Table]


async def show_link(registry: RoomRegistry, room: Room, seat: int, device: DeviceSecret) -> str:
    link = links.private_link(device, room.table.id, seat, room.table.seats[seat].salt)
    await _from_here_on(registry, room, seat, device, partial(links.with_link, link=link, device=device))
    return link


async def replace_link(registry: RoomRegistry, room: Room, seat: int, device: DeviceSecret) -> str:
    """Only this device's player keeps the seat."""
    salt = new_secret()
    link = links.private_link(device, room.table.id, seat, salt)
    change = partial(links.with_new_link, link=link, salt=salt, device=device)
    related = await registry.related_games(room.table.id)
    await _from_here_on(registry, room, seat, device, change)
    for table_id, rematches in related.items():
        with unless_gone():
            other = await registry.room(table_id)
            await other.change(
                partial(change, seat=links.seat_in_rematch(room.table, seat, other.table, rematches))
            )
    return link


async def open_link(
    registry: RoomRegistry, room: Room, link: str, device: str, seat: int | None
) -> Room | list[int]:
    """The room of the seat's latest game. If it is in doubt whose link this is, the seats to choose from."""
    offered = links.seats_offered(room.table, link, device)
    if len(offered) == 1:
        seat = offered[0]
    if seat is None or seat not in offered:
        return offered
    return await _from_here_on(registry, room, seat, link, partial(links.let_in, link=link, device=device))


async def _from_here_on(registry: RoomRegistry, room: Room, seat: int, key: str, change: SeatChange) -> Room:
    """As far as the key counts. Returns the last room that it reached."""

    def here(table: Table) -> Table:
        if seat not in table.seats_of(key):
            raise TableError(Code.not_allowed, Phrase("You have no seat at this table."))
        return change(table, seat)

    def in_rematch(table: Table) -> Table:
        return change(table, seat) if links.carries_over(table, key, seat) else table

    await room.change(here)
    with unless_gone():
        while room.table.rematch:
            later = await registry.room(room.table.rematch)
            seat = links.seat_in_rematch(room.table, seat, later.table)
            if not links.carries_over(await later.change(in_rematch), key, seat):
                break
            room = later
    return room
