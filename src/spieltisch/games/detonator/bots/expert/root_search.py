# mypyc: compiled
"""Shares the rounds of a search among the actions, and among deals that are the same for all actions."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.bots.expert.lines import Deal, Lines, Node
from spieltisch.games.detonator.bots.expert.vectors import part
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge

# Bounds the memory of a long search.
NODE_LIMIT: Final = 300_000
# With so many samples for each deal, their odds are known well enough.
AMPLE: Final = 200.0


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


@final
class RootSearch:
    def __init__(self, knowledge: DetonatorKnowledge, lines: Lines, dice: Dice) -> None:
        self.knowledge = knowledge
        self.lines = lines
        self.dice = dice
        self.seat: i64 = lines.seat
        self.deals: list[Deal] = []
        self.indices: dict[tuple[int, ...], int] = {}
        self.candidates: list[Candidate] = []
        self.samples = 0.0
        self.rounds = 0.0
        self.is_done = False

    def grow(self, rounds: i64) -> None:
        """Each round samples a deal, or values the turns that can follow one position."""
        for _ in range(rounds):
            if self.is_done:
                return
            self.rounds += 1.0
            if self.samples * self.samples < self.lines.style.breadth * self.rounds:
                self.add_sample()
            elif not self.deepen():
                self.add_sample()
                self.is_done = self.samples > AMPLE * float(len(self.deals))
            self.is_done = self.is_done or self.lines.nodes >= NODE_LIMIT

    def ranking(self) -> list[int]:
        ranked = sorted(self.candidates, key=lambda candidate: -candidate.total)
        return [candidate.action for candidate in ranked]

    def add_sample(self) -> None:
        deal = Deal(self.knowledge.sample(self.dice), self.dice)
        self.samples += 1.0
        if not self.candidates:
            self.candidates = [Candidate(action) for action in deal.position.legal()]
        index = self.indices.setdefault(deal.key(), len(self.deals))
        if index < len(self.deals):
            self.deals[index].weight += 1.0
        else:
            self.deals.append(deal)
            for candidate in self.candidates:
                candidate.trees.append(self.lines.leaf(deal, deal.position, candidate.action))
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
        self.lines.grow(deal, tree)
        candidate.total += deal.weight * (part(tree.worth, self.seat) - before)
        candidate.rounds += 1.0
        return True

    def neediest_candidate(self) -> Candidate | None:
        best = 0.0
        for candidate in self.candidates:
            best = max(best, candidate.total / self.samples)
        chosen: Candidate | None = None
        least = 0.0
        for candidate in self.candidates:
            served = self.lines.served(candidate.rounds, candidate.total / self.samples, best)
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
