"""What is certain about the end of a game, so that a rating need not estimate it."""

import pkgutil
from collections.abc import Iterator
from itertools import islice
from typing import Any, Generic

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.memory import GameKnowledge
from spieltisch.core.position import OVER, Position

# Where the hidden cards cannot be reasoned about, a result counts as sure once it holds in so many deals.
PROOF = 1000


class Foresight(Generic[GameKnowledge]):
    """Made for one decision. The defaults fit any game, and a game's own may see further."""

    def __init__(self, view: View[GameKnowledge]) -> None:
        self.view = view
        self._dice, self._deals = Dice("foresight"), list[Position]()

    def turns_left(self) -> int | None:
        """Until the game stops at a limit, this turn included. None if it has no limit on turns."""
        return None

    def wins(self, action: int) -> bool | None:
        """Whether the actor can then be sure to be among the winners, or not to be. None if it is open."""
        result = self.result_at_once(self.view.imagined, action)
        if result is None or any(self.result_at_once(deal, action) != result for deal in self.deals()):
            return None
        return result

    def first_steps(self) -> list[int]:
        """The legal actions with which a sure win may begin."""
        return self.view.imagined.legal()

    def deals(self, number: int = PROOF) -> Iterator[Any]:
        """The same ones each time, sampled only when they are reached."""
        yield from islice(self._deals, number)
        while len(self._deals) < number:
            self._deals.append(self.view.knowledge.guess(self._dice))
            yield self._deals[-1]

    @staticmethod
    def result_at_once(position: Position, action: int) -> bool | None:
        after = position.copy()
        after.apply(action)
        return has(after.winners, position.actor) if after.actor == OVER else None


def foresight_for(view: View) -> Foresight:
    name = view.game.title.foresight
    found: Foresight = (pkgutil.resolve_name(name) if name else Foresight)(view)
    return found
