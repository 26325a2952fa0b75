# mypyc: compiled
"""What the scores of this deal are worth to one seat in the match."""

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import has
from spieltisch.games.twilight.bots.deal import Deal
from spieltisch.games.twilight.rules.cards import SUN
from spieltisch.games.twilight.rules.match import alone_at, highest
from spieltisch.games.twilight.rules.position import TwilightPosition

# What a cult scores in a deal, and the scale of the logistic curve that fits a deal's margin.
USUAL_SCORE: Final = 95.0
SPREAD: Final = 80.0
# The margin counts a little by itself, so that a match that is won or lost is still played well.
PRIDE: Final = 0.00003
# This much of a match that goes on counts as open, so that no lead is as good as a win.
DOUBT: Final = 0.02


@final
class Stakes:
    def __init__(self, position: TwilightPosition, seat: i64) -> None:
        self.match = position.match
        self.deal: i64 = position.deal
        self.totals = position.totals
        self.party: i64 = self.match.party_of(seat)
        self.cult: i64 = self.match.cult_served(self.party, self.deal)
        self.known: dict[int, float] = {}

    def worth(self, end: Deal) -> float:
        ours, theirs = end.score(self.cult), end.score(SUN - self.cult)
        key = ours << 9 | theirs
        known = self.known.get(key)
        if known is not None:
            return known
        chance = self.chance(self.totals_after(ours, theirs), 1.0 / float(len(self.totals)))
        worth = self.known[key] = chance + PRIDE * float(ours - theirs)
        return worth

    def totals_after(self, ours: int, theirs: int) -> list[int]:
        return [
            total + (ours if self.match.cult_served(party, self.deal) == self.cult else theirs)
            for party, total in enumerate(self.totals)
        ]

    def chance(self, totals: list[int], tie: float = 0.0) -> float:
        winner = alone_at(self.match.best_goal(totals), totals)
        if winner == 0 and self.deal + 1 == self.match.max_deals:
            winner = alone_at(highest(totals), totals)
            if winner == 0:
                return tie
        if winner == 0:
            return (1.0 - DOUBT) * self.prospects(totals) + DOUBT / float(len(totals))
        return 1.0 if has(winner, self.party) else 0.0

    def prospects(self, totals: list[int]) -> float:
        """A lead counts for more, the fewer deals are left."""
        best = highest(totals)
        deals = min(
            float(self.match.target - best) / USUAL_SCORE, float(self.match.max_deals - self.deal - 2)
        )
        spread = SPREAD * math.sqrt(max(deals, 0.0) + 0.7)
        everyone = 0.0
        for total in totals:
            everyone += math.exp(float(total - best) / spread)
        return math.exp(float(totals[self.party] - best) / spread) / everyone
