# mypyc: compiled
"""Deals unseen cards by rejection. A try may fail, and those that succeed come by their odds."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.rules.cards import (
    RANKS,
    at_least,
    below,
    between,
    copies,
    count,
    lowest,
    nth_card,
    one,
)
from spieltisch.games.detonator.rules.position import DetonatorPosition


@final
class Trial:
    """Deals one hand that has no leftover, after the earlier ones, from the ranks that it can hold."""

    def __init__(self, seat: i64, holding: Holding, pool: i64, earlier: list[Holding]) -> None:
        self.seat: i64 = seat
        self.holding = holding
        low, high = holding.unseen.least(), holding.unseen.greatest()
        if below(pool, low) == 0:
            low = 0
        if at_least(pool, high + 1) == 0:
            high = RANKS - 1
        self.low: i64 = low
        self.high: i64 = high
        # The most cards of these ranks that the earlier hands can leave. Picking one that is gone fails, or
        # else deals that leave few would come too often.
        most = count(between(pool, low, high))
        for other in earlier:
            inside = other.unseen.reaching(low) - other.unseen.able_to_reach(high + 1)
            if inside > 0:
                most -= inside
        self.most: i64 = most

    def succeeds(self, position: DetonatorPosition, dice: Dice) -> bool:
        """A shuffle gives u cards of a rank by 1 / u!. With s identified, 1 in C(u + s, s) of those stays."""
        holding = self.holding
        cards = between(position.stock, self.low, self.high)
        available = count(cards)
        hand: i64 = 0
        for taken in range(holding.unseen.size):
            index = dice.below(self.most - taken)
            if index >= available - taken:
                return False
            rank = nth_card(cards - hand, index)
            hand += one(rank)
            held, shown = copies(hand, rank), copies(holding.identified, rank)
            if shown and dice.below(held + shown) >= held:
                return False
        position.set_hand(self.seat, hand)
        position.stock -= hand
        return lowest(hand) != holding.not_lowest and holding.unseen.admits(hand)


def trials_for(holdings: list[Holding], pool: i64, seats: list[int], dealt: list[int]) -> list[Trial]:
    """For these seats in their order, once the others were dealt."""
    earlier = [holdings[seat] for seat in dealt]
    trials: list[Trial] = []
    for seat in seats:
        trials.append(Trial(seat, holdings[seat], pool, earlier))
        earlier.append(holdings[seat])
    return trials


def all_succeed(trials: list[Trial], position: DetonatorPosition, dice: Dice) -> bool:
    done: i64 = 0
    while done < len(trials) and trials[done].succeeds(position, dice):
        done += 1
    return done == len(trials)
