"""The bot that searches, in any game."""

from spieltisch.bots.base import EngineBot
from spieltisch.bots.guide import Guide
from spieltisch.bots.tree import Tree
from spieltisch.core.dice import Dice
from spieltisch.core.title import Tuning
from spieltisch.core.view import View


def guided_tree(guide: Guide, dice: Dice, tuning: Tuning) -> Tree:
    return Tree(guide, dice, tuning.exploration, tuning.playout_steps, tuning.discount)


def tree_for(view: View, dice: Dice) -> Tree:
    return guided_tree(Guide(view.memory.knowledge), dice, view.game.title.tuning)


class SearchBot(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        tree = tree_for(view, dice)
        self.spend(tree.grow)
        return tree.best_action()
