"""Ratings from a round robin on shared deals, with 95% intervals. It needs no NumPy, like the arena.

The model is Luce's: a side wins in proportion to its strength. With two sides that is Bradley and Terry's,
or Elo's. It depends on each bot's total score alone. All games of a deal have the same cards, so the
intervals take the totals of one deal as one sample.
"""

import math
from collections.abc import Sequence
from itertools import combinations

from spieltisch.playtest.estimates import Estimate, Z

Vector = list[float]
Matrix = list[Vector]

ELO = 400 / math.log(10)
# Each bot is given this much of a deal as won and as lost, so that a clean sweep has a finite rating.
PRIOR = 0.5
# So many deals scatter as single games would, so that results that are all alike leave doubt.
DOUBT = 3
# Newton's method squares the error, so the step after one this short would not show.
PRECISION = 3e-4
MOST_ROUNDS = 200


def elo_ratings(deals: int, sides: int, totals: Sequence[float], products: Matrix) -> list[Estimate]:
    """Their mean is 0.

    A bot's result in a deal is the sum of its scores against each other bot. `totals` sums these results
    over the deals, and `products` their products for each two bots.
    """
    model = Model(deals, sides, totals)
    best = model.fit([0.0] * len(totals))[0]
    curvature, found = model.slopes(best)[1], []
    for bot, rating in enumerate(best):
        influence = solved(curvature, [model.contrast(bot)])[0]
        variance = influence[bot]
        scatter = sum(weight * dot(row, influence) for weight, row in zip(influence, products, strict=True))
        scatter = max(0.0, scatter - dot(totals, influence) ** 2 / deals) * deals / max(1, deals - 1)
        scatter += model.prior_scatter(best, influence) + DOUBT * variance / model.weight
        # The profile likelihood, scaled from the model's variance to the one that was seen.
        level = model.likelihood(best) - Z * Z / 2 * scatter / variance
        reach = Z * math.sqrt(scatter)
        low, high = (model.bound(best, bot, rating + side * reach, level) for side in (-1, 1))
        found.append(Estimate(ELO * rating, ELO * low, ELO * high))
    return found


class Model:
    """Ratings are logarithms of strength here."""

    def __init__(self, deals: int, sides: int, totals: Sequence[float]) -> None:
        self.size = len(totals)
        self.pairs = list(combinations(range(self.size), 2))
        self.prior = PRIOR / (self.size - 1)
        self.weight = deals + 2 * self.prior
        self.totals = [total + PRIOR for total in totals]
        # Each bot of a pair plays alone against the rest in half of the games, and is the rest in the others.
        self.odds = (math.log(sides - 1), -math.log(sides - 1))

    def contrast(self, bot: int) -> Vector:
        return [(other == bot) - 1 / self.size for other in range(self.size)]

    def chances(self, lead: float) -> Vector:
        return [(1 + math.tanh((lead + odds) / 2)) / 2 for odds in self.odds]

    def likelihood(self, ratings: Vector) -> float:
        """Its logarithm, less a constant."""
        spread = sum(
            ratings[b] + softplus(ratings[a] - ratings[b] + odds) for a, b in self.pairs for odds in self.odds
        )
        return dot(self.totals, ratings) - self.weight * spread / 2

    def slopes(self, ratings: Vector) -> tuple[Vector, Matrix]:
        """The likelihood's gradient and curvature. The 1 in each cell holds the mean rating at 0."""
        gradient, curvature = list(self.totals), [[1.0] * self.size for _ in ratings]
        for a, b in self.pairs:
            chances = self.chances(ratings[a] - ratings[b])
            gradient[a] -= self.weight * sum(chances) / 2
            gradient[b] -= self.weight * (1 - sum(chances) / 2)
            bend = self.weight * sum(chance * (1 - chance) for chance in chances) / 2
            for one, other in ((a, b), (b, a)):
                curvature[one][one] += bend
                curvature[one][other] -= bend
        return gradient, curvature

    def prior_scatter(self, ratings: Vector, influence: Vector) -> float:
        scatter = 0.0
        for a, b in self.pairs:
            score = sum(self.chances(ratings[a] - ratings[b])) / 2
            scatter += self.prior * (score**2 + (1 - score) ** 2) * (influence[a] - influence[b]) ** 2
        return scatter

    def fit(self, ratings: Vector, bot: int | None = None, held: float = 0.0) -> tuple[Vector, float]:
        """By Newton's method, perhaps with one bot's rating held. Then also the likelihood's slope in it."""
        pull = 0.0
        for _ in range(MOST_ROUNDS):
            gradient, curvature = self.slopes(ratings)
            step, influence = solved(curvature, [gradient, self.contrast(bot or 0)])
            if bot is not None:
                pull = (ratings[bot] + step[bot] - held) / influence[bot]
                step = [free - pull * weight for free, weight in zip(step, influence, strict=True)]
            # A longer step can overshoot where the likelihood is flat.
            length = max(map(abs, step))
            ratings = [rating + part / max(1.0, length) for rating, part in zip(ratings, step, strict=True)]
            if length < PRECISION:
                break
        return ratings, pull

    def bound(self, ratings: Vector, bot: int, guess: float, level: float) -> float:
        """The bot's rating, on the guess's side, at which the best likelihood falls to the level."""
        for _ in range(MOST_ROUNDS):
            ratings, slope = self.fit(ratings, bot, guess)
            step = (level - self.likelihood(ratings)) / slope
            guess += step
            if abs(step) < PRECISION:
                break
        return guess


def softplus(value: float) -> float:
    return max(value, 0.0) + math.log1p(math.exp(-abs(value)))


def dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def solved(matrix: Matrix, sides: Matrix) -> Matrix:
    """For each right-hand side. The matrix is positive definite, so no rows need to be exchanged."""
    rows = [[*row, *(side[index] for side in sides)] for index, row in enumerate(matrix)]
    for index in range(len(rows)):
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [[cell - row[index] * part for cell, part in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [[row[len(matrix) + side] for row in rows] for side in range(len(sides))]
