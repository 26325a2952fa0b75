"""OpenSpiel's Python ISMCTSBot in one of our seats. Its C++ twin crashes on any game written in Python."""

from spieltisch.core.extras import requires_extra

with requires_extra("openspiel"):
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

from spieltisch.adapters.openspiel import sample
from spieltisch.adapters.tensors import codec
from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.game import View

# It has no clock, so `seconds` cannot be kept.
DEFAULT_SIMULATIONS = 100
ROLLOUT_STEPS = 200
EXPLORATION = 2.0


class IsmctsBot(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        rng = np.random.RandomState(dice.below(2**31 - 1))
        state = sample(view, 0)
        evaluator = mcts.RandomRolloutEvaluator(1, rng, max_length=ROLLOUT_STEPS)
        # Its first simulation only expands the root.
        simulations = max(2, self.effort or DEFAULT_SIMULATIONS)
        searcher = ismcts.ISMCTSBot(state.get_game(), evaluator, EXPLORATION, simulations, random_state=rng)
        # Left to itself it would resample with dice of its own, unseeded.
        searcher.set_resampler(lambda root, player: root.resample_from_infostate(player, rng.uniform))
        return view.game.actions[codec(view.game).step(searcher.step(state))]
