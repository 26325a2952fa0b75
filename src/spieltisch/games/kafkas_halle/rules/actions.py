# mypyc: compiled
"""The steps as numbered actions, and their notation."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.kafkas_halle.rules.cards import NAMES, PULL, SWAP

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
# Plus two cards: see `trading`.
TRADE: Final = 128

NOBODY: Final = -1


def playing(card: i64, target: i64) -> i64:
    if target == NOBODY:
        return PLAY + card
    return PULL_PAWN + target if card == PULL else SWAP_WITH + target


def is_draw(action: i64) -> bool:
    return action < DESPAIR


def is_despair(action: i64) -> bool:
    return DESPAIR <= action < PLAY


def is_play(action: i64) -> bool:
    return PLAY <= action < REDRAW


def is_trade(action: i64) -> bool:
    return action >= TRADE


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


def notation() -> dict[int, str]:
    return (
        {DRAW + card: f"card {name}" for card, name in enumerate(NAMES)}
        | {PLAY + card: f"play {name}" for card, name in enumerate(NAMES)}
        | {PULL_PAWN + seat: f"play pull {seat}" for seat in range(4)}
        | {SWAP_WITH + seat: f"play swap {seat}" for seat in range(4)}
        | {REDRAW: "redraw", END: "end", ALLOW: "allow", VETO: "veto"}
        | {DESPAIR + card: f"despair {name}" for card, name in enumerate(NAMES)}
        | {
            int(trading(give, take)): f"trade {NAMES[give]} {NAMES[take]}"
            for give in range(len(NAMES))
            for take in range(len(NAMES))
        }
    )
