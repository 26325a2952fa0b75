# mypyc: compiled
"""Rules of thumb for choosing a card, for the easy bot and for playouts."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.dice import Dice
from spieltisch.games.twilight.rules.cards import MULTIPLIERS, PURGATORY_RANK, SOULS, rank
from spieltisch.games.twilight.rules.match import NOBODY, cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition

SANCTUARY_IN_SOULS: Final = 4
LOWEST_CLERIC: Final = 2
# A cleric of this rank will probably hold the trick.
SAFE_RANK: Final = 5


def opponent_is_asked(position: TwilightPosition) -> bool:
    return position.asked != NOBODY and cult_at(position.asked) != cult_at(position.turn)


def cult_leads(position: TwilightPosition) -> bool:
    """Whether the top card of the trick counts for the cult whose turn it is."""
    return position.best_place != NOBODY and cult_at(position.best_place) == cult_at(position.turn)


def worth(card: i64, rank_to_beat: i64, leading: bool, cards_down: i64) -> i64:
    """What the card is likely to do for the cult that it is played for; below 0 it does harm."""
    height = rank(card)
    load: i64 = SOULS[card] + SANCTUARY_IN_SOULS * MULTIPLIERS[card]
    last = cards_down == 3
    if height == PURGATORY_RANK:
        return -10 if leading else 2 * cards_down - 2
    if leading and rank_to_beat < PURGATORY_RANK and (last or rank_to_beat >= SAFE_RANK):
        return load - height
    if height > rank_to_beat and last:
        return 10 + load - height
    if height > rank_to_beat and height >= LOWEST_CLERIC:
        return height
    return -load - height


def does_harm(position: TwilightPosition, card: i64) -> bool:
    return worth(card, position.rank_to_beat(), cult_leads(position), position.cards_in_trick()) < 0


def choose_card(position: TwilightPosition, dice: Dice) -> i64:
    """The best playable card for the cult, or the worst if an opponent has to bring it."""
    cards = position.playable()
    willing = not opponent_is_asked(position)
    rank_to_beat = position.rank_to_beat()
    leading = cult_leads(position)
    cards_down = position.cards_in_trick()
    best: i64 = 0
    best_merit: i64 = -1000
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        gain = worth(card, rank_to_beat, leading, cards_down)
        merit = (gain if willing else -gain) + dice.below(3)
        if merit > best_merit:
            best, best_merit = card, merit
    return best
