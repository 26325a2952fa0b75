# mypyc: compiled
"""Bags of cards, such as a hand or a discard pile, as bit sets.

A bag has a run of bits for each card, one bit a copy, filled from the low end. So `size` counts a bag,
a random member is a card drawn by its odds, and `&` keeps the cards of certain kinds. There is no room for
the most copies of every kind at once, so where the runs lie depends on the deck.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    DIONYSUS,
    GOD,
    HADES,
    HOSTAGE,
    KINDS,
    MEDUSA,
    NO_CARD,
    NO_STRENGTH,
    PANDORA,
    PEGASUS,
    PERSEPHONE,
    PYTHIA,
    SEVEN,
    SIRENS,
    STOLEN,
    is_passive,
    strength,
)

LARGEST_DECK: Final = 43
# The Sirens sing twice at most: once, and once more if Hades brings them back.
MOST_STOLEN: Final = 2
# The stolen cards' runs follow those of the largest deck. The next bit is for any card that the deck lacks.
LEFT_OUT: Final = 57

PLAIN_CARDS: Final[i64] = bit(LARGEST_DECK) - 1
ALL_CARDS: Final[i64] = bit(LEFT_OUT) - 1
STOLEN_CARDS: Final[i64] = ALL_CARDS & ~PLAIN_CARDS


def all_of(runs: list[int], cards: list[int]) -> i64:
    bag: i64 = 0
    for card in cards:
        run: i64 = runs[card]
        bag |= run
    return bag


@final
class Bags:
    """For one deck, given as the copies of each kind. It never changes, and all positions share it."""

    def __init__(self, deck: list[int]) -> None:
        copies = deck + [MOST_STOLEN] * (CARDS - STOLEN)
        cards: list[int] = []
        for card in range(CARDS):
            if card == STOLEN:
                cards.extend([NO_CARD] * (LARGEST_DECK - len(cards)))
            cards.extend([card] * copies[card])
        firsts = [cards.index(card) if copies[card] else LEFT_OUT for card in range(CARDS)]
        runs = [((1 << copies[card]) - 1) << firsts[card] for card in range(CARDS)]
        self.copies = bytes(copies)
        self.first_bit = bytes(firsts)
        self.card_of_bit = bytes(cards)

        # A test against one of these is quicker than `holds`.
        self.deck: i64 = all_of(runs, list(range(STOLEN)))
        self.field_cards: i64 = all_of(runs, [card for card in range(CARDS) if strength(card) != NO_STRENGTH])
        self.passive_cards: i64 = all_of(runs, [card for card in range(CARDS) if is_passive(card)])
        self.sevens: i64 = all_of(runs, [SEVEN, STOLEN + SEVEN])
        self.pegasi: i64 = all_of(runs, [PEGASUS, STOLEN + PEGASUS])
        self.pythia: i64 = runs[PYTHIA]
        self.medusa: i64 = runs[MEDUSA]
        self.pandora: i64 = runs[PANDORA]
        self.hostage: i64 = runs[HOSTAGE]
        self.god: i64 = runs[GOD]
        self.sirens: i64 = runs[SIRENS]
        self.hades: i64 = runs[HADES]
        self.persephone: i64 = runs[PERSEPHONE]
        self.dionysus: i64 = runs[DIONYSUS]
        self.one_of_each: i64 = all_of([run & -run for run in runs], list(range(CARDS)))

    def one(self, card: i64) -> i64:
        return bit(self.first_bit[card])

    def every(self, card: i64) -> i64:
        first: i64 = self.first_bit[card]
        return (bit(self.copies[card]) - 1) << first

    def holds(self, bag: i64, card: i64) -> bool:
        return has(bag, self.first_bit[card])

    def count(self, bag: i64, card: i64) -> i64:
        return size(bag & self.every(card))

    def added(self, bag: i64, card: i64) -> i64:
        """The carry runs through the copies that are there, to the first free bit."""
        return bag | (bag + self.one(card))

    def without(self, bag: i64, card: i64) -> i64:
        """The same bag if it lacks the card."""
        run = self.every(card)
        return (bag & ~run) | ((bag & run) >> 1 & run)

    def card_at(self, copy: i64) -> i64:
        """The card that a bit of a bag stands for."""
        return self.card_of_bit[copy]

    def cards_in(self, bag: i64) -> list[int]:
        cards: list[int] = []
        while bag:
            cards.append(self.card_at(lowest(bag)))
            bag &= bag - 1
        return cards

    def bag_of(self, cards: tuple[int, ...]) -> i64:
        bag: i64 = 0
        for card in cards:
            bag = self.added(bag, card)
        return bag

    def distinct(self, bag: i64) -> i64:
        return bag & self.one_of_each


PRINTED: Final = Bags([kind[1] for kind in KINDS])
