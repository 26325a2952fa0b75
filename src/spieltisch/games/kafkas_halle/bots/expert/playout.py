# mypyc: compiled
"""Playing on from a position, with every seat taking its first choice."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.bots.expert.evaluator import Evaluator
from spieltisch.games.kafkas_halle.bots.expert.features import Features
from spieltisch.games.kafkas_halle.rules.actions import ALLOW, DRAW
from spieltisch.games.kafkas_halle.rules.cards import any_card, one, total
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, KafkaPosition

# Each turn draws from its own part of the stack, so that a redraw does not change the luck of later turns.
CARDS_A_TURN: Final = 7


@final
class Playout:
    """Cards come from `stack`, an order of the deck, and by the dice once that is used up."""

    def __init__(self, evaluator: Evaluator, position: KafkaPosition, stack: list[int], dice: Dice) -> None:
        self.evaluator, self.position, self.stack, self.dice = evaluator, position, stack, dice
        self.first_turn: i64 = position.turns
        self.taken: i64 = 0
        self.left: i64 = len(stack)
        self.decisions: i64 = 0
        # What each seat has drawn since it last chose. Values leave these cards out, as `foreseen` does.
        self.fresh = [0, 0, 0, 0]

    def take(self, action: i64) -> None:
        """The step, with its draws and answers."""
        position = self.position
        for seat in range(position.seats):
            self.fresh[seat] = 0
        self.decisions += 1
        position.apply(action)
        while position.actor == CHANCE or (position.actor != OVER and position.phase == ANSWERING):
            if position.actor == CHANCE:
                card = self.next_card()
                self.fresh[position.drawer] += one(card)
                position.apply(DRAW + card)
            elif not position.can_veto():
                position.apply(ALLOW)
            else:
                self.fresh[position.actor] = 0
                position.apply(self.evaluator.first_choice(position))

    def next_card(self) -> i64:
        if self.left == 0:
            return any_card(self.position.deck, self.dice)
        length: i64 = len(self.stack)
        index = CARDS_A_TURN * (self.position.turns - self.first_turn) % length
        while has(self.taken, index):
            index = 0 if index + 1 == length else index + 1
        self.taken |= bit(index)
        self.left -= 1
        return self.stack[index]

    def value(self, seat: i64) -> float:
        fresh: i64 = self.fresh[seat]
        return self.evaluator.value(self.position, seat, self.position.hand(seat) - fresh, total(fresh))

    def features(self, seat: i64) -> Features:
        fresh: i64 = self.fresh[seat]
        hand = self.position.hand(seat) - fresh
        return Features(self.evaluator.network, self.position, seat, hand, total(fresh))
