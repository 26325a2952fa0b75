"""What the tests share for playing games."""

import importlib.util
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


def copies(game, printed):
    """For the referees: the printed counts by card, as the game's tidy option `cards` changes them."""
    return printed | {
        card: int(n) for card, n in (entry.split("=") for entry in game.options["cards"].split())
    }


def variants_of(game_id):
    """By name, the options in the game's module `variants` under tests/games."""
    module = f"tests.games.{game_id.replace('-', '_')}.variants"
    return importlib.import_module(module).VARIANTS if importlib.util.find_spec(module) else {}
