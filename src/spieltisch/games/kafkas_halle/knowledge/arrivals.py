# mypyc: compiled
"""What the order of a seat's draws and discards says about the odds of its unknown cards.

Patterns take a discard for any one card of the hand, so a hand with two of that name would count twice. But
the step is the same. To count it once, say that it is always the oldest card of that name. Then the name is
ruled out for each card that came before it, and a deal is kept only if it heeds that.
"""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has
from spieltisch.core.dice import Dice
from spieltisch.games.kafkas_halle.rules.cards import any_card, copies, one, total


@final
class Orders:
    """For each way that the discards can have gone: the names ruled out for each unknown card, oldest first.

    The names are bit sets. Younger cards, for which nothing is ruled out, are left off.
    """

    def __init__(self, weights: dict[tuple[int, ...], float]) -> None:
        self.ruled_out = list(weights)
        self.running_weights = running(list(weights.values()))
        self.weights = weights

    def after(self, card: i64, unknown: i64) -> "Orders":
        """One of so many unknown cards turns out to have this name."""
        weights: dict[tuple[int, ...], float] = {}
        for ruled_out, weight in self.weights.items():
            older: list[int] = []
            for index in range(unknown):
                names: i64 = ruled_out[index] if index < len(ruled_out) else 0
                if not has(names, card):
                    key = tuple(older) + ruled_out[index + 1 :]
                    weights[key] = weights.get(key, 0.0) + weight
                older.append(names | bit(card))
        return Orders(weights)

    def keeps(self, cards: i64, dice: Dice) -> bool:
        for names in self.ruled_out[pick(self.running_weights, dice)]:
            card = any_card(cards, dice)
            if has(names, card):
                return False
            cards -= one(card)
        return True


@final
class Discard:
    """An unknown card that left a hand. Its orders are worked out when a sample first needs them."""

    def __init__(self, earlier: "Discard | None", card: i64, unknown: i64) -> None:
        self.earlier = earlier
        self.card: i64 = card
        self.unknown: i64 = unknown
        self.cached: Orders | None = None

    def orders(self) -> Orders:
        orders = self.cached
        if orders is None:
            before = Orders({(): 1.0}) if self.earlier is None else self.earlier.orders()
            orders = self.cached = before.after(self.card, self.unknown)
        return orders


@final
class Arrivals:
    """One seat's hand since it was last shown, traded unseen or kept over a reshuffle. It never changes."""

    def __init__(self, known: i64, last: Discard | None = None) -> None:
        self.known: i64 = known
        self.last = last

    def gaining(self, card: i64) -> "Arrivals":
        return Arrivals(self.known + one(card), self.last)

    def losing(self, card: i64, held: i64) -> "Arrivals":
        if copies(self.known, card):
            return Arrivals(self.known - one(card), self.last)
        return Arrivals(self.known, Discard(self.last, card, held - total(self.known)))

    def keeps(self, hand: i64, dice: Dice) -> bool:
        return self.last is None or self.last.orders().keeps(hand - self.known, dice)


def running(weights: list[float]) -> list[float]:
    sums: list[float] = []
    reached = 0.0
    for weight in weights:
        reached += weight
        sums.append(reached)
    return sums


def pick(running_weights: list[float], dice: Dice) -> i64:
    low: i64 = 0
    high: i64 = len(running_weights) - 1
    if high:
        mark = dice.fraction() * running_weights[high]
        while low < high:
            middle = (low + high) >> 1
            if running_weights[middle] > mark:
                high = middle
            else:
                low = middle + 1
    return low
