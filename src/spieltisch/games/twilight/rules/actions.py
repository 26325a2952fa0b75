# mypyc: compiled
"""The steps as numbered actions, and their notation."""

from typing import Final

from spieltisch.games.twilight.rules.cards import CARDS, NAMES

# An action is one of these plus a card or a place.
PLAY: Final = 0
ASK: Final = CARDS
DEAL: Final = 32


def notation() -> dict[int, str]:
    return (
        {PLAY + card: f"play {name}" for card, name in enumerate(NAMES)}
        | {ASK + place: f"ask {place}" for place in range(4)}
        | {DEAL + card: f"deal {name}" for card, name in enumerate(NAMES)}
    )
