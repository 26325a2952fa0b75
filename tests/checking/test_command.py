import os
import shlex
from functools import partial

import pytest

from spieltisch.checking.probe import Probe
from spieltisch.checking.suite import BUDGET, check
from spieltisch.checking.worker import checked_apart
from spieltisch.cli.names import parsed_options
from spieltisch.text.words import Words
from tests.checking.installing import EXAMPLE, install, mutated
from tests.checking.test_mistakes import MISTAKES, TELL_PLAY
from tests.running import complaint, run_apart


@pytest.fixture
def mutate(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)
    return partial(mutated, tmp_path)


def test_a_sound_variant_passes_and_shows_a_deal(mutate, tmp_path):
    mutate("sound", "rules.py", "HAND = 5", "HAND = 1")
    (tmp_path / "two.toml").write_text("players = 2\n")
    result = run_apart("check", "sound", "--variant", tmp_path / "two.toml")
    lines = result.stdout.decode().splitlines()
    assert result.returncode == 0
    assert "Everyone sees deal (1). Only seat 1 sees (" in lines[2]
    assert lines[3].startswith("Seat 0 reads: Alfa holds: ")
    assert lines[-1].startswith("No fault found in sound.")


def test_a_fault_is_told_in_the_players_language_with_a_record_that_replays(mutate):
    mutate("void", *MISTAKES["forgotten_void"][2:])
    result = run_apart("check", "void", "-o", "players=2", "--lang=de")
    lines = result.stdout.decode().splitlines()
    assert (result.returncode, result.stderr, lines[0]) == (1, b"", "In Seen.sample steckt ein Fehler.")
    command = shlex.split(lines[-1])
    assert run_apart(*command[command.index("replay") :]).returncode == 0


@pytest.mark.parametrize(
    ("name", "code", "words", "steps"),
    [
        ("loops", "while True: __import__('time').sleep(1)", "has not returned", 16),
        ("dies", "__import__('os')._exit(3)", "stopped", 0),
    ],
)
def test_it_outlives_a_method_that_hangs_or_dies(mutate, name, code, words, steps):
    mutate(name, "rules.py", TELL_PLAY, code)
    fault = checked_apart(name, partial(parsed_options, settings=None), "en", patience=2).fault
    assert (fault.method, words in str(fault.problem), len(fault.steps)) == ("Table.apply", True, steps)


def test_a_game_that_is_too_slow_is_checked_in_part_and_says_so(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    install(monkeypatch, "whist", "whist:Whist")

    def announce(method):
        probe.hurried += BUDGET / 500 * (method == "Seen.sample")

    probe = Probe(Words("en"), announce)
    report = check(probe, "whist", games=6)
    assert report.fault is None
    assert "for lack of time" in str(report.notes[-1])


def test_a_wrong_game_or_option_is_bad_input():
    assert "There is no game" in complaint("check", "no-such-game")
    assert "cannot be 9" in complaint("check", "twilight", "-o", "players=9")
