"""The expert: a policy, a value and beliefs learned in self-play, and playouts that check the policy."""

import zlib
from functools import cache
from typing import Any

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.bots.expert.trial import Trial

WEIGHTS = "self-play.weights"
RATED_TURNS = 8


@cache
def weights() -> bytes:
    return zlib.decompress(shipped(__name__, WEIGHTS))


class Playouts:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def shuffle(self) -> None:
        self.deal = self.trial.beliefs.sample()

    def chance_after(self, action: int) -> float:
        return self.trial.play_out(self.deal, action, self.trial.dice.state, RATED_TURNS, 1.0)


class HeraExpert(Adviser):
    effort_of_a_deal = 4 * RATED_TURNS

    def advice(self, view: View[Any], dice: Dice) -> Advice:
        trial = Trial(view.knowledge, weights(), dice)
        if not trial.is_settled():
            self.spend(trial.work)
        return Advice(trial.ranking(), Playouts(trial))
