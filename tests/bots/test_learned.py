import io
import json
import random
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import spieltisch
from spieltisch.bots.expert import expert_of
from spieltisch.bots.learned.features import Features
from spieltisch.bots.learned.inputs import Rows
from spieltisch.bots.learned.network import CEILING, WIN, Network, features_for, numbers
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.playouts import NO_HERO, Inputs, Playout, notes_of
from spieltisch.bots.learned.weights import WIDEST, Weights, write_weights
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER
from spieltisch.training.batch import FeatureBatch
from spieltisch.training.self_play import SelfPlay
from tests.bots.test_ratings import at_a_decision
from tests.bots.weights import random_weights, weights_file
from tests.core.test_builds import compiled_only
from tests.playing import play_on, variants_of
from tests.running import complaint, run, run_apart
from tests.test_every_game import every_game

DEAL = spieltisch.load("twilight", max_deals=1)
NO_CHOICE = variants_of("detonator")["smallest"]
every_variant = pytest.mark.parametrize(
    "game",
    [
        pytest.param(spieltisch.load(game_id, **options), id=f"{game_id}-{name}")
        for game_id in spieltisch.game_ids()
        for name, options in ({"printed": {}} | variants_of(game_id)).items()
        if options != NO_CHOICE
    ],
)


@pytest.fixture
def file(tmp_path):
    return weights_file(DEAL, tmp_path / "mine.npz")


def decisions(game, count, stride):
    state, rng = game.new_state(), random.Random(1)
    for _ in range(count):
        play_on(state, rng, stride).play_chance(rng)
        if state.actor is None:
            state = game.new_state()
            state.play_chance(rng)
        yield state


def inputs_of(features, position, notes):
    playout = Playout(features, position, notes, NO_HERO, Dice(0), 0)
    playout.options = features.options(position)
    return Inputs(features, [playout], True)


@every_variant
@pytest.mark.parametrize("make", [features_for, Features], ids=["own", "hashed"])
def test_the_policy_sees_no_hidden_card(game, make):
    features = make(game)
    for state in decisions(game, 25, 5):
        view = state.view(state.actor)
        notes, true, guessed = notes_of(features, view), state._position, view.knowledge.guess(Dice(0))
        # Only what Hades took from the pile is unseen there, and it is read as the deal has it.
        if game.id == "hera-and-zeus" and true.side(1 - view.seat).pile != guessed.side(1 - view.seat).pile:
            continue
        one, other = inputs_of(features, true, notes), inputs_of(features, guessed, notes)
        assert one.options == other.options
        assert {*one.options} <= {*true.legal()}
        assert (one.seen.cells, one.actions.cells) == (other.seen.cells, other.actions.cells)


@every_variant
def test_it_plays_and_evaluates_any_variant(game, tmp_path):
    player = spieltisch.bot(weights_file(game, tmp_path / "any.npz"), seed=1, effort=30)
    for state in decisions(game, 6, 11):
        view = state.view(state.actor)
        assert player.choose(view) in state.legal_steps()
    shares = player.evaluate(view)
    assert player.choose(view) in shares
    assert all(0 <= share <= 1 for share in shares.values())


@every_variant
def test_self_play_teaches_shares_of_one_win(game):
    network, games = Network(random_weights(game), game.players), SelfPlay(features_for(game), 4, 0)
    steps, _ = games.lessons(network, [games.play(network, number < 10) for number in range(30)])
    for step in steps:
        assert np.isfinite(step.advantages).all()
        assert step.targets.sum(axis=1) == pytest.approx(1.0 * games.teaches, abs=1e-3)


@every_variant
def test_the_batch_steps_as_its_preview_said(game):
    features, dice = features_for(game), Dice(0)
    batch = FeatureBatch(features, 3, 0, False)
    for _ in range(25):
        actions = [dice.choice(playout.options) for playout in batch.playouts]
        previews = [batch.preview(index, action) for index, action in enumerate(actions)]
        batch.step(actions)
        for index, (preview, playout) in enumerate(zip(previews, batch.playouts, strict=True)):
            assert playout.notes == notes_of(features, batch.view(index))
            if preview.options:
                one, other = (Inputs(features, [each], True) for each in (preview, playout))
                assert (one.seen.cells, one.hidden.cells) == (other.seen.cells, other.hidden.cells)
            elif preview.position.actor == OVER:
                assert batch.ended[index].position.winners == preview.position.winners


def test_a_game_without_a_choice_is_refused():
    with pytest.raises(spieltisch.InputError, match="nothing to learn"):
        SelfPlay(features_for(spieltisch.load("detonator", **NO_CHOICE)), 4, 0)


def test_the_largest_sums_are_exact_in_float32():
    weights = random_weights(DEAL, WIDEST, 120, 127)
    values = np.random.default_rng(0).integers(CEILING - 9, CEILING, (50, WIDEST), endpoint=True)
    whole = weights.arrays["value"].astype(np.int64)
    expected = (values @ whole[:-1] + whole[-1] * ONE + ONE // 2) // ONE
    assert (Network(weights, 4).layer("value", values.astype(np.float32), None) == expected).all()
    assert CEILING * 128 * WIDEST + 128 * ONE <= 2**24


def test_a_row_leaves_out_what_does_not_fit():
    rows = Rows(2, 2)
    for number in (300, 2, 3):
        rows.add(number)
    rows.next_row()
    assert numbers(rows).tolist() == [[300, 2], [0, 0]]


@every_game
def test_the_shares_of_a_position_add_up(game_id):
    state = at_a_decision(game_id)
    features, view = features_for(state.game), state.view(state.actor)
    playout = Playout(features, state._position.copy(), notes_of(features, view), NO_HERO, Dice(0), 0)
    playout.advance(None)
    network = Network(random_weights(state.game), state.game.players)
    [shares] = network.appraise(features, [playout], False).shares
    assert (shares.sum(), len(shares)) == (WIN, state.game.players + 1)
    assert shares.min() >= 0


@compiled_only
def test_a_seeded_game_is_the_same_from_source_and_with_another_blas_kernel(file, tmp_path):
    command = ["play", "twilight", "-omax_deals=1", "--seed=7", f"--seats={file}@60,easy,easy,easy", "--save"]
    run(*command, tmp_path / "here.json")
    run_apart(*command, tmp_path / "there.json", SPIELTISCH_INTERPRETED="1", OPENBLAS_CORETYPE="Nehalem")
    here, there = (spieltisch.Record.read(tmp_path / name) for name in ("here.json", "there.json"))
    assert here.replay().outcome
    assert here == there


def test_playing_imports_no_pytorch(file):
    program = f"""
import random, sys, spieltisch
state = spieltisch.load("twilight").new_state()
state.play_chance(random.Random(0))
spieltisch.bot({str(file)!r}, seconds=0.01).evaluate(state.view(state.actor))
sys.exit(bool({{"torch", "spieltisch.training"}} & set(sys.modules)))"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_without_pytorch_train_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    for module in ("trainer", "model"):
        monkeypatch.delitem(sys.modules, f"spieltisch.training.{module}", raising=False)
    line = complaint("train", "twilight", "--output", tmp_path / "new.npz")
    assert 'pip install ".[train]"' in line
    assert '".[all,train]"' in line


def test_a_path_is_a_bot_and_may_have_an_effort(tmp_path):
    (tmp_path / "a@b: c").mkdir()
    file = weights_file(DEAL, tmp_path / "a@b: c" / "Mine.NPZ")
    assert spieltisch.bot(f"{file}@7", seconds=2).effort == 7
    arena = ["arena", "twilight", "-omax_deals=1", "--games=2", "--jobs=1", "--json"]
    assert json.loads(run(*arena, "--bots", f"{file}@5,easy").stdout)["games"] == 2
    assert "NAME@EFFORT" in complaint(*arena, "--bots", f"{file}@much,easy")


def test_a_record_cannot_name_weights(file, tmp_path):
    spieltisch.Record(DEAL, (), seats=("human", str(file), "easy", "easy")).save(tmp_path / "game.json")
    assert "no installed bot" in complaint("play", "--resume", tmp_path / "game.json")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("arena detonator --bots {},easy", "was trained for 'twilight', not for detonator."),
        ("play hera-and-zeus --seats human,{}", "was trained for 'twilight', not for hera-and-zeus."),
        ("play twilight --seats human,easy,{}", "was trained for players=4, not for players=3."),
    ],
)
def test_weights_for_another_game_are_refused(file, command, message, monkeypatch):
    monkeypatch.chdir(file.parent)
    assert message in complaint(*command.format(file.name).split())


@pytest.mark.parametrize("players", [(), (0, 4), (4, 5)])
def test_weights_without_room_for_their_players_are_refused(file, players):
    weights = random_weights(DEAL)
    write_weights(file, Weights(weights.about.model_copy(update={"players": players}), weights.arrays))
    with pytest.raises(spieltisch.InputError, match="damaged"):
        spieltisch.bot(file)


@every_game
def test_an_expert_has_learned_every_number_of_players_and_is_small(game_id):
    game = spieltisch.load(game_id)
    expert = expert_of(game, 0, 1, None)
    counts = next((option.values for option in game.title.options if option.name == "players"), (2,))
    assert expert.weights.about.players == tuple(counts)
    assert expert.path.stat().st_size < 2_000_000


def test_weights_for_other_inputs_are_refused(file):
    weights = random_weights(DEAL)
    write_weights(file, Weights(weights.about.model_copy(update={"inputs": 1}), weights.arrays))
    assert "another version of twilight" in complaint("arena", "twilight", "--bots", f"{file},easy")


def repacked(data, **changes):
    members, file = dict(np.load(io.BytesIO(data))) | changes, io.BytesIO()
    np.savez(file, **{name: array for name, array in members.items() if array is not None})
    return file.getvalue()


def too_large(_):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("seen.npy", bytes(17 << 20))
    return file.getvalue()


DAMAGES = {
    "empty": lambda data: b"",
    "text": lambda data: b"hand = 7\n",
    "cut off": lambda data: data[:-100],
    "a wrong byte": lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    "an array missing": lambda data: repacked(data, value=None),
    "a wrong shape": lambda data: repacked(data, query=np.zeros((3, 3), np.int8)),
    "floats": lambda data: repacked(data, result=np.full((65, 5), np.nan)),
    "a pickle": lambda data: repacked(data, about=np.array([{"game": "twilight"}])),
    "too large": too_large,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_refused(file, damage):
    file.write_bytes(DAMAGES[damage](file.read_bytes()))
    with pytest.raises(spieltisch.InputError, match=r"mine\.npz is damaged"):
        spieltisch.bot(file)


def test_a_missing_file_is_named(tmp_path):
    assert "Cannot read" in complaint("arena", "twilight", "--bots", f"{tmp_path}/none.npz,easy")
