"""The bot that searches, in any game."""

import time

from spieltisch.bots.base import EngineBot
from spieltisch.bots.tree import Tree
from spieltisch.core.dice import Dice
from spieltisch.core.view import View

# Compiled code keeps signals and other threads waiting, so the search comes up for air this often.
BREATH = 16


def tree_for(view: View, dice: Dice) -> Tree:
    tuning = view.game.title.tuning
    return Tree(view.memory.knowledge, dice, tuning.exploration, tuning.playout_steps, tuning.discount)


class SearchBot(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        deadline = time.monotonic() + self.seconds
        tree = tree_for(view, dice)
        if self.effort is not None:
            for done in range(0, self.effort, BREATH):
                tree.grow(min(BREATH, self.effort - done))
        else:
            tree.grow(1)
            while time.monotonic() < deadline:
                tree.grow(BREATH)
        return tree.best_action()
