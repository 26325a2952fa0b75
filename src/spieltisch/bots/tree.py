# mypyc: compiled
"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with one tree.

Each simulation deals the hidden cards anew. A node is a run of the seats' actions, whatever chance did
between them, and it is valued for the seat that took the last one. That makes the search right for teams
and for any number of players.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.policy import Policy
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
    def __init__(self, knowledge: Knowledge, policy: Policy, dice: Dice) -> None:
        self.knowledge = knowledge
        self.sampler = knowledge.sampler(dice)
        self.dice = dice
        self.policy = policy
        self.exploration = policy.exploration
        self.playout_steps: i64 = policy.playout_steps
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
        position = self.sampler.next()
        path: list[Node] = []
        self.descend(position, path)
        self.play_out(position)
        seat: i64 = CHANCE
        value = 0.0
        for node in path:
            if node.seat != seat:
                seat = node.seat
                value = self.policy.value(position, seat)
            node.visits += 1.0
            node.total += value

    def descend(self, position: Position, path: list[Node]) -> None:
        """Follow the tree as far as one new choice."""
        node = self.root
        steps: i64 = 0
        while steps == 0 or not (position.actor == OVER or self.policy.at_horizon(position)):
            steps += 1
            if position.actor == CHANCE:
                position.apply(position.random_action(self.dice))
                continue
            actions = self.policy.candidates(position)
            node = self.select(node, position, actions)
            path.append(node)
            position.apply(node.action)
            if node.visits == 0.0 and (len(actions) > 1 or steps > self.playout_steps):
                break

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

    def play_out(self, position: Position) -> None:
        steps: i64 = 0
        while steps < self.playout_steps and position.actor != OVER and not self.policy.at_horizon(position):
            if position.actor == CHANCE:
                position.apply(position.random_action(self.dice))
            else:
                position.apply(self.policy.playout_action(position, self.dice))
            steps += 1


def edge(position: Position, action: i64) -> i64:
    """After the same run of actions, chance may have put another seat on turn."""
    return action * position.seats + position.actor
