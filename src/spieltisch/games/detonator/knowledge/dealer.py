# mypyc: compiled
"""Deals the unseen cards of all hands from one pool, each deal that fits by its odds.

Chance gives out cards in batches: a hand at the start, or the cards drawn before a take-up. A deal's odds are
in proportion to the product of 1 / n! over all batches and ranks, where n is the batch's number of that rank,
those since identified included. What no hand gets counts as one more batch.

The dealer goes through the ranks from the highest down. All that matters to the lower ranks is a tally: how
many cards each hand has got, and how many of its leftover. So the odds are summed once for each tally.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.knowledge.trial import all_succeed, trials_for
from spieltisch.games.detonator.rules.cards import RANKS, below, between, copies, count, one
from spieltisch.games.detonator.rules.position import DetonatorPosition

# A tally has two counters a seat, of seven bits each. With the seventh free, one subtraction compares all.
COUNTER: Final = 7
SEAT: Final = 2 * COUNTER
GUARDS: Final = 0x81020408102040
# Beyond this many tallies, hands without bounds are dealt by trial instead.
MOST_TALLIES: Final = 400
# Each hidden hand makes the sums many times dearer, and so multiplies the tries that are worth making first.
FEWEST_TRIES: Final = 8
TRIES_A_HAND: Final = 4


def factorial(number: i64) -> float:
    product = 1.0
    for factor in range(2, number + 1):
        product *= float(factor)
    return product


def within(tally: i64, limit: i64) -> bool:
    return ((limit | GUARDS) - tally) & GUARDS == GUARDS


@final
class Share:
    """One way to share out the cards of a rank, and the least and the greatest tally that may result."""

    def __init__(self, tally: i64, size: i64, odds: float, least: i64, most: i64) -> None:
        self.tally: i64 = tally
        self.size: i64 = size
        self.odds = odds
        self.least: i64 = least
        self.most: i64 = most


@final
class Branch:
    """A share that leads to whole deals. The branches from one tally form a list."""

    def __init__(self, tally: i64, odds: float, lower: "Branch | None", other: "Branch | None") -> None:
        self.tally: i64 = tally
        # Of all deals through this branch and the others after it.
        self.odds = odds
        self.lower = lower
        self.other = other


@final
class Dealer:
    def __init__(self, holdings: list[Holding], pool: i64, most_tallies: i64 = MOST_TALLIES) -> None:
        self.holdings = holdings
        self.pool: i64 = pool
        self.by_trial = dealt_by_trial(holdings, pool, most_tallies)
        counted = [
            seat for seat in range(len(holdings)) if holdings[seat].unseen.size and seat not in self.by_trial
        ]
        self.trials = trials_for(holdings, pool, self.by_trial, counted)
        self.shares = [self.ways_to_share(rank, counted) for rank in range(RANKS)]
        self.branches: list[dict[int, Branch | None]] = [{} for _ in range(RANKS)]
        self.end = Branch(0, 1.0, None, None)
        # None if no deal fits.
        self.top = self.branches_from(RANKS - 1, 0, sum([holdings[seat].unseen.size for seat in counted]))
        self.shares.clear()
        self.branches.clear()

    def ways_to_share(self, rank: i64, seats: list[int]) -> list[Share]:
        available = copies(self.pool, rank)
        shares = [Share(0, 0, 1.0, 0, 0)]
        for seat in seats:
            parts = ways_to_take(self.holdings[seat], rank, available, SEAT * seat)
            shares = [
                Share(a.tally + b.tally, a.size + b.size, a.odds * b.odds, a.least + b.least, a.most + b.most)
                for a in shares
                for b in parts
                if a.size + b.size <= available
            ]
        for share in shares:
            share.odds /= factorial(available - share.size)
        return shares

    def branches_from(self, rank: i64, tally: i64, wanted: i64) -> Branch | None:
        if rank < 0:
            return self.end
        known = self.branches[rank]
        found = known.get(tally, self.end)
        if found is not self.end:
            return found
        first: Branch | None = None
        odds = 0.0
        needed = wanted - count(below(self.pool, rank))
        for share in self.shares[rank]:
            after = tally + share.tally
            if share.size >= needed and within(share.least, after) and within(after, share.most):
                lower = self.branches_from(rank - 1, after, wanted - share.size)
                if lower is not None:
                    odds += share.odds * lower.odds
                    first = Branch(share.tally, odds, lower, first)
        known[tally] = first
        return first

    def deal(self, position: DetonatorPosition, dice: Dice) -> None:
        """Put the unseen cards of each hand into it, and the rest of the pool into the stock."""
        self.deal_counted(position, dice)
        while not all_succeed(self.trials, position, dice):
            self.deal_counted(position, dice)

    def deal_counted(self, position: DetonatorPosition, dice: Dice) -> None:
        position.hand_0 = position.hand_1 = position.hand_2 = position.hand_3 = 0
        branch = self.top
        rank: i64 = RANKS
        while rank:
            rank -= 1
            assert branch is not None, "the true cards fit, so some deal does"
            other = branch.other
            if other is not None:
                mark = dice.fraction() * branch.odds
                while other is not None and other.odds > mark:
                    branch = other
                    other = branch.other
            tally, card = branch.tally, one(rank)
            position.hand_0 += (tally & 15) * card
            position.hand_1 += (tally >> SEAT & 15) * card
            position.hand_2 += (tally >> 2 * SEAT & 15) * card
            position.hand_3 += (tally >> 3 * SEAT & 15) * card
            branch = branch.lower
        position.stock = self.pool - position.hand_0 - position.hand_1 - position.hand_2 - position.hand_3


@final
class QuickDealer:
    """Tries its luck before it sums the odds. It does so for each deal, so none depends on those before."""

    def __init__(self, holdings: list[Holding], pool: i64) -> None:
        self.holdings = holdings
        self.pool: i64 = pool
        self.dealer: Dealer | None = None
        # Narrow hands first, while their cards are still there.
        widths: list[tuple[int, int]] = []
        tries: i64 = FEWEST_TRIES
        for seat in range(len(holdings)):
            unseen = holdings[seat].unseen
            if unseen.size:
                widths.append((int(count(between(pool, unseen.least(), unseen.greatest()))), seat))
                tries *= 0 if holdings[seat].leftover.size else TRIES_A_HAND
        self.tries: i64 = tries
        self.trials = trials_for(holdings, pool, [width[1] for width in sorted(widths)], [])

    def deal(self, position: DetonatorPosition, dice: Dice) -> None:
        position.hand_0 = position.hand_1 = position.hand_2 = position.hand_3 = 0
        for _ in range(self.tries):
            position.stock = self.pool
            if all_succeed(self.trials, position, dice):
                return
        self.summed().deal(position, dice)

    def summed(self) -> Dealer:
        dealer = self.dealer
        if dealer is None:
            dealer = self.dealer = Dealer(self.holdings, self.pool)
        return dealer


def ways_to_take(holding: Holding, rank: i64, available: i64, shift: i64) -> list[Share]:
    """One hand's part of a share. Any card of the rank, also an identified one, may be of the leftover."""
    unseen, leftover = holding.unseen, holding.leftover
    least = unseen.reaching(rank) + (leftover.reaching(rank) << COUNTER)
    parts: list[Share] = []
    for taken in range(min(available, unseen.size) + 1):
        room = unseen.able_to_reach(rank)
        if taken and rank == holding.not_lowest:
            room = min(room, unseen.size - 1)
        most = room + (leftover.able_to_reach(rank) << COUNTER)
        held = taken + copies(holding.identified, rank)
        for old in range(min(held, leftover.size) + 1):
            odds = 1.0 / (factorial(copies(holding.identified_earlier, rank) + old) * factorial(held - old))
            parts.append(
                Share((taken + (old << COUNTER)) << shift, taken, odds, least << shift, most << shift)
            )
    return parts


def dealt_by_trial(holdings: list[Holding], pool: i64, most_tallies: i64) -> list[int]:
    """Seats without bounds: those where no trial fails, and while tallies are too many the next best."""
    tallies: i64 = 1
    for holding in holdings:
        tallies *= holding.unseen.size + 1
    seats: list[int] = []
    for shown, seat in sorted([(count(holdings[seat].identified), seat) for seat in range(len(holdings))]):
        holding = holdings[seat]
        if holding.unseen.size and holding.takes_any(pool) and (shown == 0 or tallies > most_tallies):
            seats.append(seat)
            tallies //= holding.unseen.size + 1
    return seats
