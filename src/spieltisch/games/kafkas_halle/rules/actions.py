# mypyc: compiled
"""The steps as numbers, and the phases in which seats take them."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.kafkas_halle.rules.cards import PULL, SWAP

# Plus a card.
DRAW: Final = 0
DESPAIR: Final = 32
PLAY: Final = 64
# Plus a seat.
PULL_PAWN: Final = 96
SWAP_WITH: Final = 100

REDRAW: Final = 104
END: Final = 105
ALLOW: Final = 106
VETO: Final = 107
TRADE: Final = 128

DEALING: Final = 0
ACTING: Final = 1
ANSWERING: Final = 2
TRADING: Final = 3

NOBODY: Final = -1


def playing(card: i64, target: i64) -> i64:
    if target == NOBODY:
        return PLAY + card
    return PULL_PAWN + target if card == PULL else SWAP_WITH + target


def is_play(action: i64) -> bool:
    return PLAY <= action < REDRAW


def card_of(action: i64) -> i64:
    """The card that is drawn, played or given up in despair."""
    if action < PULL_PAWN:
        return action & 31
    return PULL if action < SWAP_WITH else SWAP


def target_of(action: i64) -> i64:
    return NOBODY if action < PULL_PAWN else action & 3


def trading(give: i64, take: i64) -> i64:
    return TRADE + 32 * give + take


def given(action: i64) -> i64:
    return (action - TRADE) >> 5


def taken(action: i64) -> i64:
    return action & 31
