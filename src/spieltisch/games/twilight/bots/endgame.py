# mypyc: compiled
"""The last cards of a deal, solved with all hands open."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.twilight.bots.deal import Deal, first
from spieltisch.games.twilight.bots.stakes import Stakes
from spieltisch.games.twilight.rules.cards import CARDS

ENDLESS: Final = 1e18


@final
class Endgame:
    def __init__(self, stakes: Stakes, solo: bool, cards: i64) -> None:
        self.stakes = stakes
        # A card takes at most two moves.
        self.stack = [Deal(solo) for _ in range(2 * cards + 1)]

    def best_move(self, deal: Deal) -> i64:
        """For whoever chooses."""
        moves = deal.moves()
        best = first(moves)
        if moves & (moves - 1) == 0:
            return best
        sign = 1.0 if deal.chooser & 1 == self.stakes.cult else -1.0
        most = -ENDLESS
        while moves:
            after = deal.copy()
            after.make(first(moves))
            worth = sign * self.solve(after, 0, -ENDLESS, ENDLESS)
            if worth > most:
                best, most = first(moves), worth
            moves &= moves - 1
        return best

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
            after.become(deal)
            after.make(first(moves))
            moves &= moves - 1
            worth = self.solve(after, depth + 1, low, high)
            if ours and worth > low:
                low = worth
            elif not ours and worth < high:
                high = worth
        return low if ours else high
