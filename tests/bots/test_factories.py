import pytest

import spieltisch
from tests.running import complaint

TUNED = "tests.lab.contestants:Tuned"


def test_parameters_reach_the_factory_as_numbers_switches_or_text():
    player = spieltisch.bot(rf"{TUNED}:depth=3:rate=-1e-3:bold=true:file=C:\w=1.npz:code=007:none=", seed=5)
    parameters = {"depth": 3, "rate": -0.001, "bold": True, "file": r"C:\w=1.npz", "code": "007", "none": ""}
    assert (player.seed, player.parameters) == (5, parameters | {"effort": None, "seconds": None})


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Easy:depth=3", "unexpected keyword argument 'depth'"),
        (f"{TUNED}:a=1:a=2", "'a' is given twice"),
        ("search:effort=5", "effort is no parameter"),
        ("clever:depth=3", "There is no bot"),
    ],
)
def test_a_bad_parameter_is_named(name, message):
    assert message in complaint("arena", "twilight", "--bots", f"{name},easy")


def test_a_saved_game_cannot_give_parameters(tmp_path):
    game = spieltisch.load("twilight", players=3)
    spieltisch.Record(game, (), seats=("human", "easy:depth=1", "easy")).save(tmp_path / "game.json")
    assert "--seats" in complaint("play", "--resume", tmp_path / "game.json")


def test_any_bot_takes_an_effort_after_its_name():
    assert spieltisch.bot("search@20", seconds=3).effort == 20
    assert spieltisch.bot(f"{TUNED}:depth=4@200").parameters == {"depth": 4, "effort": 200, "seconds": None}
