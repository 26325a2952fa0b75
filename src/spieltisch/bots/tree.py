# mypyc: compiled
"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with one tree.

Each simulation deals the hidden cards anew. A node is a run of the seats' actions, whatever chance did
between them, and it is valued for the seat that took the last one. That makes the search right for teams
and for any number of players.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER, Knowledge, Position

# Beyond this the tree is still used but no longer grows, which bounds the memory of a long search.
NODE_LIMIT: Final = 500_000


@final
class Node:
    def __init__(self, seat: i64, action: i64) -> None:
        self.seat: i64 = seat
        self.action: i64 = action
        self.visits = 0.0
        self.total = 0.0
        # How often the action could be taken, which differs from one deal of the hidden cards to another.
        self.offered = 1.0
        self.children: dict[int, Node] | None = None


@final
class Tree:
    def __init__(
        self, knowledge: Knowledge, dice: Dice, exploration: float, playout_steps: i64, discount: float
    ) -> None:
        self.knowledge = knowledge
        self.dice = dice
        self.exploration = exploration
        self.playout_steps: i64 = playout_steps
        self.discount = discount
        self.root = Node(CHANCE, 0)
        self.nodes: i64 = 0

    def grow(self, simulations: i64) -> None:
        for _ in range(simulations):
            self.simulate()

    def ranking(self) -> list[int]:
        """The actions tried most often come first, and of those the ones that did best."""
        assert self.root.children
        tried = sorted(self.root.children.values(), key=lambda node: (-node.visits, -node.total))
        return [node.action for node in tried]

    def simulate(self) -> None:
        position = self.knowledge.sample(self.dice)
        path: list[Node] = []
        steps = self.descend(position, path)
        steps += self.play_out(position)
        weight = math.pow(self.discount, float(steps))
        seat: i64 = CHANCE
        value = 0.0
        for node in path:
            if node.seat != seat:
                seat = node.seat
                value = 0.5 + (position.value(seat) - 0.5) * weight
            node.visits += 1.0
            node.total += value

    def descend(self, position: Position, path: list[Node]) -> i64:
        """Follow the tree as far as one new choice. Returns the number of steps taken."""
        node = self.root
        steps: i64 = 0
        while steps == 0 or not (position.actor == OVER or position.at_horizon()):
            steps += 1
            if position.actor == CHANCE:
                position.apply(position.random_action(self.dice))
                continue
            actions = position.candidates()
            node = self.select(node, position, actions)
            path.append(node)
            position.apply(node.action)
            if node.visits == 0.0 and (len(actions) > 1 or steps > self.playout_steps):
                break
        return steps

    def select(self, parent: Node, position: Position, actions: list[int]) -> Node:
        """An untried action if there is one, else the best by its upper confidence bound."""
        children = parent.children
        if children is None:
            children = parent.children = {}
        best = parent
        best_bound = -1.0
        untried: i64 = 0
        fresh: i64 = 0
        for action in actions:
            child = children.get(edge(position, action))
            if child is None:
                untried += 1
                if self.dice.below(untried) == 0:
                    fresh = action
                continue
            child.offered += 1.0
            doubt = math.sqrt(math.log(child.offered) / child.visits)
            bound = child.total / child.visits + self.exploration * doubt
            if bound > best_bound:
                best, best_bound = child, bound
        if untried == 0:
            return best
        child = Node(position.actor, fresh)
        if self.nodes < NODE_LIMIT:
            self.nodes += 1
            children[edge(position, fresh)] = child
        return child

    def play_out(self, position: Position) -> i64:
        steps: i64 = 0
        while steps < self.playout_steps and position.actor != OVER and not position.at_horizon():
            if position.actor == CHANCE:
                position.apply(position.random_action(self.dice))
            else:
                position.apply(position.playout_action(self.dice))
            steps += 1
        return steps


def edge(position: Position, action: i64) -> i64:
    """After the same run of actions, chance may have put another seat on turn."""
    return action * position.seats + position.actor
