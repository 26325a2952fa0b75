"""Every deal that a viewer must think possible, by brute force and without the engine's events."""

from collections import Counter
from itertools import combinations

from spieltisch.games.kafkas_halle.rules.position import TRADING
from tests.games.kafkas_halle.referee import names_in


def changed(deal, seat, less=(), more=()):
    """None if the hand lacks one of the cards to take from it."""
    cards = list(deal[seat])
    for card in less:
        if card not in cards:
            return None
        cards.remove(card)
    return (*deal[:seat], tuple(sorted([*cards, *more])), *deal[seat + 1 :])


def deal_of(position):
    return tuple(tuple(sorted(names_in(position.hand(seat)))) for seat in range(position.seats))


class Oracle:
    def __init__(self, seats, viewer):
        self.viewer, self.deals = viewer, {((),) * seats}

    def follow(self, before, step, after):
        verb, *words = step.split()
        if verb == "card":
            # What is not on the open discard pile is in the deck or in a hand.
            unseen = Counter(
                card for heap in [before.deck, *map(before.hand, range(4))] for card in names_in(heap)
            )
            cards = words if self.viewer == before.drawer else unseen
            self.deals = {
                changed(deal, before.drawer, more=[card])
                for deal in self.deals
                for held in [sum(deal, ())]
                for card in cards
                if held.count(card) < unseen[card]
            }
        elif verb == "trade":
            seat, other = before.player, before.target
            seen = self.viewer in (seat, other)
            self.deals = {
                changed(changed(deal, seat, [give], [take]), other, [take], [give])
                for deal in self.deals
                for give in set(deal[seat])
                for take in set(deal[other])
                if not seen or [give, take] == words
            }
        elif before.actor >= 0:
            discarded = names_in(before.hand(before.actor) - after.hand(before.actor))
            self.deals = {changed(deal, before.actor, discarded) for deal in self.deals} - {None}
        if after.phase == TRADING and self.viewer == after.player:
            self.deals = {deal for deal in self.deals if deal[after.target] == deal_of(after)[after.target]}


def shares(cards, sizes):
    """Each way to hand out so many of the cards to each seat."""
    if not sizes:
        return [()]
    return [
        (share, *rest)
        for share in set(combinations(cards, sizes[0]))
        for rest in shares(changed((cards,), 0, share)[0], sizes[1:])
    ]


def deals_in(patterns):
    """All that the engine's patterns allow."""
    found = set()
    for pattern in patterns:
        deals = {tuple(tuple(sorted(names_in(pinned))) for pinned in pattern.pinned)}
        for pool, slots in zip(pattern.pools, pattern.slots, strict=True):
            sizes = [slots >> 4 * seat & 15 for seat in range(len(pattern.pinned))]
            deals = {
                tuple(tuple(sorted(cards + more)) for cards, more in zip(deal, share, strict=True))
                for share in shares(tuple(sorted(names_in(pool))), sizes)
                for deal in deals
            }
        found |= deals
    return found
