"""Hints, undo and levels of detail in a game at the terminal."""

import pytest

from spieltisch import Record
from tests.running import run

GAME = ("play", "twilight", "-o", "max_deals=1", "--seed", 1, "--effort", 10)


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


def test_a_hint_changes_nothing(save):
    told = run(*GAME, "--save", save, typed="hint\n").stdout
    assert "Hint: " in told
    assert (len(Record.read(save).steps), Record.read(save).practice) == (28, False)


def test_between_people_hints_need_the_flag_and_nothing_is_taken_back(save):
    game = (*GAME, "--seats=human,human,easy", "--save", save)
    assert "Hints are off at this table" in run(*game, typed="\nhint\n").stdout
    told = run(*game, "--hints", "--replace", typed="\nhint\nundo\n").stdout
    assert "Hint: " in told
    assert "only where you have played alone with bots" in told


def test_undo_marks_the_game_as_practice_and_reaches_into_a_saved_game(save):
    assert "no move that could be taken back" in run(*GAME, "--save", save, typed="undo\n1\n1\n").stdout
    once = Record.read(save)
    assert not once.practice
    run("play", "--resume", save, "--effort", 10, typed="1\nundo\n")
    assert (Record.read(save).steps, Record.read(save).practice) == (once.steps, True)
    run("play", "--resume", save, typed="undo\n")
    assert Record.read(save).steps == once.steps[:28]


def test_the_level_of_detail_can_be_set_and_changed(save):
    run(*GAME, "--save", save, typed="1\n" * 100)
    lengths = [
        len(run("replay", save, "--detail", level).stdout) for level in ("brief", "normal", "teaching")
    ]
    assert lengths[0] < lengths[1] < lengths[2]
    by_flag = run(*GAME, "--detail=brief", typed="1\n1\n").stdout
    by_command = run(*GAME, typed="detail brief\n1\n1\n").stdout
    assert by_flag.split("your turn> ")[-2] == by_command.split("your turn> ")[-2]
