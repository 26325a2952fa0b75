"""Changes to a table that spare people clicks and waiting. None of them looks at a hand."""

from collections.abc import Mapping
from dataclasses import replace

from spieltisch.core.errors import Phrase, quoted
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.playing import check_playing, check_version, take_automatic_step, take_step
from spieltisch.tables.table import Table

# After the deadline, for a "wait" that is still on its way.
GRACE_SECONDS = 0.4


def pass_turn(table: Table, seat: int, version: int, context: Context) -> Table:
    """Pass now, and on everything else until the turn ends, whatever the hand holds."""
    responses = table.game.title.responses
    after = take_step(table, [seat], version, responses.pass_step if responses else "", context)
    turn = table.responses.turn(table.actors_view.imagined)
    return after.with_order(seat, after.seats[seat].order._replace(for_turn=turn))


def check_orders(table: Table) -> None:
    if not table.allows_orders:
        raise TableError(
            Code.not_allowed,
            Phrase("Standing orders are for a game with vetoes, with other people on a server."),
        )


def set_orders(table: Table, seat: int, answers: Mapping[str, str]) -> Table:
    """They replace all earlier ones, and answer a question that is open."""
    check_orders(table)
    if table.outcome:
        check_playing(table)
    cases = {case.key: case for case in table.cases(seat)}
    for key, answer in answers.items():
        if key not in cases:
            phrase = Phrase(
                "There is no case {name}. The cases: {known}.", name=quoted(key), known=", ".join(cases)
            )
            raise TableError(Code.bad_request, phrase)
        if answer not in cases[key].answers:
            phrase = Phrase(
                "The order for {name} must be one of: {known}.",
                name=quoted(key),
                known=", ".join(cases[key].answers),
            )
            raise TableError(Code.bad_request, phrase)
    whole = {
        key: given for key, case in cases.items() if answers and (given := answers.get(key, case.default))
    }
    return table.with_order(
        seat, table.seats[seat].order._replace(answers=whole, for_turn=None, before_turn=None)
    )


def pass_until_turn(table: Table, seat: int, version: int) -> Table:
    """Whatever the hand holds. It names a version, since a late copy would give away a further round."""
    check_orders(table)
    check_playing(table)
    check_version(table, version)
    turn = table.order_book.next_turn(table.state.view(None).imagined, seat)
    return table.with_order(seat, table.seats[seat].order._replace(before_turn=turn))


def set_quick_responses(table: Table, seat: int, on: bool) -> Table:
    """A question that is already open gets no clock."""
    order = table.seats[seat].order
    if on and table.timing.slow:
        raise TableError(Code.not_allowed, Phrase("Quick vetoes are for live games."))
    if on and not table.allows_quick_responses:
        raise TableError(
            Code.not_allowed, Phrase("Quick vetoes are for a table on a server, with other people.")
        )
    if order.quick_responses == on:
        return table
    return table.with_order(seat, order._replace(quick_responses=on, held_at=table.version))


def set_forced_steps(table: Table, seat: int, on: bool) -> Table:
    return table.with_order(seat, table.seats[seat].order._replace(forced_steps=on))


def stop_clock(table: Table, seats: list[int], version: int) -> Table:
    """Also before the cards are up, on a device that has to be handed on first."""
    check_playing(table)
    check_version(table, version)
    seat = table.deciding
    if seat is None or seat not in seats:
        raise TableError(Code.not_your_turn, Phrase("It is not your turn."))
    if table.deadline is None:
        return table
    return table.with_order(seat, table.seats[seat].order._replace(held_at=version))


def close_window(table: Table, context: Context) -> Table:
    if table.deadline is None or context.now < table.deadline + GRACE_SECONDS:
        return table
    return take_automatic_step(table, table.responses.pass_step, context)


def reopen_window(table: Table, context: Context) -> Table:
    """For a window whose server went down, so that nobody loses a response to that."""
    return table if table.deadline is None else replace(table, waiting_since=context.now)


def hurry(table: Table, seats: list[int], version: int) -> Table:
    """Sent again after a person's turn, it leaves the bots' next steps alone."""
    if table.actor is None or table.deciding is not None:
        return table
    for seat in seats:
        order = table.seats[seat].order
        if not order.hurries and version > order.hurried_at:
            table = table.with_order(seat, order._replace(hurries=True, hurried_at=table.version))
    return table
