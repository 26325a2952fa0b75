"""The chances that hints and reviews show: each step is searched for itself, in new deals."""

from spieltisch.games.detonator.bots.expert.lines import Deal
from spieltisch.games.detonator.bots.expert.root_search import RootSearch
from spieltisch.games.detonator.bots.expert.vectors import part

# A step in one deal gets this share of the rounds that a deal had when the choice was made.
SHARE = 1 / 6
FEWEST_ROUNDS = 3


class SearchTrials:
    def __init__(self, search: RootSearch) -> None:
        self.knowledge, self.lines, self.dice = search.knowledge, search.lines, search.dice
        self.rounds = max(FEWEST_ROUNDS, int(SHARE * search.rounds / len(search.deals)))
        # Late in a game all cards have been seen, and every deal is the same.
        self.found: dict[tuple[tuple[int, ...], int], float] = {}

    def shuffle(self) -> None:
        self.deal = Deal(self.knowledge.sample(self.dice), self.dice)

    def chance_after(self, action: int) -> float:
        question = self.deal.key(), action
        if question not in self.found:
            self.found[question] = self.searched(action)
        return self.found[question]

    def searched(self, action: int) -> float:
        tree = self.lines.leaf(self.deal, self.deal.position, action)
        while tree.rounds <= self.rounds and not tree.settled:
            self.lines.grow(self.deal, tree)
        return part(tree.worth, self.lines.seat)
