# mypyc: compiled
"""The decks. A card is its rank, from 0 up. Cards are packed into one number, four bits a rank.

The bits count that rank, so `+` and `-` put cards together and take them away.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import bit, size
from spieltisch.core.dice import Dice

DECKS: Final[dict[str, tuple[str, ...]]] = {
    "bridge": ("2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "joker"),
    "numbers": ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"),
}
SUITS: Final = 4
JOKER: Final = 13
RANKS: Final = 14
NO_CARD: Final = -1
ONE_OF_EACH: Final = 0x11111111111111


def deck_of(counts: list[int]) -> i64:
    """From the copies of each rank."""
    cards: i64 = 0
    for rank in range(len(counts)):
        cards += counts[rank] * one(rank)
    return cards


def one(rank: i64) -> i64:
    return bit(4 * rank)


def copies(cards: i64, rank: i64) -> i64:
    return (cards >> (4 * rank)) & 15


def count(cards: i64) -> i64:
    cards = (cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 0xFF


def one_of_each(cards: i64) -> i64:
    return (cards | cards >> 1 | cards >> 2) & ONE_OF_EACH


def below(cards: i64, rank: i64) -> i64:
    return cards & (one(rank) - 1)


def at_least(cards: i64, rank: i64) -> i64:
    return cards - below(cards, rank)


def between(cards: i64, low: i64, high: i64) -> i64:
    return at_least(below(cards, high + 1), low)


def lowest(cards: i64) -> i64:
    return size((cards & -cards) - 1) >> 2


def highest(cards: i64) -> i64:
    cards = one_of_each(cards)
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return count(cards | cards >> 32) - 1


def highest_cards(cards: i64, number: i64) -> i64:
    taken: i64 = 0
    while number:
        rank = highest(cards - taken)
        alike = min(number, copies(cards, rank))
        taken += alike * one(rank)
        number -= alike
    return taken


def random_card(cards: i64, dice: Dice) -> i64:
    """Each card is as likely as any other."""
    return nth_card(cards, dice.below(count(cards)))


def nth_card(cards: i64, index: i64) -> i64:
    """Counted from the lowest."""
    rank: i64 = 0
    half: i64 = 8
    while half:
        lower = count(below(cards, rank + half) if rank + half < RANKS else cards)
        rank += half if lower <= index else i64(0)
        half >>= 1
    return rank


def random_cards(cards: i64, number: i64, dice: Dice) -> i64:
    """So many of the cards, at random."""
    total = count(cards)
    if 2 * number > total:
        return cards - random_cards(cards, total - number, dice)
    taken: i64 = 0
    for _ in range(number):
        taken += one(random_card(cards - taken, dice))
    return taken


def unpack(cards: i64) -> tuple[int, ...]:
    """The cards one by one, from low to high."""
    ranks: list[int] = []
    while cards:
        ranks.append(lowest(cards))
        cards -= one(lowest(cards))
    return tuple(ranks)


def pack(ranks: tuple[int, ...]) -> i64:
    cards: i64 = 0
    for rank in ranks:
        cards += one(rank)
    return cards
