"""Bots that do not look ahead."""

from spieltisch.bots.base import EngineBot, policy_for
from spieltisch.core.dice import Dice
from spieltisch.core.game import View


class RandomBot(EngineBot):
    """Takes any legal step."""

    def action(self, view: View, dice: Dice) -> int:
        return dice.choice(view.knowledge.legal(dice))


class EasyBot(EngineBot):
    """Follows the game's rules of thumb, on one guess at the hidden cards."""

    def action(self, view: View, dice: Dice) -> int:
        return policy_for(view).easy_action(view.knowledge.guess(dice), dice)
