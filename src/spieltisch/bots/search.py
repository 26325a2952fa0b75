"""The bot that searches, in any game."""

from spieltisch.bots.base import EngineBot
from spieltisch.bots.tree import Tree
from spieltisch.core.dice import Dice
from spieltisch.core.view import View


def tree_for(view: View, dice: Dice) -> Tree:
    tuning = view.game.title.tuning
    return Tree(view.memory.knowledge, dice, tuning.exploration, tuning.playout_steps, tuning.discount)


class SearchBot(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        tree = tree_for(view, dice)
        self.spend(tree.grow)
        return tree.best_action()
