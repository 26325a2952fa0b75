"""The compiled engine and its source."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spieltisch
from spieltisch import _build
from tests.running import run, run_apart

compiled_only = pytest.mark.skipif(bool(_build.WHY_INTERPRETED), reason="the engine is not compiled")


@compiled_only
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_seeded_games_are_the_same_in_both_builds(game_id, tmp_path):
    game = spieltisch.load(game_id)
    limits = {"max_deals": 1, "max_turns": 25}
    options = [f"-o{name}={limit}" for name, limit in limits.items() if name in game.options]
    seats = ",".join(["expert" if game.title.expert else "easy", "search", "easy", "random"][: game.players])
    command = ["play", game_id, *options, "--seats", seats, "--seed", 7, "--effort", 40, "--save"]
    run(*command, tmp_path / "compiled.json")
    run_apart(*command, tmp_path / "interpreted.json", SPIELTISCH_INTERPRETED="1")
    record = spieltisch.Record.read(tmp_path / "compiled.json")
    assert record.replay().outcome
    assert spieltisch.Record.read(tmp_path / "interpreted.json") == record


@compiled_only
def test_an_edited_source_file_is_never_hidden_by_the_build(tmp_path):
    package = shutil.copytree(Path(spieltisch.__file__).parent, tmp_path / "spieltisch")
    assert b"compiled engine" in run_apart("--version", PYTHONPATH=str(tmp_path)).stdout
    with (package / "core" / "bits.py").open("a") as source:
        source.write("print('the edit runs')\n")
    said = run_apart("--version", PYTHONPATH=str(tmp_path)).stdout.decode()
    assert "the edit runs" in said
    assert "interpreted engine: its source has changed" in said


@compiled_only
def test_bots_take_up_an_engine_that_is_compiled_during_their_game(tmp_path):
    package = shutil.copytree(Path(spieltisch.__file__).parent, tmp_path / "spieltisch")
    (package / _build.STAMP).rename(tmp_path / "stamp")
    command = [sys.executable, "-m", "tests.core.late_build", tmp_path / "stamp", package / _build.STAMP]
    told = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, timeout=300)
    assert json.loads(told) == {
        "server": {"before": False, "under way": False, "after": True},
        "terminal": {"before": False, "after": True},
    }


def test_bench_reports_every_game(monkeypatch):
    monkeypatch.setattr("spieltisch.cli.bench.SECONDS_EACH", 0.01)
    report = json.loads(run("bench", "--json").stdout)
    assert report["compiled"] == (_build.WHY_INTERPRETED is None)
    assert list(report["games"]) == spieltisch.game_ids()
    assert all(
        speed["steps_per_second"] > 0 < speed["simulations_per_second"] for speed in report["games"].values()
    )
