# mypyc: compiled
"""A best-first search of several deals of the hidden cards, in which each seat plays for itself."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.detonator.cards import any_card, count, one
from spieltisch.games.detonator.expert.judge import Judge, even, standing
from spieltisch.games.detonator.expert.vectors import Four, blend, part, plus, times, zeros
from spieltisch.games.detonator.knowledge import DetonatorKnowledge
from spieltisch.games.detonator.rules import DetonatorPosition

# Bounds the memory of a long search.
NODE_LIMIT: Final = 400_000
# Each turn moves a worth this far towards even, so that a win is better soon and a loss late.
FADING: Final = 0.001


@final
class Style:
    def __init__(
        self,
        breadth: float = 0.5,
        curiosity: float = 0.03,
        own_doubt: float = 0.01,
        rival_doubt: float = 0.03,
        thrift: float = 0.04,
    ) -> None:
        # The number of deals is the root of this times the rounds.
        self.breadth = breadth
        # A step that is this much worse than the best gets a quarter of its rounds.
        self.curiosity = curiosity
        # A step that is this much worse than the best is expected a quarter as often.
        self.own_doubt = own_doubt
        self.rival_doubt = rival_doubt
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
            rank = any_card(stock, dice)
            self.draws.append(rank)
            stock -= one(rank)

    def equals(self, other: "Deal") -> bool:
        mine, theirs = self.position, other.position
        for seat in range(mine.seats):
            if mine.hand(seat) != theirs.hand(seat) or mine.reserve(seat) != theirs.reserve(seat):
                return False
        return self.draws == other.draws

    def take_turn(self, position: DetonatorPosition, action: i64) -> None:
        position.apply(action)
        if position.actor == CHANCE:
            position.draw(self.draws[count(position.stock) - 1])


@final
class Node:
    """The position after an action, in one deal. Its children are a linked list."""

    def __init__(self, action: i64, worth: Four, settled: bool) -> None:
        self.action: i64 = action
        self.worth = worth
        # Whether every line from here has been followed to the end of the game.
        self.settled = settled
        self.rounds = 1.0
        self.child: Node | None = None
        self.sibling: Node | None = None


@final
class Candidate:
    """An action open to the searching seat, with a tree for each deal."""

    def __init__(self, action: i64) -> None:
        self.action: i64 = action
        self.trees: list[Node] = []
        # The seat's worth, summed over the samples.
        self.total = 0.0
        self.rounds = 1.0
        self.settled = False


def stakes(best: float) -> float:
    """The scale of differences in worth: they shrink as a game nears its decision."""
    return 4.0 * best * (1.0 - best) + 0.02


def best_for(node: Node, seat: i64) -> float:
    best = 0.0
    child = node.child
    while child is not None:
        best = max(best, part(child.worth, seat))
        child = child.sibling
    return best


@final
class Lookahead:
    def __init__(self, knowledge: DetonatorKnowledge, judge: Judge, dice: Dice, style: Style) -> None:
        self.knowledge = knowledge
        self.judge = judge
        self.dice = dice
        self.style = style
        self.seat: i64 = knowledge.table.turn
        self.even = even(judge.seats)
        self.deals: list[Deal] = []
        self.candidates: list[Candidate] = []
        self.samples = 0.0
        self.rounds = 0.0
        self.nodes: i64 = 0

    def grow(self, rounds: i64) -> None:
        """Each round samples a deal, or values the turns that can follow one position."""
        for _ in range(rounds):
            if self.is_full():
                return
            self.rounds += 1.0
            if self.samples * self.samples < self.style.breadth * self.rounds or not self.deepen():
                self.add_sample()

    def is_full(self) -> bool:
        return self.nodes >= NODE_LIMIT

    def best_action(self) -> i64:
        return self.best_candidate().action

    def best_candidate(self) -> Candidate:
        best = self.candidates[0]
        for candidate in self.candidates:
            if candidate.total > best.total:
                best = candidate
        return best

    def add_sample(self) -> None:
        deal = Deal(self.knowledge.sample(self.dice), self.dice)
        self.samples += 1.0
        if not self.candidates:
            self.candidates = [Candidate(action) for action in deal.position.legal()]
        index: i64 = 0
        while index < len(self.deals) and not deal.equals(self.deals[index]):
            index += 1
        if index < len(self.deals):
            self.deals[index].weight += 1.0
            # Counted as a node, so that a search with nothing left to find comes to an end.
            self.nodes += 1
        else:
            self.deals.append(deal)
            for candidate in self.candidates:
                candidate.trees.append(self.leaf(deal, deal.position, candidate.action))
                candidate.settled = False
        for candidate in self.candidates:
            candidate.total += part(candidate.trees[index].worth, self.seat)

    def deepen(self) -> bool:
        """Grow one tree by one position, unless all are settled."""
        candidate = self.neediest_candidate()
        if candidate is None:
            return False
        index = self.neediest_tree(candidate)
        if index < 0:
            candidate.settled = True
            return True
        deal, tree = self.deals[index], candidate.trees[index]
        before = part(tree.worth, self.seat)
        self.descend(deal, deal.position.copy(), tree)
        candidate.total += deal.weight * (part(tree.worth, self.seat) - before)
        candidate.rounds += 1.0
        return True

    def neediest_candidate(self) -> Candidate | None:
        best = self.best_candidate().total / self.samples
        chosen: Candidate | None = None
        least = 0.0
        for candidate in self.candidates:
            served = self.served(candidate.rounds, candidate.total / self.samples, best)
            if not candidate.settled and (chosen is None or served < least):
                chosen, least = candidate, served
        return chosen

    def neediest_tree(self, candidate: Candidate) -> i64:
        chosen: i64 = -1
        least = 0.0
        for index in range(len(self.deals)):
            tree = candidate.trees[index]
            served = tree.rounds / self.deals[index].weight
            if not tree.settled and (chosen < 0 or served < least):
                chosen, least = index, served
        return chosen

    def neediest_child(self, node: Node, seat: i64) -> Node:
        best = best_for(node, seat)
        chosen, least = node, 0.0
        child = node.child
        while child is not None:
            served = self.served(child.rounds, part(child.worth, seat), best)
            if not child.settled and (chosen is node or served < least):
                chosen, least = child, served
            child = child.sibling
        return chosen

    def served(self, rounds: float, worth: float, best: float) -> float:
        """The rounds that an action has had, measured against those that it deserves."""
        gap = 1.0 + (best - worth) / (self.style.curiosity * stakes(best))
        return rounds * gap * gap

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

    def leaf(self, deal: Deal, position: DetonatorPosition, action: i64) -> Node:
        following = position.copy()
        deal.take_turn(following, action)
        self.nodes += 1
        over = following.actor == OVER
        chances, by_cards = self.judge.chances(following), standing(following)
        # A win is a win: none may look better than a sooner one for the cards that it leaves to the others.
        if over and following.winners:
            by_cards = blend(by_cards, chances, 0.99)
        return Node(action, blend(chances, by_cards, self.style.thrift), over)

    def back_up(self, node: Node, seat: i64) -> None:
        """The seat is expected to take its best action, or one that is nearly as good."""
        best = best_for(node, seat)
        doubt = stakes(best) * (self.style.own_doubt if seat == self.seat else self.style.rival_doubt)
        total, weights, settled = zeros(), 0.0, True
        child = node.child
        while child is not None:
            gap = (best - part(child.worth, seat)) / doubt
            root = 1.0 / (1.0 + gap * gap)
            total = plus(total, times(child.worth, root * root))
            weights += root * root
            settled = settled and child.settled
            child = child.sibling
        node.worth = blend(times(total, 1.0 / weights), self.even, FADING)
        node.settled = settled
