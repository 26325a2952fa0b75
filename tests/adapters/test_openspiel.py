import json
import pickle
import random
from types import SimpleNamespace

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts
from open_spiel.python.observation import make_observation

import spieltisch
import spieltisch.adapters.openspiel
from spieltisch.adapters.tensors import tensor
from tests.playing import played, random_state
from tests.running import run
from tests.test_every_game import every_game, referee_of
from tests.twins import twin_of


def spiel(game_id, **options):
    return pyspiel.load_game(f"spieltisch_{game_id.replace('-', '_')}", options)


def after(game_id, steps):
    state = spiel(game_id).new_initial_state()
    for step in steps:
        state.apply_action(state.string_to_action(step))
    return state


def at_a_choice(game_id):
    candidates = (random_state(spieltisch.load(game_id), seed, 40) for seed in range(100))
    return next(state for state in candidates if state.actor != spieltisch.CHANCE and state.legal_steps()[1:])


def shown(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
    )


@every_game
def test_openspiels_own_test_passes(game_id):
    limits = {"max_deals": 1, "max_turns": 6}
    options = {name: limit for name, limit in limits.items() if name in spieltisch.load(game_id).options}
    pyspiel.random_sim_test(spiel(game_id, **options), num_sims=1, serialize=True, verbose=False)


@every_game
def test_a_seat_is_shown_its_view_and_nothing_else(game_id):
    ours = at_a_choice(game_id)
    twin = twin_of(ours, ours.actor, referee_of(game_id), random.Random(1))
    state, view = after(game_id, ours.steps), ours.view(ours.actor)
    assert twin.steps != ours.steps
    assert shown(after(game_id, twin.steps), ours.actor) == shown(state, ours.actor)
    assert state.information_state_string() == view.to_json()
    assert np.array_equal(state.observation_tensor(), tensor(view))


@every_game
def test_a_resampled_state_fits_the_seat_and_forgets_the_true_deal(game_id):
    ours = at_a_choice(game_id)
    twin, seat = twin_of(ours, ours.actor, referee_of(game_id), random.Random(1)), ours.actor
    state, other = after(game_id, ours.steps), (seat + 1) % ours.game.players

    def resampled(state, seed):
        return state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0))

    sample = resampled(state, 1)
    assert (sample.history(), str(sample)) == ([], "(sampled)")
    assert (shown(sample, seat), sample.legal_actions()) == (shown(state, seat), state.legal_actions())
    assert shown(resampled(after(game_id, twin.steps), 1), other) == shown(sample.clone(), other)
    assert len({resampled(state, seed).information_state_string(other) for seed in range(9)}) > 1
    assert shown(pickle.loads(pickle.dumps(sample)), other) == shown(sample, other)


def test_chance_has_the_odds_of_the_cards():
    state = after("detonator", ["deal 7"] * 3)
    odds = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    assert (odds["deal 7"], odds["deal a"]) == (1 / 49, 4 / 49)


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = after("detonator", ["deal 7"] * 4)
    fifth = after("detonator", []).string_to_action("deal 7")
    for action in (fifth, 999):
        with pytest.raises(spieltisch.InputError):
            state.apply_action(action)
    assert (len(state.history()), state.state.steps) == (4, played(state.state.game, ["deal 7"] * 4).steps)


def test_options_arrive_and_survive_pickling():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("spieltisch_twilight(players=3,fixed_teams=True)")))
    assert game.new_initial_state().state.game == spieltisch.load("twilight", players=3, fixed_teams=True)
    with pytest.raises(spieltisch.InputError, match="players"):
        spiel("twilight", players=5)


def test_an_observer_that_we_cannot_offer_is_refused():
    everything = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
    )
    with pytest.raises(spieltisch.InputError, match="can be observed"):
        make_observation(spiel("twilight"), everything)


@every_game
def test_ismcts_chooses_by_its_seed_and_view_alone(game_id):
    ours = at_a_choice(game_id)
    twin = twin_of(ours, ours.actor, referee_of(game_id), random.Random(1))
    bots = [spieltisch.bot("openspiel-ismcts", seed=seed, effort=3) for seed in range(4)]
    steps = [bot.choose(ours.view(ours.actor)) for bot in bots]
    assert set(steps) <= set(ours.legal_steps())
    assert [bot.choose(twin.view(ours.actor)) for bot in bots] == steps


def test_ismcts_enters_the_arena():
    arguments = "-o", "max_deals=1", "--bots", "openspiel-ismcts,random", "--effort", 1, "--games", 2
    assert json.loads(run("arena", "twilight", *arguments, "--jobs", 1, "--json").stdout)["games"] == 2


@pytest.mark.parametrize(("seconds", "simulations"), [(1, 7), (2, 14)])
def test_ismcts_simulates_for_as_long_as_it_is_given(monkeypatch, seconds, simulations):
    """By a clock on which a simulation takes an eighth of a second."""
    done, sample = [], ismcts.ISMCTSBot.sample_root_state
    monkeypatch.setattr(ismcts.ISMCTSBot, "sample_root_state", lambda *both: done.append(1) or sample(*both))
    monkeypatch.setattr("spieltisch.bots.base.time", SimpleNamespace(monotonic=lambda: len(done) / 8))
    state = at_a_choice("twilight")
    step = spieltisch.bot("openspiel-ismcts", seed=1, seconds=seconds).choose(state.view(state.actor))
    assert step in state.legal_steps() and len(done) == simulations
