# mypyc: compiled
"""How `easy` and `search` play Kafkas Halle."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.policy import Policy
from spieltisch.core.dice import Dice
from spieltisch.games.kafkas_halle.bots import heuristics
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition


@final
class KafkaPolicy(Policy[KafkaPosition]):
    def __init__(self, knowledge: KafkaKnowledge) -> None:
        super().__init__(knowledge)
        self.exploration = 0.1
        self.horizon: i64 = knowledge.position.turns + heuristics.HORIZON

    def candidates(self, position: KafkaPosition) -> list[int]:
        return heuristics.candidates(position)

    def playout_action(self, position: KafkaPosition, dice: Dice) -> i64:
        return heuristics.playout_action(position, dice)

    def easy_action(self, position: KafkaPosition, dice: Dice) -> i64:
        return heuristics.easy_action(position, dice)

    def at_horizon(self, position: KafkaPosition) -> bool:
        return position.turns >= self.horizon

    def value(self, position: KafkaPosition, seat: i64) -> float:
        return heuristics.value(position, seat, self.horizon)
