# mypyc: compiled
"""How `easy` and `search` play Hera and Zeus."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.policy import Policy, share_of_win
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER, Knowledge
from spieltisch.games.hera_and_zeus.bots import heuristics
from spieltisch.games.hera_and_zeus.bots.evaluation import win_chance
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition


@final
class HeraPolicy(Policy[HeraPosition]):
    def __init__(self, knowledge: Knowledge[HeraPosition]) -> None:
        super().__init__(knowledge)
        self.exploration = 0.2
        self.playout_steps = 24

    def candidates(self, position: HeraPosition) -> list[int]:
        return heuristics.shortlist(position)

    def playout_action(self, position: HeraPosition, dice: Dice) -> i64:
        return heuristics.heuristic_step(position, dice, heuristics.PLAYOUT_NOISE)

    def easy_action(self, position: HeraPosition, dice: Dice) -> i64:
        return heuristics.heuristic_step(position, dice, heuristics.EASY_NOISE)

    def value(self, position: HeraPosition, seat: i64) -> float:
        if position.actor == OVER:
            return share_of_win(position, seat)
        return win_chance(position) if seat == position.own.seat else 1.0 - win_chance(position)
