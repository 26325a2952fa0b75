"""How good a step was, by what its seat could know."""

from typing import NamedTuple

from spieltisch.analysis.hints import reasons
from spieltisch.authoring.coach import Reason
from spieltisch.bots.ratings import ratings
from spieltisch.bots.trials import Rating
from spieltisch.core.game import View

# In standard errors: a gap that earns a second look, and one that the second look accepts as real.
SUSPECT = 1.5
PROVEN = 3.0
# Below this the playouts' own habits decide, however many there are.
LEAST_LOSS = 0.02
SECOND_LOOK = 2
MISTAKE_FROM, BLUNDER_FROM = 0.1, 0.2


class Verdict(NamedTuple):
    # The number of steps before it.
    at: int
    played: str
    # The expert's choice first.
    ratings: tuple[Rating, ...]
    # What speaks for that choice.
    reasons: tuple[Reason, ...] = ()

    @property
    def experts(self) -> Rating:
        return self.ratings[0]

    @property
    def best(self) -> Rating:
        """The expert's choice, unless the step played did better."""
        return self.taken if self.taken.chance > self.experts.chance else self.experts

    @property
    def noise(self) -> float:
        """The standard error of the difference between the best step's chance and that of the one played."""
        return 0.0 if self.best == self.taken else self.taken.noise

    @property
    def taken(self) -> Rating:
        return next(rating for rating in self.ratings if rating.step == self.played)

    @property
    def loss(self) -> float:
        """The chance of winning that the step gave away; 0 if that lies within the search's noise."""
        return self.gap_beyond(PROVEN)

    def gap_beyond(self, errors: float) -> float:
        gap = self.best.chance - self.taken.chance
        # A sure win is no estimate: nothing else can be as good.
        doubt = 0.0 if self.best.chance == 1 else errors * self.noise
        return gap if gap > max(doubt, LEAST_LOSS) else 0.0


def judge(view: View, played: str, effort: int) -> Verdict:
    """The verdict depends on the view and the step alone.

    Among many decisions some look bad by luck, so a step that looks bad is weighed again on new deals,
    and only the second look counts.
    """

    def look(seed: int, effort: int, *also: str) -> Verdict:
        rated = ratings(view, seed=seed, effort=effort, also=also)
        return Verdict(len(view.history), played, tuple(rated))

    verdict = look(0, effort, played)
    if verdict.gap_beyond(SUSPECT):
        verdict = look(1, SECOND_LOOK * effort, played, verdict.best.step)
    best, *rivals = (rating.step for rating in verdict.ratings)
    found = reasons(view, best, rivals if best == played else [played])
    return verdict._replace(reasons=tuple(Reason(kind, list(facts)) for kind, facts in found))
