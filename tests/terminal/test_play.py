import json
import os
import re
from pathlib import Path

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.core.home import home
from tests.running import complaint, run, run_apart

ONES = "1\n" * 3000
SHORT = ("twilight", "-o", "max_deals=1", "--seed", 1, "--effort", 10)


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_choosing_1_leads_through_a_whole_game(game_id, language, save):
    limits = {"max_deals": 1, "max_turns": 20}
    options = [
        f"-o{name}={limit}" for name, limit in limits.items() if name in spieltisch.load(game_id).options
    ]
    result = run(
        "play", game_id, *options, "--lang", language, "--effort", 10, "--seed", 1, "--save", save, typed=ONES
    )
    assert Record.read(save).replay().outcome
    assert "\x1b" not in result.stdout
    assert "{" not in result.stdout
    result.stdout.encode("cp1252")
    assert run("replay", save, "--lang", language).exit_code == 0


def test_the_menu_leads_to_a_game(save):
    typed = "twi\nthree\nlevel 2\nshort\n"
    run("play", "--save", save, typed=typed)
    record = Record.read(save)
    assert (record.game.options["max_deals"], record.seats) == (3, ("human", "level-2", "level-2"))


def test_0_goes_back_one_menu_at_a_time_and_past_those_that_were_skipped(save):
    typed = ["0", "hera", "0", "twi", "four", "level 5", "0", "0", "three", "level 2", "short", ""]
    shown = run("play", "--save", save, typed="\n".join(typed)).stdout
    record = Record.read(save)
    assert (record.game.id, record.seats) == ("twilight", ("human", "level-2", "level-2"))
    assert (shown.count("Which game"), shown.count("How many"), shown.count("Who plays")) == (2, 2, 4)
    assert "0 goes back" not in shown.partition("Who plays")[0]
    assert "as last time" not in shown


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs a path for a pipe")
def test_going_back_keeps_a_variant_that_came_through_a_pipe(save):
    reading, writing = os.pipe()
    os.write(writing, b"hand = 7")
    os.close(writing)
    typed = "deto\n0\ntwo\n0\nthree\nlevel 1\n"
    shown = run("play", "--variant", f"/dev/fd/{reading}", "--save", save, typed=typed).stdout
    os.close(reading)
    game = Record.read(save).game
    assert (game.options["hand"], game.players, shown.count("Which game")) == (7, 3, 1)


def test_the_menu_offers_level_1_first_and_then_those_chosen_last(tmp_path):
    for number, (typed, kind) in enumerate([("", "level-1"), ("3", "level-3"), ("", "level-3")]):
        save = tmp_path / f"{number}.json"
        run("play", "--save", save, "--effort", 1, typed=f"hera\n{typed}\n1\n1\n1\n")
        assert Record.read(save).seats == ("human", kind)


def test_the_menu_keeps_a_bot_that_was_chosen_in_an_earlier_release(save):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "level").write_text("easy")
    run("play", "--save", save, typed="hera\n\n1\n1\n1\n")
    assert Record.read(save).seats == ("human", "easy")


def test_the_end_of_input_saves_and_the_game_goes_on_from_there(save):
    first = run(
        "play", *SHORT, "--names", "Zoë", "--seats", "human,easy,random", "--save", save, typed="1\n1\n"
    )
    assert (first.exit_code, f"--resume {save}" in first.stdout) == (0, True)
    before = Record.read(save)
    run("play", "--resume", save, typed=ONES)
    after = Record.read(save)
    assert after.steps[: len(before.steps)] == before.steps
    assert (after.players[0], after.seats) == ("Zoë", ("human", "easy", "random"))
    assert (before.replay().outcome, bool(after.replay().outcome)) == (None, True)


def test_a_game_saved_in_the_data_folder_is_offered_until_it_is_finished(tmp_path):
    run("play", *SHORT, typed="1\nquit\n")
    assert "5. Go on with Twilight" in run("play", "--effort", 10, typed="5\n" + ONES).stdout
    assert "Go on with" not in run("play").stdout
    [path] = (tmp_path / "home").rglob("*.json")
    assert Record.read(path).replay().outcome


def test_a_record_cannot_name_code_to_run(save):
    save.write_text(
        json.dumps({"format": 1, "game": "hera-and-zeus", "seats": ["human", "os:abort"], "steps": []})
    )
    assert "'os:abort', which is no installed bot" in complaint("play", "--resume", save)


def test_saving_over_an_unfinished_game_keeps_it(save, tmp_path):
    run("play", *SHORT, "--save", save, typed="1\n")
    old = Record.read(save)
    run("play", *SHORT, "--save", save, "--replace", typed=ONES)
    assert [Record.read(path) for path in (tmp_path / "home").rglob("*.json")] == [old]


def test_questions_and_refused_moves_change_nothing(save):
    run("play", *SHORT, "--save", save, typed=ONES)
    plain = Record.read(save)
    noise = "help\nhand\nrules\n\nask 0\nfly\n99\nresign\ntable\nno\n"
    assert (
        "A trick-taking game" in run("play", *SHORT, "--save", save, "--replace", typed=noise + ONES).stdout
    )
    assert Record.read(save) == plain


def test_resigning_is_confirmed_and_recorded(save):
    told = run("play", *SHORT, "--save", save, typed="resign\nyes\n").stdout
    assert "Player resigns.\nBravo and Delta win." in told
    assert json.loads(save.read_text())["ended"] == {"reason": "resigned", "seat": 0}


def test_where_three_play_alone_a_bot_takes_the_seat_of_one_who_resigns(save):
    run("play", *SHORT, "--seats", "human,human,easy", "--save", save, typed="\nresign\n1\n")
    assert (Record.read(save).seats, Record.read(save).ended) == (("search", "human", "easy"), None)


@pytest.mark.parametrize("flags", [[], ["--braille"]])
def test_plain_text_scrolls_a_hand_away_before_the_next_player_and_on_leaving(flags):
    told = run("play", *SHORT, "--seats", "human,human,easy", *flags, typed="\n1\n\nquit\n").stdout
    first, second, last = told.split("\n" * 200)
    assert [part.count("Your hand") for part in (first, second, last)] == [1, 1, 0]
    assert "Player B, press Enter" in second.split("Your hand")[0]
    assert "\n" * 4 not in run("play", *SHORT, typed="1\n").stdout


def test_a_cp1252_console_shows_what_it_can():
    result = run_apart(
        "play", *SHORT, "--lang", "fr", "--names", "雪", typed=b"\x81\n", PYTHONIOENCODING="cp1252"
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert "À table\xa0: ? (humain)" in result.stdout.decode("cp1252")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["skat"], "no game 'skat'"),
        (["twilight", "-o", "players"], "KEY=VALUE"),
        (["twilight", "-o", "players=many"], "players cannot be 'many'. Allowed: 3, 4."),
        (["twilight", "-o", "players=4", "--seats", "human,easy,easy"], "must be 4, not 3"),
        (["twilight", "--seats", "human,easy,peeking-expert"], "no bot 'peeking-expert'"),
        (["twilight", "--seats", "human,easy,clever"], "no bot 'clever'"),
        (["twilight", "--lang", "tlh"], "no language 'tlh'"),
        (["twilight", "--save", "no/such/folder/game.json"], "Cannot write no/such/folder"),
        (["twilight", "--resume", "game.json"], "brings its own game"),
    ],
)
def test_bad_arguments_get_one_message(arguments, cause):
    assert cause in complaint("play", *arguments).replace("\\", "/")


def test_games_lists_every_game_with_its_options():
    listing = run("games").stdout
    for game in map(spieltisch.load, spieltisch.game_ids()):
        assert f"({game.id})" in listing
        assert all(f"  {option}=" in listing for option in game.options)


@pytest.mark.parametrize(
    ("parameter", "cause"), [("fails=true", "KeyError: 'tuned' (contestants.py:"), ("step=jump", "'jump'")]
)
def test_a_bot_that_fails_is_named_and_the_game_can_go_on(parameter, cause):
    seats = f"human,tests.lab.contestants:Tuned:{parameter}"
    result = run("play", "detonator", "--seats", seats, "--seed", 1, typed=ONES)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, "Tuned" in line, cause in line) == (2, True, True)
    assert "--resume" in result.stdout


@pytest.mark.parametrize(("language", "typed"), [("en", "quit"), ("en", "1\nexit"), ("de", "1\n1\nBeenden")])
def test_the_menus_before_a_game_can_be_left_by_a_word(language, typed):
    result = run("play", "--lang", language, typed=f"{typed}\n{ONES}")
    assert (result.exit_code, list(home().rglob("*.json"))) == (0, [])


def test_saved_games_are_told_apart_by_their_time_and_players():
    run("play", "detonator", "--seats", "human,easy", "--names", "Anna,Ben", typed="quit\n")
    assert re.search(r"5\. Go on with Detonator \([-\d]+ \d\d:\d\d, Anna and Ben\)", run("play").stdout)
