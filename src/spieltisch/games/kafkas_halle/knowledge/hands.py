# mypyc: compiled
"""What can be known of the hands: every pattern that fits, each with its likelihood.

Patterns branch where a card that turns up may have been old or fresh, and where a trade was not seen.
They meet again as old cards leave the hands, so their number does not grow with the length of the game.

Exact hands have the odds of a player who picks one of their cards at random. The others allow the same deals
with fewer patterns and rough odds: either seat of a game for two then always has exactly one.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.kafkas_halle.knowledge.patterns import Pattern, add, slot, slots_of
from spieltisch.games.kafkas_halle.rules.cards import any_card, copies, one, total, without
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

# Only so that no weight is rounded to zero.
LEAST_WEIGHT: Final = 1e-100
# Up to this many patterns are kept as they come.
PRUNE_ABOVE: Final = 100


@final
class Hands:
    """It never changes: each event makes a new one."""

    def __init__(self, patterns: list[Pattern], is_exact: bool = False) -> None:
        self.patterns = patterns
        self.is_exact = is_exact
        self._running_weights: list[float] | None = None

    @property
    def running_weights(self) -> list[float]:
        weights = self._running_weights
        if weights is None:
            weights = self._running_weights = running([pattern.weight for pattern in self.patterns])
        return weights

    def drawn_unseen(self, seat: i64) -> "Hands":
        found = [pattern.branch(1.0) for pattern in self.patterns]
        for pattern in found:
            add(pattern.slots, 0, slot(seat))
        return Hands(found, self.is_exact)

    def drawn(self, seat: i64, card: i64) -> "Hands":
        found: list[Pattern] = []
        for pattern in self.patterns:
            fresh: i64 = pattern.pools[0]
            if copies(fresh, card):
                branch = pattern.branch(float(copies(fresh, card)) / float(total(fresh)))
                add(branch.slots, 0, slot(seat))
                branch.pin(seat, 0, card)
                found.append(branch)
        return merged(found, self.is_exact)

    def holding(self, seat: i64, cards: i64) -> list[Pattern]:
        """New patterns, with these cards pinned in the seat's hand."""
        found: list[Pattern] = []
        for pattern in self.patterns:
            if unpinned := without(cards, pattern.pinned[seat]):
                pattern.holding(seat, unpinned, found)
            else:
                found.append(pattern.branch(1.0))
        return found

    def picking(self, seat: i64, card: i64) -> list[Pattern]:
        """New patterns, with the card that the seat picked pinned. A pinned copy covers the other ways."""
        if not self.is_exact:
            return self.holding(seat, one(card))
        found: list[Pattern] = []
        for pattern in self.patterns:
            pattern.picking(seat, card, found)
        return found

    def seen(self, seat: i64, hand: i64) -> "Hands":
        return merged(self.holding(seat, hand), self.is_exact)

    def discarded(self, seat: i64, card: i64) -> "Hands":
        found = self.picking(seat, card)
        for pattern in found:
            add(pattern.pinned, seat, -one(card))
        return merged(found, self.is_exact)

    def redrew(self, seat: i64, hand: i64) -> "Hands":
        found = self.holding(seat, hand)
        for pattern in found:
            add(pattern.pinned, seat, -hand)
        return merged(found, self.is_exact)

    def traded(self, seat: i64, other: i64, give: i64, take: i64) -> "Hands":
        found = merged(self.picking(seat, give), self.is_exact).picking(other, take)
        for pattern in found:
            pattern.pass_on(~give, seat, other)
            pattern.pass_on(~take, other, seat)
        return merged(found, self.is_exact)

    def traded_unseen(self, seat: i64, other: i64) -> "Hands":
        found: list[Pattern] = []
        for pattern in self.patterns:
            offered = pattern.sources(other)
            for give in pattern.sources(seat):
                for take in offered:
                    branch = pattern.branch(
                        float(pattern.cards_from(give, seat) * pattern.cards_from(take, other))
                    )
                    branch.pass_on(give, seat, other)
                    branch.pass_on(take, other, seat)
                    found.append(branch)
        return merged(found, self.is_exact)

    def reshuffled(self, deck: i64) -> "Hands":
        found = [pattern.branch(1.0) for pattern in self.patterns]
        for pattern in found:
            pattern.pools.insert(0, deck)
            pattern.slots.insert(0, 0)
        return merged(found, self.is_exact)

    def certain(self, seat: i64) -> i64:
        """The cards that the seat holds in every deal that fits."""
        cards = self.patterns[0].certain(seat)
        for index in range(1, len(self.patterns)):
            if cards:
                cards -= without(cards, self.patterns[index].certain(seat))
        return cards

    def deal(self, position: KafkaPosition, dice: Dice) -> None:
        """Replace the position's hands and deck."""
        pattern = self.patterns[pick(self.running_weights, dice)]
        for seat in range(position.seats):
            pinned: i64 = pattern.pinned[seat]
            position.add_to_hand(seat, pinned - position.hand(seat))
        for pool in range(len(pattern.pools)):
            cards: i64 = pattern.pools[pool]
            for seat in range(position.seats):
                for _ in range(slots_of(pattern.slots[pool], seat)):
                    card = one(any_card(cards, dice))
                    cards -= card
                    position.add_to_hand(seat, card)
            if pool == 0:
                position.deck = cards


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


def merged(found: list[Pattern], is_exact: bool) -> Hands:
    """The patterns must not be shared yet."""
    if len(found) == 1:
        found[0].normalise()
        found[0].weight = 1.0
        return Hands(found, is_exact)
    patterns: dict[tuple[int, ...], Pattern] = {}
    whole = 0.0
    for pattern in found:
        pattern.normalise()
        whole += pattern.weight
        first = patterns.setdefault(pattern.key(), pattern)
        if first is not pattern:
            first.weight += pattern.weight
    kept = pruned(patterns) if len(patterns) > PRUNE_ABOVE and not is_exact else list(patterns.values())
    for pattern in kept:
        pattern.weight = max(pattern.weight / whole, LEAST_WEIGHT)
    return Hands(kept, is_exact)


def approximated(hands: Hands) -> Hands:
    """One pattern that keeps the certain cards and takes all others for fresh. Every deal still fits it."""
    some = hands.patterns[0]
    pinned: list[int] = []
    fresh: i64 = sum(some.pools) + sum(some.pinned)
    slots: i64 = 0
    for seat in range(len(some.pinned)):
        certain = hands.certain(seat)
        pinned.append(certain)
        fresh -= certain
        slots += (some.hand_size(seat) - total(certain)) * slot(seat)
    return Hands([Pattern(pinned, [fresh], [slots], 1.0)])


def thinned(hands: Hands, limit: i64) -> Hands:
    """At most so many patterns. Light ones stay in proportion to their weight, and stand for the rest."""
    if len(hands.patterns) <= limit:
        return hands
    least = hands.running_weights[-1] / float(limit)
    kept: list[Pattern] = []
    owed = least / 2.0
    for pattern in hands.patterns:
        if pattern.weight >= least:
            kept.append(pattern)
            continue
        owed += pattern.weight
        if owed >= least:
            owed -= least
            kept.append(pattern.branch(least / pattern.weight))
    return Hands(kept, hands.is_exact)


def pruned(patterns: dict[tuple[int, ...], Pattern]) -> list[Pattern]:
    """Without those that others cover. The same deals stay possible, but their odds get rougher."""
    kept: list[Pattern] = []
    # Narrow patterns first, so that weight is handed on before its heir is judged.
    for pattern in sorted(patterns.values(), key=fresh_cards):
        cover = pattern.cover(patterns)
        for wider in cover:
            wider.weight += pattern.weight / float(len(cover))
        if not cover:
            kept.append(pattern)
    return kept


def fresh_cards(pattern: Pattern) -> int:
    return total(pattern.pools[0])


def before_the_deal(seats: i64, deck: i64) -> Hands:
    return Hands([Pattern([0] * int(seats), [deck], [0], 1.0)])
