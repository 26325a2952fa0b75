"""Every deal that fits a view, and its odds, by brute force and without the engine's events."""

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


def summed(runs):
    deals = Counter()
    for deal, odds in runs:
        if deal is not None:
            deals[deal] += odds
    return deals


class Oracle:
    """`odds` sums the runs of steps that end in each deal. A step weighs the cards it can be made with."""

    def __init__(self, seats, viewer):
        self.viewer, self.odds = viewer, {((),) * seats: 1}

    def follow(self, before, step, after):
        verb, *words = step.split()
        if verb == "card":
            # What is not on the open discard pile is in the deck or in a hand.
            unseen = Counter(
                card for heap in [before.deck, *map(before.hand, range(4))] for card in names_in(heap)
            )
            cards = words if self.viewer == before.drawer else unseen
            self.odds = summed(
                (changed(deal, before.drawer, more=[card]), odds * (unseen[card] - held.count(card)))
                for deal, odds in self.odds.items()
                for held in [sum(deal, ())]
                for card in cards
                if held.count(card) < unseen[card]
            )
        elif verb == "trade":
            seat, other = before.player, before.target
            seen = self.viewer in (seat, other)
            self.odds = summed(
                (changed(changed(deal, seat, [give], [take]), other, [take], [give]), odds)
                for deal, odds in self.odds.items()
                for give in deal[seat]
                for take in deal[other]
                if not seen or [give, take] == words
            )
        elif before.actor >= 0:
            discarded = names_in(before.hand(before.actor) - after.hand(before.actor))
            self.odds = summed(
                (changed(deal, before.actor, discarded), odds * ways)
                for deal, odds in self.odds.items()
                for ways in [deal[before.actor].count(discarded[0]) if discarded and verb != "redraw" else 1]
            )
        if after.phase == TRADING and self.viewer == after.player:
            shown = deal_of(after)[after.target]
            self.odds = {deal: odds for deal, odds in self.odds.items() if deal[after.target] == shown}


def shares(cards, sizes):
    """Each way to hand out so many of the cards to each seat, and how many ways look the same."""
    if not sizes:
        return {(): 1}
    return {
        (share, *rest): ways * more
        for share, ways in Counter(combinations(cards, sizes[0])).items()
        for rest, more in shares(changed((cards,), 0, share)[0], sizes[1:]).items()
    }


def odds_in(patterns):
    """Each deal that the engine's patterns allow, and the chance that they give it."""
    found = Counter()
    for pattern in patterns:
        deals = {tuple(tuple(sorted(names_in(pinned))) for pinned in pattern.pinned): 1}
        for pool, slots in zip(pattern.pools, pattern.slots, strict=True):
            sizes = [slots >> 4 * seat & 15 for seat in range(len(pattern.pinned))]
            deals = summed(
                (
                    tuple(tuple(sorted(cards + more)) for cards, more in zip(deal, share, strict=True)),
                    n * ways,
                )
                for share, ways in shares(tuple(sorted(names_in(pool))), sizes).items()
                for deal, n in deals.items()
            )
        whole = deals.total()
        for deal, ways in deals.items():
            found[deal] += pattern.weight * ways / whole
    return found


def deals_in(patterns):
    return set(odds_in(patterns))
