"""The bot that searches, in any game."""

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.base import policy_for
from spieltisch.bots.tree import Tree
from spieltisch.bots.trials import winners_of_playout
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.position import OVER


def tree_for(view: View, dice: Dice) -> Tree:
    return Tree(view.knowledge, policy_for(view), dice)


class Playouts:
    """Trials by the playouts that the tree uses."""

    knows_limit = False

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def shuffle(self) -> None:
        self.deal = self.tree.knowledge.sample(self.tree.dice)

    def chance_after(self, action: int) -> float:
        position = self.deal.copy()
        position.apply(action)
        self.tree.play_out(position)
        if position.actor == OVER:
            return float(has(position.winners, self.deal.actor))
        return self.tree.policy.value(position, self.deal.actor)

    def wins_after(self, action: int) -> bool:
        position = self.deal.copy()
        position.apply(action)
        return has(winners_of_playout(position, self.tree.policy, self.tree.dice), self.deal.actor)


class SearchBot(Adviser):
    def advice(self, view: View, dice: Dice) -> Advice:
        tree = tree_for(view, dice)
        self.spend(tree.grow)
        return Advice(tree.ranking(), Playouts(tree))
