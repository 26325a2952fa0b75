"""The one way from a command to the next table: for the terminal, the page, `join` and the JSON interface."""

from dataclasses import replace
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables import orders, playing, seating
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.table import Table
from spieltisch.tables.undo import undo
from spieltisch.text import commands


class Sender(NamedTuple):
    """Who sends a command, and what they had before them."""

    secret: str | None
    # The seat whose cards they see, since one secret may open several.
    seat: int | None = None
    version: int = 0
    # Of a command that is sent again: the number of notes that they had read the first time.
    first_sent: int | None = None


def apply(table: Table, command: commands.TableCommand, sender: Sender, context: Context) -> Table:
    """Raises a `TableError` that says why, if the sender may not do that now."""
    match command:
        case commands.Move(step):
            return playing.take_step(table, [acting_seat(table, sender)], sender.version, step, context)
        case commands.Undo():
            return undo(table, own_seats(table, sender.secret), sender.version, context)
        case commands.Resign():
            return playing.resign(table, acting_seat(table, sender))
        case commands.Chat(text):
            speaker = table.speaker(table.seats_of(sender.secret), sender.seat)
            return playing.chat(table, speaker, text, context.limits, sender.first_sent)
        case commands.PassTurn():
            return orders.pass_turn(table, acting_seat(table, sender), sender.version, context)
        case commands.PassUntilTurn():
            return orders.pass_until_turn(table, acting_seat(table, sender), sender.version)
        case commands.SetOrders(answers):
            return orders.set_orders(table, acting_seat(table, sender), answers)
        case commands.QuickResponses(on):
            return orders.set_quick_responses(table, acting_seat(table, sender), on)
        case commands.PlayForced(on):
            return orders.set_forced_steps(table, acting_seat(table, sender), on)
        case commands.StopClock():
            return orders.stop_clock(table, own_seats(table, sender.secret), sender.version)
        case commands.Hurry():
            return orders.hurry(table, own_seats(table, sender.secret), sender.version)
        case commands.SetPace(pace):
            if table.people:
                own_seats(table, sender.secret)
            return replace(table, pace=playing.checked_pace(pace))
        case commands.StandIn():
            return playing.let_bot_sit_in(table, own_seats(table, sender.secret), context)
        case commands.ComeBack():
            return playing.come_back(table, own_seats(table, sender.secret), context)
        case commands.StartWithBots():
            return seating.start_early(table, own_seats(table, sender.secret), context)
    raise NotImplementedError(command)


def own_seats(table: Table, secret: str | None) -> list[int]:
    if seats := table.seats_of(secret):
        return seats
    raise TableError(Code.not_allowed, Phrase("You have no seat at this table."))


def acting_seat(table: Table, sender: Sender) -> int:
    if sender.seat is None or sender.seat not in own_seats(table, sender.secret):
        raise TableError(Code.not_allowed, Phrase("First show the cards of the player who does this."))
    return sender.seat
