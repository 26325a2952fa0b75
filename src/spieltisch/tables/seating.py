"""Changes to a table that concern who sits there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.record import AWAY, Record
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED, player_digest
from spieltisch.tables.links import new_holder, signed_in
from spieltisch.tables.notes import JOINED, Note
from spieltisch.tables.players import Player
from spieltisch.tables.playing import advance, checked_pace, checked_text
from spieltisch.tables.seat import Seat
from spieltisch.tables.table import Table
from spieltisch.tables.timing import LIVE_TIMING, Timing
from spieltisch.text.results import TAKEOVER_TEXTS, taken_over
from spieltisch.text.seats import HUMAN, OPEN, STAND_IN

HOST = 0
# A new table's steps are stored in one go, while other tables wait. No game between people comes near it.
MOST_STEPS = 10_000


def create_table(
    game: Game,
    kinds: Sequence[str],
    names: Sequence[str],
    pace: str,
    context: Context,
    hints: bool = False,
    timing: Timing = LIVE_TIMING,
) -> Table:
    """Whoever creates a table gets the keys to all its people's seats, so those have one holder."""
    if len(names) > len(kinds):
        raise TableError(Code.bad_request, Phrase("There are more names than seats."))
    checked = [checked_text(name, context.limits.name_length) for name in names]
    seats = [
        Seat(kind, "" if kind == OPEN else name, HOST if kind == HUMAN else None)
        for kind, name in zip_longest(kinds, checked, fillvalue="")
    ]
    table = table_after(game, (), seats, context.now)
    table = replace(table, id=context.new_id(), pace=checked_pace(pace), hints=hints, timing=timing)
    return _start_if_full(table, context)


def create_practice_table(
    record: Record, steps: int, seat: int, context: Context, bot: str = STAND_IN, name: str = ""
) -> Table:
    """After the record's first steps, with a person in that seat and the bot in the others."""
    if seat not in range(record.game.players) or steps not in range(len(record.steps) + 1):
        raise TableError(Code.bad_request, Phrase("This record has no such seat or step."))
    if steps > MOST_STEPS:
        raise TableError(
            Code.too_large, Phrase("A game can be played on only from its first {n} steps.", n=MOST_STEPS)
        )
    person = Seat(HUMAN, checked_text(name, context.limits.name_length), HOST)
    seats = [person if number == seat else Seat(bot) for number in range(record.game.players)]
    table = advance(table_after(record.game, record.steps[:steps], seats, context.now), None, context)
    table.recall()
    if table.outcome:
        raise TableError(Code.not_playing, Phrase("The game is over at that point. Choose an earlier one."))
    return replace(table, id=context.new_id(), practice=True)


def table_after(game: Game, steps: Sequence[str], seats: Sequence[Seat], now: float = 0.0) -> Table:
    """It has no id and no keys yet, and chance may be to act."""
    return Table("", game.new_state(), tuple(seats), frozenset(), "normal", now).after(steps)


def resumed_table(record: Record, names: Sequence[str]) -> Table:
    """As `table_after`, with all else that the record says."""
    stood_in = taken_over(record.stand_ins)
    seats = [
        Seat(kind, name, stood_in=n in stood_in, away=n in stood_in and kind == HUMAN and bool(record.ended))
        for n, (kind, name) in enumerate(zip(record.seats, names, strict=True))
    ]
    table = table_after(record.game, record.steps, seats)
    notes = table.notes
    for seat, _, reason, after in record.stand_ins:
        notes = notes.then(Note(after, reason if reason in TAKEOVER_TEXTS else AWAY, seat))
    return replace(table, notes=notes, ended=record.ended, practice=record.practice)


def _start_if_full(table: Table, context: Context) -> Table:
    return table if table.open_seats else advance(table, None, context)


def invite(table: Table, invitation: str) -> Table:
    if table.club:
        raise TableError(Code.not_allowed, Phrase("The club's members can sit down here from its page."))
    return table.with_keys(invitation, [INVITED])


def claim(table: Table, invitation: str, secret: str, seat: int | None, name: str, context: Context) -> Table:
    """Take an open seat, or with None the first one."""
    if not table.invites(invitation):
        raise TableError(
            Code.bad_invitation, Phrase("This invitation is not valid. Ask for the whole link again.")
        )
    # Sent again, after a lost answer.
    if seat in table.seats_of(secret):
        return table
    seat = free_seat(table, seat)
    person = Seat(HUMAN, checked_text(name, context.limits.name_length), new_holder(table))
    return _start_if_full(
        signed_in(table.with_seat(seat, person), secret, seat).with_note(JOINED, seat), context
    )


def free_seat(table: Table, seat: int | None) -> int:
    if not table.open_seats or (seat is not None and seat not in table.open_seats):
        raise TableError(Code.seat_taken, Phrase("That seat is no longer free."))
    return table.open_seats[0] if seat is None else seat


def seat_player(table: Table, player: Player, seat: int | None, context: Context) -> Table:
    """At an open seat, with no invitation and none of their devices. The caller checks that they may."""
    seat = free_seat(table, seat)
    table = table.with_seat(seat, Seat(HUMAN, player.name, new_holder(table)))
    return _start_if_full(
        table.with_digest(player_digest(player.id), [seat]).with_note(JOINED, seat), context
    )


def start_early(table: Table, seats: list[int], context: Context) -> Table:
    if table.open_seats and not set(seats).intersection(table.hosts):
        raise TableError(Code.not_allowed, Phrase("Only the host can start the game early."))
    return fill_with_bots(table, context)


def fill_with_bots(table: Table, context: Context) -> Table:
    """For when the friends do not come."""
    if not table.open_seats:
        return table
    seats = tuple(Seat(STAND_IN) if seat.kind == OPEN else seat for seat in table.seats)
    return _start_if_full(replace(table, seats=seats), context)
