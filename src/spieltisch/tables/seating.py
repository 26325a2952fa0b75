"""Changes to a table that concern who sits there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.record import Record
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED, Key, digest
from spieltisch.tables.playing import advance, checked_pace, checked_text
from spieltisch.tables.table import Seat, StandingOrder, Table
from spieltisch.text.seats import HUMAN, OPEN, STAND_IN

HOST = 0
# A new table's steps are stored in one go, while other tables wait. No game between people comes near it.
MOST_STEPS = 10_000


def create_table(
    game: Game, kinds: Sequence[str], names: Sequence[str], pace: str, context: Context, hints: bool = False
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
    return _start_if_full(replace(table, id=context.new_id(), pace=checked_pace(pace), hints=hints), context)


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


def _start_if_full(table: Table, context: Context) -> Table:
    return table if table.open_seats else advance(table, None, context)


def invite(table: Table, invitation: str) -> Table:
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
    if not table.open_seats or (seat is not None and seat not in table.open_seats):
        raise TableError(Code.seat_taken, Phrase("That seat is no longer free."))
    seat = table.open_seats[0] if seat is None else seat
    person = Seat(HUMAN, checked_text(name, context.limits.name_length), _new_holder(table))
    return _start_if_full(
        _held(table.with_seat(seat, person), secret, [seat]).with_note("joined", seat), context
    )


def fill_with_bots(table: Table, context: Context) -> Table:
    """For when the friends do not come."""
    if not table.open_seats:
        return table
    seats = tuple(Seat(STAND_IN) if seat.kind == OPEN else seat for seat in table.seats)
    return _start_if_full(replace(table, seats=seats), context)


def redeem(table: Table, private: str, secret: str) -> Table:
    """Let a browser into the seats that a private link opens."""
    if not (seats := table.seats_of(private)):
        raise TableError(Code.unknown_token, Phrase("This private link is not valid, or has been replaced."))
    return _held(table, secret, seats)


def _new_holder(table: Table) -> int:
    return 1 + max((seat.holder or HOST for seat in table.seats), default=HOST)


def _held(table: Table, secret: str, seats: list[int]) -> Table:
    """All the seats that one secret opens are marked as held together, for everyone to see."""
    table = table.with_keys(secret, seats)
    holders = {table.seats[seat].holder for seat in table.seats_of(secret)}
    holder = min(holder for holder in holders if holder is not None)
    return replace(
        table, seats=tuple(replace(s, holder=holder) if s.holder in holders else s for s in table.seats)
    )


def consenters(table: Table, seat: int) -> list[int]:
    """The people who must agree before a seat gets a new key."""
    return [other for other in table.people if table.seats[other].holder != table.seats[seat].holder]


def report_lost(table: Table, seat: int, secret: str, present: frozenset[int]) -> Table:
    """Ask for a seat whose key is lost. No player can ask, so no player gets to see a second hand."""
    if table.seats_of(secret) or seat not in table.people or seat in present or not consenters(table, seat):
        raise TableError(
            Code.not_allowed,
            Phrase("A seat can be given back only while it is empty and others can agree to it."),
        )
    if table.seats[seat].claimant not in (None, digest(secret)):
        raise TableError(Code.seat_taken, Phrase("Someone else has already asked for that seat."))
    return table.with_seat(seat, replace(table.seats[seat], claimant=digest(secret)))


def answer_claim(table: Table, seats: list[int], seat: int, agreed: bool) -> Table:
    """Any player can refuse, the seat's own too. When all the others agree, its old keys stop working."""
    claimant = table.seats[seat].claimant if seat in table.people else None
    if claimant is None:
        return table
    sitter = table.seats[seat]
    settled = replace(sitter, claimant=None, consents=())
    if not agreed:
        return table.with_seat(seat, settled).with_note("refused", seat)
    consents = tuple(sorted({*sitter.consents, *seats}))
    if not set(consenters(table, seat)) <= set(consents):
        return table.with_seat(seat, replace(sitter, consents=consents))
    others = [key.seat for key in table.keys if key.digest == claimant and key.seat != INVITED]
    holder = table.seats[others[0]].holder if others else _new_holder(table)
    keys = frozenset(key for key in table.keys if key.seat != seat) | {Key(claimant, seat)}
    return (
        replace(table, keys=keys).with_seat(seat, replace(settled, holder=holder)).with_note("replaced", seat)
    )


def rematch(table: Table, context: Context) -> Table:
    """The same company, each a seat further on, so that someone else starts. Their keys open it."""
    if not table.outcome:
        raise TableError(Code.not_over, Phrase("The game is still running."))
    seats = [
        Seat(seat.kind, seat.name, seat.holder, order=StandingOrder(seat.order.if_forced))
        for seat in table.seats
    ]
    keys = frozenset(
        Key(key.digest, (key.seat - 1) % len(seats)) for key in table.keys if key.seat != INVITED
    )
    new = table_after(table.game, (), [*seats[1:], seats[0]])
    return advance(
        replace(new, id=context.new_id(), keys=keys, pace=table.pace, hints=table.hints), None, context
    )
