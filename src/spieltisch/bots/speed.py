"""How fast the engine plays and searches, on one core."""

import itertools
import random
import time
from collections.abc import Callable

from spieltisch.bots.base import BATCH_SIZE
from spieltisch.bots.search import tree_for
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game, View
from spieltisch.core.position import play_out

SIMULATIONS_A_SEARCH = 1024


def rate(work: Callable[[], int], seconds: float) -> float:
    """Units of work for each second of processor time, which other programs disturb little."""
    done, began, deadline = 0, time.process_time(), time.monotonic() + seconds
    while time.monotonic() < deadline or time.process_time() == began:
        done += work()
    return done / (time.process_time() - began)


def steps_per_second(game: Game, seconds: float) -> float:
    """In whole games of random steps, chance's included."""
    dice = Dice("bench")
    return rate(lambda: sum(play_out(game.new_position(), dice) for _ in range(10)), seconds)


def first_decision(game: Game, seed: int) -> View:
    state = game.new_state()
    state.play_chance(random.Random(seed))
    return state.view(state.actor)


def simulations_per_second(game: Game, seconds: float) -> float:
    """In searches from a game's first decision, on eight deals."""
    views, dice = [first_decision(game, seed) for seed in range(8)], Dice("bench")
    trees = (tree_for(view, dice) for view in itertools.cycle(views))
    batches = (tree for tree in trees for _ in range(SIMULATIONS_A_SEARCH // BATCH_SIZE))

    def grow() -> int:
        next(batches).grow(BATCH_SIZE)
        return BATCH_SIZE

    return rate(grow, seconds)
