"""The bot that plays by a file of weights."""

import contextlib
import time
from functools import cache
from pathlib import Path
from typing import ClassVar

from threadpoolctl import ThreadpoolController

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.learned.network import features_for, network_of
from spieltisch.bots.learned.rollouts import RATED_STEPS, LearnedRollouts
from spieltisch.bots.learned.search import Search
from spieltisch.bots.learned.weights import Weights, check_fits, read_weights
from spieltisch.bots.trials import RIVALS
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game, View

# Each round has the effort of all before it. It has at least so many playouts, and at most so much effort.
FEWEST_PLAYOUTS, LARGEST_ROUND = 80, 4096
# Against the clock the first round is smaller, and shows how quick this machine is.
TIMING_ROUND = 96

_thread_pools = cache(ThreadpoolController)


def one_thread() -> contextlib.AbstractContextManager[object]:
    """The matrices are too small to gain from more, and idle threads would spin on other bots' cores."""
    limits: contextlib.AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limits


class LearnedBot(Adviser):
    """Its effort counts the positions that it appraises. With less than 4 it goes by its policy alone."""

    effort_of_a_deal = (1 + RIVALS) * RATED_STEPS

    def __init__(
        self,
        path: Path,
        seed: int | None = None,
        effort: int | None = None,
        seconds: float | None = None,
        weights: Weights | None = None,
    ) -> None:
        """With `weights`, the file is not read again."""
        super().__init__(seed, effort, seconds)
        self.path, self.weights = path, weights or read_weights(path)
        self.trained_for = self.weights.about.game

    def check_game(self, game: Game) -> None:
        check_fits(self.weights, self.path, features_for(game))

    def advice(self, view: View, dice: Dice) -> Advice:
        features = features_for(view.game)
        check_fits(self.weights, self.path, features)
        with one_thread():
            search = Search(network_of(self.weights, view.game.players), features, view, dice)
            began = time.monotonic()
            while search.run(self.next_round(search, began)):
                pass
        return Advice(search.ranking(), LearnedRollouts(search))

    def next_round(self, search: Search, began: float) -> int:
        spent, now = search.spent, time.monotonic()
        wanted = min(LARGEST_ROUND, max(FEWEST_PLAYOUTS * search.features.shortest_playout, spent))
        if self.effort is not None:
            return 0 if spent and now > self.cutoff else min(wanted, self.effort - spent)
        if not spent:
            return TIMING_ROUND
        return min(wanted, int(spent * (self.deadline - now) / max(now - began, 1e-3)))


shipped = cache(read_weights)


class LearnedExpert(LearnedBot):
    """A game's expert, whose weights come with the game."""

    file: ClassVar[Path]

    def __init__(
        self, seed: int | None = None, effort: int | None = None, seconds: float | None = None
    ) -> None:
        super().__init__(self.file, seed, effort, seconds, shipped(self.file))
