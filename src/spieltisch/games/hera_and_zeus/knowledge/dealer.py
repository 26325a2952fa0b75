# mypyc: compiled
"""Deals cards to blanks: the unseen cards of a hand or a field, each of which can be only certain kinds."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.knowledge.hand_log import LogEntry

EMPTY: Final = -1


def fitting(blank: LogEntry) -> i64:
    return blank.cards & blank.draws.cards


def hostages_odds(blank: LogEntry, hostage: i64) -> float:
    """Compared with one place in the deck."""
    return blank.draws.late_share if fitting(blank) & hostage else 0.0


@final
class Dealer:
    def __init__(self, blanks: list[LogEntry], pool: i64, hostage: i64, dice: Dice) -> None:
        # As a bag.
        self.hostage: i64 = hostage
        self.blanks = blanks
        self.dice = dice
        # Here a bit of the pool stays with one copy of a card.
        self.free: i64 = pool
        self.dealt = [EMPTY] * len(blanks)
        self.asked_for: i64 = 0

    def deal(self) -> bool:
        """False only if it cannot be done."""
        if self.free & self.hostage:
            self.hide_hostage()
        for index in range(i64(len(self.blanks))):
            self.asked_for = 0
            if self.dealt[index] == EMPTY and not self.fill(index):
                return False
        return True

    def hide_hostage(self) -> None:
        """It has odds of its own, since much of a hand may date from the opening, which never has it."""
        odds = float(size(self.free) - len(self.blanks))
        for blank in self.blanks:
            odds += hostages_odds(blank, self.hostage)
        odds *= self.dice.fraction()
        for index, blank in enumerate(self.blanks):
            odds -= hostages_odds(blank, self.hostage)
            if odds < 0.0:
                self.give(index, lowest(self.hostage))
                return

    def give(self, index: i64, copy: i64) -> None:
        self.dealt[index] = copy
        self.free &= ~bit(copy)

    def fill(self, index: i64) -> bool:
        """With a free card, or else with that of a blank that can take another: an augmenting path."""
        cards = fitting(self.blanks[index])
        free = cards & self.free
        if free:
            self.give(index, self.dice.member(free & ~self.hostage or free))
            return True
        for holder in range(i64(len(self.blanks))):
            copy: i64 = self.dealt[holder]
            if copy != EMPTY and has(cards & ~self.asked_for, copy):
                self.asked_for |= bit(copy)
                if self.fill(holder):
                    self.dealt[index] = copy
                    return True
        return False
