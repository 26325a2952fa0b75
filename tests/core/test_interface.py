import copy
import pickle
import random
import weakref

import numpy as np
import pytest

import spieltisch
from spieltisch.core.persistent_list import PersistentList
from tests.playing import play_on, played, random_step
from tests.running import complaint


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("skat", {}, "skat"),
        (None, {}, "None"),
        ("twilight", {"colour": "red"}, "colour"),
        ("twilight", {"players": 2}, "players"),
        ("twilight", {"players": "3"}, "players"),
        ("twilight", {"target": True}, "target"),
        ("twilight", {"exact": 1}, "exact"),
    ],
)
def test_a_bad_game_or_option_is_named(game, options, named):
    with pytest.raises(ValueError, match=named):
        spieltisch.load(game, **options)


@pytest.mark.parametrize("seat", [-1, 4, True, "0"])
def test_only_seats_and_spectators_have_views(seat):
    with pytest.raises(ValueError, match="no seat"):
        spieltisch.load("twilight").new_state().view(seat)


@pytest.mark.parametrize(
    ("name", "limits", "named"),
    [
        ("genius", {}, "genius"),
        ("search", {"effort": 0}, "effort"),
        ("search", {"seconds": float("nan")}, "seconds"),
        ("search", {"effort": 5, "seconds": 1}, "not both"),
    ],
)
def test_a_bad_bot_is_named(name, limits, named):
    with pytest.raises(ValueError, match=named):
        spieltisch.bot(name, **limits)


@pytest.fixture
def state():
    state = spieltisch.load("twilight").new_state()
    state.play_chance(random.Random(1))
    return state


def test_a_bot_chooses_only_for_the_seat_that_is_to_act(state):
    with pytest.raises(ValueError, match="seat that is to act"):
        spieltisch.bot("random").choose(state.view(1))


def test_a_game_without_an_expert_refuses_that_name(state, monkeypatch):
    monkeypatch.setattr(type(state.game.title), "expert", None)
    with pytest.raises(ValueError, match="twilight has no expert yet"):
        spieltisch.bot("expert").choose(state.view(0))
    assert "has no expert yet" in complaint("play", "twilight", "--seats", "human,easy,expert")


def test_a_bots_choice_owes_nothing_to_its_earlier_ones(state):
    bot = spieltisch.bot("search", seed=3, effort=30)
    assert len({bot.choose(state.view(0)) for _ in range(8)}) == 1
    assert (
        len({spieltisch.bot("search", seed=seed, effort=30).choose(state.view(0)) for seed in range(8)}) > 1
    )


def test_a_bot_with_no_time_at_all_still_finds_a_step(state):
    assert spieltisch.bot("search", seconds=1e-9).choose(state.view(0)) in state.legal_steps()


def test_errors_and_bots_travel_between_processes(state):
    with pytest.raises(spieltisch.IllegalStepError) as caught:
        state.play("ask 0")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    bot = spieltisch.bot("search", seed=1, effort=20)
    assert pickle.loads(pickle.dumps(bot)).choose(state.view(0)) == bot.choose(state.view(0))


def test_a_very_long_game_pickles():
    state, rng = spieltisch.load("twilight", target=10_000).new_state(), random.Random(1)
    while state.play_chance(rng) is not None and state.actor is not None:
        state.play(rng.choice(state.legal_steps()))
    assert len(state.steps) > 5000
    assert pickle.loads(pickle.dumps(state.view(0))).to_json() == state.view(0).to_json()


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_chance_draws_what_random_choices_would(game_id):
    state, rng = spieltisch.load(game_id).new_state(), random.Random(1)
    twin, twins_rng, seats = state.copy(), random.Random(1), random.Random(2)
    while state.actor is not None and state.step_count < 300:
        state.play_chance(rng)
        while twin.actor == spieltisch.CHANCE:
            twin.play(random_step(twin, twins_rng))
        assert twin.steps == state.steps
        if state.actor is not None:
            state.play(step := seats.choice(state.legal_steps()))
            twin.play(step)


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_view_is_the_same_whenever_the_earlier_ones_were_taken(game_id):
    state, rng = spieltisch.load(game_id).new_state(), random.Random(1)
    for _ in range(12):
        play_on(state.copy(), rng, 5).view(0)
        seat = rng.randrange(2)
        assert state.view(seat).to_json() == played(state.game, state.steps).view(seat).to_json()
        state = play_on(state.copy(), rng, 7)


def test_a_playout_ends_a_copy():
    state = spieltisch.load("twilight", max_deals=1).new_state()
    outcomes = [state.playout(seed) for seed in range(20)]
    assert state.steps == []
    assert outcomes == [state.playout(np.int64(seed)) for seed in range(20)]
    assert {(0, 2), (1, 3)} <= {outcome.winners for outcome in outcomes}
    assert len({state.playout() for _ in range(10)}) > 1
    assert play_on(state, random.Random(1), 100).playout() == state.outcome


def test_the_list_of_legal_steps_is_the_callers(state):
    for asked in (state, state.view(0)):
        asked.legal_steps().clear()
        assert asked.legal_steps()
    state.play(" " + state.legal_steps()[0].upper())


def test_games_states_and_views_can_be_copied_and_weakly_referred_to(state):
    sample = play_on(state.view(0).sample(1), random.Random(1), 3)
    for twin in (copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))):
        assert {twin(state.game)} == {state.game}
        assert twin(sample).view(1).to_json() == twin(sample.view(1)).to_json() == sample.view(1).to_json()
    for thing in (state.game, state, state.view(0)):
        assert weakref.ref(thing)() is thing


def test_a_long_history_is_freed_and_pickled_without_recursion():
    links = PersistentList()
    for number in range(200_000):
        links = links.then(number)
    assert pickle.loads(pickle.dumps(links)).since(199_998) == [199_998, 199_999]
    assert list(reversed(links)) == list(range(199_999, -1, -1))


def test_a_seed_for_a_generator_and_a_state_for_a_view_are_refused():
    state = spieltisch.load("detonator").new_state()
    with pytest.raises(spieltisch.InputError, match=r"takes a random\.Random"):
        state.play_chance(1)
    state.play_chance()
    with pytest.raises(spieltisch.InputError, match="needs the view"):
        spieltisch.bot("easy").choose(state)
