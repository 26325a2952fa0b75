"""Moments of random games, to seat a browser at."""

import random
from functools import cache

import spieltisch
from spieltisch.core.position import CHANCE
from tests.playing import played, random_state, random_step

LIMITS = {"max_deals": 1, "max_turns": 8}


def short_game(game_id):
    limits = {name: limit for name, limit in LIMITS.items() if name in spieltisch.load(game_id).options}
    return spieltisch.load(game_id, **limits)


def begun(game, seed=1):
    state = game.new_state()
    state.play_chance(random.Random(seed))
    return state


def finished(game_id):
    return random_state(short_game(game_id), 1, 10_000)


def near_the_end(game_id, choices):
    """Where seat 0 had so many choices left, in a game that a limit ends."""
    whole, moments = finished(game_id), []
    state = whole.game.new_state()
    for step in whole.steps:
        moments += [state.step_count] * (state.actor == 0 and len(state.legal_steps()) > 1)
        state.play(step)
    return played(whole.game, whole.steps[: moments[-choices:][0]])


@cache
def offering(game_id, verb, **options):
    """The first moment at which a seat may take a step with this verb."""
    for seed in range(300):
        state, rng = spieltisch.load(game_id, **options).new_state(), random.Random(seed)
        while state.actor is not None and state.step_count < 400:
            if state.actor != CHANCE and any(step.split()[0] == verb for step in state.legal_steps()):
                return state
            state.play(random_step(state, rng))
    raise AssertionError(f"nobody could {verb}")


def with_bots(state, seat):
    return ["human" if other == seat else "easy" for other in range(state.game.players)]


def before_a_sum():
    """Twilight before the last card of its first deal, and that step. The next deal has another leader."""
    for seed in range(50):
        whole = random_state(spieltisch.load("twilight", max_deals=2), seed, 10_000)
        steps = whole.steps
        last = [at for at, step in enumerate(steps) if step.startswith("play")][27]
        if (state := played(whole.game, steps[:last])).actor == 0:
            return state, steps[last]
    raise AssertionError("the first seat never plays last")
