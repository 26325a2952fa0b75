# mypyc: compiled
"""How well a player stands, for a search that stops before the end."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest, size
from spieltisch.games.hera_and_zeus.cards import holds
from spieltisch.games.hera_and_zeus.side import Side
from spieltisch.games.hera_and_zeus.table import Table

NOWHERE: Final = -1


def place_of(side: Side, card: i64) -> i64:
    """For a card of which there is only one."""
    if holds(side.deck | side.hand | side.pile, card):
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


def prospects(table: Table) -> float:
    return 0.5
