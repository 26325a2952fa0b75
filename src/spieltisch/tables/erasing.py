"""What becomes of a table when one of its players deletes themselves."""

from collections.abc import Collection
from dataclasses import replace

from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.record import RESIGNED
from spieltisch.tables.leaving import CANCEL, removal, sole_seats, vacated
from spieltisch.tables.notes import DELETED, ERASED, LEFT, Note
from spieltisch.tables.playing import resign
from spieltisch.tables.table import Table


def _resigned(table: Table) -> set[int]:
    return {takeover.seat for takeover in table.stand_ins if takeover.reason == RESIGNED}


def played_seats(table: Table, player: str, former: Collection[int]) -> list[int]:
    """`former` are the seats that they had last. One that they resigned has no key, but is still theirs."""
    return sorted({*sole_seats(table, player), *_resigned(table).intersection(former)})


def goes_with(table: Table, player: str, former: Collection[int]) -> bool:
    """It is their invitation, or a game in which nobody else has played."""
    if table.open_seats:
        return removal(table, player) == CANCEL
    own = played_seats(table, player, former)
    return bool(own) and _resigned(table).union(table.people) <= set(own)


def erased(table: Table, player: str, former: Collection[int]) -> Table:
    """They leave or resign. The steps stay, and their seat goes by a default name, without their chat."""
    own = played_seats(table, player, former)
    for seat in own:
        if table.open_seats:
            table = vacated(table, seat)
            continue
        if seat in table.people and not table.outcome:
            table = resign(table, seat)
        table = table.with_seat(seat, replace(table.seats[seat], name="")).with_note(DELETED, seat)
    # At a seat that they left before the start, what came after the last leaving is someone else's.
    last = {note.seat: n for n, note in enumerate(table.notes) if note.kind == LEFT and note.seat in former}
    notes: PersistentList[Note] = PersistentList()
    for n, note in enumerate(table.notes):
        theirs = note.seat in own or n <= last.get(note.seat, -1)
        if theirs and note.kind in ("chat", LEFT):
            note = note._replace(kind=LEFT if note.kind == LEFT else ERASED, text="")
        notes = notes.then(note)
    keys = frozenset(key for key in table.keys if key.seat not in own and key.player != player)
    if not own and not last:
        return replace(table, keys=keys)
    # As after an undo, every process and page reads the table anew.
    return replace(table, keys=keys, notes=notes, skipped=table.skipped + 1, cut=table.version + 1)
