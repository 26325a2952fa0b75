# mypyc: compiled
"""The rules and the rules of thumb, put together as the position that the core asks for."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.rules import choices, steps
from spieltisch.games.hera_and_zeus.rules.cards import count
from spieltisch.games.hera_and_zeus.rules.effects import resolve
from spieltisch.games.hera_and_zeus.rules.table import Table
from spieltisch.games.hera_and_zeus.rules.turns import is_stuck, lose_for_want_of_a_step


@final
class HeraPosition(Table):
    def copy(self) -> "HeraPosition":
        twin = HeraPosition(self.recall, self.own.copy(), self.other.copy())
        twin.copy_standing(self)
        twin.phase, twin.turn, twin.picked = self.phase, self.turn, self.picked
        twin.actions, twin.spent = self.actions, self.spent
        return twin

    def legal(self) -> list[int]:
        return choices.legal(self)

    def odds(self, action: i64) -> i64:
        if steps.CARD <= action < steps.DIONYSUS:
            return count(choices.chances_cards(self), action - choices.chances_verb(self))
        return 1

    def apply(self, action: i64) -> None:
        resolve(self, action)
        if is_stuck(self):
            lose_for_want_of_a_step(self)

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        """The hand and the pile as bags, then the piece at each place."""
        side = self.side(seat)
        return (side.hand, side.pile, *[side.piece(place) for place in range(len(steps.PLACE_NAMES))])

    def random_action(self, dice: Dice) -> i64:
        return choices.random_step(self, dice)
