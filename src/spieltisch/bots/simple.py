"""Bots that do not look ahead."""

from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.view import View


class RandomBot(EngineBot):
    """Takes any legal step."""

    def action(self, view: View, dice: Dice) -> int:
        return dice.choice(view.memory.knowledge.legal(dice))


class EasyBot(EngineBot):
    """Follows the game's rules of thumb, on one guess at the hidden cards."""

    def action(self, view: View, dice: Dice) -> int:
        return view.memory.knowledge.sample(dice).easy_action(dice)
