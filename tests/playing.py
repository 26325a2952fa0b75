"""What the tests share for playing games."""

import random

import spieltisch
from spieltisch.bots.base import policy_for
from spieltisch.core.game import EventLog


def played(game, steps):
    state = game.new_state()
    for step in steps:
        state.play(step)
    return state


def random_step(state, rng):
    odds = state.odds()
    return rng.choices(list(odds), list(odds.values()))[0] if odds else rng.choice(state.legal_steps())


def play_on(state, rng, steps):
    """Take up to this many random steps."""
    for _ in range(steps):
        if state.actor is None:
            break
        state.play(random_step(state, rng))
    return state


def random_state(game, seed, steps):
    return play_on(game.new_state(), random.Random(seed), steps)


def viewers(game):
    return [*range(game.players), None]


def refusal(state, step):
    """Why the step is refused."""
    try:
        state.copy().play(step)
    except spieltisch.IllegalStepError as error:
        return str(error)
    raise AssertionError(f"{step} was allowed")


def policy_of(state):
    return policy_for(state.view(None))


def rearranged(state):
    """Call it after changing a state's position by hand, so that later steps are told from there."""
    state._legal, state._log = None, EventLog(state._events(), state._position.copy())
    return state
