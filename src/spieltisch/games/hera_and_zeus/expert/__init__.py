"""The expert: a policy, a value and beliefs learned in self-play, and playouts that check the policy."""

import zlib
from functools import cache
from importlib.resources import files

from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.view import View
from spieltisch.games.hera_and_zeus.expert.trial import Trial
from spieltisch.games.hera_and_zeus.sightings import knowledge_of

WEIGHTS = "self-play.weights"
EFFORT_OF_A_DEAL = 10


@cache
def weights() -> bytes:
    return zlib.decompress(files(__name__).joinpath(WEIGHTS).read_bytes())


class HeraExpert(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        trial = Trial(knowledge_of(view), weights(), dice)
        if not trial.is_settled():
            self.spend(trial.go_on, EFFORT_OF_A_DEAL)
        return trial.best_action()
