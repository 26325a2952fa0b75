# mypyc: compiled
"""The last cards of a deal, solved with all hands open."""

from typing import final

from mypy_extensions import i64

from spieltisch.games.twilight.bots.expert.deal import Deal, first
from spieltisch.games.twilight.bots.expert.stakes import Stakes
from spieltisch.games.twilight.rules.cards import CARDS


@final
class Endgame:
    def __init__(self, stakes: Stakes, solo: bool, cards: i64) -> None:
        self.stakes = stakes
        # A card takes at most two moves.
        self.stack = [Deal(solo) for _ in range(2 * cards + 1)]
        self.nodes: i64 = 0

    def solve(self, deal: Deal, depth: i64, low: float, high: float) -> float:
        """Alpha-beta, for the cult of the stakes. It uses the deal up."""
        moves: i64 = 0
        while moves & (moves - 1) == 0:
            if moves:
                deal.make(first(moves))
            if deal.played == CARDS:
                return self.stakes.worth(deal)
            moves = deal.moves()
        ours = deal.chooser & 1 == self.stakes.cult
        after = self.stack[depth]
        while moves and low < high:
            self.nodes += 1
            after.become(deal)
            after.make(first(moves))
            moves &= moves - 1
            worth = self.solve(after, depth + 1, low, high)
            if ours and worth > low:
                low = worth
            elif not ours and worth < high:
                high = worth
        return low if ours else high
