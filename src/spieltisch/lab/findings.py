"""A study's games as tables of estimates, with a column for each variant."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spieltisch.authoring.study import DECISIONS, study_terms
from spieltisch.core.extras import requires_extra
from spieltisch.lab.study import Deal, GameResult, Study, Variant
from spieltisch.playtest.estimates import Estimate, quantile, share
from spieltisch.playtest.figures import Figures
from spieltisch.playtest.summary import Row, Sentence, Summary
from spieltisch.text.words import Words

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


def change_of_share(differences: Sequence[float]) -> Estimate:
    return Estimate(*(2 * bound - 1 for bound in share([(difference + 1) / 2 for difference in differences])))


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, which one value leaves unbounded."""
    centre = float(np.mean(values))
    if len(values) < 2:
        return Estimate(centre, -np.inf, np.inf)
    reach = stats.t.ppf(0.975, len(values) - 1) * float(np.std(values, ddof=1)) / len(values) ** 0.5
    return Estimate(centre, centre - reach, centre + reach)


def ratio(tops: Sequence[int], bottoms: Sequence[int]) -> Estimate | None:
    """Of the two sums, with games as the independent units (the delta method)."""
    if not any(bottoms):
        return None
    value, scale = sum(tops) / sum(bottoms), sum(bottoms) / len(bottoms)
    return mean([value + (top - value * bottom) / scale for top, bottom in zip(tops, bottoms, strict=True)])


class Findings:
    def __init__(self, study: Study, deals: Sequence[Deal]) -> None:
        self.study = study
        self.columns: list[Column] = list(zip(*(deal.rows for deal in deals), strict=True))
        self.kinds = sorted({kind for deal in deals for row in deal.rows for kind in row.counts})
        title = study.variants[0].game.title
        self.terms, self._summary = study_terms(title), Summary(title, Words("en"))
        self.unit = next(kind for kind in (study.unit, self.terms.unit, DECISIONS) if kind in self.kinds)
        results = dict(zip(study.series, zip(*(deal.results for deal in deals), strict=True), strict=True))
        self._figures = {
            variant: Figures.of(variant.game, *(results[series] for series in study.series_of(variant)))
            for variant in study.summarised
        }

    def sentences(self, variant: Variant) -> list[Sentence]:
        other = self.study.reference(variant)
        return self._summary.sentences(self._figures[variant], self._figures[other] if other else None)

    def summary(self) -> list[Row]:
        """The workshop's figures."""
        rows = self._summary.rows(list(self._figures.values()))
        return [row for row in rows if any(row.estimates)]

    def name(self, kind: str) -> str:
        return self.terms.events.get(kind) or kind.replace("-", " ").capitalize()

    def named_kinds(self) -> list[str]:
        """Those that the game has words for, if it has any."""
        return [kind for kind in self.terms.events if kind in self.kinds] or self.kinds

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
            lines.append(_compared(self._summary.side(side), won, is_share=True))
        return [*lines, self._share_of("Nobody", lambda row: not row.outcome.winners)]

    def endings(self) -> list[Statistic]:
        reasons = sorted({row.outcome.reason for column in self.columns for row in column})
        return [self._ending(reason) for reason in reasons]

    def events(self) -> list[Statistic]:
        return [_compared(self.name(kind), self.counts(kind), is_share=False) for kind in self.named_kinds()]

    def rates(self, unit: str) -> list[Statistic]:
        return [
            Statistic(self.name(kind), list(map(ratio, self.counts(kind), self.counts(unit))), [])
            for kind in self.named_kinds()
            if kind != unit
        ]

    def _ending(self, reason: str) -> Statistic:
        return self._share_of(
            self.terms.endings.get(reason, reason), lambda row: row.outcome.reason == reason
        )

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
