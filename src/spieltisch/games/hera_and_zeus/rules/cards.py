# mypyc: compiled
"""The deck. A card is the number of its kind, plus `STOLEN` on the side that it did not start on.

A bag of cards has a run of bits for each card, one bit a copy, filled from the low end. So `size` counts
a bag, a random member is a card drawn by its odds, and `&` keeps the cards of certain kinds.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size

NO_STRENGTH: Final = -1

# name, copies, strength
KINDS: Final[tuple[tuple[str, int, int], ...]] = (
    ("s7", 1, 7),
    ("s6", 2, 6),
    ("s5", 3, 5),
    ("s4", 4, 4),
    ("s3", 5, 3),
    ("s2", 5, 2),
    ("pegasus", 9, 1),
    ("pythia", 2, 0),
    ("medusa", 4, 0),
    ("pandora", 1, 0),
    ("hostage", 1, 0),
    ("god", 1, NO_STRENGTH),
    ("sirens", 1, NO_STRENGTH),
    ("hades", 1, NO_STRENGTH),
    ("persephone", 1, NO_STRENGTH),
    ("dionysus", 2, NO_STRENGTH),
)
SEVEN: Final = 0
TWO: Final = 5
PEGASUS: Final = 6
PYTHIA: Final = 7
MEDUSA: Final = 8
PANDORA: Final = 9
HOSTAGE: Final = 10
GOD: Final = 11
SIRENS: Final = 12
HADES: Final = 13
PERSEPHONE: Final = 14
DIONYSUS: Final = 15
STOLEN: Final = 16
CARDS: Final = STOLEN + PEGASUS + 1
NO_CARD: Final = 31

# The Sirens sing twice at most: once, and once more if Hades brings them back.
MOST_STOLEN: Final = 2

NAMES: Final = [kind[0] for kind in KINDS] + [f"stolen-{kind[0]}" for kind in KINDS[: CARDS - STOLEN]]
COPIES: Final = bytes([kind[1] for kind in KINDS] + [MOST_STOLEN] * (CARDS - STOLEN))
FIRST_BIT: Final = bytes([sum(COPIES[:card]) for card in range(CARDS)])
CARD_AT: Final = bytes([card for card in range(CARDS) for _ in range(COPIES[card])])
ABOVE_NONE: Final = bytes([kind[2] - NO_STRENGTH for kind in KINDS])


def kind_of(card: i64) -> i64:
    return card & (STOLEN - 1)


def is_stolen(card: i64) -> bool:
    return card >= STOLEN


def strength(card: i64) -> i64:
    above_none: i64 = ABOVE_NONE[kind_of(card)]
    return above_none + NO_STRENGTH


def is_passive(card: i64) -> bool:
    """Whether the card cannot challenge."""
    return has(1 << MEDUSA | 1 << PANDORA | 1 << HOSTAGE, card)


def one(card: i64) -> i64:
    return bit(FIRST_BIT[card])


def every(card: i64) -> i64:
    return (bit(COPIES[card]) - 1) << FIRST_BIT[card]


def holds(bag: i64, card: i64) -> bool:
    return has(bag, FIRST_BIT[card])


def count(bag: i64, card: i64) -> i64:
    return size(bag & every(card))


def added(bag: i64, card: i64) -> i64:
    return bag | ((bag & every(card)) + one(card))


def without(bag: i64, card: i64) -> i64:
    """The same bag if it lacks the card."""
    run = every(card)
    return (bag & ~run) | ((bag & run) >> 1 & run)


def card_at(copy: i64) -> i64:
    """The card that a bit of a bag stands for."""
    return CARD_AT[copy]


def cards_in(bag: i64) -> list[int]:
    cards: list[int] = []
    while bag:
        cards.append(card_at(lowest(bag)))
        bag &= bag - 1
    return cards


def bag_of(cards: tuple[int, ...]) -> i64:
    bag: i64 = 0
    for card in cards:
        bag = added(bag, card)
    return bag


def all_of(cards: list[int]) -> i64:
    bag: i64 = 0
    for card in cards:
        bag |= every(card)
    return bag


ALL_CARDS: Final[i64] = all_of(list(range(CARDS)))
DECK: Final[i64] = all_of(list(range(STOLEN)))
STOLEN_CARDS: Final[i64] = ALL_CARDS & ~DECK
FIELD_CARDS: Final[i64] = all_of([card for card in range(CARDS) if strength(card) != NO_STRENGTH])
PASSIVE_CARDS: Final[i64] = all_of([card for card in range(CARDS) if is_passive(card)])
PEGASI: Final[i64] = all_of([PEGASUS, STOLEN + PEGASUS])
SEVENS: Final[i64] = all_of([SEVEN, STOLEN + SEVEN])
ONE_OF_EACH: Final[i64] = bag_of(tuple(range(CARDS)))


def distinct(bag: i64) -> i64:
    return bag & ONE_OF_EACH
