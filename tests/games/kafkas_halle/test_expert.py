"""The expert's known best moves."""

import random
import time

import pytest

import spieltisch
from spieltisch.bots.learned.inputs import Rows
from spieltisch.bots.learned.network import numbers
from spieltisch.games.kafkas_halle.bots.features import SEEN, KafkaFeatures
from spieltisch.games.kafkas_halle.bots.heuristics import is_idle_play
from tests.games.kafkas_halle.situations import dealt, do, on_turn, until


def choices(state, effort=100, seeds=2):
    view = state.view(state.actor)
    return {spieltisch.bot("expert", seed=seed, effort=effort).choose(view) for seed in range(seeds)}


def test_both_sides_of_the_table_see_a_hall_that_is_turned_round_alike():
    def seen(seat, **arrangement):
        hand = "light dark forward pull"
        position = dealt(hand, hand, **arrangement)._position.copy()
        position.actor = position.player = seat
        row = Rows(1, SEEN.width)
        KafkaFeatures(spieltisch.load("kafkas-halle")).write_seen(position, (), row)
        row.next_row()
        return sorted(numbers(row)[0].tolist())

    near = seen(0, pawns="b2 e7", light="b3 f6", dark="c1 g4")
    assert near == seen(1, pawns="d2 g7", light="f6 b3", dark="f7 b4")


@pytest.mark.parametrize("others", range(4))
def test_it_steps_into_its_exit_at_once(others):
    state = on_turn("left right clockwise back", *[""] * others, pawns="g8")
    assert choices(state, effort=1) == {"play right"}


@pytest.mark.parametrize(
    ("cards", "despair"),
    [("extra run-up clockwise right", False), ("run-up forward veto-move veto-move", True)],
    ids=["turn and leap", "despair"],
)
def test_it_finds_the_combination_that_wins_in_this_turn(cards, despair):
    state = on_turn(cards, pawns="h6", despair=despair, max_turns=1)
    while state.actor is not None:
        do(state, *choices(state, effort=1, seeds=1))
    assert state.outcome.winners == (0,)


def test_against_a_rival_it_despairs_to_get_out():
    state = do(dealt("right swap dark", "", pawns="g8 c1", despair=True), "play dark")
    assert choices(state) <= {step for step in state.legal_steps() if step != "despair right"} - {"end"}


@pytest.mark.parametrize("players", [1, 2, 3])
def test_it_does_not_despair_at_the_start(players):
    assert choices(do(dealt(*[""] * players, despair=True), "redraw")) == {"end"}


@pytest.mark.parametrize("pawns", ["g8 h8", "g8 b1"], ids=["far behind", "level"])
def test_a_winning_move_is_vetoed(pawns):
    assert choices(until(on_turn("right", "veto-move", pawns=pawns), "play right")) == {"veto"}


def test_the_veto_of_its_winning_move_is_vetoed():
    state = until(on_turn("veto-manipulate right", "veto-move", pawns="g8"), "play right", "veto")
    assert choices(state) == {"veto"}


def test_a_pull_away_from_its_exit_is_vetoed():
    state = until(on_turn("pull", "veto-push", pawns="f2 b1", quarters=1), "play pull 1")
    assert choices(state) == {"veto"}


def test_no_veto_is_wasted_on_a_move_into_the_wall():
    assert choices(until(on_turn("left", "veto-move"), "play left")) == {"allow"}


def test_a_push_into_its_own_exit_is_allowed():
    state = until(dealt("dark", "veto-push", pawns="f2 b1", dark="c1 h4", quarters=3), "play dark")
    assert choices(state) == {"allow"}


def test_it_never_pushes_a_rival_out():
    state = on_turn("dark pull veto-move veto-turn", "", pawns="f2 b1", dark="c1 h4", quarters=3)
    assert not choices(state) & {"play dark", "play pull 1"}


def test_far_behind_it_pulls_the_leader_away():
    state = on_turn("pull left left back", "", pawns="a1 b1", quarters=1)
    assert choices(state, effort=1000) == {"play pull 1"}


def test_far_ahead_it_walks_on():
    state = on_turn("right right left back", "", pawns="e7 h8")
    assert choices(state) == {"play right"}


@pytest.mark.parametrize(
    ("spent", "step", "idle"),
    [
        ((), "play left", True),
        ((), "play right", False),
        ((), "play run-up", False),
        (("play right",), "play run-up", True),
        ((), "redraw", False),
    ],
)
def test_a_play_is_idle_if_nothing_can_come_of_it(spent, step, idle):
    state = do(on_turn("left right right run-up", ""), *spent)
    assert is_idle_play(state._position, state.game.actions[step]) == idle


@pytest.mark.parametrize("effort", [1, 20, 100, 1000])
def test_it_does_not_walk_into_the_wall_for_a_slight_gain(monkeypatch, effort):
    state = on_turn("left back veto-move veto-manipulate", "")
    into_the_wall = {"play left", "play back"}
    assert not choices(state, effort) & into_the_wall
    monkeypatch.setattr("spieltisch.bots.learned.search.FUTILE_PENALTY", 0.0)
    assert choices(state, effort) <= into_the_wall


def test_it_takes_the_card_that_wins():
    state = do(on_turn("swap left left back", "right dark light back", pawns="g8"), "play swap 1")
    assert {step.split()[2] for step in choices(state)} == {"right"}


def test_alone_it_gets_out_in_good_time():
    state = spieltisch.load("kafkas-halle", players=1, max_turns=22).new_state()
    rng = random.Random(1)
    state.play_chance(rng)
    while state.actor is not None:
        state.play(*choices(state, effort=1, seeds=1))
        state.play_chance(rng)
    assert state.outcome.reason == "exit"


def test_it_does_not_sit_out_its_time_over_a_clear_choice():
    began = time.monotonic()
    spieltisch.bot("expert", seconds=60).choose(on_turn("right", "", pawns="g8").view(0))
    assert time.monotonic() - began < 30
