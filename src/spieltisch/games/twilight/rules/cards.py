# mypyc: compiled
"""The 28 cards. A card is a number: the Moon's 14 from high to low, then the Sun's. A hand is a bit set."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest

MOON: Final = 0
SUN: Final = 1
CULTS: Final = ("moon", "sun")

# name, rank, souls, multiplier
FACES: Final[tuple[tuple[str, int, int, int], ...]] = (
    ("purgatory", 7, 0, 0),
    ("hierarch", 6, 1, 0),
    ("high-priest", 5, 1, 0),
    ("priest", 4, 1, 0),
    ("adept", 3, 1, 0),
    ("novice", 2, 1, 0),
    ("3", 1, 3, 0),
    ("4", 1, 4, 0),
    ("5", 1, 5, 0),
    ("6", 1, 6, 0),
    ("7", 1, 7, 0),
    ("altar", 0, 0, 1),
    ("temple", 0, 0, 2),
    ("obelisk", 0, 0, 3),
)
PER_CULT: Final = 14
CARDS: Final = 2 * PER_CULT
PURGATORY_RANK: Final = 7

NAMES: Final = [f"{cult}-{face[0]}" for cult in CULTS for face in FACES]
RANKS: Final = bytes([face[1] for face in FACES] * 2)
SOULS: Final = bytes([face[2] for face in FACES] * 2)
MULTIPLIERS: Final = bytes([face[3] for face in FACES] * 2)


def cult_of(card: i64) -> i64:
    return MOON if card < PER_CULT else SUN


def of_cult(cards: i64, cult: i64) -> i64:
    moon_cards: i64 = (1 << PER_CULT) - 1
    return cards & (moon_cards << (cult * PER_CULT))


def rank(card: i64) -> i64:
    return RANKS[card]


def added_up(cards: i64, worth: bytes) -> i64:
    total: i64 = 0
    while cards:
        total += worth[lowest(cards)]
        cards &= cards - 1
    return total


def souls(cards: i64) -> i64:
    return added_up(cards, SOULS)


def multiplier(cards: i64, cult: i64) -> i64:
    """Only a cult's own sanctuaries count for it."""
    return added_up(of_cult(cards, cult), MULTIPLIERS)


def score(taken: i64, cult: i64) -> i64:
    return souls(taken) * multiplier(taken, cult)
