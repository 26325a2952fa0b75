"""`openspiel-ismcts` for long games, where it needs half a minute or more a game.

    spieltisch arena hera-and-zeus --bots expert@100,benchmarks.ismcts:Quick@100 --games 50

It is the same search, by OpenSpiel's code and with the same settings. Only the random rollouts run in our
engine, and a node is known by what its player has seen since the root, not since the game began.
"""

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from spieltisch.adapters.ismcts import DEFAULT_SIMULATIONS, EXPLORATION, ROLLOUT_STEPS
from spieltisch.adapters.openspiel import sample
from spieltisch.adapters.tensors import codec, rewards
from spieltisch.bots.base import EngineBot
from spieltisch.core.events import seen_by
from spieltisch.core.game import outcome_of
from spieltisch.core.position import OVER


class Rollouts(mcts.RandomRolloutEvaluator):
    def __init__(self, dice):
        self.dice = dice

    def evaluate(self, state):
        position = state.state._position.copy()
        for _ in range(ROLLOUT_STEPS):
            if position.actor == OVER:
                break
            position.apply(position.random_action(self.dice))
        return rewards(state.state.game, outcome_of(position))


class Searcher(ismcts.ISMCTSBot):
    def get_state_key(self, state):
        ours, seat = state.state, state.current_player()
        return seat, ours._position.own_cards(seat), *(seen_by(seat, sight) for _, sight in ours._past)


class Quick(EngineBot):
    def action(self, view, dice):
        rng, state = np.random.RandomState(dice.below(2**31 - 1)), sample(view, 0)
        simulations = self.effort or DEFAULT_SIMULATIONS
        searcher = Searcher(state.get_game(), Rollouts(dice), EXPLORATION, simulations, random_state=rng)
        searcher.set_resampler(lambda root, player: root.resample_from_infostate(player, rng.uniform))
        return view.game.actions[codec(view.game).step(searcher.step(state))]
