"""Every bot against every other, on the same deals."""

from dataclasses import astuple, dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

from spieltisch.core.errors import InputError, Phrase
from spieltisch.lab.elo import Matrix, Vector, elo_ratings
from spieltisch.lab.experiment import Experiment, Rotation
from spieltisch.playtest.estimates import Shares
from spieltisch.playtest.playing import Clock

MOST_BOTS = 30


@dataclass(frozen=True)
class Results:
    count: int
    unfinished: int
    # The first bot's scores in each pair.
    pairs: list[Shares]
    clocks: list[Clock]
    # Each bot's scores in the deal that is being played, summed; and over whole deals, the sums' products.
    in_deal: Vector
    products: Matrix

    def numbers(self) -> list[Any]:
        return list(astuple(self))


@dataclass(frozen=True)
class Tournament(Experiment[Results]):
    # The bots as they were named.
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 2 <= len(self.bots) <= MOST_BOTS:
            raise InputError(
                Phrase("Name 2 to {most} bots, as in --bots search,easy,random.", most=MOST_BOTS)
            )
        super().__post_init__()

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    @property
    def games_a_rotation(self) -> int:
        """With more than two sides, each bot of a pair has its turn alone against the other."""
        return 2 if len(self.sides) == 2 else 2 * len(self.sides)

    @property
    def rotations(self) -> int:
        return self.deals * len(self.pairs)

    def name(self, bot: int) -> str:
        return self.names[bot]

    def record_name(self, number: int, turn: int) -> str:
        deal, pair = divmod(number, len(self.pairs))
        return "{:06}-{}v{}_{}".format(deal, *self.pairs[pair], turn)

    def rotation(self, number: int) -> Rotation:
        deal, pair = divmod(number, len(self.pairs))
        a, b = self.pairs[pair]
        there = self.play(deal, a, b)
        if len(self.sides) == 2:
            return there
        back = self.play(deal, b, a)
        return Rotation(
            (there.share + 1 - back.share) / 2,
            there.unfinished + back.unfinished,
            there.records + back.records,
            (there.clocks[0].plus(back.clocks[1]), there.clocks[1].plus(back.clocks[0])),
            back.sources,
        )

    def standing(self, numbers: list[Any] | None = None) -> Results:
        size = len(self.bots)
        blank: list[Any] = [0, 0, [()] * len(self.pairs), [()] * size, [0.0] * size, [[0.0] * size] * size]
        count, unfinished, pairs, clocks, in_deal, products = numbers or blank
        pairs, clocks = [Shares(*pair) for pair in pairs], [Clock(*clock) for clock in clocks]
        return Results(count, unfinished, pairs, clocks, in_deal, products)

    def after(self, standing: Results, rotation: Rotation) -> Results:
        pair = standing.count % len(self.pairs)
        pairs, clocks, in_deal = list(standing.pairs), list(standing.clocks), list(standing.in_deal)
        pairs[pair] = pairs[pair].plus(rotation.share)
        scores = rotation.share, 1 - rotation.share
        for bot, score, clock in zip(self.pairs[pair], scores, rotation.clocks, strict=True):
            in_deal[bot] += score
            clocks[bot] = clocks[bot].plus(clock)
        unfinished = standing.unfinished + rotation.unfinished
        standing = Results(standing.count + 1, unfinished, pairs, clocks, in_deal, standing.products)
        if pair + 1 < len(self.pairs):
            return standing
        products = [
            [product + one * other for product, other in zip(row, in_deal, strict=True)]
            for row, one in zip(standing.products, in_deal, strict=True)
        ]
        return replace(standing, in_deal=[0.0] * len(in_deal), products=products)

    def result(self, standing: Results) -> dict[str, Any]:
        """Of a finished tournament. All but `bots` lists the best bot first."""
        size, scores = len(self.bots), {}
        for (a, b), shares in zip(self.pairs, standing.pairs, strict=True):
            score, low, high = shares.estimate()
            scores[a, b] = {"score": score, "interval": [low, high]}
            scores[b, a] = {"score": 1 - score, "interval": [1 - high, 1 - low]}
        totals = [0.0] * size
        for (a, b), shares in zip(self.pairs, standing.pairs, strict=True):
            totals[a] += shares.total
            totals[b] += shares.count - shares.total
        ratings = elo_ratings(self.deals, len(self.sides), totals, standing.products)
        order = sorted(range(size), key=lambda bot: -totals[bot])
        clocks = [standing.clocks[bot] for bot in order]
        return self.terms() | {
            "games": standing.count * self.games_a_rotation,
            "games_a_pair": self.deals * self.games_a_rotation,
            "deals": self.deals,
            "unfinished": standing.unfinished,
            "ratings": [
                {
                    "bot": self.names[bot],
                    "rating": _tenths(ratings[bot].value),
                    "interval": [_tenths(ratings[bot].low), _tenths(ratings[bot].high)],
                    "score": totals[bot] / self.deals / (size - 1),
                }
                for bot in order
            ],
            "cross_table": [[scores.get((a, b)) for b in order] for a in order],
            "seconds_a_move": [clock.seconds / clock.moves if clock.moves else None for clock in clocks],
        }


def _tenths(rating: float) -> float:
    """Finer digits would depend on the machine's logarithms. The sum turns -0.0 into 0.0."""
    return round(rating, 1) + 0.0
