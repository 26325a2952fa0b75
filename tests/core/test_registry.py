"""Finding games. One that cannot be loaded must not take the others with it."""

from importlib.metadata import EntryPoint

import pytest

import spieltisch
from spieltisch.core.registry import GAMES, installed, is_sound, shared
from tests.lab.contestants import Coin
from tests.running import complaint, run


class Wordless(Coin):
    id = "wordless"
    presenter = "no_such_words:Presenter"


@pytest.fixture
def broken(monkeypatch):
    points = {"absent": "no_such_game:Game", "odd": "builtins:dict", "wordless": f"{__name__}:Wordless"}
    for name, value in points.items():
        monkeypatch.setitem(installed(GAMES), name, EntryPoint(name, value, GAMES))
    is_sound.cache_clear()


def test_lists_leave_it_out_with_one_warning(broken, caplog):
    for _ in range(2):
        listed = run("games", "--lang", "de")
        assert (listed.exit_code, "(twilight)" in listed.stdout, "absent" in listed.stdout) == (
            0,
            True,
            False,
        )
    assert [message.split()[2] for message in caplog.messages] == ["'absent'", "'odd'", "'wordless'"]
    assert "lässt sich nicht laden: ModuleNotFoundError" in caplog.messages[0]
    assert {"absent", "odd"}.isdisjoint(spieltisch.game_ids())


def test_asking_for_it_says_why(broken):
    assert "No module named 'no_such_game'" in complaint("rules", "absent")
    assert "No module named 'no_such_words'" in complaint("play", "wordless", "--seats", "human,easy")


def test_tables_of_equal_games_share_one():
    first, again, other = (shared(spieltisch.load("detonator", players=players)) for players in (2, 2, 3))
    assert first is again
    assert other.players == 3
