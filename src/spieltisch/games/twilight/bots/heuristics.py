# mypyc: compiled
"""Rules of thumb for choosing a card, for the easy bot and for playouts."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.dice import Dice
from spieltisch.games.twilight.rules.cards import MULTIPLIERS, PURGATORY_RANK, SOULS, rank

SANCTUARY_IN_SOULS: Final = 4
LOWEST_CLERIC: Final = 2
# A cleric of this rank will probably hold the trick.
SAFE_RANK: Final = 5


def worth(card: i64, rank_to_beat: i64, cult_leads: bool, cards_down: i64) -> i64:
    """What the card is likely to do for the cult that it is played for; below 0 it does harm."""
    height = rank(card)
    load: i64 = SOULS[card] + SANCTUARY_IN_SOULS * MULTIPLIERS[card]
    last = cards_down == 3
    if height == PURGATORY_RANK:
        return -10 if cult_leads else 2 * cards_down - 2
    if cult_leads and rank_to_beat < PURGATORY_RANK and (last or rank_to_beat >= SAFE_RANK):
        return load - height
    if height > rank_to_beat and last:
        return 10 + load - height
    if height > rank_to_beat and height >= LOWEST_CLERIC:
        return height
    return -load - height


def best_card(
    cards: i64, willing: bool, rank_to_beat: i64, cult_leads: bool, cards_down: i64, dice: Dice
) -> i64:
    """The best of the cards for the cult, or the worst if an opponent has to bring it."""
    best: i64 = 0
    best_merit: i64 = -1000
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        gain = worth(card, rank_to_beat, cult_leads, cards_down)
        merit = (gain if willing else -gain) + dice.below(3)
        if merit > best_merit:
            best, best_merit = card, merit
    return best
