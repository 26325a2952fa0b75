# mypyc: compiled
"""What a game tells the bots that play any game."""

from typing import Any, Generic

from mypy_extensions import i64, mypyc_attr
from typing_extensions import TypeVar

from spieltisch.core.bits import has, size
from spieltisch.core.dice import Dice
from spieltisch.core.position import Knowledge, Position

AnyPosition = TypeVar("AnyPosition", bound=Position, default=Any)


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy(Generic[AnyPosition]):
    """Made for one decision, from the knowledge of the seat that takes it. The defaults fit any game."""

    def __init__(self, knowledge: Knowledge[AnyPosition]) -> None:
        self.exploration = 0.7
        # Steps after which a playout is cut off and valued.
        self.playout_steps: i64 = 1000

    def candidates(self, position: AnyPosition) -> list[int]:
        """The legal actions of a seat that are worth searching: at least one."""
        return position.legal()

    def playout_action(self, position: AnyPosition, dice: Dice) -> i64:
        """A seat's action in the playouts of a search."""
        return position.random_action(dice)

    def easy_action(self, position: AnyPosition, dice: Dice) -> i64:
        """A seat's action by a beginner's rules of thumb."""
        return self.playout_action(position, dice)

    def at_horizon(self, position: AnyPosition) -> bool:
        """Whether a search should look no further, and ask for `value`."""
        return False

    def value(self, position: AnyPosition, seat: i64) -> float:
        """How well this seat stands, from 0 to 1."""
        return share_of_win(position, seat)


def share_of_win(position: Position, seat: i64) -> float:
    """Without a winner, all seats share."""
    if position.winners == 0:
        return 1.0 / float(position.seats)
    return 1.0 / float(size(position.winners)) if has(position.winners, seat) else 0.0
