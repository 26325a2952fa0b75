"""Where a game was decided for one seat, and whether by its own doing."""

from itertools import pairwise
from typing import NamedTuple

from spieltisch.analysis.reviews import Review
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.verdicts import BLUNDER_FROM, MISTAKE_FROM
from spieltisch.text.results import taken_over


class TurningPoint(NamedTuple):
    """A decision, and the seat's chance before and after the game turned there."""

    at: int
    before: float
    after: float
    # The decision itself made the difference, and not what followed it.
    mistake: bool


def result_for(timeline: Timeline, review: Review) -> float | None:
    """1 or 0. None while decisions are still to be weighed, or if the seat did not finish the game."""
    outcome, seat = timeline.outcome, review.seat
    weighed = review.skipped + len(review.verdicts) == len(timeline.decisions(seat))
    if not outcome or not weighed or seat in taken_over(timeline.record.stand_ins):
        return None
    return float(seat in outcome.winners)


def turning_point(timeline: Timeline, review: Review) -> TurningPoint | None:
    """The costliest mistake of a seat that did not win. Otherwise the largest swing towards the result.

    A swing must be as large as a mistake. A game that was long decided does not turn at its last move.
    """
    result, verdicts = result_for(timeline, review), review.verdicts
    worst = max(verdicts, key=lambda verdict: verdict.loss, default=None)
    if worst and worst.loss >= MISTAKE_FROM and result != 1:
        return TurningPoint(worst.at, worst.best.chance, worst.taken.chance, mistake=True)
    chances = [verdict.taken.chance for verdict in verdicts]
    # Resigning ends a game, but does not turn it.
    if result is not None and (timeline.state.outcome or len(chances) == 1):
        chances.append(result)
    swings = [
        TurningPoint(verdict.at, before, after, mistake=False)
        for verdict, (before, after) in zip(verdicts, pairwise(chances), strict=False)
    ]

    def size(swing: TurningPoint) -> float:
        rise = swing.after - swing.before
        return abs(rise) if result is None else rise if result else -rise

    largest = max(swings, key=size, default=None)
    return largest if largest and size(largest) >= MISTAKE_FROM else None


def lost_to_the_cards(timeline: Timeline, review: Review) -> bool:
    """Another won by the rules, though no decision was a mistake and all together make no blunder."""
    outcome, losses = timeline.state.outcome, [verdict.loss for verdict in review.verdicts]
    lost = bool(outcome and outcome.winners) and result_for(timeline, review) == 0
    return (
        lost and not review.skipped and max(losses, default=0) < MISTAKE_FROM and sum(losses) < BLUNDER_FROM
    )
