# mypyc: compiled
"""How a good player chooses without thinking ahead: the likelier, the more merit a move has."""

import math
from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.twilight.bots.expert.deal import MOVES, Deal, first
from spieltisch.games.twilight.bots.expert.features import Features


@final
class LearnedPolicy:
    def __init__(self, weights: bytes) -> None:
        self.weights = weights
        # All about the decision that was last weighed.
        self.features = Features()
        self.moves: i64 = 0
        self.odds = [0.0] * MOVES
        self.total = 0.0

    def weigh(self, deal: Deal, moves: i64, temperature: float) -> None:
        """A move that is better by `temperature` points is e times as likely."""
        self.features.look_at(deal)
        self.moves = moves
        total = 0.0
        while moves:
            move = first(moves)
            moves &= moves - 1
            odds = math.exp(self.features.merit(move, self.weights) / temperature)
            self.odds[move] = odds
            total += odds
        self.total = total

    def chance(self, move: i64) -> float:
        return self.odds[move] / self.total

    def draw(self, dice: Dice) -> i64:
        rest = dice.fraction() * self.total
        moves = self.moves
        while moves & (moves - 1):
            move = first(moves)
            rest -= self.odds[move]
            if rest < 0.0:
                return move
            moves &= moves - 1
        return first(moves)

    def pick(self, deal: Deal, temperature: float, dice: Dice) -> i64:
        moves = deal.moves()
        if moves & (moves - 1) == 0:
            return first(moves)
        self.weigh(deal, moves, temperature)
        return self.draw(dice)
