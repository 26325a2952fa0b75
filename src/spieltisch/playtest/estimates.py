"""95% intervals and the sequential test. Shares come from running sums, so that no game needs to be kept."""

import bisect
import contextlib
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from spieltisch.core.errors import InputError, Phrase, quoted

Z = NormalDist().inv_cdf(0.975)
# The chance of each kind of wrong verdict, and Wald's bound for it.
RISK = 0.05
BOUND = math.log((1 - RISK) / RISK)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Shares:
    """Independent results between 0 and 1."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, share: float) -> "Shares":
        return Shares(self.count + 1, self.total + share, self.squares + share * share)

    def padded(self) -> tuple[float, float, float]:
        """Count, mean and variance with Z²/2 more results at 0 and at 1, so equal results leave doubt."""
        count = self.count + Z * Z
        mean = (self.total + Z * Z / 2) / count
        return count, mean, (self.squares + Z * Z / 2) / count - mean * mean

    def estimate(self) -> Estimate:
        """For wins and losses this is the interval of Agresti and Coull."""
        count, centre, variance = self.padded()
        reach = Z * math.sqrt(variance / count)
        return Estimate(self.total / self.count, max(0.0, centre - reach), min(1.0, centre + reach))


def share(results: Sequence[float]) -> Estimate:
    return Shares(len(results), sum(results), sum(result * result for result in results)).estimate()


def quantile(values: Sequence[float], below: float) -> Estimate:
    """Between two order statistics, which assumes nothing about the distribution."""
    count, ordered = len(values), [-math.inf, *sorted(values), math.inf]
    # The chance that at most so many of the values lie below the true quantile.
    at_most = list(itertools.accumulate(_binomial(count, some, below) for some in range(count + 1)))
    low, high = (bisect.bisect_left(at_most, tail) for tail in (RISK / 2, 1 - RISK / 2))
    return Estimate(ordered[math.ceil(count * below)], ordered[low], ordered[high + 1])


def _binomial(tries: int, hits: int, chance: float) -> float:
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    return math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log(1 - chance))


class Sprt(NamedTuple):
    """Wald's test of "the score is `low`" against "it is `high`", in its normal approximation."""

    low: float
    high: float

    @classmethod
    def parsed(cls, text: str) -> "Sprt":
        with contextlib.suppress(ValueError):
            low, high = map(float, text.split(","))
            if 0 < low < high < 1:
                return cls(low, high)
        raise InputError(
            Phrase(
                "--sprt takes two rising scores between 0 and 1, as in 0.5,0.55, not {text}.",
                text=quoted(text),
            )
        )

    def log_ratio(self, shares: Shares) -> float:
        excess = shares.total - shares.count * (self.low + self.high) / 2
        return (self.high - self.low) * excess / shares.padded()[2]

    def verdict(self, shares: Shares) -> str | None:
        ratio = self.log_ratio(shares)
        return "accepted" if ratio >= BOUND else "rejected" if ratio <= -BOUND else None
