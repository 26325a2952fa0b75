# mypyc: compiled
"""Each seat's chance of winning, with all cards open."""

import math
from typing import final

from mypy_extensions import i64

from spieltisch.core.position import OVER
from spieltisch.games.detonator.bots.expert.features import Features
from spieltisch.games.detonator.bots.expert.network import Network, activity
from spieltisch.games.detonator.bots.expert.vectors import Four, normalised, plus, rotated, times
from spieltisch.games.detonator.bots.heuristics import prospects
from spieltisch.games.detonator.rules.position import DetonatorPosition


@final
class Judge:
    """Judges a game where the expert has this seat, and the others play well but not alike.

    There is a network for each number of turns that the expert has to wait.
    """

    def __init__(self, networks: list[Network], seat: i64) -> None:
        self.networks = networks
        self.seat: i64 = seat
        self.seats: i64 = len(networks)
        self.features = Features(networks[0].inputs, self.seats)
        # Of the step that led to the position judged last: in proportion to how often a rival takes it.
        self.appeal = 1.0

    def chances(self, position: DetonatorPosition) -> Four:
        """By seat, between two turns or at the end."""
        if position.actor == OVER:
            self.appeal = 1.0
            return result(position)
        network = self.network_for(position)
        units = activity(self.features.of(position))
        self.appeal = math.exp(network.appeal(units))
        from_turn = self.softmax(network.logits(units))
        return rotated(from_turn, self.seats - position.turn if position.turn else 0, self.seats)

    def learn(self, position: DetonatorPosition, target: Four, rate: float) -> None:
        """One step towards these chances, by cross-entropy."""
        network = self.network_for(position)
        active = self.features.of(position)
        units = activity(active)
        guess = self.softmax(network.logits(units))
        error = plus(rotated(target, position.turn, self.seats), times(guess, -1.0))
        network.nudge(active, units, times(error, rate))

    def learn_appeal(self, position: DetonatorPosition, amount: float) -> None:
        if position.actor != OVER:
            network = self.network_for(position)
            active = self.features.of(position)
            network.nudge_appeal(active, activity(active), amount)

    def network_for(self, position: DetonatorPosition) -> Network:
        wait = self.seat - position.turn
        network = self.networks[wait + self.seats if wait < 0 else wait]
        self.features.inputs = network.inputs
        return network

    def softmax(self, logits: Four) -> Four:
        third = math.exp(logits[2] - logits[0]) if self.seats > 2 else 0.0
        fourth = math.exp(logits[3] - logits[0]) if self.seats > 3 else 0.0
        return normalised((1.0, math.exp(logits[1] - logits[0]), third, fourth))


def stakes(best: float) -> float:
    """The scale of differences between chances: they shrink as a game nears its decision."""
    return 4.0 * best * (1.0 - best) + 0.02


def likelihood(chance: float, best: float, doubt: float) -> float:
    """How often a player takes a step, beside their best one. Worse by `doubt`, a quarter as often."""
    gap = (best - chance) / (doubt * stakes(best))
    root = 1.0 / (1.0 + gap * gap)
    return root * root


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
