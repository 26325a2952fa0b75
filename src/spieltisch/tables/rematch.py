"""The next game of the same company, and the score of their series."""

from dataclasses import replace

from spieltisch.bots.expert import plays
from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.record import RESIGNED
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED
from spieltisch.tables.notes import DELETED
from spieltisch.tables.playing import advance
from spieltisch.tables.seat import Seat, Series, StandingOrder
from spieltisch.tables.seating import table_after
from spieltisch.tables.table import Table
from spieltisch.text.results import taken_over
from spieltisch.text.seats import STAND_IN, WEAKEST_FIRST, listed_bots


def rematch(table: Table, context: Context, stronger: int = 0) -> Table:
    """With the people's opponents so many levels `stronger`, if they are bots. The same keys open it."""
    if not table.outcome:
        raise TableError(Code.not_over, Phrase("The game is still running."))
    left = {takeover.seat for takeover in table.stand_ins if takeover.reason == RESIGNED}
    deleted = {note.seat for note in table.notes if note.kind == DELETED}.intersection(table.people)
    kinds, order = other_bots(table, stronger), _seating_order(table.game)

    def sitter(number: int) -> Seat:
        old, series = table.seats[number], series_after(table, number)
        kind = kinds.get(number, old.kind)
        if number in deleted:
            return Seat(STAND_IN, series=series._replace(wins=0, stand_in_wins=0))
        # Whoever resigned has left, with their name and their wins.
        if number in left:
            return Seat(kind, series=series._replace(wins=series.stand_in_wins, stand_in_wins=0))
        return Seat(
            kind,
            old.name,
            old.holder,
            order=_orders_after(table, number, order),
            salt=old.salt,
            series=series,
        )

    keys = frozenset(key._replace(seat=order.index(key.seat)) for key in table.keys if key.seat != INVITED)
    new = table_after(table.game, (), [sitter(number) for number in order])
    new = replace(
        new, id=context.new_id(), keys=keys, pace=table.pace, hints=table.hints, timing=table.timing
    )
    return advance(new, None, context)


def _orders_after(table: Table, seat: int, seating: list[int]) -> StandingOrder:
    """An order about a player follows them to their new seat."""
    order = table.seats[seat].order
    if not order.answers:
        return order.lasting._replace(answers=order.answers)
    moved = {
        case.key: case._replace(about=None if case.about is None else seating.index(case.about)).key
        for case in table.cases(seat)
    }
    return order.lasting._replace(answers={moved[key]: answer for key, answer in order.answers.items()})


def series_after(table: Table, seat: int) -> Series:
    """With this finished game counted in."""
    assert table.outcome
    before, winners = table.seats[seat].series, table.outcome.winners
    won, stood_in = seat in winners, seat in taken_over(table.stand_ins)
    return Series(
        games=before.games + 1,
        wins=before.wins + (won and not stood_in),
        stand_in_wins=before.stand_in_wins + (won and stood_in),
        ties=before.ties + (not winners),
        first_seat=table.first_seats[seat],
    )


def other_bots(table: Table, stronger: int) -> dict[int, str]:
    """The seats that would get another bot, and which. A bot that is everyone's partner stays as it is."""
    opponents = [seat for side in table.game.sides if set(table.people) - set(side) for seat in side]
    wanted = {seat: _other_bot(table.seats[seat].kind, stronger, table.game) for seat in opponents}
    return {seat: bot for seat, bot in wanted.items() if bot}


def _other_bot(kind: str, stronger: int, game: Game) -> str | None:
    levels = [bot for bot in listed_bots(WEAKEST_FIRST, [kind]) if plays(bot, game.title)]
    if stronger and kind in levels and (level := levels.index(kind) + stronger) in range(len(levels)):
        return levels[level]
    return None


def _seating_order(game: Game) -> list[int]:
    """Who takes each seat. All move on, so that someone else starts, unless that would part partners."""
    order, sides = [*range(1, game.players), 0], set(map(frozenset, game.sides))
    if {frozenset(order[seat] for seat in side) for side in sides} != sides:
        for side in game.sides:
            for seat, partner in zip(side, (*side[1:], side[0]), strict=True):
                order[seat] = partner
    return order
