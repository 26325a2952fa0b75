"""Weighs decisions in the workers: one review at a time, in small batches, so that bots never wait long."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from spieltisch.analysis.reviews import Review, ReviewPlan, usual_effort
from spieltisch.analysis.verdicts import Verdict
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.replays import Replay
from spieltisch.live.workers import WorkerError
from spieltisch.tables.errors import TableError, too_busy

log = logging.getLogger(__name__)

MOST_ANALYSES = 8
# An analysis that no page has asked about for this long makes way for others.
ABANDONED_SECONDS = 15.0
BATCH_LIMIT_SECONDS = 60.0
# Part of a stored review's name. A new version makes the server weigh old games again.
REVIEW_VERSION = 1
STORED_REVIEW = TypeAdapter(Review)


class ReviewStatus(NamedTuple):
    """`stage` is "unasked", "waiting", "running", "failed" or "done"."""

    stage: str
    review: Review
    total: int = 0


@dataclass
class Analysis:
    plan: ReviewPlan
    verdicts: list[Verdict] = field(default_factory=list)
    stage: str = "waiting"
    asked: float = field(default_factory=time.monotonic)


class ReviewQueue:
    def __init__(self, registry: RoomRegistry) -> None:
        self.registry = registry
        self._analyses: dict[tuple[tuple[str, int], int], Analysis] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._lock = asyncio.Lock()

    async def progress(self, replay: Replay, seat: int) -> ReviewStatus:
        key = replay.key, seat
        looked_up = seat in replay.reviews or key in self._analyses
        if not looked_up and (stored := await self.registry.load_review(replay.id, _name(seat))):
            replay.reviews[seat] = STORED_REVIEW.validate_json(stored)
        if seat in replay.reviews:
            return ReviewStatus("done", replay.reviews[seat])
        if not (analysis := self._analyses.get(key)):
            return ReviewStatus("unasked", Review(seat, ()))
        analysis.asked = time.monotonic()
        return ReviewStatus(
            analysis.stage, analysis.plan.review(analysis.verdicts), len(analysis.plan.moments)
        )

    def begin(self, replay: Replay, seat: int) -> None:
        """Unless it is under way. One that failed begins again."""
        key = replay.key, seat
        if key in self._analyses and self._analyses[key].stage != "failed":
            return
        if len(self._tasks) >= MOST_ANALYSES:
            raise too_busy()
        self._analyses = {other: each for other, each in self._analyses.items() if each.stage != "failed"}
        analysis = self._analyses[key] = Analysis(ReviewPlan.of(replay.timeline, seat))
        task = asyncio.create_task(self._run(replay, analysis))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, replay: Replay, analysis: Analysis) -> None:
        plan = analysis.plan
        try:
            async with self._lock:
                await self._analyse(analysis)
            if len(analysis.verdicts) == len(plan.moments):
                review = plan.review(analysis.verdicts)
                text = STORED_REVIEW.dump_json(review).decode()
                await self.registry.save_review(replay.id, _name(plan.seat), text, plan.record.steps)
                replay.reviews[plan.seat] = review
        except (WorkerError, TableError) as error:
            log.warning("A review failed: %s", error)
            analysis.stage = "failed"
        else:
            del self._analyses[replay.key, plan.seat]

    async def _analyse(self, analysis: Analysis) -> None:
        analysis.stage = "running"
        plan, workers = analysis.plan, self.registry.workers
        numbers, size = range(len(plan.moments)), usual_effort(plan.record.game.title) // plan.effort
        batches = [numbers[start : start + size] for start in reversed(numbers[::size])]

        async def work() -> None:
            try:
                while batches and not self._abandoned(analysis):
                    done = await workers.run_in_background(
                        plan.verdicts, batches.pop(), seconds=BATCH_LIMIT_SECONDS
                    )
                    analysis.verdicts.extend(done)
            finally:
                batches.clear()

        for result in await asyncio.gather(*(work() for _ in range(workers.count)), return_exceptions=True):
            if result is not None:
                raise result

    def _abandoned(self, analysis: Analysis) -> bool:
        return len(self._tasks) > 1 and time.monotonic() > analysis.asked + ABANDONED_SECONDS

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def _name(seat: int) -> str:
    return f"{REVIEW_VERSION}-{seat}"
