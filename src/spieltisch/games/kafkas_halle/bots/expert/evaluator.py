# mypyc: compiled
"""How well a seat stands, and which step looks best at first sight.

A value is the seat's share of the win. Alone it is 1 for getting out in this turn, and less for each further.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.logistic import logistic
from spieltisch.core.bits import has, size
from spieltisch.core.position import OVER
from spieltisch.games.kafkas_halle.bots.expert.features import Features
from spieltisch.games.kafkas_halle.bots.expert.network import Network
from spieltisch.games.kafkas_halle.bots.heuristics import overdoes
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    REDRAW,
    VETO,
    card_of,
    is_despair,
    is_play,
    is_trade,
)
from spieltisch.games.kafkas_halle.rules.cards import FORWARD, HALF_TURN, PULL, copies, cost, total
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

SOLO_DISCOUNT: Final = 0.92
# At the turn limit the race counts for this much, so that the last steps still make sense.
PRIDE: Final = 0.001


def discount(position: KafkaPosition, turns: i64) -> float:
    return math.pow(SOLO_DISCOUNT, float(turns)) if turns and position.seats == 1 else 1.0


def is_sensible(position: KafkaPosition, action: i64) -> bool:
    """Despair can always wait until an action is lacking."""
    if overdoes(position, action):
        return False
    if not is_despair(action) or position.actions == 0:
        return True
    hand = position.hand(position.player)
    dear = copies(hand, FORWARD) + copies(hand, HALF_TURN) + copies(hand, PULL)
    return position.actions == 1 and dear > (1 if cost(card_of(action)) == 2 else 0)


def foreseen(position: KafkaPosition, action: i64) -> KafkaPosition:
    """What comes of the step if nobody objects. The cards that it draws are left out."""
    after = position.copy()
    if action != ALLOW:
        after.apply(action)
    if action == REDRAW:
        after.go_on()
    elif is_play(action) or action in (VETO, ALLOW):
        after.settle()
    return after


@final
class Evaluator:
    def __init__(self, network: Network) -> None:
        self.network = network

    def rate(self, features: Features) -> float:
        return logistic(features.guess + self.network.logit(features.active))

    def value(self, position: KafkaPosition, seat: i64, hand: i64, unknown: i64) -> float:
        if position.winners:
            return 1.0 / float(size(position.winners)) if has(position.winners, seat) else 0.0
        value = self.rate(Features(self.network, position, seat, hand, unknown))
        if position.actor == OVER:
            return PRIDE * value + (1.0 / float(position.seats) if position.seats > 1 else 0.0)
        return value

    def worth(self, position: KafkaPosition, action: i64) -> float:
        """To the seat that takes the step, by what that seat can see."""
        seat, after = position.actor, foreseen(position, action)
        hand = after.hand(seat)
        value = self.value(
            after, seat, hand, total(position.hand(seat)) - total(hand) if draws(action) else 0
        )
        if is_trade(action):
            others = self.value(after, position.target, after.hand(position.target), 0)
            return value + (1.0 - others - value) / float(position.seats)
        return value * discount(position, after.turns - position.turns)

    def first_choice(self, position: KafkaPosition) -> i64:
        best: i64 = 0
        best_worth = -1.0
        for index in range(position.legal_count()):
            action = position.nth_legal(index)
            if is_sensible(position, action):
                worth = self.worth(position, action)
                if worth > best_worth:
                    best, best_worth = action, worth
        return best


def draws(action: i64) -> bool:
    return is_play(action) or action in (REDRAW, VETO)
