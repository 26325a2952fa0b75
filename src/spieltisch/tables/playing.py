"""Changes to a table that concern the game: steps, resigning and chat."""

from dataclasses import replace

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.record import AWAY, FAILED, RESIGNED, Ending
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.limits import DEFAULT_LIMITS, Limits
from spieltisch.tables.seat import Seat
from spieltisch.tables.table import PACES, Table
from spieltisch.tables.timing import NO_STAND_INS
from spieltisch.text.characters import one_line, shortened
from spieltisch.text.seats import STAND_IN


def check_playing(table: Table) -> None:
    if table.open_seats:
        raise TableError(Code.not_playing, Phrase("The game starts when every seat is taken."))
    if table.outcome:
        raise TableError(Code.not_playing, Phrase("This game has ended."))


def check_version(table: Table, version: int) -> None:
    if version != table.version:
        raise TableError(Code.stale_version, Phrase("The game has moved on since that step was chosen."))


def check_hints(table: Table, seat: int | None) -> None:
    if not table.allows_hints:
        raise TableError(
            Code.not_allowed,
            Phrase("Hints are off at this table. With other people they are turned on before the game."),
        )
    check_playing(table)
    if seat is None or seat != table.deciding:
        raise TableError(Code.not_your_turn, Phrase("It is not your turn."))


def note_hint(table: Table, seat: int) -> Table:
    return table.with_seat(seat, replace(table.seats[seat], hinted=True))


def advance(table: Table, step: str | None, context: Context) -> Table:
    """After the step, if any, and the steps of chance that follow."""
    table = table.after([] if step is None else [step])
    table.state.play_chance(context.rng)
    table = table.stepped(waiting_since=context.now)
    if any(seat.order.hurries for seat in table.seats) and table.deciding is not None:
        for seat in table.people:
            table = table.with_order(seat, table.seats[seat].order._replace(hurries=False))
    return table


def take_step(table: Table, seats: list[int], version: int, step: str, context: Context) -> Table:
    """A person's step, which also takes their seat back from a bot."""
    check_playing(table)
    if table.actor is None or table.actor not in seats:
        raise TableError(Code.not_your_turn, Phrase("Another seat is to act."))
    check_version(table, version)
    seat = table.actor
    table = come_back(table, [seat], context)
    if (person := table.seats[seat]).stood_in or person.missed_from is not None:
        missed_from = person.missed_from if table.game.title.is_pass(step) else None
        table = table.with_seat(seat, replace(person, stood_in=False, missed_from=missed_from))
    try:
        return advance(table, step, context)
    except InputError as error:
        raise TableError(Code.illegal_step, error.phrase) from None


def take_automatic_step(table: Table, step: str, context: Context, failed: bool = False) -> Table:
    """A bot's step, or one on a standing order. If the bot has `failed`, the fallback chose the step."""
    seat = table.actor
    assert seat is not None
    if table.seats[seat].away:
        table = table.with_seat(seat, replace(table.seats[seat], stood_in=True))
    if seat in table.people and not table.game.title.is_pass(step):
        table = table.with_seat(seat, replace(table.seats[seat], missed_from=table.last_move(seat)))
    if failed and all((note.kind, note.seat) != (FAILED, seat) for note in table.notes):
        table = table.with_note(FAILED, seat)
    return advance(table, step, context)


def resign(table: Table, seat: int) -> Table:
    """It ends a game of two sides, or of one player. In any other a bot takes the seat for good."""
    check_playing(table)
    if len(table.game.sides) <= 2:
        return replace(table, ended=Ending(RESIGNED, seat)).with_note("gave-up", seat)
    keys = frozenset(key for key in table.keys if key.seat != seat)
    person = table.seats[seat]
    taken_over = Seat(STAND_IN, person.name, series=person.series, member=person.member)
    return replace(table, keys=keys).with_seat(seat, taken_over).with_note(RESIGNED, seat)


def let_bot_sit_in(table: Table, seats: list[int], context: Context) -> Table:
    """For the person whom everyone has been waiting for."""
    check_playing(table)
    if table.timing.kind == NO_STAND_INS:
        raise TableError(Code.not_allowed, Phrase("This table plays without stand-ins."))
    absent, due = table.deciding, table.stand_in_at(context.patience)
    if absent is None or absent in seats or due is None or context.now < due:
        raise TableError(
            Code.too_early, Phrase("A bot can sit in only for someone who keeps the others waiting.")
        )
    return table.with_seat(absent, replace(table.seats[absent], away=True)).with_note(AWAY, absent)


def come_back(table: Table, seats: list[int], context: Context) -> Table:
    for seat in seats:
        if table.seats[seat].away and not table.outcome:
            table = table.with_seat(seat, replace(table.seats[seat], away=False)).with_note("back", seat)
            if table.actor == seat:
                table = replace(table, waiting_since=context.now)
    return table


def checked_pace(pace: str) -> str:
    if pace not in PACES:
        raise TableError(
            Code.bad_request, Phrase("The pace must be one of: {known}.", known=", ".join(PACES))
        )
    return pace


def checked_text(text: str, length: int) -> str:
    line = one_line(text)
    if shortened(line, length) != line:
        raise TableError(
            Code.bad_request, Phrase("That is too long: at most {n} characters, please.", n=length)
        )
    return line


def chat(
    table: Table, seat: int | None, text: str, limits: Limits = DEFAULT_LIMITS, first_sent: int | None = None
) -> Table:
    """There is one chat, which everyone at the table reads.

    A line that is sent again says how many notes there were when it was `first_sent`, and is stored once.
    """
    line = checked_text(text, limits.chat_length)
    since = () if first_sent is None else table.notes.since(first_sent)
    if any((note.kind, note.seat, note.text) == ("chat", seat, line) for note in since):
        return table
    if len(table.notes) >= limits.chat_lines:
        raise TableError(Code.too_many, Phrase("The chat at this table is full. The game goes on."))
    return table.with_note("chat", seat, line) if line else table
