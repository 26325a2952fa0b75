import json
import re
from dataclasses import replace

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.core.home import home
from spieltisch.core.record import Ending
from spieltisch.printing.braille import cells
from tests.analysis.records import finished, with_blunder
from tests.playing import random_state
from tests.running import complaint, run
from tests.terminal.pty import pexpect, terminal


@pytest.fixture
def file(tmp_path):
    def saved(record):
        record.save(tmp_path / "game.json")
        return tmp_path / "game.json"

    return saved


def test_the_json_names_each_decision_and_is_the_same_in_any_number_of_processes(file):
    record, seat, winning = with_blunder("detonator")
    alone, shared = (
        run("review", file(record), "--seat", seat, "--effort", 60, "--json", "--jobs", jobs).stdout
        for jobs in (1, 2)
    )
    assert alone == shared
    decisions = json.loads(alone)["decisions"]
    assert all(record.steps[each["index"]] == each["played"] and 0 <= each["loss"] <= 1 for each in decisions)
    worst = max(decisions, key=lambda each: each["loss"])
    assert worst["index"] == len(record.steps) - 1 == json.loads(alone)["costliest"][0]
    assert worst["best"] in winning
    assert (json.loads(alone)["turning_point"], json.loads(alone)["lost_to_the_cards"]) == (
        worst["index"],
        False,
    )


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ("The costliest decisions", "Blunder: ", "Better was", "it was highest")),
        ("de", ("Die größten Fehler", "Patzer: ", "Besser war")),
        ("fr", ("Les plus grosses erreurs", "Gaffe", "Il valait mieux")),
    ],
)
def test_the_report_tells_the_chances_and_the_costliest_decisions(file, language, sentences):
    record, seat, _ = with_blunder("twilight")
    text = run("review", file(record), "--seat", seat, "--effort", 60, "--jobs", 1, "--lang", language).stdout
    assert [sentence for sentence in sentences if sentence not in text] == []
    assert "\x1b" not in text
    assert "█" not in text


def test_the_course_of_a_finished_game_ends_as_its_graph_does(file):
    text = run("review", file(finished("twilight")), "--effort", 9, "--jobs", 1).stdout
    assert "0% at the end." in " ".join(text.split())


def test_every_line_fits_a_braille_display(file):
    lines = run("review", file(finished("twilight")), "--effort", 30, "--braille", "--lang", "de").stdout
    assert len(lines.splitlines()) > 5
    assert max(cells(lines.splitlines(), "de")) <= 40


def test_a_record_may_stop_anywhere(file):
    record = finished("twilight")
    for length, decided in ((0, False), (5, False), (28, False), (29, True)):
        found = run("review", file(replace(record, steps=record.steps[:length])), "--effort", 9, "--json")
        assert bool(json.loads(found.stdout)["decisions"]) == decided
    resigned = replace(record, steps=record.steps[:29], ended=Ending("resigned", 1))
    assert "Ben resigns." in run("review", file(resigned), "--effort", 9).stdout
    assert "nothing to review" in complaint("review", file(replace(record, steps=record.steps[:5])))


def test_bad_input_gets_one_message(file, tmp_path):
    record = finished("detonator")
    assert (
        complaint("review", file(record), "--seat", 2)
        == "There is no seat 2. Counting from 0, the seats are 0 to 1."
    )
    assert complaint("review", file(record), "--effort", 0) == "--effort must be 1 or more, not 0."
    for path in (file(replace(record, steps=(*record.steps[:3], "yield"))), tmp_path / "missing.json"):
        assert complaint("review", path, "--json") == complaint("replay", path)


def test_at_a_terminal_one_steps_through_the_game_and_plays_on(file):
    record = replace(finished("detonator"), seats=("human", "os:abort"))
    with terminal("review", file(record), "--effort=10", "--jobs=1") as child:

        def typed(line, prompt):
            child.sendline(line)
            child.expect(prompt)
            return child.before

        child.expect(r"Move (\d+) of \d+> ")
        turning = child.match[1]
        assert "█" in child.before
        assert re.search(rf"The game turned \w+ move {turning},", child.before)
        assert child.before.index("How it ended") < child.before.index(f"The game from move {turning} on")
        typed("jump 1", r"Move 1 of \d+> ")
        typed("", r"Move 2 of \d+> ")
        assert "Ben holds" not in typed("hand", r"of \d+> ")
        typed("reveal", r"of \d+> ")
        assert "Ben holds" in typed("hand", r"of \d+> ")
        typed("prev", r"Move 1 of \d+> ")
        typed("play", "your turn> ")
        assert "Back in the review" in typed("quit", r"Move 1 of \d+> ")
        typed("quit", pexpect.EOF)
        assert child.wait() == 0
    [saved] = map(Record.read, (home() / "unfinished").iterdir())
    assert (saved.practice, saved.seats) == (True, ("human", "search"))
    assert saved.steps == record.steps[: len(saved.steps)]


def test_the_end_of_the_game_counts_as_no_move(file):
    state = random_state(spieltisch.load("detonator", max_turns=6), 1, 1000)
    assert "in the game's 6 moves" in run("review", file(Record.of(state)), "--effort", 10).stdout
