# mypyc: compiled
"""Whole games of random steps, the engine's plainest load."""

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER, Position


def random_game(start: Position, dice: Dice) -> i64:
    """Play a copy of the position to its end and count the steps, chance's too."""
    position = start.copy()
    steps: i64 = 0
    while position.actor != OVER:
        position.apply(position.random_action(dice))
        steps += 1
    return steps
