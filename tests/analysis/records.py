"""Games to review."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import spieltisch
from spieltisch import Record
from tests.playing import play_on, played
from tests.twins import NAMES

SHORT = {
    "twilight": {"max_deals": 1},
    "detonator": {"players": 2},
    "hera-and-zeus": {},
    "kafkas-halle": {"max_turns": 40},
}


def named(state):
    players = state.game.players
    return replace(Record.of(state, NAMES[:players]), seats=("human", *["easy"] * (players - 1)))


@cache
def finished(game_id, seed=0):
    """A short game of easy bots."""
    state, rng = spieltisch.load(game_id, **SHORT[game_id]).new_state(), random.Random(seed)
    state.play_chance(rng)
    while state.actor is not None:
        state.play(spieltisch.bot("easy", seed=seed).choose(state.view(state.actor)))
        state.play_chance(rng)
    return named(state)


def wins_whatever_follows(view, step):
    """Within three more steps of random play, in every one of many deals that fit the view."""
    for seed in range(100):
        state = view.sample(seed)
        state.play(step)
        outcome = play_on(state, random.Random(seed), 3).outcome
        if not outcome or view.seat not in outcome.winners:
            return False
    return True


@cache
def with_blunder(game_id):
    """A game of easy bots whose last step passes over a sure win; that seat; and the winning steps."""
    record = Record.read(Path(__file__).parent / "blunders" / f"{game_id}.json")
    before = played(record.game, record.steps[:-1])
    view = before.view(before.actor)
    winning = [step for step in view.legal_steps() if wins_whatever_follows(view, step)]
    assert winning
    assert record.steps[-1] not in winning
    return record, view.seat, winning
