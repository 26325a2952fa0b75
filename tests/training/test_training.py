"""`make test-training` runs these, since they need PyTorch."""

import itertools
import json
import signal
import subprocess
import time

import numpy as np
import pytest

import spieltisch
from spieltisch.bots.learned.network import WIN, Network, features_for
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.weights import read_weights
from spieltisch.training.self_play import SelfPlay
from tests.bots.weights import random_weights, weights_file
from tests.checking.installing import EXAMPLE, install
from tests.running import COMMAND, complaint, run
from tests.test_manual import commands

pytest.importorskip("torch")

from spieltisch.training.model import Model, active
from spieltisch.training.trainer import Plan, Trainer

DEAL = "twilight", "-omax_deals=1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def trained(game, path, steps, **plan):
    """Its clock counts the steps, so the result does not depend on the machine's speed."""
    trainer = Trainer(Plan(game, steps / 10, path, **plan), itertools.count(0, 0.1).__next__)
    for _ in trainer.run():
        pass
    return read_weights(path)


def result(*arguments):
    return json.loads(run("arena", *arguments, "--jobs=1", "--json").stdout)


def test_the_network_plays_as_it_learns():
    game = spieltisch.load("hera-and-zeus")
    weights, features = random_weights(game, 32), features_for(game)
    for name in ("seen", "hidden", "actions"):
        weights.arrays[name][0] = 0
    network, model, games = Network(weights, 2), Model(weights), SelfPlay(features, 8, 0)
    playouts = games.batch.playouts
    shares, _, inputs, logits = network.appraise(features, playouts, True)
    step = games.play(network, False).step
    seen = model.summed("seen", step.seen)
    log_odds = model.log_odds(active(model.layer("policy", active(seen))), step).detach().numpy()
    assert log_odds - log_odds[step.starts][step.rows] == pytest.approx(
        (logits - logits[step.starts][step.rows]) / ONE, abs=0.03
    )
    value = active(model.layer("value", active(seen + model.summed("hidden", step.hidden))))
    learned = model.layer("result", value).softmax(1).detach().numpy()
    assert np.take_along_axis(learned, network.columns[inputs.actors], 1) == pytest.approx(
        shares / WIN, abs=0.01
    )


def test_a_short_training_on_a_new_hall_beats_random(tmp_path):
    options = {"blocks": "c3 f6 d1 b5 g3", "light": "b2-b3", "dark": "c1-c2 e4-f4", "max_turns": 100}
    weights = trained(spieltisch.load("kafkas-halle", **options), tmp_path / "hall.npz", 400)
    assert weights.about.curve
    assert (tmp_path / "hall.npz").stat().st_size < 2 << 20
    settings = [f"-o{name}={value}" for name, value in options.items()]
    assert result("kafkas-halle", *settings, "--bots=hall.npz@1,random", "--games=40")["score"] >= 0.8


def test_the_seed_and_the_clock_decide_the_weights(tmp_path):
    game = spieltisch.load("detonator", max_turns=30)
    first, again, other = (
        trained(game, tmp_path / f"{number}.npz", 4, seed=seed).arrays["seen"]
        for number, seed in enumerate([1, 1, 2])
    )
    assert (first == again).all()
    assert (first != other).any()


def test_one_file_learns_several_numbers_of_players(tmp_path):
    two, four = (spieltisch.load("detonator", players=n, max_turns=30, fewest_wins=True) for n in (2, 4))
    weights = trained(two, tmp_path / "both.npz", 200, others=(four,))
    assert weights.about.players == (2, 4)
    short = "-omax_turns=30", "-ofewest_wins=true", "--bots=both.npz@1,random", "--games=100"
    for players in (2, 4):
        assert result("detonator", f"-oplayers={players}", *short)["interval"][0] > 1 / players
    assert "players=2/4, not for players=3" in complaint("arena", "detonator", *short)


def test_it_learns_against_a_fixed_opponent_from_given_weights(tmp_path):
    game = spieltisch.load("twilight", max_deals=1)
    start = weights_file(game, tmp_path / "start.npz")
    weights = trained(game, tmp_path / "rival.npz", 50, opponent="easy", effort=1, start=start)
    assert (weights.width, weights.about.opponent) == (read_weights(start).width, "easy@1")
    assert 0 < weights.about.curve[-1].score < 1


def test_a_game_from_another_package_needs_no_features(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    install(monkeypatch, "whist", "whist:Whist")
    trained(spieltisch.load("whist", players=2), tmp_path / "whist.npz", 100)
    assert result("whist", "-oplayers=2", "--bots=whist.npz@30,random", "--games=200")["interval"][0] > 0.5


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_the_same_command_goes_on_after(how, tmp_path):
    file, command = tmp_path / "mine.npz", ["train", *DEAL, "--output=mine.npz"]
    program = (
        "from spieltisch.training import trainer; trainer.SAVE_SECONDS = 0; from spieltisch.cli import main"
    )
    with subprocess.Popen(
        [COMMAND[0], "-c", f"{program}; main()", *command], stdout=subprocess.PIPE
    ) as process:
        while not file.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(how)
        said = process.communicate()[0].decode()
    assert (process.returncode == 130) == ("Interrupted. mine.npz is kept" in said) == (how == signal.SIGINT)
    before = read_weights(file).about
    assert "Going on after" in run(*command, "--minutes", (before.seconds + 0.1) / 60).stdout
    assert read_weights(file).about.decisions > before.decisions > 0
    assert "already. More --minutes" in run(*command, "--minutes", before.seconds / 60).stdout


def test_nothing_else_is_overwritten(tmp_path):
    command = ["train", *DEAL, "--minutes=0.001", "--output=mine.npz"]
    (tmp_path / "mine.npz").write_text("precious")
    assert "--replace overwrites it" in complaint(*command)
    assert (tmp_path / "mine.npz").read_text() == "precious"
    assert "Wrote mine.npz" in run(*command, "--replace").stdout
    assert "other options" in complaint(*command, "-oexact=true")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--output=a.npz --minutes=0", "--minutes must be above 0"),
        ("--output=a.npz --minutes=nan", "--minutes must be above 0"),
        ("--output=a.txt", "must end in .npz"),
        ("--output=no/a.npz", "Cannot write"),
        ("--output=a.npz --opponent=clever", "clever"),
        ("--output=a.npz --start=none.npz", "Cannot read"),
    ],
)
def test_bad_input_is_refused_before_the_work(flags, message):
    assert message in complaint("train", *DEAL, *flags.split())


def test_the_manuals_commands_run_when_cut_short():
    shortened = {"train": ["--minutes=0.001"], "arena": ["--games=2", "--effort=1", "--jobs=1"]}
    for command in commands("training.md"):
        assert run(*command, *shortened[command[0]]).exit_code == 0
