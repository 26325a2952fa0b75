"""How the bots play Kafkas Halle."""

import random

import pytest

import spieltisch
from tests.games.kafkas_halle.situations import dealt, do, on_turn, until


def choices(name, state, seeds=20, effort=300):
    view = state.view(state.actor)
    return {spieltisch.bot(name, seed=seed, effort=effort).choose(view) for seed in range(seeds)}


def test_easy_steps_into_its_exit():
    assert choices("easy", on_turn("extra left right clockwise", "", pawns="g8")) == {"play right"}


def test_easy_never_walks_away_from_its_exit_or_into_a_wall():
    assert choices("easy", on_turn("left left back back", "", pawns="c1")) == {"redraw"}


def test_easy_never_pushes_an_opponent_out():
    state = on_turn("dark pull veto-move veto-turn", "", pawns="f2 b1", dark="c1 h4", quarters=3)
    assert choices("easy", state) == {"redraw"}


def test_easy_never_despairs():
    assert choices("easy", do(dealt("", "", despair=True), "redraw")) == {"end"}


@pytest.mark.parametrize("name", ["easy", "search"])
def test_a_winning_move_is_vetoed(name):
    state = until(on_turn("right", "veto-move", pawns="g8"), "play right")
    assert choices(name, state, seeds=5) == {"veto"}


@pytest.mark.parametrize("name", ["easy", "search"])
def test_a_push_into_ones_own_exit_is_allowed(name):
    state = until(dealt("dark", "veto-push", pawns="f2 b1", dark="c1 h4", quarters=3), "play dark")
    assert choices(name, state, seeds=5) == {"allow"}


@pytest.mark.parametrize(
    ("cards", "arguments"),
    [
        ("extra run-up clockwise right", {"pawns": "h6"}),
        ("run-up forward veto-move veto-move", {"pawns": "h6", "despair": True}),
    ],
    ids=["turn and leap", "despair"],
)
def test_search_finds_the_combination_that_wins_in_this_turn(cards, arguments):
    state, bot = on_turn(cards, max_turns=1, **arguments), spieltisch.bot("search", seed=1, effort=500)
    while state.actor is not None:
        do(state, bot.choose(state.view(0)))
    assert state.outcome.winners == (0,)


@pytest.mark.parametrize(("name", "turns"), [("easy", 40), ("search", 25)])
def test_alone_a_bot_gets_out_in_good_time(name, turns):
    state = spieltisch.load("kafkas-halle", players=1, max_turns=turns).new_state()
    bot, rng = spieltisch.bot(name, seed=1, effort=60), random.Random(1)
    state.play_chance(rng)
    while state.actor is not None:
        state.play(bot.choose(state.view(0)))
        state.play_chance(rng)
    assert state.outcome.reason == "exit"
