# mypyc: compiled
"""Rules of thumb, for the easy bot and for playouts."""

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.rules.cards import count, lowest, one, random_card
from spieltisch.games.detonator.rules.position import DetonatorPosition


def closest_rival(position: DetonatorPosition, seat: i64) -> i64:
    """The other player with the fewest cards."""
    rival: i64 = 1 if seat == 0 else 0
    for other in range(rival + 1, position.seats):
        if other != seat and position.cards_left(other) < position.cards_left(rival):
            rival = other
    return rival


def beginners_card(playable: i64, top: i64, dice: Dice) -> i64:
    """The equal card if there is one, and otherwise the lowest or the next."""
    rank = lowest(playable)
    if rank == top or playable == one(rank) or dice.below(3):
        return rank
    return lowest(playable - one(rank))


def playout_card(cards: i64, top: i64, dice: Dice) -> i64:
    """The equal card if there is one, and otherwise the lowest or any."""
    rank = lowest(cards)
    return rank if rank == top or dice.below(2) else random_card(cards, dice)


def prospects(hand: i64, reserve: i64) -> float:
    """In proportion to a player's chance of winning."""
    left = float(count(hand + reserve) + 4)
    return 1.0 / (left * left)
