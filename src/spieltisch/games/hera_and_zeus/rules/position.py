# mypyc: compiled
"""The rules put together: which steps are legal in a position, and taking one."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.base_position import BasePosition
from spieltisch.games.hera_and_zeus.rules.effects import resolve
from spieltisch.games.hera_and_zeus.rules.legal import chance_cards, chance_verb, legal_actions, random_step
from spieltisch.games.hera_and_zeus.rules.side import HERA, ZEUS, Side
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck, lose_by_no_action


@final
class HeraPosition(BasePosition):
    def copy(self) -> "HeraPosition":
        twin = HeraPosition(self.recall, self.actions, self.own.copy(), self.other.copy())
        twin.copy_standing(self)
        twin.phase, twin.turn, twin.picked = self.phase, self.turn, self.picked
        twin.spent = self.spent
        return twin

    def legal(self) -> list[int]:
        return legal_actions(self)

    def odds(self, action: i64) -> i64:
        if actions.CARD <= action < actions.DIONYSUS:
            return self.own.bags.count(chance_cards(self), action - chance_verb(self))
        return 1

    def apply(self, action: i64) -> None:
        resolve(self, action)
        if is_stuck(self):
            lose_by_no_action(self)

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        """The hand and the pile as bags, then the piece at each place."""
        side = self.side(seat)
        return (side.hand, side.pile, *[side.piece(place) for place in range(len(actions.PLACE_NAMES))])

    def random_action(self, dice: Dice) -> i64:
        return random_step(self, dice)


def before_the_deal(recall: i64, hand: i64, bags: Bags) -> HeraPosition:
    return HeraPosition(recall, hand, Side(HERA, bags), Side(ZEUS, bags))
