# mypyc: compiled
"""What is known of one player's hand and reserve."""

from typing import final

from mypy_extensions import i64

from spieltisch.games.detonator.knowledge.ranges import NO_RANGES
from spieltisch.games.detonator.rules.cards import (
    NO_CARD,
    RANKS,
    at_least,
    below,
    copies,
    count,
    highest,
    lowest,
    one,
)


@final
class Holding:
    """One player's cards, as far as they are known.

    The cards put away from a hand are higher than or equal to all that stay in it. So they are counted with
    the hand, as its highest, until the reserve is taken up.
    """

    def __init__(self) -> None:
        self.seen: i64 = 0
        self.unseen = NO_RANGES
        self.put_away: i64 = 0
        # The unseen cards that came to light since drawn ones were last taken up. They bear on the odds.
        self.identified: i64 = 0
        # The cards put away and taken up with those drawn ones. They are among the unseen and the identified.
        self.leftover = NO_RANGES
        self.identified_earlier: i64 = 0
        # A rank that the lowest unseen card cannot have, between a yield and its draw.
        self.not_lowest: i64 = NO_CARD
        self.seen_in_reserve: i64 = 0
        self.drawn: i64 = 0

    def copy(self) -> "Holding":
        twin = Holding()
        twin.seen, twin.unseen, twin.put_away = self.seen, self.unseen, self.put_away
        twin.leftover, twin.not_lowest = self.leftover, self.not_lowest
        twin.seen_in_reserve, twin.drawn = self.seen_in_reserve, self.drawn
        twin.identified, twin.identified_earlier = self.identified, self.identified_earlier
        return twin

    def takes_any(self, pool: i64) -> bool:
        """Whether any cards of the pool may be the unseen ones, and all are of one batch."""
        if self.leftover.size or self.not_lowest != NO_CARD:
            return False
        unseen = self.unseen
        return unseen.reaching(lowest(pool) + 1) == 0 and unseen.able_to_reach(highest(pool)) == unseen.size

    def identify(self, rank: i64) -> None:
        """One of the unseen cards has this rank."""
        self.seen += one(rank)
        self.unseen = self.unseen.without(rank)
        self.identified += one(rank)
        self.not_lowest = NO_CARD

    def has_at_least(self, number: i64, rank: i64) -> None:
        """So many cards are of this rank or higher, those put away included."""
        self.unseen = self.unseen.with_at_least(number - count(at_least(self.seen, rank)), rank)

    def has_at_most(self, number: i64, rank: i64) -> None:
        self.unseen = self.unseen.with_at_most(number - count(at_least(self.seen, rank)), rank)

    def holds(self, rank: i64) -> None:
        """The card is in the hand itself, so none that was put away is lower."""
        if copies(self.seen, rank) == 0:
            self.identify(rank)
        self.has_at_least(self.put_away + 1, rank)

    def holds_only_below(self, rank: i64) -> None:
        self.has_at_most(self.put_away, rank)

    def holds_as_highest(self, rank: i64) -> None:
        self.holds(rank)
        self.holds_only_below(rank + 1)

    def holds_as_lowest(self, rank: i64) -> None:
        self.not_lowest = NO_CARD
        self.holds(rank)
        self.unseen = self.unseen.with_at_least(self.unseen.size, rank)

    def lowest_is_not(self, rank: i64) -> None:
        """Only while the stock lasts, when no card has been put away."""
        if below(self.seen, rank):
            return
        if copies(self.seen, rank):
            self.unseen = self.unseen.with_at_most(self.unseen.size - 1, rank)
        else:
            self.not_lowest = rank

    def holds_exactly(self, hand: i64) -> None:
        for rank in range(RANKS):
            for _ in range(copies(hand, rank) - copies(self.seen, rank)):
                self.identify(rank)
        if hand:
            best = highest(hand)
            self.has_at_least(self.put_away + copies(hand, best), best)

    def settle(self) -> None:
        """Count as seen what the ranges leave no doubt about."""
        while self.not_lowest == NO_CARD and self.unseen.certain_rank() != NO_CARD:
            self.identify(self.unseen.certain_rank())

    def take_up(self) -> None:
        """Only cards put away can be left over, and none is drawn after those: a leftover arises once."""
        if self.drawn:
            self.leftover = self.unseen
            self.identified_earlier, self.identified = self.identified, 0
            self.unseen = self.unseen.with_any(self.drawn)
        self.seen += self.seen_in_reserve
        self.seen_in_reserve = self.drawn = self.put_away = 0

    def known_hand(self) -> i64:
        """The seen cards that are certainly still in the hand."""
        cards, lower = self.seen, self.seen
        while lower and self.put_away:
            rank = highest(lower)
            staying = count(at_least(self.seen, rank)) + self.unseen.reaching(rank) - self.put_away
            if staying >= copies(lower, rank):
                break
            cards -= one(rank) * (copies(lower, rank) - max(i64(0), staying))
            lower = below(lower, rank)
        return cards

    def known_reserve(self) -> i64:
        """The seen cards that are certainly in the reserve."""
        cards, lower = self.seen_in_reserve, self.seen
        while lower and self.put_away:
            rank = highest(lower)
            room = self.put_away - count(self.seen - lower) - self.unseen.able_to_reach(rank + 1)
            if room <= 0:
                break
            cards += one(rank) * min(room, copies(lower, rank))
            lower = below(lower, rank)
        return cards

    def hand_span(self) -> tuple[int, int]:
        """The least and the greatest rank that a card of the hand can have, beside those of `known_hand`."""
        doubtful = self.seen - self.known_hand() - (self.known_reserve() - self.seen_in_reserve)
        low = min(lowest(doubtful) if doubtful else RANKS, self.unseen.least())
        high = max(highest(doubtful), self.unseen.greatest())
        while count(at_least(self.seen, high)) + self.unseen.able_to_reach(high) <= self.put_away:
            high -= 1
        return low, high
