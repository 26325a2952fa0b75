# mypyc: compiled
"""One way in which the unseen cards can lie.

In a pattern each card of a hand is pinned (its name is known), old, or fresh. A fresh card is any card of
the current deck that has not turned up. At a reshuffle the deck is empty, so the fresh cards in all hands
are known together, though not who holds which: they become a pool of old cards.

Slots say how many cards of a pool each seat holds, in four bits a seat.
"""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit
from spieltisch.games.kafkas_halle.rules.cards import (
    MOST_COPIES,
    copies,
    distinct,
    first_card,
    kinds_in,
    nth_card,
    one,
    total,
)


def slot(seat: i64) -> i64:
    return bit(4 * seat)


def slots_of(slots: i64, seat: i64) -> i64:
    return (slots >> (4 * seat)) & 15


def add(numbers: list[int], index: i64, amount: i64) -> None:
    """Compiled, `+=` on an item would box the amount and add as Python does."""
    number: i64 = numbers[index]
    numbers[index] = number + amount


@final
class Pattern:
    """Pool 0 is the fresh one, and has the deck in it too. A pattern never changes once it is shared."""

    def __init__(self, pinned: list[int], pools: list[int], slots: list[int], weight: float) -> None:
        self.pinned = pinned
        self.pools = pools
        self.slots = slots
        self.weight = weight

    def branch(self, likelihood: float) -> "Pattern":
        return Pattern(self.pinned[:], self.pools[:], self.slots[:], self.weight * likelihood)

    def key(self) -> tuple[int, ...]:
        """Equal for patterns that allow the same deals in the same way."""
        return tuple(self.pinned + self.pools + self.slots)

    def pin(self, seat: i64, pool: i64, card: i64) -> None:
        add(self.pinned, seat, one(card))
        add(self.pools, pool, -one(card))
        add(self.slots, pool, -slot(seat))

    def holding(self, seat: i64, cards: i64, found: list["Pattern"]) -> None:
        """Add each way in which these cards can be among the seat's unpinned ones, with them pinned."""
        if cards == 0:
            found.append(self)
            return
        card = first_card(cards)
        for pool in range(len(self.pools)):
            ways = slots_of(self.slots[pool], seat) * copies(self.pools[pool], card)
            if ways:
                branch = self.branch(float(ways) / float(total(self.pools[pool]) * copies(cards, card)))
                branch.pin(seat, pool, card)
                branch.holding(seat, cards - one(card), found)

    def picking(self, seat: i64, card: i64, found: list["Pattern"]) -> None:
        """Add each way in which one card of the seat has this name, with it pinned. Each copy counts."""
        pinned = copies(self.pinned[seat], card)
        if pinned:
            found.append(self.branch(float(pinned)))
        self.holding(seat, one(card), found)

    def pass_on(self, source: i64, giver: i64, taker: i64) -> None:
        """A source is a pool, or for a pinned card its complement."""
        if source >= 0:
            add(self.slots, source, slot(taker) - slot(giver))
        else:
            add(self.pinned, giver, -one(~source))
            add(self.pinned, taker, one(~source))

    def sources(self, seat: i64) -> list[int]:
        """One for each name pinned in the seat's hand, and one for each pool that it holds cards of."""
        pinned = distinct(self.pinned[seat])
        sources: list[int] = [~nth_card(pinned, index) for index in range(total(pinned))]
        for pool in range(len(self.pools)):
            if slots_of(self.slots[pool], seat):
                sources.append(pool)
        return sources

    def cards_from(self, source: i64, seat: i64) -> i64:
        return slots_of(self.slots[source], seat) if source >= 0 else copies(self.pinned[seat], ~source)

    def hand_size(self, seat: i64) -> i64:
        return total(self.pinned[seat]) + slots_of(sum(self.slots), seat)

    def loosened(self, seat: i64, source: i64, card: i64) -> tuple[int, ...]:
        """The key of the wider pattern in which this card of the seat is just a fresh one."""
        wider = self.branch(1.0)
        if source < 0:
            add(wider.pinned, seat, -one(card))
        else:
            add(wider.pools, source, -one(card))
            add(wider.slots, source, -slot(seat))
        add(wider.pools, 0, one(card))
        add(wider.slots, 0, slot(seat))
        wider.normalise()
        return wider.key()

    def cover(self, patterns: dict[tuple[int, ...], "Pattern"]) -> list["Pattern"]:
        """Wider patterns that together allow all of this one's deals, if one loosened card finds them."""
        for seat in range(len(self.pinned)):
            for card in kinds_in(self.pinned[seat]):
                wider = patterns.get(self.loosened(seat, ~card, card))
                if wider is not None:
                    return [wider]
        for pool in range(1, len(self.pools)):
            for card in kinds_in(self.pools[pool]):
                found: list[Pattern] = []
                for seat in range(len(self.pinned)):
                    if slots_of(self.slots[pool], seat):
                        wider = patterns.get(self.loosened(seat, pool, card))
                        if wider is None:
                            break
                        found.append(wider)
                else:
                    return found
        return []

    def normalise(self) -> None:
        """Pin the old pools that leave no doubt, and put the others in order, so that equals meet."""
        kept = 1
        for pool in range(1, len(self.pools)):
            cards: i64 = self.pools[pool]
            slots: i64 = self.slots[pool]
            if not self.pins_outright(cards, slots):
                at = kept
                while at > 1 and self.pools[at - 1] > cards:
                    self.pools[at], self.slots[at] = self.pools[at - 1], self.slots[at - 1]
                    at -= 1
                self.pools[at], self.slots[at] = cards, slots
                kept += 1
        while len(self.pools) > kept:
            self.pools.pop()
            self.slots.pop()

    def pins_outright(self, cards: i64, slots: i64) -> bool:
        """An old pool with one name, or with one holder."""
        alike = total(distinct(cards)) == 1
        for seat in range(len(self.pinned)):
            held = slots_of(slots, seat)
            if held == total(cards):
                add(self.pinned, seat, cards)
                return True
            if alike:
                add(self.pinned, seat, held * distinct(cards))
        return alike

    def certain(self, seat: i64) -> i64:
        """The cards that the seat holds however the pools are dealt."""
        cards: i64 = self.pinned[seat]
        for pool in range(len(self.pools)):
            heap: i64 = self.pools[pool]
            elsewhere = total(heap) - slots_of(self.slots[pool], seat)
            while heap and elsewhere < MOST_COPIES:
                card = first_card(heap)
                cards += max(i64(0), copies(heap, card) - elsewhere) * one(card)
                heap -= copies(heap, card) * one(card)
        return cards
