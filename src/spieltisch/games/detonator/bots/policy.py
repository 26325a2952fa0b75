# mypyc: compiled
"""How `easy` and `search` play Detonator."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.policy import Policy, share_of_win
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER, Knowledge
from spieltisch.games.detonator.bots.heuristics import beginners_card, closest_rival, playout_card, prospects
from spieltisch.games.detonator.rules.actions import DETONATE, PLAY, YIELD, with_rank
from spieltisch.games.detonator.rules.position import DetonatorPosition


@final
class DetonatorPolicy(Policy[DetonatorPosition]):
    def __init__(self, knowledge: Knowledge[DetonatorPosition]) -> None:
        super().__init__(knowledge)
        self.exploration = 0.5
        self.playout_steps = 30

    def playout_action(self, position: DetonatorPosition, dice: Dice) -> i64:
        if position.may_detonate():
            return DETONATE + closest_rival(position, position.turn)
        if position.may_yield():
            return YIELD
        return with_rank(PLAY, playout_card(position.high_enough(), position.top, dice))

    def easy_action(self, position: DetonatorPosition, dice: Dice) -> i64:
        """Detonate on whoever is nearest to winning, and otherwise play low."""
        if position.may_detonate():
            return DETONATE + closest_rival(position, position.turn)
        if position.may_yield():
            return YIELD
        return with_rank(PLAY, beginners_card(position.playable(), position.top, dice))

    def value(self, position: DetonatorPosition, seat: i64) -> float:
        if position.actor == OVER:
            return share_of_win(position, seat)
        total = 0.0
        for other in range(position.seats):
            total += prospects(position.hand(other), position.reserve(other))
        return prospects(position.hand(seat), position.reserve(seat)) / total
