# mypyc: compiled
"""The order of play: set-up, actions, turns, and the two ways to lose by them."""

from mypy_extensions import i64

from spieltisch.core.bits import bit, size
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus.rules.choices import has_step
from spieltisch.games.hera_and_zeus.rules.side import LANES, Side, lanes_touched
from spieltisch.games.hera_and_zeus.rules.table import ACTING, DEALING, GOD_ACTIONS, HERA, OPENING, Table


def lose(table: Table, side: Side, reason: str) -> None:
    table.finish(bit(1 - side.seat), reason)


def await_step(table: Table, phase: i64, actor: i64) -> None:
    table.phase = phase
    table.actor = actor


def change_sides(table: Table) -> None:
    table.own, table.other = table.other, table.own
    table.spent = 0


def go_on_with_set_up(table: Table) -> None:
    """Nine cards for Hera, nine for Zeus; then Hera places three, and Zeus."""
    table.spent += 1
    if table.spent == table.actions:
        change_sides(table)
        if table.own.seat == HERA and table.phase == OPENING:
            begin_turn(table)
            return
        if table.own.seat == HERA:
            table.phase, table.actions = OPENING, LANES
    table.actor = CHANCE if table.phase == DEALING else table.own.seat


def begin_turn(table: Table) -> None:
    own = table.own
    table.turn += 1
    await_step(table, ACTING, own.seat)
    if own.card_places() == 0:
        table.actions = 0
        if table.log is not None:
            table.tell("empty-field", (own.seat,))
        lose(table, own, "empty-field")
        return
    table.actions = GOD_ACTIONS if own.figure else size(lanes_touched(own.taken))
    if table.log is not None:
        table.tell("turn", (own.seat, table.turn, table.actions))


def end_action(table: Table) -> None:
    table.spent += 1
    if table.spent == table.actions:
        change_sides(table)
        begin_turn(table)
    else:
        await_step(table, ACTING, table.own.seat)


def is_stuck(table: Table) -> bool:
    return table.phase == ACTING and table.actor != OVER and not has_step(table)


def lose_for_want_of_a_step(table: Table) -> None:
    if table.log is not None:
        table.tell("no-action", (table.own.seat,))
    lose(table, table.own, "no-action")
