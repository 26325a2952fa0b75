"""A step and its rivals, played to the end of the deal by the expert's policy on the same deals."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, percent
from spieltisch.bots.trials import standard_error
from spieltisch.core.bits import has, listed
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.games.twilight.coach.foresight import unplayed
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import DEAL
from spieltisch.games.twilight.rules.cards import MULTIPLIERS, cult_of, score
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


class DealResult(NamedTuple):
    takes_this_trick: bool
    # The cards that each cult ends with, the asker's first.
    ours: int
    theirs: int


class PolicyTrials:
    def __init__(self, view: View[TwilightKnowledge], cult: int, seed: int) -> None:
        self.view, self.knowledge, self.cult = view, view.knowledge, cult
        dice = Dice(("reasons", seed))
        self.deals = [self.knowledge.sample(dice) for _ in range(SAMPLES)]
        self.luck = dice.below(1 << 30)
        self.results = cache(self._results)

    def _results(self, action: int) -> list[DealResult]:
        # A server needs the coach too, but NumPy only in its workers.
        from spieltisch.games.twilight.bots.expert import played_on

        return [*map(self._result, self.deals, played_on(self.view, self.deals, action, self.luck))]

    def _result(self, deal: TwilightPosition, actions: list[int]) -> DealResult:
        position = deal.copy()
        taken = [position.taken(cult) for cult in range(2)]
        told: list[Event] = []
        position.log = told
        for action in takewhile(lambda action: action < DEAL, actions):
            position.apply(action)
        tricks = [event for event in told if event.kind in (events.TRICK_TAKEN, events.TRICK_WAITS)]
        for trick in tricks:
            _, place, _, *cards = trick.facts
            if trick.kind == events.TRICK_TAKEN:
                taken[cult_at(place)] |= cards[0] | cards[1]
        ours = tricks[0].kind == events.TRICK_TAKEN and cult_at(tricks[0].facts[1]) == self.cult
        return DealResult(ours, taken[self.cult], taken[1 - self.cult])

    def outlook(self, action: int) -> Reason:
        results = self.results(action)
        return Reason(
            "outlook", (percent(result.takes_this_trick for result in results), *self._points(results))
        )

    def differences(self, action: int, rivals: Sequence[int]) -> Iterator[Reason]:
        """In which the step does clearly better than some rival: the widest gap in odds, then the points."""
        if not rivals:
            return
        own, *others = map(self.results, (action, *rivals))
        tried = list(zip(rivals, others, strict=True))
        gaps = [gap for rival, results in tried for gap in self._gaps(own, rival, results)]
        if gaps:
            yield max(gaps, key=lambda gap: gap[0])[1]
        for rival, results in tried:
            leads, rival_leads = self._leads(own), self._leads(results)
            if fmean(leads) - fmean(rival_leads) > max(1, 2 * standard_error(leads, rival_leads)):
                yield Reason("points", (*self._points(own), rival, *self._points(results)))
                return

    def _gaps(
        self, own: list[DealResult], rival: int, others: list[DealResult]
    ) -> Iterator[tuple[int, Reason]]:
        """Each with its weight: a sanctuary counts by its multiplier, and this trick as one."""
        position = self.knowledge.position
        share, other = (percent(result.takes_this_trick for result in results) for results in (own, others))
        if share - other >= TELLING_GAP and share < 100:
            yield share - other, Reason("trick-odds", (share, rival, other))
        for card in listed(unplayed(position) | position.trick | position.waiting):
            if MULTIPLIERS[card]:
                share, other = (
                    percent(has(result.ours, card) for result in results) for results in (own, others)
                )
                # Of six sanctuaries one would often show a small gap by luck.
                if share - other >= 2 * TELLING_GAP and share < 100:
                    kind = "home-odds" if cult_of(card) == self.cult else "capture-odds"
                    yield (share - other) * MULTIPLIERS[card], Reason(kind, (card, share, rival, other))

    def _leads(self, results: list[DealResult]) -> list[float]:
        return [int(score(ours, self.cult) - score(theirs, 1 - self.cult)) for _, ours, theirs in results]

    def _points(self, results: list[DealResult]) -> tuple[int, int]:
        return (
            round(fmean(int(score(result.ours, self.cult)) for result in results)),
            round(fmean(int(score(result.theirs, 1 - self.cult)) for result in results)),
        )
