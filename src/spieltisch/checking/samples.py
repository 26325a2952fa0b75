"""A sample must be a game that could have happened, and that can be played on."""

import random
from collections.abc import Sequence

from spieltisch.checking.cards import cards_of
from spieltisch.checking.definition import overrides
from spieltisch.checking.fields import changed, fields
from spieltisch.checking.hindsight import Hindsight
from spieltisch.checking.knowledge import (
    CHANGES_KNOWLEDGE,
    SAMPLED_STEPS,
    follow,
    sample_of,
    sampled_cards,
    using_sample,
)
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, choices, hands_of
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.position import OVER, Knowledge, Position

STEPS_ON = 30
# So many samples that are all the same, and not the real game, are no accident.
SAME_SAMPLES = 300


class Samples:
    def __init__(self, traces: Sequence[Trace]) -> None:
        self.traces = traces
        # None for a game whose `own_cards` cannot be read as cards.
        self.hindsight: dict[Game, Hindsight | None] = {}

    def check(self, probe: Probe, trace: Trace) -> None:
        game = trace.game
        if game not in self.hindsight:
            cards = cards_of(probe, [other for other in self.traces if other.game == game])
            self.hindsight[game] = Hindsight(probe, cards) if cards else None
            probe.enter(game, trace.steps)
        moments = trace.moments(6, SAMPLED_STEPS)
        for viewer in trace.viewers(2):
            for moment, knowledge in follow(probe, trace, viewer, moments):
                position = sample_of(probe, knowledge, (trace.seed, moment))
                drawn = [("sample", position), ("sample", sample_of(probe, knowledge, trace.seed))]
                if overrides(knowledge, Knowledge, "sampler"):
                    sampler = probe.call(knowledge, "sampler", Dice(moment))
                    drawn[1] = "sampler", probe.typed("Position", sampler, "next")
                for method, sample in drawn:
                    with using_sample(probe, knowledge, method):
                        hands = hands_of(probe, game, sample)
                    hindsight = self.hindsight[game]
                    if hindsight and (objection := hindsight.objection(trace, moment, viewer, hands)):
                        raise probe.fault(knowledge, method, objection)
                _play_on(probe, trace, knowledge, position)
                if moment == moments[0]:
                    _check_variety(probe, trace, moment, knowledge)


def _play_on(probe: Probe, trace: Trace, knowledge: Knowledge, position: Position) -> None:
    rng, before = random.Random(trace.seed), fields(knowledge)
    with using_sample(probe, knowledge):
        for _ in range(STEPS_ON):
            if position.actor == OVER:
                break
            legal, odds = choices(probe, trace.game, position)
            probe.call(position, "apply", rng.choices(legal, odds or None)[0])
    if changed(before, fields(knowledge)):
        raise probe.fault(knowledge, "sample", CHANGES_KNOWLEDGE)


def _check_variety(probe: Probe, trace: Trace, moment: int, knowledge: Knowledge) -> None:
    first = sampled_cards(probe, trace, knowledge, 0)
    if first != trace.looks[moment].cards and all(
        sampled_cards(probe, trace, knowledge, seed) == first for seed in range(1, SAME_SAMPLES)
    ):
        problem = Phrase("Every sample has the same hands, and not the real ones. Deal them with dice.below.")
        raise probe.fault(knowledge, "sample", problem)
