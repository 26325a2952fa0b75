# mypyc: compiled
"""What a position consists of: both sides, and where the turn stands. `HeraPosition` adds the rules."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.position import Position
from spieltisch.games.hera_and_zeus.rules.cards import NO_CARD
from spieltisch.games.hera_and_zeus.rules.side import Side, lanes_with_front_in

OPENING_HAND: Final = 9
HAND_LIMIT: Final = 12
GOD_ACTIONS: Final = 4
PERSEPHONES_PEGASI: Final = 3

# The values of the option `recall`.
RECALLS: Final = ("never", "pegasus", "action")
NEVER: Final = 0
FOR_A_PEGASUS: Final = 1
FOR_AN_ACTION: Final = 2

# What the next step is for.
ACTING: Final = 0
DEALING: Final = 1
OPENING: Final = 2
DRAWING: Final = 3
PICKING: Final = 4
PUTTING: Final = 5
TOPPING: Final = 6


class BasePosition(Position):
    def __init__(self, recall: i64, actions: i64, own: Side, other: Side) -> None:
        super().__init__(2)
        self.recall: i64 = recall
        # `own` is the side whose turn it is.
        self.own = own
        self.other = other
        self.phase: i64 = DEALING
        # Both players' turns count, from 1.
        self.turn: i64 = 0
        # In the set-up these count the cards dealt, and then those placed.
        self.actions: i64 = actions
        self.spent: i64 = 0
        # The card that a Pegasus holds.
        self.picked: i64 = NO_CARD

    def side(self, seat: i64) -> Side:
        return self.own if self.own.seat == seat else self.other

    def is_first_turn(self) -> bool:
        return self.turn <= 2

    def closed_lanes(self) -> i64:
        return lanes_with_front_in(self.own.figure | self.other.figure)
