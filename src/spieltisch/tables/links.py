"""Who may open a seat. Each seat is one person's, who has devices and a private link as keys to it."""

from dataclasses import replace

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import derived
from spieltisch.tables.table import Table


def seat_in_rematch(table: Table, seat: int, other: Table, rematches: int = 1) -> int:
    """The same player's seat at a table so many rematches later, or earlier if the number is negative."""
    # The rematches of version 0.1 are in no series. Each moved everyone on a seat.
    uncounted = rematches - (other.seats[0].series.games - table.seats[0].series.games)
    return other.first_seats.index((table.first_seats[seat] - uncounted) % len(table.seats))


def private_link(device: str, table_id: str, seat: int, salt: str) -> str:
    """Its secret, which that device can work out again."""
    return derived(device, f"private link {table_id} {seat} {salt}")


def seats_offered(table: Table, link: str, device: str) -> list[int]:
    """The link's seat. Version 0.1 made one link for all the seats of a device, and each taker gets one."""
    if not (seats := table.seats_of(link)):
        raise TableError(Code.unknown_token, Phrase("This private link is not valid, or has been replaced."))
    return [seat for seat in table.seats_of(device) if seat in seats][:1] or seats


def carries_over(rematch: Table, secret: str, seat: int) -> bool:
    """Whether a key from the game before counts here. Once the seat's keys were replaced, only theirs do."""
    replaced = any((note.kind, note.seat) == ("replaced", seat) for note in rematch.notes)
    return seat in rematch.people and (seat in rematch.seats_of(secret) or not replaced)


def new_holder(table: Table) -> int:
    return 1 + max(seat.holder or 0 for seat in table.seats)


def signed_in(table: Table, device: str, seat: int) -> Table:
    """All the seats that one device opens are marked as held together, for everyone to see."""
    table = table.with_keys(device, [seat])
    holders = {table.seats[own].holder for own in table.seats_of(device)}
    holder = min(holder for holder in holders if holder is not None)
    return replace(
        table, seats=tuple(replace(s, holder=holder) if s.holder in holders else s for s in table.seats)
    )


def with_new_link(table: Table, seat: int, link: str, salt: str, device: str | None = None) -> Table:
    """Every other link, token and device loses the seat."""
    if seat not in table.people:
        return table
    sitter = replace(table.seats[seat], holder=new_holder(table), salt=salt)
    table = replace(table, keys=frozenset(key for key in table.keys if key.seat != seat))
    table = table.with_seat(seat, sitter).with_keys(link, [seat]).with_note("replaced", seat)
    return signed_in(table, device, seat) if device else table
