# mypyc: compiled
"""What a search asks about a game. By default the positions answer; an expert knows better."""

from mypy_extensions import i64, mypyc_attr

from spieltisch.core.dice import Dice
from spieltisch.core.position import Knowledge, Position


@mypyc_attr(allow_interpreted_subclasses=True)
class Guide:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge

    def sample(self, dice: Dice) -> Position:
        return self.knowledge.sample(dice)

    def candidates(self, position: Position) -> list[int]:
        return position.candidates()

    def playout_action(self, position: Position, dice: Dice) -> i64:
        return position.playout_action(dice)

    def at_horizon(self, position: Position) -> bool:
        return position.at_horizon()

    def value(self, position: Position, seat: i64) -> float:
        return position.value(seat)
