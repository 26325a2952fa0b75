# mypyc: compiled
"""A side, described in small numbers by which the tables are read."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.grades import at_most, flag
from spieltisch.core.bits import has, size
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE, place_of
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, PANDORA, kind_of
from spieltisch.games.hera_and_zeus.rules.side import (
    FIGURE,
    Side,
    is_face_up,
    lane_of,
    lanes_of,
    slot_of,
)

# What can be at a place, besides the eleven kinds of card that have a strength.
NOTHING: Final = 11
A_FIGURE: Final = 12
A_BACK: Final = 13
SHOWN: Final = 16

STAGES: Final = bytes([0] + [1] * 3 + [2] * 5 + [3] * 6 + [4] * 7 + [5] * 7 + [6] * 15)


def stage_of(side: Side) -> i64:
    """From 6 down to 0, as the deck runs out."""
    return STAGES[size(side.deck)]


def kind_at(side: Side, place: i64) -> i64:
    if not has(side.taken, place):
        return NOTHING
    piece = side.piece(place)
    return A_FIGURE if piece == FIGURE else kind_of(piece)


def known_at(side: Side, place: i64) -> i64:
    """As its owner knows it: the kind, and whether it is face up."""
    return kind_at(side, place) + SHOWN * flag(is_face_up(side.piece(place)))


def seen_at(side: Side, place: i64) -> i64:
    """As the other player sees it."""
    return A_BACK if has(side.taken, place) and not is_face_up(side.piece(place)) else kind_at(side, place)


def depth_in(lane: i64, place: i64) -> i64:
    """From 1 for the front, or 0 if the place is not in that lane."""
    return 1 + slot_of(place) if place != NOWHERE and lane_of(place) == lane else 0


@final
class Features:
    def __init__(self) -> None:
        self.stage: i64 = 0
        self.held: i64 = 0
        self.cards: i64 = 0
        self.stamina: i64 = 0
        self.pace: i64 = 0
        self.hostage: i64 = NOWHERE
        self.pandora: i64 = NOWHERE
        self.hideout: i64 = 0

    def read_open(self, side: Side) -> None:
        """What both players see."""
        self.stage = stage_of(side)
        self.held = at_most(size(side.hand), 12)
        self.cards = at_most(size(side.card_places()), 7)
        # About how many more actions the cards can pay for, and how many a turn takes, less one.
        self.stamina = 2 * size(side.deck) + self.held
        self.pace = 3 if side.figure else size(lanes_of(side.taken)) - flag(side.taken != 0)

    def read_all(self, side: Side) -> None:
        self.read_open(side)
        self.hostage = place_of(side, HOSTAGE)
        self.pandora = place_of(side, PANDORA)
        if self.hostage != NOWHERE:
            self.hideout = 3 + slot_of(self.hostage)
        else:
            self.hideout = (
                1 + flag(PRINTED.holds(side.hand, PANDORA)) if PRINTED.holds(side.hand, HOSTAGE) else 0
            )
