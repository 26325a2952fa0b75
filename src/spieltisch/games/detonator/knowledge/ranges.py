# mypyc: compiled
"""Bounds on the ranks of cards that have not been seen."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.games.detonator.rules.cards import NO_CARD, RANKS, highest, one


@final
class Ranges:
    """For the highest of some cards, the second highest and so on: its least and its greatest possible rank.

    Both fall or stay level from one card to the next. It never changes.
    """

    def __init__(self, floors: bytes, ceilings: bytes) -> None:
        self.floors = floors
        self.ceilings = ceilings
        self.size: i64 = len(floors)

    def least(self) -> i64:
        return self.floors[self.size - 1] if self.size else RANKS

    def greatest(self) -> i64:
        return self.ceilings[0] if self.size else NO_CARD

    def reaching(self, rank: i64) -> i64:
        """How many cards are certainly of this rank or higher."""
        return _leading(self.floors, rank)

    def able_to_reach(self, rank: i64) -> i64:
        return _leading(self.ceilings, rank)

    def admits(self, cards: i64) -> bool:
        """There are as many cards as ranges."""
        for index in range(self.size):
            rank = highest(cards)
            if rank < self.floors[index] or rank > self.ceilings[index]:
                return False
            cards -= one(rank)
        return True

    def with_at_least(self, number: i64, rank: i64) -> "Ranges":
        """At least so many cards are of this rank or higher."""
        sure = self.reaching(rank)
        if sure >= number:
            return self
        raised = bytes([rank] * int(number - sure))
        return Ranges(self.floors[:sure] + raised + self.floors[number:], self.ceilings)

    def with_at_most(self, number: i64, rank: i64) -> "Ranges":
        """At most so many cards are of this rank or higher."""
        able = self.able_to_reach(rank)
        if able <= number:
            return self
        lowered = bytes([rank - 1] * int(able - number))
        return Ranges(self.floors, self.ceilings[:number] + lowered + self.ceilings[able:])

    def with_any(self, number: i64) -> "Ranges":
        """With so many more cards, of any rank."""
        return Ranges(
            self.floors + bytes([0] * int(number)), bytes([RANKS - 1] * int(number)) + self.ceilings
        )

    def without(self, rank: i64) -> "Ranges":
        """The others, if one of the cards can have this rank. The ranges that it fits merge in pairs."""
        first, last = self.reaching(rank + 1), self.able_to_reach(rank) - 1
        if first > last:
            return self
        return Ranges(
            self.floors[:first] + self.floors[first + 1 :], self.ceilings[:last] + self.ceilings[last + 1 :]
        )

    def certain_rank(self) -> i64:
        """The rank of a card whose range leaves no doubt, if there is one."""
        for index in range(self.size):
            if self.floors[index] == self.ceilings[index]:
                return self.floors[index]
        return NO_CARD


def _leading(ranks: bytes, rank: i64) -> i64:
    number: i64 = 0
    while number < len(ranks) and ranks[number] >= rank:
        number += 1
    return number


NO_RANGES: Final = Ranges(b"", b"")
