# mypyc: compiled
"""Rules of thumb, for the easy bot and for playouts."""

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.rules.cards import any_card, count, lowest, one


def beginners_card(playable: i64, top: i64, dice: Dice) -> i64:
    """The equal card if there is one, and otherwise the lowest or the next."""
    rank = lowest(playable)
    if rank == top or playable == one(rank) or dice.below(3):
        return rank
    return lowest(playable - one(rank))


def practised_card(cards: i64, top: i64, dice: Dice) -> i64:
    rank = lowest(cards)
    return rank if rank == top or dice.below(2) else any_card(cards, dice)


def prospects(hand: i64, reserve: i64) -> float:
    """In proportion to a player's chance of winning."""
    left = float(count(hand + reserve) + 4)
    return 1.0 / (left * left)
