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

ROLLOUT_STEPS = 200
EXPLORATION = 2.0


class IsmctsBot(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        rng = np.random.RandomState(dice.below(2**31 - 1))
        state = sample(view, 0)
        evaluator = mcts.RandomRolloutEvaluator(1, rng, max_length=ROLLOUT_STEPS)
        # Its own loop has no clock, so we run the simulations.
        searcher = ismcts.ISMCTSBot(state.get_game(), evaluator, EXPLORATION, 0, random_state=rng)
        # Left to itself it would resample with dice of its own, unseeded.
        searcher.set_resampler(lambda root, player: root.resample_from_infostate(player, rng.uniform))
        root = searcher.create_new_node(state)

        def simulate(count: int) -> None:
            for _ in range(count):
                searcher.run_simulation(searcher.sample_root_state(state))

        # The first simulation only expands the root, so there must be a second.
        if self.effort in (None, 1):
            simulate(1)
        self.spend(simulate, batch_size=1)
        numbers, chances = zip(*searcher.get_final_policy(state, root), strict=True)
        return view.game.actions[codec(view.game).step(rng.choice(numbers, p=chances))]
