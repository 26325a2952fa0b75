"""A study's games as tables of estimates, with a column for each variant."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spieltisch.core.extras import requires_extra
from spieltisch.lab.study import GameResult, Study
from spieltisch.playtest.estimates import Estimate, Shares

with requires_extra("study"):
    import numpy as np
    from scipy import stats

# One variant's games, by deal.
Column = Sequence[GameResult]


class Statistic(NamedTuple):
    """An estimate for each variant that has one, and how far each later variant lies from the first."""

    label: str
    estimates: list[Estimate | None]
    changes: list[Estimate | None]
    is_share: bool = False


def share(results: Sequence[float]) -> Estimate:
    return Shares(len(results), sum(results), sum(result * result for result in results)).estimate()


def change_of_share(differences: Sequence[float]) -> Estimate:
    return Estimate(*(2 * bound - 1 for bound in share([(difference + 1) / 2 for difference in differences])))


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, which one value leaves unbounded."""
    centre = float(np.mean(values))
    if len(values) < 2:
        return Estimate(centre, -np.inf, np.inf)
    reach = stats.t.ppf(0.975, len(values) - 1) * float(np.std(values, ddof=1)) / len(values) ** 0.5
    return Estimate(centre, centre - reach, centre + reach)


def quantile(values: Sequence[float], below: float) -> Estimate:
    """Between two order statistics, which assumes nothing about the distribution."""
    ordered = [-np.inf, *sorted(values), np.inf]
    low, high = stats.binom.ppf([0.025, 0.975], len(values), below).astype(int)
    return Estimate(float(np.quantile(values, below, method="inverted_cdf")), ordered[low], ordered[high + 1])


def ratio(tops: Sequence[int], bottoms: Sequence[int]) -> Estimate | None:
    """Of the two sums, with games as the independent units (the delta method)."""
    if not any(bottoms):
        return None
    value, scale = sum(tops) / sum(bottoms), sum(bottoms) / len(bottoms)
    return mean([value + (top - value * bottom) / scale for top, bottom in zip(tops, bottoms, strict=True)])


class Findings:
    def __init__(self, study: Study, deals: Sequence[Sequence[GameResult]]) -> None:
        self.study = study
        self.columns: list[Column] = list(zip(*deals, strict=True))
        self.kinds = sorted({kind for rows in deals for row in rows for kind in row.counts})

    def counts(self, kind: str) -> list[list[int]]:
        return [[row.counts[kind] for row in column] for column in self.columns]

    def lengths(self, unit: str) -> list[Statistic]:
        quantiles = {"Shortest tenth, up to": 0.1, "Median": 0.5, "Longest tenth, from": 0.9}
        return [
            _compared("Mean", self.counts(unit), is_share=False),
            *(
                Statistic(label, [quantile(values, below) for values in self.counts(unit)], [])
                for label, below in quantiles.items()
            ),
        ]

    def wins(self) -> list[Statistic]:
        games = [variant.game for variant in self.study.variants]
        lines = []
        for side in sorted({side for game in games for side in game.sides}):
            won = [
                [side[0] in row.outcome.winners for row in column] if side in game.sides else None
                for game, column in zip(games, self.columns, strict=True)
            ]
            label = f"Seat {side[0]}" if len(side) == 1 else "Seats " + " and ".join(map(str, side))
            lines.append(_compared(label, won, is_share=True))
        return [*lines, self._share_of("Nobody", lambda row: not row.outcome.winners)]

    def endings(self) -> list[Statistic]:
        reasons = sorted({row.outcome.reason for column in self.columns for row in column})
        return [self._ending(reason) for reason in reasons]

    def events(self) -> list[Statistic]:
        return [_compared(kind, self.counts(kind), is_share=False) for kind in self.kinds]

    def rates(self, unit: str) -> list[Statistic]:
        return [
            Statistic(kind, list(map(ratio, self.counts(kind), self.counts(unit))), [])
            for kind in self.kinds
            if kind != unit
        ]

    def _ending(self, reason: str) -> Statistic:
        return self._share_of(reason, lambda row: row.outcome.reason == reason)

    def _share_of(self, label: str, holds: Callable[[GameResult], bool]) -> Statistic:
        return _compared(label, [[holds(row) for row in column] for column in self.columns], is_share=True)


def _compared(label: str, columns: Sequence[Sequence[float] | None], is_share: bool) -> Statistic:
    """Variants play the same deals, so their differences are taken deal by deal."""
    estimate, change = (share, change_of_share) if is_share else (mean, mean)
    first, *others = columns
    changes = [
        change([b - a for a, b in zip(first, other, strict=True)]) if first and other else None
        for other in others
    ]
    return Statistic(label, [estimate(column) if column else None for column in columns], changes, is_share)
