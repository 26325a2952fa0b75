"""Samples that could not have happened, in a game that is written unlike the manual's example."""

import pytest

from spieltisch.checking.suite import GAMES, Suite
from tests.checking.installing import assert_sound, checked, install

RULES = [("bury",), ("turn_up",), ("discarding",), ("bury", "turn_up", "drawing")]


@pytest.fixture
def report(monkeypatch):
    install(monkeypatch, "cards", "tests.checking.others:Cards")
    return lambda mistake, rules: checked("cards", mistake=mistake, **dict.fromkeys(rules, True))


@pytest.mark.parametrize("rules", RULES, ids="+".join)
def test_sound_samples_pass(report, rules):
    found = report("none", rules)
    assert (found.fault, found.notes) == (None, [])


@pytest.mark.parametrize("rules", RULES, ids="+".join)
@pytest.mark.parametrize(
    ("mistake", "words"), [("void", "could not have happened"), ("played", "been played")]
)
def test_a_forgotten_void_and_a_played_card_are_found(report, rules, mistake, words):
    fault = report(mistake, rules).fault
    assert (fault.method, words in str(fault.problem)) == ("Replaying.sample", True), str(fault.problem)


def test_one_game_that_buries_a_card_is_no_proof_that_the_deck_lacks_it(report):
    assert checked("cards", games=1, bury=True).fault is None


@pytest.mark.parametrize("rules", [("turn_up",), ("bury", "turn_up")], ids="+".join)
def test_a_card_that_lies_face_up_is_in_no_hand(report, rules):
    assert "no deal gives these hands" in str(report("shown", rules).fault.problem)


@pytest.mark.parametrize("options", [{}, {"players": 4, "hand": 2, "fuse": 3, "fewest_wins": True}])
def test_a_hidden_reserve_that_is_taken_up_does_not_mislead_it(monkeypatch, options):
    """That is rare, so this takes all the games, and only the check of samples."""
    run = Suite._run
    monkeypatch.setattr(Suite, "_run", lambda suite, stage: stage.name == "sample" and run(suite, stage))
    assert_sound("detonator", games=GAMES, **options)
