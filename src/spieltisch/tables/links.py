"""Who may open a seat. Each seat is one person's, who has their player and a private link as keys to it."""

from dataclasses import replace

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import DeviceSecret, derived, digests
from spieltisch.tables.table import Table

# A key names so many of the devices that passed it on, and the last one.
FIRST_SOURCES = 3


def seat_in_rematch(table: Table, seat: int, other: Table, rematches: int = 1) -> int:
    """The same player's seat at a table so many rematches later, or earlier if the number is negative."""
    # The rematches of version 0.1 are in no series. Each moved everyone on a seat.
    uncounted = rematches - (other.seats[0].series.games - table.seats[0].series.games)
    return other.first_seats.index((table.first_seats[seat] - uncounted) % len(table.seats))


def private_link(device: DeviceSecret, table_id: str, seat: int, salt: str) -> str:
    """Its secret, which that device can work out again until it is signed out."""
    return derived(device, f"private link {table_id} {seat} {salt} {device.device}")


def released_link(secret: str, table_id: str) -> str:
    """The one that version 0.1 made."""
    return derived(secret, f"private link {table_id}")


def _via(table: Table, secret: str, seat: int) -> str:
    """For a key that this secret passes on."""
    fitting = digests(secret)
    sources = min((key.via for key in table.keys if key.seat == seat and key.digest in fitting), default="")
    return (
        " ".join([*sources.split()[:FIRST_SOURCES], secret.device])
        if isinstance(secret, DeviceSecret)
        else sources
    )


def with_link(table: Table, seat: int, link: str, device: str) -> Table:
    return table.with_keys(link, [seat], _via(table, device, seat))


def let_in(table: Table, seat: int, link: str, device: str) -> Table:
    """Whoever leaves a shared device for their own keeps the seat, whatever becomes of that device."""
    shared = sum(other.holder == table.seats[seat].holder for other in table.seats) > 1
    return signed_in(table, device, seat, "" if shared else _via(table, link, seat))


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


def signed_in(table: Table, device: str, seat: int, via: str = "") -> Table:
    """All the seats that one device opens are marked as held together, for everyone to see."""
    table = table.with_keys(device, [seat], via)
    holders = {table.seats[own].holder for own in table.seats_of(device)}
    holder = min(holder for holder in holders if holder is not None)
    return replace(
        table, seats=tuple(replace(s, holder=holder) if s.holder in holders else s for s in table.seats)
    )


def with_new_link(table: Table, seat: int, link: str, salt: str, device: str | None = None) -> Table:
    """Every other link, token and player loses the seat."""
    if seat not in table.people:
        return table
    sitter = replace(table.seats[seat], holder=new_holder(table), salt=salt)
    table = replace(table, keys=frozenset(key for key in table.keys if key.seat != seat))
    table = with_link(table.with_seat(seat, sitter), seat, link, device or "").with_note("replaced", seat)
    return signed_in(table, device, seat) if device else table
