"""How a player gets a table off their list."""

from dataclasses import replace

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED
from spieltisch.tables.notes import LEFT
from spieltisch.tables.playing import resign
from spieltisch.tables.seat import Seat
from spieltisch.tables.table import Table
from spieltisch.text.seats import OPEN

CANCEL, LEAVE, DROP, HIDE = "cancel", "leave", "drop", "hide"


def sole_seats(table: Table, player: str) -> list[int]:
    """Someone who shared this player's device may have gone on to their own."""
    elsewhere = {seat for other, seats in table.players.items() if other != player for seat in seats}
    return [seat for seat in table.players.get(player, ()) if seat not in elsewhere]


def removal(table: Table, player: str) -> str | None:
    """None while other people play there."""
    own = set(table.players.get(player, ()))
    if table.outcome:
        return HIDE
    if table.open_seats:
        return CANCEL if table.founders and own >= set(table.founders) else LEAVE
    if own != set(table.people):
        return None
    shared = any(key.seat != INVITED and key.player != player for key in table.keys)
    return DROP if len(own) == 1 or not shared else None


def without(table: Table, player: str) -> Table:
    """Free seats at a waiting table, or a game against bots resigned. Cancelling is no change to a table."""
    seats, how = table.players.get(player, []), removal(table, player)
    if seats and how is None:
        raise TableError(
            Code.still_playing, Phrase("Other people are playing this game. To end it, resign at the table.")
        )
    for seat in seats:
        if table.open_seats:
            table = vacated(table, seat)
        elif not table.outcome:
            table = resign(table, seat)
    return table


def vacated(table: Table, seat: int) -> Table:
    keys = frozenset(key for key in table.keys if key.seat != seat)
    return replace(table, keys=keys).with_note(LEFT, seat, table.seats[seat].name).with_seat(seat, Seat(OPEN))
