# mypyc: compiled
"""How a game ended."""

from typing import NamedTuple

from spieltisch.core.bits import listed
from spieltisch.core.position import OVER, Position


class Outcome(NamedTuple):
    """The winning seats, ascending; why the game ended; and a score for each seat, if the game has any."""

    winners: tuple[int, ...]
    reason: str
    scores: tuple[int, ...] = ()


def outcome_of(position: Position) -> Outcome | None:
    if position.actor != OVER:
        return None
    return Outcome(tuple(listed(position.winners)), position.reason, position.scores())
