import sys

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.lessons import lesson_of
from spieltisch.lessons.tutor import Tutor
from spieltisch.terminal.lesson import offer_lesson
from spieltisch.terminal.screen import Screen
from spieltisch.text.words import Words
from tests.printing.louis import needs_liblouis
from tests.running import complaint, run
from tests.terminal.pty import terminal
from tests.terminal.test_braille import too_long


def lesson_for(game_id):
    return lesson_of(spieltisch.load(game_id).title)


def moves(lesson):
    return "".join(f"{task.step}\n" for task in lesson.script.tasks)


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_lesson_tells_its_goal_and_every_text_in_order(game_id, language):
    lesson = lesson_for(game_id)
    result = run("learn", game_id, "--lang", language, typed=moves(lesson) + "2\n")
    assert result.exit_code == 0
    tutors = [Tutor(lesson.at(done), Words(language)) for done in range(len(lesson.script.tasks) + 1)]
    place = 0
    for text in (tutors[0].goal, *(text for each in tutors for text in (each.recap, each.text, each.ask))):
        place = result.stdout.index(text, place)
    assert all(f"- {tip}" in result.stdout[place:] for tip in tutors[-1].tips)
    assert "\x1b" not in result.stdout
    result.stdout.encode("cp1252")


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_choosing_1_leads_through_a_lesson_into_a_game_at_level_1(game_id, tmp_path):
    tries = 4 * len(lesson_for(game_id).script.tasks)
    before_the_game = run("learn", game_id, typed="1\n" * tries).stdout.partition("At the table:")[0]
    assert "Lesson complete" in before_the_game
    [saved] = tmp_path.rglob("*.json")
    record = Record.read(saved)
    assert (record.game.id, set(record.seats[1:])) == (game_id, {"level-1"})


def test_misses_refusals_and_questions_change_nothing():
    output = run("learn", "detonator", typed="play queen\nplay 3\ncard 7\nrules\nquit\n").stdout
    assert "you will need her next" in output
    assert "The detonator." in output
    assert "Our rulings" in output
    assert output.count("top 8, pile 1, your turn> ") == 5


def test_the_card_that_the_lesson_names_is_played_by_its_number():
    assert "Move 2 of 5" in run("learn", "detonator", typed="10\n").stdout


def test_undo_goes_back_one_move():
    output = run("learn", "detonator", typed="play 10\nundo\n").stdout
    assert [line for line in output.splitlines() if line.startswith("Move ")] == [
        "Move 1 of 5",
        "Move 2 of 5",
        "Move 1 of 5",
    ]


def test_an_unknown_game_is_named():
    assert "chess" in complaint("learn", "chess")


@pytest.mark.parametrize(("person", "answer", "offers"), [(True, "2", 1), (True, "1", 1), (False, "1", 0)])
def test_the_lesson_is_offered_once_and_only_to_a_person(monkeypatch, capsys, person, answer, offers):
    typed = iter([answer, "quit"])
    monkeypatch.setattr(sys.stdin, "isatty", lambda: person)
    monkeypatch.setattr(Screen, "read", lambda *_: next(typed))
    for _ in range(2):
        offer_lesson(Screen(Words("en")), spieltisch.load("twilight").title)
    output = capsys.readouterr().out
    assert output.count("Is this game new to you?") == offers
    assert ("Move 1 of" in output) == (person and answer == "1")


def test_play_offers_the_lesson_in_a_real_terminal_and_then_deals():
    with terminal("play", "detonator") as child:
        child.expect("new to you")
        child.send("1\n" * 6)
        child.expect("Lesson complete")
        child.expect("Press Enter to play> ")
        child.sendline("")
        child.expect("At the table")


@needs_liblouis
def test_a_lesson_fits_a_braille_display():
    typed = "help\n" + moves(lesson_for("kafkas-halle"))
    output = run("learn", "kafkas-halle", "--braille", "--lang", "fr", typed=typed).stdout
    assert "Leçon terminée" in output
    assert too_long(output, "fr") == []
