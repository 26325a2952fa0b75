# mypyc: compiled
"""How well a player stands, for a search that stops before the end."""

import math
from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest, size
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, MEDUSA, strength
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import Side, slot_of

NOWHERE: Final = -1


def place_of(side: Side, card: i64) -> i64:
    """For a card of which there is only one."""
    if side.bags.holds(side.deck | side.hand | side.pile, card):
        return NOWHERE
    places = side.taken
    while places:
        if side.card(lowest(places)) == card:
            return lowest(places)
        places &= places - 1
    return NOWHERE


def stamina(side: Side) -> float:
    """About how many more actions the cards can pay for."""
    return float(2 * size(side.deck) + size(side.hand))


def side_score(side: Side) -> float:
    """In log odds. The weights here and in `win_chance` were fitted to games between the rules of thumb."""
    total = -2.6 / float(1 + size(side.card_places())) - (1.4 if side.figure else 0.0)
    if side.hand & side.bags.hostage:
        total -= 3.0 / float(1 + size(side.hand))
    places = side.card_places()
    while places:
        card = side.card(lowest(places))
        if card == HOSTAGE:
            total -= 0.9 / float(1 + slot_of(lowest(places)))
        total += 0.08 if card == MEDUSA else 0.03 * float(strength(card))
        places &= places - 1
    return total


def win_chance(position: HeraPosition) -> float:
    """For the side whose turn it is, from 0 to 1."""
    own, other = stamina(position.own), stamina(position.other)
    lead = side_score(position.own) - side_score(position.other) + 7.0 * (own - other) / (own + other + 10.0)
    # An S-curve without `exp`, whose last digits differ from one system to another.
    return 0.5 + 0.5 * lead / math.sqrt(4.0 + lead * lead)
