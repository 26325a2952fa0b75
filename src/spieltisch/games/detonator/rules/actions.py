# mypyc: compiled
"""The steps as numbered actions, and their notation."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.detonator.rules.cards import RANKS

# These verbs go `with_rank`.
PLAY: Final = 0
DEAL: Final = 1
FLIP: Final = 2
DRAW: Final = 3
# Plus the victim's seat.
DETONATE: Final = 4 * RANKS
YIELD: Final = DETONATE + 4


def with_rank(verb: i64, rank: i64) -> i64:
    return 4 * rank + verb


def with_each(verb: i64, cards: i64) -> i64:
    """The verb with each of these cards, all of different ranks, as a bit set of actions."""
    return cards << verb


def detonations(victims: i64) -> i64:
    """From a bit set of seats, a bit set of actions."""
    return victims << DETONATE


def verb_of(action: i64) -> i64:
    return action & 3


def rank_of(action: i64) -> i64:
    return action >> 2


def notation(rank_names: tuple[str, ...]) -> dict[int, str]:
    steps: dict[int, str] = {}
    for verb, word in {PLAY: "play", DEAL: "deal", FLIP: "flip", DRAW: "draw"}.items():
        for rank, name in enumerate(rank_names):
            steps[int(with_rank(verb, rank))] = f"{word} {name}"
    for seat in range(4):
        steps[DETONATE + seat] = f"detonate {seat}"
    steps[YIELD] = "yield"
    return steps
