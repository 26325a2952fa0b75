import json
import os
from pathlib import Path

import pytest

import spieltisch
from spieltisch import Record
from tests.playing import random_state
from tests.running import complaint, run

STATE = random_state(spieltisch.load("twilight", max_deals=1), 1, 200)
CLEAN = {"format": 1, "game": "twilight", "options": {"max_deals": 1}, "steps": STATE.steps}
NAMED = CLEAN | {"players": ["Zoë", "Jürgen", "c", "d"]}


@pytest.fixture
def file(tmp_path):
    def write(content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "game.json").write_bytes(data)
        return tmp_path / "game.json"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_a_record_reads_the_same_however_it_was_saved(file, encoding, indent):
    text = json.dumps(NAMED, indent=indent, ensure_ascii=False).replace("\n", "\r\n")
    assert Record.read(file(text.encode(encoding))) == Record.from_json(json.dumps(NAMED))


def test_letter_case_stray_spaces_and_unknown_keys_do_not_matter(file):
    steps = [f" {step.upper().replace(' ', '  ')}\t" for step in STATE.steps]
    record = Record.read(file(CLEAN | {"steps": steps, "game": "Twilight", "venue": {"town": "Ulm"}}))
    assert record == Record.of(STATE)


def test_a_written_record_spells_out_every_option():
    assert json.loads(Record.of(STATE).to_json())["options"] == STATE.game.written_options()


def test_an_ending_and_practice_survive_the_round_trip(file):
    data = CLEAN | {"steps": STATE.steps[:30], "ended": {"reason": "resigned", "seat": 1}, "practice": True}
    written = json.loads(Record.read(file(data)).to_json())
    assert (written["ended"], written["practice"]) == (data["ended"], True)
    assert json.loads(run("replay", file(data), "--json").stdout)["outcome"]["winners"] == [0, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"format": 1,\n "game": ', "line 2"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too many digits"),
        (b" " * (32 * 1024 * 1024 + 1), "larger than 32 MB"),
        ([], "JSON object"),
        ({"game": "twilight", "steps": []}, 'no "format"'),
        (CLEAN | {"format": 2}, "newer Spieltisch"),
        (CLEAN | {"format": True}, "whole number"),
        (CLEAN | {"game": "chess"}, "no game 'chess'"),
        (CLEAN | {"options": {"speed": 1}}, "no option 'speed'"),
        (CLEAN | {"options": {"players": 5}}, "players cannot be 5"),
        (CLEAN | {"options": {"players": 4.0}}, "players cannot be 4.0"),
        (CLEAN | {"steps": "deal"}, '"steps" must be a list'),
        (CLEAN | {"steps": ["deal sun-3", 7]}, 'Entry 2 of "steps"'),
        (
            CLEAN | {"steps": ["deal sun-3", "deal sun-3"]},
            "Step 2: 'deal sun-3' is not allowed. That card has",
        ),
        (CLEAN | {"steps": ["\x1b[2Jdance"]}, "Step 1: '\\x1b[2jdance' is no step"),
        (CLEAN | {"steps": [*STATE.steps, "ask 1"]}, "The game is over"),
        (CLEAN | {"players": ["alone"]}, "one entry for each seat"),
        (CLEAN | {"ended": {"reason": "resigned", "seat": 9}}, "no seat 9"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_gets_one_message_with_its_cause(file, content, cause):
    assert cause in complaint("replay", file(content))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    assert "nothing.json" in complaint("replay", tmp_path / "nothing.json")
    assert "Cannot read" in complaint("replay", tmp_path)


def test_the_reason_for_an_illegal_step_is_given_in_the_players_language(file):
    record = file(CLEAN | {"steps": ["ask 1"]})
    assert complaint("replay", record, "--lang", "de").endswith("Zuerst werden alle 28 Karten ausgeteilt.")


def test_replay_sums_a_record_up_as_json(file):
    summary = json.loads(run("replay", file(CLEAN), "--json").stdout)
    assert summary["steps"] == len(STATE.steps)
    assert summary["outcome"] == json.loads(json.dumps(STATE.outcome._asdict()))
    assert json.loads(run("replay", file(CLEAN | {"steps": []}), "--json").stdout)["outcome"] is None


def test_names_are_retold_as_text(file):
    names = ["\x1b[31mred", "[bold]b[/]", "{name}", "\ud800\u202e"]
    told = run("replay", file(CLEAN | {"players": names})).stdout
    assert "?[31mred, [bold]b[/], {name} and ??" in told
    assert "\x1b" not in told


def test_a_failed_save_leaves_the_old_file_and_nothing_else(file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = file(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ValueError, match="the disk is full"):
        Record.of(STATE).save(path)
    assert [(entry, entry.read_bytes()) for entry in path.parent.iterdir()] == [(path, b"old")]


def test_a_sample_has_no_record():
    with pytest.raises(ValueError, match="no record"):
        Record.of(STATE.view(0).sample(1))


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_records_of_format_1_replay_as_they_did(game_id):
    path = Path(__file__).parent / "format-1" / f"{game_id}.json"
    winners, reason, scores = Record.read(path).replay().outcome
    assert [list(winners), reason, list(scores)] == json.loads(path.read_text("utf-8"))["expected"]
