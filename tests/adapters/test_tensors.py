import hashlib
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch.adapters.tensors import action_mask, actions, ending, layout, rewards, tensor
from spieltisch.core.outcome import Outcome
from tests.playing import play_on
from tests.test_every_game import every_game, games, referee_of, seeds, states
from tests.twins import twin_of

PAGE = (Path(__file__).parents[2] / "docs" / "environments.md").read_text("utf-8")
# A trained policy depends on these. To change one is to make a new version of the environment.
FINGERPRINTS = {
    "detonator": "e079ecf70a41",
    "hera-and-zeus": "1f8b5673a5c3",
    "kafkas-halle": "b20c6ddc703e",
    "twilight": "e287f73bb551",
}


@every_game
@given(data=st.data(), seed=seeds)
def test_what_a_seat_cannot_see_changes_neither_tensor_nor_mask(game_id, data, seed):
    state = data.draw(states(game_id))
    seat = data.draw(st.sampled_from(range(state.game.players)))
    twin = twin_of(state, seat, referee_of(game_id), random.Random(seed), changes=2)
    assume(twin.steps != state.steps)
    for encoded in (tensor, action_mask):
        assert np.array_equal(encoded(twin.view(seat)), encoded(state.view(seat)))


@every_game
@settings(max_examples=10)
@given(data=st.data(), seed=seeds)
def test_tensors_keep_their_shape_and_masks_name_the_legal_steps(game_id, data, seed):
    game, rng = data.draw(games(game_id)), random.Random(seed)
    state, size = game.new_state(), sum(np.prod(shape) for shape in layout(game).values())
    for _ in range(30):
        for seat in range(game.players):
            cells, mask = tensor(state.view(seat)), action_mask(state.view(seat))
            assert (cells.shape, cells.dtype, mask.dtype) == ((size,), np.float32, np.int8)
            assert 0 <= cells.min() <= cells.max() <= 1
            marked = [actions(game)[number] for number in np.flatnonzero(mask)]
            assert marked == sorted(state.legal_steps() if seat == state.actor else [])
        play_on(state, rng, rng.randint(1, referee_of(game_id).STEPS // 10))


@every_game
def test_a_tensor_shows_the_seats_own_cards_and_decides_its_mask(game_id):
    game, rng, masks = spieltisch.load(game_id), random.Random(1), {}
    state = game.new_state()
    state.play_chance(rng)
    samples = [state.view(None).sample(seed) for seed in range(50)]
    hands = {sample._position.own_cards(0): tensor(sample.view(0)).tobytes() for sample in samples}
    assert len(set(hands.values())) == len(hands) > 40
    for _ in range(300):
        if play_on(state, rng, 1).actor not in (None, spieltisch.CHANCE):
            view = state.view(state.actor)
            assert masks.setdefault(tensor(view).tobytes(), view.legal_steps()) == view.legal_steps()


@every_game
def test_action_numbers_and_layouts_are_stable_and_documented(game_id):
    game = spieltisch.load(game_id)
    assert (
        hashlib.sha256(repr((actions(game), layout(game))).encode()).hexdigest()[:12] == FINGERPRINTS[game_id]
    )
    section = PAGE.split(f"(`{game_id}`)")[1].split("\n## ")[0]
    assert f"{len(actions(game))} actions" in section
    for name, shape in layout(game).items():
        assert f"| `{name}` | {' × '.join(map(str, shape))} |" in section


@pytest.mark.parametrize(
    ("players", "winners", "expected"),
    [
        (4, (1, 3), [-1, 1, -1, 1]),
        (3, (0,), [1, -0.5, -0.5]),
        (3, (1, 2), [-1, 0.5, 0.5]),
        (3, (), [0, 0, 0]),
    ],
)
def test_rewards_add_up_to_zero(players, winners, expected):
    assert rewards(spieltisch.load("twilight", players=players), Outcome(winners, "target")) == expected


def test_limits_truncate_and_only_a_decided_game_terminates():
    assert ending(None) == (False, False)
    assert ending(Outcome((0,), "out")) == ending(Outcome((), "target")) == (True, False)
    assert ending(Outcome((), "turn-limit")) == (False, True)
    assert ending(Outcome((0, 2), "deal-limit")) == (True, True)


def test_the_pages_examples_run(capsys):
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, {})
    assert "player_1" in capsys.readouterr().out


def test_a_spectator_has_no_tensor():
    with pytest.raises(spieltisch.InputError, match="spectator"):
        tensor(spieltisch.load("twilight").new_state().view(None))


@pytest.mark.parametrize(("module", "library"), [("openspiel", "pyspiel"), ("pettingzoo", "numpy")])
def test_a_missing_extra_is_an_import_error_that_names_its_install_command(module, library):
    program = f"""
import sys
sys.modules["{library}"] = None
try:
    import spieltisch.adapters.{module}
except ImportError as error:
    print(error)"""
    assert f'pip install ".[{module}]"' in subprocess.check_output([sys.executable, "-c", program], text=True)
