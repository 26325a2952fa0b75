"""Decisions from seeded games, shared by the tests of the words."""

import random
from functools import cache

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.playing import policy_of
from tests.twins import NAMES

TABLES = {
    "detonator": [{"players": 2, "dump": "under"}, {"players": 4, "jokers": 2, "max_turns": 90}],
    "twilight": [{"max_deals": 1}, {"players": 3, "max_deals": 1}],
    "hera-and-zeus": [{"recall": "action"}, {}],
    "kafkas-halle": [{}, {"players": 3, "despair": True}],
}
LONGEST = 150

every_game = pytest.mark.parametrize("game_id", TABLES)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def game_of(game_id, options, seed):
    """The state at each decision and at the end. Every third step is random, the others sensible."""
    state, rng, dice = spieltisch.load(game_id, **options).new_state(), random.Random(seed), Dice(seed)
    for _ in range(LONGEST):
        state.play_chance(rng)
        for seat in (*range(state.game.players), None):
            state.view(seat)
        yield state.copy()
        if state.actor is None:
            return
        sensible = state.game.notation[policy_of(state).easy_action(state._position, dice)]
        state.play(rng.choice(state.legal_steps()) if rng.random() < 1 / 3 else sensible)


@cache
def games(game_id):
    return [list(game_of(game_id, options, seed)) for seed, options in enumerate(TABLES[game_id])]


def moments(game_id, every=1):
    return [state for game in games(game_id) for state in game[::every] if state.actor is not None]


def speaker(state, language="en", names=NAMES, detail="normal"):
    return presenter_for(state.game, Words(language), names[: state.game.players], detail)
