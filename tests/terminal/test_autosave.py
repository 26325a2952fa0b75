import json
import shlex
import sys

import pytest

from spieltisch import Record
from spieltisch.core.errors import InputError, Phrase
from spieltisch.terminal import saves
from spieltisch.terminal.screen import Screen
from tests.running import complaint, run

ONES = "1\n" * 100
QUICK = ("--seed", 1, "--effort", 10)
SHORT = ("play", "twilight", "-o", "max_deals=1", "--seats", "human,easy,easy", *QUICK)


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


def at_each_prompt(monkeypatch, *lines):
    """A line may be a function that returns it."""
    waiting = list(lines)

    def read(*_):
        line = waiting.pop(0)
        return line() if callable(line) else line

    monkeypatch.setattr(Screen, "read", read)


def test_the_file_is_up_to_date_at_every_prompt(save, monkeypatch):
    lengths = []

    def look():
        lengths.append(len(Record.read(save).steps))
        return "1" if len(lengths) < 4 else "exit"

    at_each_prompt(monkeypatch, *[look] * 4)
    run(*SHORT, "--save", save)
    assert lengths == sorted(set(lengths))
    assert lengths[-1] == len(Record.read(save).steps)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("then", [["quit"], ["1", "quit"], ["resign", "yes"]])
def test_two_terminals_on_one_file_lose_no_game(named, then, save, tmp_path, monkeypatch):
    run(*SHORT, *["--save", save] * named)
    [path] = tmp_path.rglob("*.json")

    def other_terminal_finishes():
        with monkeypatch.context() as patch:
            at_each_prompt(patch, *["1"] * 100)
            run("play", "--resume", path, *QUICK)
        return "hand"

    at_each_prompt(monkeypatch, other_terminal_finishes, *then)
    told = run("play", "--resume", path, *QUICK).stdout
    records = [Record.read(found) for found in tmp_path.rglob("*.json")]
    assert sorted(bool(record.replay().outcome) for record in records) == ["resign" in then, True]
    assert ("changed elsewhere" in told) == named


def test_resuming_keeps_unknown_keys(save):
    extras = {"comment": 'Zoë\'s "best"', "tags": [1, {"deep": None}]}
    run(*SHORT, "--save", save)
    save.write_text(json.dumps(json.loads(save.read_text("utf-8")) | extras))
    run("play", "--resume", save, "--save", save, *QUICK, typed=ONES)
    assert Record.read(save).replay().outcome
    assert json.loads(save.read_text("utf-8")).items() >= extras.items()


def test_another_file_is_replaced_only_on_request(save):
    save.write_text("my notes")
    assert "--replace" in complaint(*SHORT, "--save", save)
    assert save.read_text() == "my notes"
    run(*SHORT, "--save", save, "--replace")
    assert Record.read(save).steps


def test_a_game_that_cannot_be_saved_does_not_begin(save, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SPIELTISCH_HOME", str(tmp_path / "file" / "home"))
    result = run(*SHORT, typed=ONES)
    assert (result.exit_code, result.stdout, "cannot be saved" in result.stderr) == (2, "", True)
    assert f"in {save}" in run(*SHORT, "--save", save, typed="save\n").stdout


def test_a_full_disk_is_told_once_and_the_game_goes_on(save, monkeypatch):
    writing = saves.written_whole

    def full(_):
        raise InputError(Phrase("The disk is full."))

    def then(write):
        return lambda: monkeypatch.setattr(saves, "written_whole", write) or "1"

    at_each_prompt(monkeypatch, then(full), "1", then(writing), *["1"] * 100)
    assert run(*SHORT, "--save", save).stdout.count("not saved") == 1
    assert Record.read(save).replay().outcome


def test_the_printed_command_resumes_with_a_bot_of_ones_own(tmp_path, monkeypatch):
    (tmp_path / "resumed_bots.py").write_text("import spieltisch\ndef Mine(): return spieltisch.bot('easy')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    told = run(
        *SHORT, "--seats", "human,resumed_bots:Mine,easy", "--save", "my game.json", "--lang=de"
    ).stdout
    command = shlex.split(told.splitlines()[-1].replace("\\", "/"))
    assert "Deine Hand" in run(*command[command.index("play") :], typed=ONES).stdout
    assert Record.read("my game.json").replay().outcome
