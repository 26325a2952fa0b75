# mypyc: compiled
"""The order of play: set-up, actions, turns, and the two ways to lose by them."""

from mypy_extensions import i64

from spieltisch.core.bits import bit, size
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.hera_and_zeus.rules import events
from spieltisch.games.hera_and_zeus.rules.base_position import (
    ACTING,
    DEALING,
    GOD_ACTIONS,
    OPENING,
    BasePosition,
)
from spieltisch.games.hera_and_zeus.rules.legal import has_step
from spieltisch.games.hera_and_zeus.rules.side import HERA, LANES, Side, lanes_of


def lose(position: BasePosition, side: Side, reason: str) -> None:
    position.finish(bit(1 - side.seat), reason)


def await_step(position: BasePosition, phase: i64, actor: i64) -> None:
    position.phase = phase
    position.actor = actor


def change_sides(position: BasePosition) -> None:
    position.own, position.other = position.other, position.own
    position.spent = 0


def continue_set_up(position: BasePosition) -> None:
    """Hera's opening hand, then Zeus's; then Hera places three, and Zeus."""
    position.spent += 1
    if position.spent == position.actions:
        change_sides(position)
        if position.own.seat == HERA and position.phase == OPENING:
            begin_turn(position)
            return
        if position.own.seat == HERA:
            position.phase, position.actions = OPENING, LANES
    position.actor = i64(CHANCE) if position.phase == DEALING else position.own.seat


def begin_turn(position: BasePosition) -> None:
    own = position.own
    position.turn += 1
    await_step(position, ACTING, own.seat)
    if own.card_places() == 0:
        position.actions = 0
        if position.log is not None:
            position.tell(events.EMPTY_FIELD, (own.seat,))
        lose(position, own, "empty-field")
        return
    position.actions = i64(GOD_ACTIONS) if own.figure else size(lanes_of(own.taken))
    if position.log is not None:
        position.tell(events.TURN, (own.seat, position.turn, position.actions))


def end_action(position: BasePosition) -> None:
    position.spent += 1
    if position.spent == position.actions:
        change_sides(position)
        begin_turn(position)
    else:
        await_step(position, ACTING, position.own.seat)


def is_stuck(position: BasePosition) -> bool:
    return position.phase == ACTING and position.actor != OVER and not has_step(position)


def lose_by_no_action(position: BasePosition) -> None:
    if position.log is not None:
        position.tell(events.NO_ACTION, (position.own.seat,))
    lose(position, position.own, "no-action")
