"""The verdicts on all of one seat's decisions, and the work of reaching them."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch._build import WHY_INTERPRETED
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.verdicts import Verdict, judge
from spieltisch.core.record import Record
from spieltisch.core.title import Title

COSTLIEST = 3
# Simulations for a first look at a decision, where the search is compiled and where it is not.
# Never a time, or a busy machine would find fewer mistakes.
COMPILED_EFFORT, INTERPRETED_EFFORT = 6000, 400
# A game with more decisions shares the effort of this many among them.
FULL_DECISIONS = 200
MOST_DECISIONS = 1000


def usual_effort(title: Title) -> int:
    return COMPILED_EFFORT if title.expert and not WHY_INTERPRETED else INTERPRETED_EFFORT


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
    effort: int

    @classmethod
    def of(cls, timeline: Timeline, seat: int, effort: int | None = None) -> "ReviewPlan":
        moments = timeline.decisions(seat)
        if effort is not None:
            return cls(timeline.record, seat, moments, 0, effort)
        weighed = moments[-MOST_DECISIONS:]
        shared = usual_effort(timeline.game.title) * FULL_DECISIONS // max(FULL_DECISIONS, len(weighed))
        return cls(timeline.record, seat, weighed, len(moments) - len(weighed), shared)

    def verdict(self, number: int) -> Verdict:
        at = self.moments[number]
        return judge(_timeline(self.record).view(at, self.seat), self.record.steps[at], self.effort)

    def verdicts(self, numbers: range) -> list[Verdict]:
        return [self.verdict(number) for number in numbers]

    def review(self, verdicts: list[Verdict]) -> Review:
        return Review(self.seat, tuple(sorted(verdicts)), self.skipped)


# A worker gets the same record with every batch.
_timeline = lru_cache(maxsize=1)(Timeline)
