"""The chances that hints and reviews show: each step is played out on the same sampled deals."""

from functools import cached_property

from spieltisch.core.bits import listed
from spieltisch.games.twilight.bots.expert.beliefs import Beliefs
from spieltisch.games.twilight.bots.expert.root_search import RootSearch
from spieltisch.games.twilight.bots.expert.stakes import Stakes

# Steps of the beliefs between two rated deals: enough to make them as good as independent.
WANDERING = 40
# After the last deal the expert counts a tie as a share of the win, a half at most. But nobody has won.
MORE_THAN_A_TIE = 0.75


class PlayoutTrials:
    def __init__(self, beliefs: Beliefs, stakes: Stakes) -> None:
        self.beliefs, self.stakes = beliefs, stakes

    @cached_property
    def search(self) -> RootSearch:
        return RootSearch(self.beliefs, self.stakes, 8)

    @cached_property
    def moves(self) -> dict[int, int]:
        return {self.beliefs.deal.action_of(move): move for move in listed(self.beliefs.deal.moves())}

    def shuffle(self) -> None:
        self.beliefs.wander(WANDERING)

    def chance_after(self, action: int) -> float:
        stakes = self.stakes
        share = self.search.played_out(self.moves[action]) * stakes.per_point
        if stakes.deal + 1 == stakes.match.max_deals:
            return float(share > MORE_THAN_A_TIE)
        return min(1.0, max(0.0, share))
