"""The chances that hints and reviews rest on."""

import random
from statistics import fmean, stdev

import pytest

import spieltisch
from spieltisch.bots.expert import plays
from spieltisch.bots.ratings import ratings
from tests.games.hera_and_zeus.situations import after, draws, opened
from tests.games.kafkas_halle.situations import on_turn
from tests.playing import play_on, random_state
from tests.test_every_game import every_game, referee_of
from tests.twins import twin_of

EFFORT = 30


def at_a_decision(game_id, wanted=lambda steps: steps > 2):
    for seed in range(50):
        state, rng = random_state(spieltisch.load(game_id), seed, 30), random.Random(seed)
        while state.actor is not None:
            if state.actor != spieltisch.CHANCE and wanted(len(state.legal_steps())):
                return state
            play_on(state, rng, 1)
    raise AssertionError("no such decision")


def rated(state, **arguments):
    return ratings(state.view(state.actor), **{"effort": EFFORT} | arguments)


@every_game
def test_the_experts_choice_comes_first_and_the_others_by_their_chances(game_id):
    state = at_a_decision(game_id)
    name = "expert" if plays("expert", state.game.title) else "search"
    first, *others = rated(state, seed=3, also=state.legal_steps())
    assert first.step == spieltisch.bot(name, seed=3, effort=EFFORT).choose(state.view(state.actor))
    assert sorted(rating.step for rating in [first, *others]) == sorted(state.legal_steps())
    assert others == sorted(others, key=lambda rating: -rating.chance)
    assert first.noise == 0
    assert all(0 <= rating.chance <= 1 and rating.noise > 0 for rating in others)


@every_game
def test_further_steps_change_no_other_rating(game_id):
    state = at_a_decision(game_id, lambda steps: steps > 4)
    assert set(rated(state)) < set(rated(state, also=state.legal_steps()))


@every_game
def test_hidden_cards_change_no_rating(game_id):
    state = at_a_decision(game_id)
    twin = twin_of(state, state.actor, referee_of(game_id), random.Random(1))
    assert twin.steps != state.steps
    assert rated(twin) == rated(state)


@every_game
def test_the_only_step_gets_a_chance_too(game_id):
    state = at_a_decision(game_id, lambda steps: steps == 1)
    (only,) = rated(state)
    assert [only.step] == state.legal_steps()
    assert 0 <= only.chance <= 1


@every_game
def test_the_noise_is_what_a_difference_moves_by_from_seed_to_seed(game_id):
    state, by_pair = at_a_decision(game_id), {}
    for seed in range(16):
        first, *others = rated(state, seed=seed, also=state.legal_steps()[:3])
        for other in others:
            by_pair.setdefault((first.step, other.step), []).append(
                (first.chance - other.chance, other.noise)
            )
    pairs = [list(zip(*found, strict=True)) for found in by_pair.values() if len(found) >= 5]
    assert 0.2 < fmean(stdev(differences) / fmean(noises) for differences, noises in pairs) < 1.5


@every_game
def test_a_game_without_an_expert_is_rated_by_the_search(game_id, monkeypatch):
    state = at_a_decision(game_id)
    monkeypatch.setattr(type(state.game.title), "expert", None)
    searched = spieltisch.bot("search", seed=0, effort=EFFORT).choose(state.view(state.actor))
    assert rated(state)[0].step == searched


def with_the_hostage_in_sight():
    state = opened("s3 s3 s3 pythia s7 s6 s5 s4 s4", "s2 s5 s5 s3 s3 s3 s4 s4 s4", draws("s2 s2 s2"))
    return after(state, draws("hostage") + ", place hostage a1, place s3 b2, pythia a")


@pytest.mark.parametrize("has_expert", [True, False])
def test_a_win_at_once_comes_first_and_is_clearly_better_than_letting_it_go(has_expert, monkeypatch):
    state = with_the_hostage_in_sight()
    if not has_expert:
        monkeypatch.setattr(type(state.game.title), "expert", None)
    first, *others = rated(state, effort=1, also=["draw"])
    assert first[:2] == ("challenge a", 1.0)
    assert ("draw", 1.0) in [rating[:2] for rating in others]
    first, *others = rated(after(state, draws("s2")), effort=1, also=["draw"])
    assert first[:2] == ("challenge a", 1.0)
    assert all(rating.chance <= 0.97 + 1e-9 for rating in others)
    assert others[0].chance + 3 * others[0].noise < 1


def test_a_way_out_that_is_thrown_away_costs_much():
    state = on_turn("right left left back", "", pawns="g8 b1")
    first, *others = rated(state, also=["redraw"], effort=6000)
    (redraw,) = (rating for rating in others if rating.step == "redraw")
    assert first.step == "play right"
    assert first.chance - redraw.chance > max(0.1, 3 * redraw.noise)


def test_only_legal_steps_and_only_the_actor_are_rated():
    state = with_the_hostage_in_sight()
    with pytest.raises(ValueError, match="Only a legal step can be rated"):
        rated(state, also=["sirens"])
    with pytest.raises(ValueError, match="the seat that is to act"):
        ratings(state.view(1), effort=1)


def test_a_deadline_that_has_passed_still_gives_ratings():
    assert rated(at_a_decision("twilight"), effort=None, seconds=1e-6)[1].noise > 0
