# mypyc: compiled
"""A best-first search of one deal of the hidden cards, in which each seat plays for itself and can err."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.detonator.bots.expert.judge import Judge, even, likelihood, stakes, standing
from spieltisch.games.detonator.bots.expert.vectors import Four, blend, part, plus, times, zeros
from spieltisch.games.detonator.rules.cards import count, one, random_card
from spieltisch.games.detonator.rules.position import DetonatorPosition

# Each turn moves a worth this far towards even, so that a win is better soon and a loss late.
FADING: Final = 0.001


@final
class Style:
    def __init__(
        self, breadth: float, curiosity: float, own_doubt: float, doubt: float, thrift: float
    ) -> None:
        # The number of deals is the root of this times the rounds.
        self.breadth = breadth
        # A step that is this much worse than the best gets a quarter of its rounds.
        self.curiosity = curiosity
        # A step that is this much worse than the best is expected a quarter as often.
        self.own_doubt = own_doubt
        self.doubt = doubt
        # The share of a worth that goes to having few cards, which keeps play sensible in a decided game.
        self.thrift = thrift


@final
class Deal:
    """One way that the hidden cards can lie, with the order of the stock."""

    def __init__(self, position: DetonatorPosition, dice: Dice) -> None:
        self.position = position
        # How many of the samples came out like this.
        self.weight = 1.0
        self.draws: list[int] = []
        stock = position.stock
        while stock:
            rank = random_card(stock, dice)
            self.draws.append(rank)
            stock -= one(rank)

    def key(self) -> tuple[int, ...]:
        """Equal for equal deals."""
        position = self.position
        hands = [int(position.hand(seat)) for seat in range(position.seats)]
        return tuple(hands + [int(position.reserve(seat)) for seat in range(position.seats)] + self.draws)

    def take_turn(self, position: DetonatorPosition, action: i64) -> None:
        position.apply(action)
        if position.actor == CHANCE:
            position.draw(self.draws[count(position.stock) - 1])


@final
class Node:
    """The position after an action, in one deal. Its children are a linked list."""

    def __init__(self, action: i64, worth: Four, appeal: float, settled: bool) -> None:
        self.action: i64 = action
        self.worth = worth
        self.appeal = appeal
        # Whether every line from here has been followed to the end of the game.
        self.settled = settled
        self.rounds = 1.0
        self.child: Node | None = None
        self.sibling: Node | None = None


def best_for(node: Node, seat: i64) -> float:
    best = 0.0
    child = node.child
    while child is not None:
        best = max(best, part(child.worth, seat))
        child = child.sibling
    return best


@final
class Lines:
    def __init__(self, judge: Judge, style: Style) -> None:
        self.judge = judge
        self.style = style
        self.seat: i64 = judge.seat
        self.even = even(judge.seats)
        self.nodes: i64 = 0

    def leaf(self, deal: Deal, position: DetonatorPosition, action: i64) -> Node:
        following = position.copy()
        deal.take_turn(following, action)
        self.nodes += 1
        over, thrift = following.actor == OVER, self.style.thrift
        # A win is a win: none may look better than a sooner one for the cards that it leaves to the others.
        if over and following.winners:
            thrift *= 0.01
        worth = blend(self.judge.chances(following), standing(following), thrift)
        return Node(action, worth, 1.0 if position.turn == self.seat else self.judge.appeal, over)

    def grow(self, deal: Deal, tree: Node) -> None:
        """Value the turns that can follow one more position. The tree must not be settled."""
        self.descend(deal, deal.position.copy(), tree)

    def descend(self, deal: Deal, position: DetonatorPosition, node: Node) -> None:
        deal.take_turn(position, node.action)
        seat = position.turn
        if node.child is None:
            self.expand(deal, position, node)
        else:
            self.descend(deal, position, self.neediest_child(node, seat))
        node.rounds += 1.0
        self.back_up(node, seat)

    def expand(self, deal: Deal, position: DetonatorPosition, node: Node) -> None:
        actions = position.choices()
        while actions:
            child = self.leaf(deal, position, lowest(actions))
            child.sibling = node.child
            node.child = child
            actions &= actions - 1

    def neediest_child(self, node: Node, seat: i64) -> Node:
        best = best_for(node, seat)
        chosen, least = node, 0.0
        child = node.child
        while child is not None:
            served = self.served(child.rounds / child.appeal, part(child.worth, seat), best)
            if not child.settled and (chosen is node or served < least):
                chosen, least = child, served
            child = child.sibling
        return chosen

    def served(self, rounds: float, worth: float, best: float) -> float:
        """The rounds that an action has had, measured against those that it deserves."""
        gap = 1.0 + (best - worth) / (self.style.curiosity * stakes(best))
        return rounds * gap * gap

    def back_up(self, node: Node, seat: i64) -> None:
        """The seat is expected to take its best action, or one that is nearly as good."""
        best = best_for(node, seat)
        doubt = self.style.own_doubt if seat == self.seat else self.style.doubt
        total, weights, settled = zeros(), 0.0, True
        child = node.child
        while child is not None:
            weight = child.appeal * likelihood(part(child.worth, seat), best, doubt)
            total = plus(total, times(child.worth, weight))
            weights += weight
            settled = settled and child.settled
            child = child.sibling
        node.worth = blend(times(total, 1.0 / weights), self.even, FADING)
        node.settled = settled
