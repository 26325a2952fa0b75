"""The steps that end a game at once, wherever the hidden cards are. No level overlooks them."""

from collections.abc import Iterator

from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE, OVER, Position

# A result is in plain sight if it comes about in so many deals of the hidden cards.
DEALS = 24
# So many draws and passes may lie between a step and its result.
MOST_STEPS = 12


class PlainSight:
    def __init__(self, view: View, dice: Dice) -> None:
        self.view, self.dice, self.deals = view, dice, [view.imagined]
        responses = view.game.title.responses
        self.passing = view.game.actions[responses.pass_step] if responses else None

    def wins(self) -> list[int]:
        """Also those that a response could still stop."""
        return [action for action in self.view.imagined.legal() if self._ends_in(True, action)]

    def loses(self, action: int) -> bool:
        return self._ends_in(False, action)

    def _ends_in(self, win: bool, action: int) -> bool:
        return all(self._result(deal, action) is win for deal in self._deals())

    def _deals(self) -> Iterator[Position]:
        for number in range(DEALS):
            if number == len(self.deals):
                self.deals.append(self.view.knowledge.guess(self.dice))
            yield self.deals[number]

    def _result(self, deal: Position, action: int) -> bool | None:
        """Whether the actor has won, if anyone has."""
        after = deal.copy()
        after.apply(action)
        for _ in range(MOST_STEPS):
            if after.actor == CHANCE:
                after.apply(after.random_action(self.dice))
            elif after.actor != OVER and self.passing is not None and self.passing in after.legal():
                after.apply(self.passing)
            else:
                break
        return has(after.winners, deal.actor) if after.winners else None
