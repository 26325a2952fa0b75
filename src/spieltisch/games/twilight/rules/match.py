# mypyc: compiled
"""What lasts from deal to deal: the deck, who sits where, who keeps a total, and when the match is won.

The notation's four positions are called places here. Places 0 and 2 are the Moon's, 1 and 3 the Sun's.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, size
from spieltisch.core.options import Options
from spieltisch.games.twilight.rules.cards import MOON, SUN, score

NOBODY: Final = -1
SOLOIST: Final = 0
NEW_MOON: Final = 2
NEW_MOON_PARTY: Final = 3
# In the printed game, and so at most.
TRICKS: Final = 7
EXACT_GOALS: Final = (333, 666, 999)


def cult_at(place: i64) -> i64:
    return place & 1


def left_of(place: i64) -> i64:
    return (place + 1) & 3


@final
class Match:
    def __init__(self, options: Options, deck: i64) -> None:
        self.deck: i64 = deck
        # How many there are in a deal.
        self.cards: i64 = size(deck)
        self.tricks: i64 = self.cards >> 2
        self.best_score: i64 = score(deck, MOON)
        self.players: i64 = int(options["players"])
        self.target: i64 = int(options["target"])
        self.max_deals: i64 = int(options["max_deals"])
        self.exact = bool(options["exact"])
        self.rotating = self.players == 3 and not options["fixed_teams"]
        self.parties: i64 = 2 if not self.rotating else 4 if options["new_moon_scores"] else 3
        self.no_points = [0] * int(self.parties)

    def first_leader(self, deal: i64) -> i64:
        return deal & 3 if self.players == 4 else i64(SOLOIST)

    def soloist(self, deal: i64) -> i64:
        return -deal % 3 if self.rotating else i64(0)

    def seat_at(self, place: i64, deal: i64) -> i64:
        """The seat that takes this place's steps."""
        if self.players == 4:
            return place
        if cult_at(place) == MOON:
            return self.soloist(deal)
        return (self.soloist(deal) + (1 if place == 1 else 2)) % 3

    def place_of(self, seat: i64, deal: i64) -> i64:
        if self.players == 4:
            return seat
        after_soloist = (seat - self.soloist(deal)) % 3
        return i64(3) if after_soloist == 2 else after_soloist

    def is_new_moon(self, place: i64) -> bool:
        return self.players == 3 and place == NEW_MOON

    def party_of(self, seat: i64) -> i64:
        return seat if self.rotating else cult_at(self.place_of(seat, 0))

    def cult_served(self, party: i64, deal: i64) -> i64:
        if not self.rotating:
            return party
        return MOON if party == NEW_MOON_PARTY or party == self.soloist(deal) else SUN

    def seats_of(self, parties: i64) -> i64:
        seats: i64 = 0
        for seat in range(self.players):
            if has(parties, self.party_of(seat)):
                seats |= bit(seat)
        return seats

    def best_goal(self, totals: list[int]) -> int:
        """The total that meets the best goal met by any party, or -1."""
        if self.exact:
            for goal in EXACT_GOALS:
                if goal in totals:
                    return goal
        return highest(totals) if highest(totals) >= self.target else -1


def highest(totals: list[int]) -> int:
    best = 0
    for total in totals:
        best = max(best, total)
    return best


def alone_at(total: int, totals: list[int]) -> i64:
    """The one party with this total, as a bit set; empty if there are none or several."""
    parties: i64 = 0
    for party, reached in enumerate(totals):
        if reached == total:
            if parties:
                return 0
            parties = bit(party)
    return parties
