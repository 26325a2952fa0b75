import copy
import gc
import pickle
import tracemalloc

import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch.adapters import batch, vector
from spieltisch.adapters.tensors import action_mask, actions, ending, rewards, tensor
from tests.test_every_game import every_game, games, seeds


def short(game_id):
    limits = {"max_deals": 1, "max_turns": 12}
    return {name: limit for name, limit in limits.items() if name in spieltisch.load(game_id).options}


def any_legal(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(1)


def run(env, steps, now=None):
    """The bytes of all that it returns."""
    rng, now, seen = np.random.default_rng(0), now or env.reset(), []
    for _ in range(steps):
        now = env.step(any_legal(now.action_mask, rng))
        seen.append([array.tobytes() for array in now])
    return seen


class Spy(spieltisch.Bot):
    def __init__(self, step=None):
        self.views, self.step = [], step

    def choose(self, view):
        self.views.append(view)
        if isinstance(self.step, BaseException):
            raise self.step
        return self.step or view.legal_steps()[0]


@every_game
@pytest.mark.parametrize("opponent", [None, "random"])
@settings(max_examples=3)
@given(data=st.data(), seed=seeds)
def test_each_row_is_what_its_view_and_outcome_give(game_id, opponent, data, seed):
    options = dict(data.draw(games(game_id)).options) | short(game_id)
    env, rng = batch.env(game_id, 2, seed=seed, opponent=opponent, **options), np.random.default_rng(seed)
    now = env.reset()
    for _ in range(70):
        for index in range(2):
            view, state = env.view(index), env.finished(index)
            assert view.seat == view.actor == now.seat[index]
            assert np.array_equal(now.observation[index], tensor(view))
            assert np.array_equal(now.action_mask[index], action_mask(view))
            outcome = state and spieltisch.Record.of(state).replay().outcome
            assert (state is None) == (outcome is None)
            assert now.rewards[index] == pytest.approx(rewards(env.game, outcome))
            assert (now.terminated[index], now.truncated[index]) == ending(outcome)
        now = env.step(any_legal(now.action_mask, rng))


def test_the_arrays_have_their_types_and_belong_to_the_caller():
    env, rng = batch.env("twilight", np.int64(3), seed=1, max_deals=1), np.random.default_rng(0)
    first = env.reset()
    assert [(array.shape, array.dtype) for array in first] == [
        ((3, 311), np.float32),
        ((3, 32), np.int8),
        ((3,), np.int64),
        ((3, 4), np.float32),
        ((3,), bool),
        ((3,), bool),
    ]
    assert (len(env), env.observation_size, env.action_count) == (3, 311, 32)
    kept, chosen = copy.deepcopy(first), any_legal(first.action_mask, rng)
    now = env.step(chosen.tolist())
    assert all(map(np.array_equal, first, kept))
    chosen = any_legal(now.action_mask, rng).astype(np.uint8)
    now.action_mask[:] = 0
    assert env.step(chosen).action_mask.any(1).all()


def test_a_finished_game_is_dealt_anew_in_the_same_call():
    env, rng = batch.env("detonator", 2, seed=1, max_turns=1, fewest_wins=True), np.random.default_rng(0)
    now = env.reset()
    before = env.view(0).to_json()
    now = env.step(any_legal(now.action_mask, rng))
    assert now.truncated.all() and now.action_mask.any(1).all()
    assert env.finished(0).outcome.reason == "turn-limit"
    assert env.view(0).outcome is None and env.view(0).to_json() != before


@pytest.mark.parametrize("opponent", [None, ["easy", "random"]])
def test_a_seed_repeats_the_games_and_a_copy_goes_on_alike(opponent):
    def made(seed):
        return batch.env("detonator", 3, seed=seed, opponent=opponent, max_turns=9)

    env = made(1)
    first = run(env, 20)
    assert first == run(made(np.int64(1)), 20) != run(made(2), 20)
    assert run(env, 20) != first == run(env, 20, env.reset(seed=1))
    assert run(made(None), 1) != run(made(None), 1)
    now = env.reset()
    assert len({row.tobytes() for row in now.observation}) == 3
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({str(run(twin, 20, now)) for twin in twins}) == 1


def test_a_wrong_action_names_its_game_and_changes_nothing():
    env, twin = (batch.env("twilight", 3, seed=1) for _ in range(2))
    with pytest.raises(spieltisch.InputError, match="call reset"):
        env.step([0, 0, 0])
    now = env.reset()
    a, b, _ = now.action_mask.argmax(1).tolist()
    for wrong, named in [
        ([a, b, actions(env.game).index("ask 0")], "game 2 of twilight: 'ask 0' is not allowed"),
        ([a, b, 32], "game 2 of twilight: An action is a number from 0 to 31, not 32"),
        ([a, -1, b], "game 1 of twilight: .* not -1"),
        ([a, b], r"twilight .* \(3,\), not int\d+ in \(2,\)"),
        ([[a], [b], [b]], r"in \(3, 1\)"),
        ([a, b, [1, 2]], "object"),
        ([a, b, 1.5], "float64"),
        ([True] * 3, "bool"),
        (None, "object"),
    ]:
        with pytest.raises(spieltisch.InputError, match=named):
            env.step(wrong)
    for index in (-1, 3, "0", True):
        with pytest.raises(spieltisch.InputError, match="0 to 2"):
            env.view(index)
    assert run(env, 5, now) == run(twin, 5)


def test_opponents_take_the_other_seats_and_see_only_their_own_views():
    spies = [Spy(), Spy()]
    env = batch.env("twilight", 8, seed=1, opponent=spies, seat=2, max_deals=1)
    assert {seat for step in run(env, 12) for seat in np.frombuffer(step[2], np.int64)} == {2}
    for spy in spies:
        assert {view.seat for view in spy.views} == {0, 1, 3}
        for view in spy.views:
            told = [event for events in view.history for event in events if event.secret]
            assert {event.witnesses for event in told} == {1 << view.seat}
    assert set(batch.env("twilight", 30, seed=1, opponent=Spy()).reset().seat) == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("step", "raised"), [("ask 9", spieltisch.InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_step_that_an_opponent_broke_off_needs_a_reset(step, raised):
    spy = Spy()
    env = batch.env("detonator", 4, seed=1, opponent=spy)
    now, spy.step = env.reset(), step
    with pytest.raises(raised):
        run(env, 1, now)
    with pytest.raises(spieltisch.InputError, match="call reset"):
        run(env, 1, now)
    spy.step = None
    assert len(run(env, 3)) == 3


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"count": 0}, "not 0"),
        ({"count": 2.0}, "not 2.0"),
        ({"opponent": "clever"}, "clever"),
        ({"opponent": []}, r"not \[\]"),
        ({"opponent": ["easy", 7]}, "not 7"),
        ({"opponent": Spy}, "Spy"),
        ({"opponent": "easy", "effort": 0}, "effort"),
        ({"opponent": "easy", "seat": 3}, "no seat 3"),
        ({"seat": 0}, "name an opponent"),
        ({"players": 9}, "players"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, named):
    with pytest.raises(spieltisch.InputError, match=named):
        batch.env("detonator", **{"count": 2} | settings)


def test_a_seat_that_never_acts_is_refused():
    with pytest.raises(spieltisch.InputError, match="ends before this seat"):
        batch.env("detonator", 1, opponent=Spy(), seat=2, max_turns=1).reset()


def test_a_game_without_a_tensor_is_refused(monkeypatch):
    monkeypatch.setattr(type(spieltisch.load("twilight").title), "tensor", None)
    with pytest.raises(spieltisch.InputError, match="twilight has no tensor"):
        batch.env("twilight", 2, target=4321)


@pytest.mark.parametrize(
    ("game_id", "settings"), [("detonator", {"opponent": "random", "max_turns": 6}), ("kafkas-halle", {})]
)
def test_neither_finished_games_nor_long_ones_pile_up(game_id, settings):
    env = batch.env(game_id, 2, seed=1, **settings)
    tracemalloc.start()
    try:
        now, rng, sizes = env.reset(), np.random.default_rng(0), []
        for _ in range(2):
            for _ in range(80):
                now = env.step(any_legal(now.action_mask, rng))
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000


@every_game
def test_the_vector_environment_pays_its_seat_and_keeps_the_last_observation(game_id):
    inner, rng = vector.env(game_id, 2, **short(game_id)), np.random.default_rng(0)
    env, ends = RecordEpisodeStatistics(inner), 0
    observations, infos = env.reset(seed=1)
    while ends < 2:
        assert observations in env.observation_space
        assert np.array_equal(inner.action_masks(), infos["action_mask"])
        assert np.array_equal(observations[1], tensor(inner.view(1)))
        seats = infos["seat"]
        observations, paid, terminated, truncated, infos = env.step(any_legal(infos["action_mask"], rng))
        assert not paid[~terminated].any()
        for index in np.flatnonzero(terminated | truncated):
            state, ends = inner._games.finished(index), ends + 1
            assert paid[index] == rewards(inner.game, state.outcome)[seats[index]]
            assert np.array_equal(infos["final_obs"][index], tensor(state.view(seats[index])))
            assert infos["episode"]["r"][index] == paid[index]


def test_an_illegal_action_forfeits_one_game_of_the_vector():
    env = vector.env("twilight", 2, seat=0)
    _, infos = env.reset(seed=1)
    chosen = np.array([infos["action_mask"][0].argmax(), actions(env.game).index("ask 0")])
    _, paid, terminated, _, infos = env.step(chosen)
    assert (paid.tolist(), terminated.tolist()) == ([0, -1], [False, True])
    assert "is not allowed" in infos["final_info"]["illegal"][1]
    assert chosen.min() >= 0 and len(env.view(1).history) == 28
    with pytest.raises(spieltisch.InputError, match="not None"):
        vector.env("twilight", 2, opponent=None)
