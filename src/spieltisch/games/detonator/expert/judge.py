# mypyc: compiled
"""Each seat's chance of winning, with all cards open."""

import math
from typing import final

from mypy_extensions import i64

from spieltisch.core.position import OVER
from spieltisch.games.detonator.expert.features import Features
from spieltisch.games.detonator.expert.network import Network, Row, activity
from spieltisch.games.detonator.expert.vectors import Four, normalised, plus, rotated, times
from spieltisch.games.detonator.habits import prospects
from spieltisch.games.detonator.rules import DetonatorPosition


@final
class Judge:
    def __init__(self, network: Network, seats: i64) -> None:
        self.network = network
        self.seats: i64 = seats
        self.features = Features(network.inputs, seats)

    def chances(self, position: DetonatorPosition) -> Four:
        """By seat, between two turns or at the end."""
        if position.actor == OVER:
            return result(position)
        from_turn = self.softmax(activity(self.features.of(position)))
        return rotated(from_turn, self.seats - position.turn if position.turn else 0, self.seats)

    def learn(self, position: DetonatorPosition, target: Four, rate: float) -> None:
        """One step towards these chances, by cross-entropy."""
        active = self.features.of(position)
        units = activity(active)
        error = plus(rotated(target, position.turn, self.seats), times(self.softmax(units), -1.0))
        self.network.nudge(active, units, times(error, rate))

    def softmax(self, units: Row) -> Four:
        logits = self.network.logits(units)
        third = math.exp(logits[2] - logits[0]) if self.seats > 2 else 0.0
        fourth = math.exp(logits[3] - logits[0]) if self.seats > 3 else 0.0
        return normalised((1.0, math.exp(logits[1] - logits[0]), third, fourth))


def even(seats: i64) -> Four:
    return normalised(rotated((1.0, 1.0, 1.0, 1.0), 0, seats))


def result(position: DetonatorPosition) -> Four:
    won = position.winners
    if won == 0:
        return even(position.seats)
    return float(won & 1), float(won >> 1 & 1), float(won >> 2 & 1), float(won >> 3)


def standing(position: DetonatorPosition) -> Four:
    """Rough chances, from nothing but the number of cards that each seat has left."""
    return normalised(
        (
            prospects(position.hand_0, position.reserve_0),
            prospects(position.hand_1, position.reserve_1),
            prospects(position.hand_2, position.reserve_2) if position.seats > 2 else 0.0,
            prospects(position.hand_3, position.reserve_3) if position.seats > 3 else 0.0,
        )
    )
