"""The verdicts on all of one seat's decisions, and the work of reaching them."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.verdicts import SearchBudget, Verdict, judge
from spieltisch.core.record import Record

COSTLIEST = 3
# Without an effort, a first look takes this long, and all the first looks of a long game share a budget.
DECISION_SECONDS = 0.15
GAME_SECONDS = 30.0
MOST_DECISIONS = 1000


class Review(NamedTuple):
    """It is stored as a JSON array, so its fields, and those of its parts, must keep their order."""

    seat: int
    verdicts: tuple[Verdict, ...]
    # How many decisions at the start of a very long game were not weighed.
    skipped: int = 0

    def mistakes(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.loss]

    def costliest(self) -> list[Verdict]:
        return sorted(self.mistakes(), key=lambda verdict: -verdict.loss)[:COSTLIEST]

    def verdict_at(self, at: int) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.at == at), None)


class ReviewPlan(NamedTuple):
    """The work on one seat's decisions. It can be sent to any process, and done there in any order."""

    record: Record
    seat: int
    moments: list[int]
    skipped: int
    budget: SearchBudget

    @classmethod
    def of(cls, timeline: Timeline, seat: int, effort: int | None = None) -> "ReviewPlan":
        moments = timeline.decisions(seat)
        if effort is not None:
            return cls(timeline.record, seat, moments, 0, SearchBudget(effort))
        weighed = moments[-MOST_DECISIONS:]
        seconds = min(DECISION_SECONDS, GAME_SECONDS / max(1, len(weighed)))
        return cls(timeline.record, seat, weighed, len(moments) - len(weighed), SearchBudget(seconds=seconds))

    def verdict(self, number: int) -> Verdict:
        at = self.moments[number]
        return judge(_timeline(self.record).view(at, self.seat), self.record.steps[at], self.budget)

    def verdicts(self, numbers: range) -> list[Verdict]:
        return [self.verdict(number) for number in numbers]

    def review(self, verdicts: list[Verdict]) -> Review:
        return Review(self.seat, tuple(sorted(verdicts)), self.skipped)


# A worker gets the same record with every batch.
_timeline = lru_cache(maxsize=1)(Timeline)
