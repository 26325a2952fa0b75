# mypyc: compiled
"""Deals the unseen cards of all hands from one pool, so that they fit what is known of each."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.rules.cards import (
    at_least,
    between,
    count,
    highest,
    lowest,
    one,
    random_card,
    random_cards,
)

QUICK_TRIES: Final = 12
SWAPS_PER_CARD: Final = 8


def narrowest_first(holdings: list[Holding], pool: i64) -> list[int]:
    """The seats with unseen cards in hand, by the number of cards in the pool that they could hold."""
    seats: list[int] = []
    for seat in range(len(holdings)):
        if holdings[seat].unseen.size:
            room, place = count(_in_reach(holdings[seat], pool)), len(seats)
            while place and count(_in_reach(holdings[seats[place - 1]], pool)) > room:
                place -= 1
            seats.insert(place, seat)
    return seats


def _in_reach(holding: Holding, pool: i64) -> i64:
    return between(pool, holding.unseen.least(), holding.unseen.greatest())


def deal_unseen(holdings: list[Holding], pool: i64, dice: Dice) -> list[int]:
    """The unseen cards of each hand. Every deal that fits can come up."""
    dealt = [0] * len(holdings)
    seats = narrowest_first(holdings, pool)
    for _ in range(QUICK_TRIES):
        if _deal_quickly(holdings, seats, pool, dealt, dice):
            return dealt
    return CarefulDealer(holdings, pool, dice).deal()


def _deal_quickly(holdings: list[Holding], seats: list[int], pool: i64, dealt: list[int], dice: Dice) -> bool:
    """Hand by hand, from the cards between its least and its greatest rank. It may not work out."""
    for seat in seats:
        holding = holdings[seat]
        cards = _in_reach(holding, pool)
        if count(cards) < holding.unseen.size:
            return False
        cards = random_cards(cards, holding.unseen.size, dice)
        if not holding.fits(cards):
            return False
        dealt[seat] = cards
        pool -= cards
    return True


@final
class CarefulDealer:
    """Goes through the pool from its highest card down, and gives each to a hand or leaves it over.

    Where every hand has only its ranges, `can_supply` keeps it out of all dead ends (Hall's theorem).
    A leftover or the ruling on the 7 can lead into one. It then backs out, and never enters that one again.
    """

    def __init__(self, holdings: list[Holding], pool: i64, dice: Dice) -> None:
        self.holdings = holdings
        self.pool: i64 = pool
        self.dice = dice
        self.rest: i64 = len(holdings)
        # For each seat, and last for the rest of the pool.
        self.dealt = [0] * (len(holdings) + 1)
        self.wanted = [int(holding.unseen.size) for holding in holdings]
        self.wanted.append(int(count(pool)) - sum(self.wanted))
        self.filled = [0] * len(holdings)
        self.dead_ends: set[int] = set()

    def deal(self) -> list[int]:
        dealt_out = self.deal_from(self.pool)
        assert dealt_out, "the true cards fit, so some deal does"
        for _ in range(SWAPS_PER_CARD * (count(self.pool) - count(self.dealt[self.rest]))):
            self.swap()
        return self.dealt[:-1]

    def deal_from(self, cards: i64) -> bool:
        if cards == 0:
            return self.can_supply(cards)
        if not self.can_supply(cards) or self.progress() in self.dead_ends:
            return False
        tried: i64 = 0
        place = self.any_place(tried)
        while place >= 0:
            if self.deal_highest(cards, place):
                return True
            tried |= bit(place)
            place = self.any_place(tried)
        self.dead_ends.add(self.progress())
        return False

    def deal_highest(self, cards: i64, place: i64) -> bool:
        """Give the highest card to this place and deal the others, or change nothing."""
        rank, fills = highest(cards), False
        if place != self.rest:
            holding = self.holdings[place]
            if not holding.admits(count(self.dealt[place]), rank):
                return False
            fills = holding.fills_leftover(self.filled[place], rank)
        self.give(place, rank, fills, 1)
        if self.deal_from(cards - one(rank)):
            return True
        self.give(place, rank, fills, -1)
        return False

    def give(self, place: i64, rank: i64, fills: bool, number: i64) -> None:
        self.dealt[place] += int(number * one(rank))
        self.wanted[place] -= int(number)
        if fills:
            self.filled[place] += int(number)

    def any_place(self, tried: i64) -> i64:
        """One not yet tried, as likely as the number of cards it still wants; -1 if none is left."""
        chosen: i64 = -1
        total: i64 = 0
        for place in range(self.rest + 1):
            wanted: i64 = self.wanted[place]
            if wanted and not has(tried, place):
                total += wanted
                if self.dice.below(total) < wanted:
                    chosen = place
        return chosen

    def can_supply(self, cards: i64) -> bool:
        """Whether from each rank up there are as many cards as the hands still need."""
        for seat in range(self.rest):
            if self.holdings[seat].leftover.size - self.filled[seat] > self.wanted[seat]:
                return False
        for rank in range(lowest(self.pool), highest(cards) + 2):
            needed: i64 = 0
            for seat in range(self.rest):
                needed += self.needed(seat, rank)
            if needed > count(at_least(cards, rank)):
                return False
        return True

    def needed(self, seat: i64, rank: i64) -> i64:
        holding = self.holdings[seat]
        for_ranges = holding.unseen.reaching(rank) - count(self.dealt[seat])
        for_leftover = holding.leftover.reaching(rank) - self.filled[seat]
        return max(max(for_ranges, for_leftover), 0)

    def progress(self) -> i64:
        """All that decides whether the deal can still be finished."""
        key: i64 = self.wanted[self.rest]
        for seat in range(self.rest):
            key = (key << 6 | self.wanted[seat]) << 6 | self.filled[seat]
        return key

    def swap(self) -> None:
        """Two cards change places if that fits too, which wears away the bias of dealing from the top."""
        here = self.any_holder(-1)
        there = self.any_holder(here)
        if there >= 0:
            moved = one(random_card(self.dealt[here], self.dice)) - one(
                random_card(self.dealt[there], self.dice)
            )
            if self.fits(here, self.dealt[here] - moved) and self.fits(there, self.dealt[there] + moved):
                self.dealt[here] -= int(moved)
                self.dealt[there] += int(moved)

    def any_holder(self, other: i64) -> i64:
        chosen: i64 = -1
        total: i64 = 0
        for place in range(self.rest + 1):
            held = count(self.dealt[place])
            if held and place != other:
                total += held
                if self.dice.below(total) < held:
                    chosen = place
        return chosen

    def fits(self, place: i64, cards: i64) -> bool:
        return place == self.rest or self.holdings[place].fits(cards)
