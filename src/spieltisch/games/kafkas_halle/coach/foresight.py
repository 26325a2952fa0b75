"""Where permits lead if nobody vetoes. Only those already in the hand count, never those to be drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from spieltisch.core.bits import has
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.bots.distance import distance
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import (
    FORWARD,
    LEFT,
    SWAP,
    VETO_MANIPULATE,
    copies,
    kinds_in,
    one,
    veto_against,
)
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

    def is_shorter_than(self, other: "Route") -> bool:
        """Not if it is shorter only because it now runs through a piece."""
        return self.steps < other.steps and self.clear >= other.clear

    def is_as_good_as(self, other: "Route") -> bool:
        return self.steps <= other.steps and self.clear >= other.clear


def resolved(position: KafkaPosition, action: int) -> KafkaPosition:
    """After the step, once everyone has allowed what waits for an answer."""
    position = position.copy()
    position.apply(action)
    while position.actor == CHANCE or (position.actor != OVER and position.phase == ANSWERING):
        position.apply(position.legal()[0])
    return position


def plans(
    position: KafkaPosition,
    seat: int,
    hand: int,
    turn: int,
    despair: bool = False,
    seen: set[tuple[int, ...]] | None = None,
) -> Iterator[Plan]:
    """Every way to go on in that turn with these permits, stopping early too.

    With `seen`, only the first of those that lead to the same place.
    """
    if seen is not None:
        place = (position.pieces, position.quarters, position.run_ups, position.actions, hand)
        if place in seen:
            return
        seen.add(place)
    yield Plan((), position)
    if position.actor != seat or position.turns != turn or position.phase != ACTING:
        return
    plays = (action for action in position.legal() if actions.is_play(action))
    options = [
        (play, one(card)) for play in plays if (card := actions.card_of(play)) != SWAP and copies(hand, card)
    ]
    if despair and position.actions < 2 and position.dispensable():
        # Whatever was drawn goes first.
        drawn = kinds_in(position.hand(seat) - hand)[:1]
        options += [(actions.DESPAIR + card, 0 if drawn else one(card)) for card in drawn or kinds_in(hand)]
    for action, spent in options:
        for plan in plans(resolved(position, action), seat, hand - spent, turn, despair, seen):
            yield Plan((action, *plan.actions), plan.end)


def lead(position: KafkaPosition, seat: int) -> int:
    """The higher, the nearer the seat is to its exit, and the further the nearest other."""
    if position.winners:
        return WON if has(position.winners, seat) else -WON
    distances = [distance(position.hall, position.pieces, pawn) for pawn in range(position.seats)]
    own = distances.pop(seat)
    return min(distances, default=0) - own


def best_plan(position: KafkaPosition, seat: int, hand: int, turn: int) -> Plan:
    found = plans(position, seat, hand, turn, seen=set())
    return max(found, key=lambda plan: (lead(plan.end, seat), -len(plan.actions)))


def route(position: KafkaPosition, seat: int) -> Route:
    squares = [square for leg in Perspective(position, seat).way() for square in leg.squares]
    return Route(len(squares), all(position.hall.is_free(position.pieces, square) for square in squares))


def leading_nearer(position: KafkaPosition, seat: int) -> list[int]:
    """The move permits that would bring the seat nearer to its exit."""
    now, moved, found = route(position, seat), position.copy(), []
    run_ups = position.run_ups if seat == position.player else 0
    for card in range(LEFT, FORWARD + 1):
        moved.pieces = position.hall.after(
            position.pieces, seat, card, actions.NOBODY, position.quarters, run_ups
        )
        if moved.pieces != position.pieces and route(moved, seat).is_shorter_than(now):
            found.append(card)
    return found


def most_held(knowledge: KafkaKnowledge, seat: int, card: int) -> int:
    """How many copies of the card the seat can be holding."""
    number = 0
    while knowledge.hands.holding(seat, (number + 1) * one(card)):
        number += 1
    return number


def still_to_answer(position: KafkaPosition, action: int) -> tuple[int, list[int]]:
    """The veto card that could answer the step, and the seats that will be asked."""
    others = [(position.actor + later) % position.seats for later in range(1, position.seats)]
    if action == actions.ALLOW:
        return position.veto_card(position.vetoes), others[: others.index(position.drawer)]
    if action == actions.VETO:
        return VETO_MANIPULATE, others
    return (
        (veto_against(actions.card_of(action)), others) if actions.is_play(action) else (VETO_MANIPULATE, [])
    )


def possible_vetoers(view: View[KafkaKnowledge], action: int) -> list[int]:
    veto, seats = still_to_answer(view.imagined, action)
    return [seat for seat in seats if most_held(view.knowledge, seat, veto)]


def can_finish(sample: KafkaPosition, hall_of: KafkaPosition, seat: int) -> bool:
    """Whether the seat's hand in the sample would win in one turn, were the hall as in the other position."""
    position = sample.copy()
    position.pieces, position.quarters, position.run_ups = hall_of.pieces, hall_of.quarters, 0
    position.begin_turn(seat, position.variant.actions)
    found = plans(position, seat, position.hand(seat), position.turns, seen=set())
    return any(has(plan.end.winners, seat) for plan in found)
