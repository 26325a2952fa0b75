"""Where permits lead if nobody vetoes. Only those already in the hand count, never those to be drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from spieltisch.core.bits import has
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.bots.distance import distance
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import FORWARD, LEFT, SWAP, copies, one
from spieltisch.games.kafkas_halle.rules.position import ACTING, ANSWERING, KafkaPosition
from spieltisch.games.kafkas_halle.text.perspective import Perspective

WON = 10_000


class Plan(NamedTuple):
    actions: tuple[int, ...]
    end: KafkaPosition


class Route(NamedTuple):
    """As the question `way` tells it."""

    steps: int
    clear: bool


def resolved(position: KafkaPosition, action: int) -> KafkaPosition:
    """After the step, once everyone has allowed what waits for an answer."""
    position = position.copy()
    position.apply(action)
    while position.actor == CHANCE or (position.actor != OVER and position.phase == ANSWERING):
        position.apply(position.legal()[0])
    return position


def plans(position: KafkaPosition, seat: int, hand: int, turn: int) -> Iterator[Plan]:
    """Every way to go on in that turn with these permits, stopping early too."""
    yield Plan((), position)
    if position.actor != seat or position.turns != turn or position.phase != ACTING:
        return
    for action in filter(actions.is_play, position.legal()):
        card = actions.card_of(action)
        if card != SWAP and copies(hand, card):
            for plan in plans(resolved(position, action), seat, hand - one(card), turn):
                yield Plan((action, *plan.actions), plan.end)


def lead(position: KafkaPosition, seat: int) -> int:
    """The higher, the nearer the seat is to its exit, and the further the nearest other."""
    if position.winners:
        return WON if has(position.winners, seat) else -WON
    distances = [distance(position.hall, position.pieces, pawn) for pawn in range(position.seats)]
    own = distances.pop(seat)
    return min(distances, default=0) - own


def best_plan(position: KafkaPosition, seat: int, hand: int, turn: int) -> Plan:
    return max(plans(position, seat, hand, turn), key=lambda plan: (lead(plan.end, seat), -len(plan.actions)))


def route(position: KafkaPosition, seat: int) -> Route:
    squares = [square for leg in Perspective(position, seat).way() for square in leg.squares]
    return Route(len(squares), all(position.hall.is_free(position.pieces, square) for square in squares))


def leading_nearer(position: KafkaPosition, seat: int) -> list[int]:
    """The move permits that would bring the seat nearer to its exit."""
    hall, pieces = position.hall, position.pieces
    return [
        card
        for card in range(LEFT, FORWARD + 1)
        if distance(hall, hall.after(pieces, seat, card, actions.NOBODY, position.quarters, 0), seat)
        < distance(hall, pieces, seat)
    ]


def can_finish(sample: KafkaPosition, hall_of: KafkaPosition, seat: int) -> bool:
    """Whether the seat's hand in the sample would win in one turn, were the hall as in the other position."""
    position = sample.copy()
    position.pieces, position.quarters, position.run_ups = hall_of.pieces, hall_of.quarters, 0
    position.begin_turn(seat, 2)
    return any(
        has(plan.end.winners, seat) for plan in plans(position, seat, position.hand(seat), position.turns)
    )
