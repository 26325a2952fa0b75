import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

import spieltisch
from spieltisch.adapters import gymnasium, pettingzoo
from spieltisch.adapters.tensors import action_mask, actions, rewards, tensor
from tests.test_every_game import every_game, games, seeds

# PettingZoo exempts its own card games from these by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


def short(game_id):
    limits = {"max_deals": 2, "max_turns": 30}
    return {name: limit for name, limit in limits.items() if name in spieltisch.load(game_id).options}


def any_legal(mask, rng):
    return rng.choice(np.flatnonzero(mask))


def played_out(env, rng):
    last = {}
    for agent in env.agent_iter():
        observation, *last[agent], _ = env.last()
        env.step(None if any(last[agent][1:]) else any_legal(observation["action_mask"], rng))
    return [last[agent] for agent in env.possible_agents]


@every_game
def test_pettingzoos_own_tests_pass(game_id):
    env = pettingzoo.env(game_id, **short(game_id))
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)
    api_test(env, num_cycles=200)
    seed_test(lambda: pettingzoo.env(game_id, **short(game_id)), num_cycles=100)


@every_game
@settings(max_examples=6)
@given(data=st.data(), seed=seeds)
def test_observations_are_those_of_the_views_which_hide_what_they_must(game_id, data, seed):
    env, rng = pettingzoo.env(game_id, **data.draw(games(game_id)).options), random.Random(seed)
    env.reset(seed=seed)
    for actor in env.agent_iter(120):
        for agent in env.possible_agents:
            observed, view = env.observe(agent), env.view(agent)
            assert np.array_equal(observed["observation"], tensor(view))
            assert np.array_equal(observed["action_mask"], action_mask(view))
        if view.outcome:
            break
        env.step(any_legal(env.observe(actor)["action_mask"], rng))


@every_game
def test_a_copy_goes_on_alike_and_the_record_replays_to_the_rewards(game_id):
    env, rng = pettingzoo.env(game_id, render_mode="ansi", **short(game_id)), random.Random(1)
    env.reset(seed=1)
    for _ in range(5):
        env.step(any_legal(env.last()[0]["action_mask"], rng))
    assert env.agent_selection in env.render()
    assert max(Counter(env.render().splitlines()).values()) == 1
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    ends = played_out(env, random.Random(2))
    for twin in twins:
        assert (played_out(twin, random.Random(2)), twin.record()) == (ends, env.record())
    assert [reward for reward, _, _ in ends] == rewards(env.game, env.record().replay().outcome)
    assert "win" in env.render()


def test_each_reset_deals_anew_and_a_seed_repeats_the_series():
    env, deals = pettingzoo.env("twilight"), []
    for seed in (1, None, 1, None, 2):
        env.reset(seed=seed)
        deals.append(env.record().steps)
    assert deals[:2] == deals[2:4]
    assert len(set(deals)) == 3


def test_a_turn_limit_truncates():
    env = pettingzoo.env("detonator", max_turns=3)
    env.reset(seed=1)
    assert played_out(env, random.Random(1)) == [[0, False, True]] * 3


def test_pettingzoo_refuses_a_bad_action_and_changes_nothing():
    env = pettingzoo.env("twilight")
    env.reset(seed=1)
    before = env.record()
    for action in (actions(env.game).index("ask 0"), -1, 32, None, 1.5):
        with pytest.raises(spieltisch.InputError, match=r"is not allowed|An action is a number"):
            env.step(action)
    assert (env.record(), env.agent_selection) == (before, "player_0")


@every_game
def test_gymnasium_plays_one_seat_to_the_end(game_id):
    env = gymnasium.env(game_id, opponent="easy", render_mode="ansi", **short(game_id))
    check_env(env, skip_render_check=True)
    rng, seats = random.Random(1), set()
    for seed in range(6):
        _, info = env.reset(seed=seed)
        over = [False]
        while not any(over):
            observation, reward, *over, info = env.step(any_legal(env.action_masks(), rng))
        state = env.record().replay()
        assert reward == rewards(env.game, state.outcome)[info["seat"]]
        assert np.array_equal(observation, tensor(state.view(info["seat"])))
        seats.add(info["seat"])
    assert len(seats) > 1
    assert "win" in env.render()


def test_an_illegal_action_forfeits_a_gymnasium_game():
    env = gymnasium.env("twilight", seat=0)
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(actions(env.game).index("ask 0"))
    assert (reward, terminated) == (-1, True)
    assert "is not allowed" in info["illegal"]


@pytest.mark.parametrize("bad", [{"opponent": "clever"}, {"seat": 4}, {"render_mode": "3d"}, {"players": 9}])
def test_bad_settings_are_refused_at_once(bad):
    with pytest.raises(spieltisch.InputError, match=str(*bad.values())):
        gymnasium.env("twilight", **bad)


@pytest.mark.parametrize("adapter", [pettingzoo, gymnasium])
@pytest.mark.parametrize("seed", [None, 5])
def test_copies_deal_the_same_games_only_if_a_seed_was_given(adapter, seed):
    original = adapter.env("twilight")
    early = [copy.deepcopy(original) for _ in range(2)]
    original.reset(seed=seed)
    late = [*(copy.deepcopy(original) for _ in range(2)), pickle.loads(pickle.dumps(original)), original]
    assert len({one.record().steps for one in late}) == 1
    for one in early + late:
        one.reset()
    assert len({one.record().steps for one in early + late}) == (6 if seed is None else 3)


@pytest.mark.parametrize("number", [np.int64, np.uint8, np.array])
def test_a_numpy_number_is_the_equal_int_everywhere(number):
    def results(number, yes):
        game = spieltisch.load("twilight", players=number(3), fixed_teams=yes)
        state = game.new_state()
        state.play_chance(random.Random(1))
        view = state.view(number(state.actor))
        bot = spieltisch.bot("search", seed=number(7), effort=number(3))
        table = pettingzoo.env("twilight", max_deals=number(1))
        seat = gymnasium.env("twilight", opponent="search", effort=number(2), seat=number(1))
        table.reset(seed=number(2))
        return [
            repr((seat.reset(seed=number(2))[1]["seat"], bot.seed, bot.effort, view.seat)),
            repr(type(bot)(number(7), number(3)).seed),
            bot.choose(view),
            view.sample(number(4)).view(1).to_json(),
            view.sample(yes).view(1).to_json() == view.sample(1).view(1).to_json(),
            *(record.to_json() for record in (spieltisch.Record.of(state), table.record(), seat.record())),
        ]

    assert results(number, np.True_) == results(int, True)
    assert True in results(int, True)
