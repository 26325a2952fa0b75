"""A step and its rivals, played to the end of the deal by rules of thumb on the same deals."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, percent
from spieltisch.bots.trials import standard_error
from spieltisch.core.bits import has, listed
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.twilight.bots.expert import weights_for
from spieltisch.games.twilight.bots.expert.deal import deal_of
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.bots.expert.root_search import TEMPERATURE
from spieltisch.games.twilight.bots.policy import TwilightPolicy
from spieltisch.games.twilight.coach.foresight import unplayed
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import CARDS, MULTIPLIERS, cult_of, score
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


class DealResult(NamedTuple):
    takes_this_trick: bool
    # The cards that each cult ends with, the asker's first.
    ours: int
    theirs: int


def rules_of_thumb(knowledge: TwilightKnowledge) -> Callable[[TwilightPosition, Dice], int]:
    """The expert's, which know only the printed deck, or else those of `easy`."""
    if knowledge.position.match.cards != CARDS:
        return TwilightPolicy(knowledge).easy_action
    policy = LearnedPolicy(weights_for(knowledge.position.seats))

    def choose(position: TwilightPosition, dice: Dice) -> int:
        deal = deal_of(position)
        return deal.action_of(policy.pick(deal, TEMPERATURE, dice))

    return choose


class PolicyTrials:
    def __init__(self, knowledge: TwilightKnowledge, cult: int, seed: int) -> None:
        self.knowledge, self.cult, self.seed = knowledge, cult, seed
        self.choose = rules_of_thumb(knowledge)

    def result(self, action: int, number: int) -> DealResult:
        dice = Dice(("reasons", self.seed, number))
        position = self.knowledge.sample(dice)
        taken = [position.taken(cult) for cult in range(2)]
        told: list[Event] = []
        position.log = told
        position.apply(action)
        while position.actor not in (CHANCE, OVER):
            position.apply(self.choose(position, dice))
        tricks = [event for event in told if event.kind in (events.TRICK_TAKEN, events.TRICK_WAITS)]
        for trick in tricks:
            _, place, _, *cards = trick.facts
            if trick.kind == events.TRICK_TAKEN:
                taken[cult_at(place)] |= cards[0] | cards[1]
        ours = tricks[0].kind == events.TRICK_TAKEN and cult_at(tricks[0].facts[1]) == self.cult
        return DealResult(ours, taken[self.cult], taken[1 - self.cult])

    def outlook(self, action: int) -> Reason:
        results = [self.result(action, number) for number in range(SAMPLES)]
        return Reason(
            "outlook", (percent(result.takes_this_trick for result in results), *self._points(results))
        )

    def differences(self, action: int, rivals: Sequence[int]) -> Iterator[Reason]:
        """In which the step does clearly better than some rival: the widest gap in odds, then the points."""
        if not rivals:
            return
        own, *others = ([self.result(step, n) for n in range(SAMPLES)] for step in (action, *rivals))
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
