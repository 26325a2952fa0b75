"""Taking a seat by a link, from a page or a terminal. Only a link that works makes the visitor a player."""

from spieltisch.live import links
from spieltisch.live.room import Room
from spieltisch.tables import seating
from spieltisch.tables.links import seats_offered
from spieltisch.tables.table import Table
from spieltisch.web.routes.identity import enrol, keep_name
from spieltisch.web.visitor import Visitor


async def check_invitation(
    room: Room, invitation: str, seat: int | None, name: str, visitor: Visitor
) -> None:
    def unchanged(table: Table) -> Table:
        seating.claim(table, invitation, visitor.secret, seat, name, visitor.context())
        return table

    await room.change(unchanged)


async def accept_invitation(
    room: Room, invitation: str, seat: int | None, name: str, visitor: Visitor
) -> None:
    if not visitor.player:
        await check_invitation(room, invitation, seat, name, visitor)
    device, context = await enrol(visitor), visitor.context()
    table = await room.change(lambda table: seating.claim(table, invitation, device, seat, name, context))
    await keep_name(visitor, name, surely_own=len(table.seats_of(device)) == 1)


async def open_private_link(room: Room, link: str, seat: int | None, visitor: Visitor) -> Room | list[int]:
    """As `links.open_link`. The link may be a player's token."""
    link, _ = await visitor.players.identify(link)
    # The operator may have made the link a moment ago.
    await room.refresh()
    seats_offered(room.table, link, visitor.secret)
    opened = await links.open_link(visitor.registry, room, link, await enrol(visitor), seat)
    if isinstance(opened, Room) and len(own := visitor.seats(opened.table)) == 1:
        await keep_name(visitor, opened.table.seats[own[0]].name, surely_own=False)
    return opened
