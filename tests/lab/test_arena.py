import json
import sys

import pytest

import spieltisch
from spieltisch.core.home import home
from spieltisch.core.jobs import BACKLOG, BATCH_LIMIT, ThisProcess, in_order
from spieltisch.core.outcome import Outcome
from spieltisch.lab.arena import Contest
from spieltisch.lab.experiment import share_of
from spieltisch.lab.sources import Source
from tests.lab.contestants import install_coin
from tests.running import complaint, run, run_apart

OURS = "tests.lab.contestants"
ONE_DEAL = ("twilight", "-o", "max_deals=1")
MOODY = ("arena", *ONE_DEAL, "--bots", f"{OURS}:Moody,random", "--games", 120, "--json", "--jobs", 1)


def arena(*arguments, jobs=1):
    result = run("arena", *arguments, "--json", "--jobs", jobs)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_the_seed_decides_the_result_and_the_number_of_jobs_does_not():
    contest = (*ONE_DEAL, "--bots", "search,easy", "--effort", 5, "--games", 60)
    assert arena(*contest, "--seed", 1) == arena(*contest, "--seed", 1, jobs=2)
    assert arena(*contest, "--seed", 1)["interval"] != arena(*contest, "--seed", 2)["interval"]


@pytest.mark.parametrize(
    ("options", "seatings"),
    [
        ((), ["ABAB", "BABA"]),
        (("-o", "players=3"), ["ABB", "BAB", "BBA"]),
        (("-o", "players=3", "-o", "fixed_teams=true"), ["ABB", "BAB", "BBA"]),
    ],
)
def test_each_deal_is_replayed_with_the_seats_rotated(tmp_path, options, seatings):
    sides, folder = len(seatings), tmp_path / "records"
    result = arena(*ONE_DEAL, *options, "--bots", "easy,random", "--games", sides + 1, "--records", folder)
    records = [spieltisch.Record.read(path) for path in sorted(folder.iterdir())]
    assert result["games"] == len(records) == 2 * sides
    assert ["".join("A" if name == "easy" else "B" for name in r.players) for r in records] == 2 * seatings
    deals = [record.steps[:28] for record in records]
    assert deals == [deals[0]] * sides + [deals[-1]] * sides
    assert deals[0] != deals[-1]
    winners = [record.replay().outcome.winners for record in records]
    shares = [
        [r.players[s] for s in won].count("easy") / len(won)
        for r, won in zip(records, winners, strict=True)
        if won
    ]
    assert result["unfinished"] == winners.count(())
    assert result["score"] == pytest.approx((sum(shares) + result["unfinished"] / sides) / len(records))


def test_a_game_without_a_winner_is_an_even_share():
    result = arena("detonator", "-o", "max_turns=2", "--bots", "easy,random", "--games", 9)
    assert (result["unfinished"], result["score"]) == (9, pytest.approx(1 / 3))
    assert share_of((0, 2), Outcome((), "deal-limit"), 4) == 0.5


def test_the_sequential_test_stops_early_either_way():
    better = arena(*ONE_DEAL, "--bots", "search@50,random", "--games", 10_000, "--sprt", "0.5,0.6")
    worse = arena(*ONE_DEAL, "--bots", "random,search@50", "--games", 10_000, "--sprt", "0.5,0.6")
    assert (better["sprt"]["verdict"], worse["sprt"]["verdict"]) == ("accepted", "rejected")
    assert max(better["games"], worse["games"]) < 300
    assert (
        "undecided"
        in run("arena", *ONE_DEAL, "--bots", "easy,easy", "--games", 2, "--sprt", ".5,.6", "--jobs", 1).stdout
    )


@pytest.mark.parametrize(
    ("mood", "status", "message"),
    [
        ("raises", 2, "KeyError: 'no idea' (contestants.py:"),
        ("cheats", 2, "'deal sun-7' is not allowed."),
        ("interrupted", 130, "Interrupted."),
    ],
)
def test_a_stopped_run_keeps_its_games_and_resumes_to_the_same_result(monkeypatch, mood, status, message):
    whole = run(*MOODY).stdout
    monkeypatch.setenv("MOOD", mood)
    # With one deal to a batch, an interruption loses none.
    monkeypatch.setattr("spieltisch.core.jobs.BATCH_LIMIT", 1)
    stopped = run(*MOODY)
    [line] = stopped.stderr.splitlines()
    assert (stopped.exit_code, stopped.stdout) == (status, "")
    assert message in line and "Finished games are kept" in line
    monkeypatch.delenv("MOOD")
    resumed = run(*MOODY)
    assert resumed.stderr.startswith("Resuming after")
    assert resumed.stdout == whole
    assert not list(home().glob("arena/*"))


def test_a_damaged_saved_run_is_refused_until_fresh(monkeypatch):
    monkeypatch.setenv("MOOD", "raises")
    run(*MOODY)
    monkeypatch.delenv("MOOD")
    [path] = home().glob("arena/*")
    saved = json.loads(path.read_text())
    saved["standing"][0] += 1
    for text in ("", "[]", json.dumps(saved)):
        path.write_text(text)
        assert "--fresh" in complaint(*MOODY)
    assert json.loads(run(*MOODY, "--fresh").stdout)["games"] == 120


def test_a_bot_that_ends_its_worker_gives_a_message(monkeypatch):
    monkeypatch.setenv("MOOD", "crashes")
    assert "A worker process died" in complaint(*MOODY, "--jobs", 2)


def test_another_packages_game_and_bot_join_by_entry_point(tmp_path):
    arguments = "arena", "coin", "--bots", "search,first", "--games", 40, "--effort", 9, "--jobs", 2, "--json"
    done = run_apart(*arguments, PYTHONPATH=install_coin(tmp_path))
    # In seat 0 search always wins; `first` always calls heads.
    assert 0.6 < json.loads(done.stdout)["score"] < 0.9
    assert b"thinking aloud" in done.stderr


def test_a_bot_in_the_working_folder_is_found(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(
        "import spieltisch\ndef Mine(seed): return spieltisch.bot('easy', seed=seed)"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    assert spieltisch.bot("my_bots:Mine", seed=5, effort=3).seed == 5
    assert run("play", *ONE_DEAL, "--seats", "my_bots:Mine,easy,easy", "--save", "game.json").exit_code == 0


def test_a_saved_game_cannot_name_code_to_run(tmp_path):
    game = spieltisch.load("twilight", players=3)
    spieltisch.Record(game, (), seats=("human", f"{OURS}:First", "easy")).save(tmp_path / "game.json")
    assert "--seats" in complaint("play", "--resume", tmp_path / "game.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "clever,random"], "There is no bot 'clever'"),
        (["--bots", "random"], "Name two bots"),
        (["--bots", "nowhere:Bot,random"], "No module named 'nowhere'"),
        (["--bots", f"{OURS}:Coin,random"], "makes no bot"),
        (["--bots", "search@many,random"], "NAME@EFFORT"),
        (["--games", "0"], "--games must be"),
        (["--jobs", "0"], "--jobs must be"),
        (["--effort", "0", "--bots", f"{OURS}:First,{OURS}:First"], "effort must be"),
        (["--effort", "5", "--seconds", "1"], "not both"),
        (["--sprt", "0.6,0.5"], "--sprt takes"),
        (["--records", __file__], "Cannot write"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    assert message in complaint("arena", "twilight", "--bots", "random,random", *arguments)


def test_only_a_bounded_backlog_of_work_is_handed_out():
    handed_out = []

    class Counting(ThisProcess):
        def submit(self, work):
            handed_out.extend(work.args[1])
            return work

    for expected, result in zip(range(5000), in_order(abs, range(10**12), Counting()), strict=False):
        assert result == expected
        assert len(handed_out) <= expected + BACKLOG * BATCH_LIMIT


def test_a_second_run_leaves_the_records_of_the_first_unless_told_to_replace(tmp_path):
    contest = (*ONE_DEAL, "--bots", "easy,random", "--games", 2, "--records", tmp_path / "records")
    arena(*contest)
    first = min(tmp_path.glob("records/*"))
    first.write_text("annotated")
    arena(*contest)
    assert (first.read_text(), len([*tmp_path.glob("records/*")])) == ("annotated", 4)
    arena(*contest, "--replace")
    assert (spieltisch.Record.read(first).game.id, len([*tmp_path.glob("records/*")])) == ("twilight", 4)


EDITED = {
    "edited.py": """
import os, pathlib
made = []
class Bot:
    def __init__(self): made.append(self)
    def choose(self, view):
        import helper
        if os.environ.get("STOP") and len(made) > 9: raise KeyError
        return view.legal_steps()[helper.INDEX * int(pathlib.Path("weights").read_text())]
""",
    "helper.py": "INDEX = 0\n",
    "weights": "1",
}


@pytest.mark.parametrize(("name", "jobs"), [("edited.py", 1), ("helper.py", 2), ("weights", 1), (None, 1)])
def test_a_stopped_run_goes_on_only_with_the_same_code_and_data(tmp_path, monkeypatch, name, jobs):
    monkeypatch.chdir(tmp_path)
    for file, text in EDITED.items():
        (tmp_path / file).write_text(text)
    command = "arena", *ONE_DEAL, "--bots", "edited:Bot,random", "--games", 40
    assert b"Finished games are kept" in run_apart(*command, "--jobs", jobs, STOP="1").stderr
    if name:
        (tmp_path / name).write_text(EDITED[name] + "\n")
    again = run_apart(*command, "--jobs", 1)
    assert again.returncode == 0
    assert (f"{name} has changed" if name else "Resuming after") in again.stderr.decode()


def test_a_worker_with_another_version_of_the_code_stops_the_run(monkeypatch):
    rotation = Contest.rotation

    def stale(contest, deal):
        played = rotation(contest, deal)
        old = {"spieltisch.bots.simple": Source("simple.py", "old", True)}
        return played._replace(sources=played.sources | old) if deal else played

    monkeypatch.setattr(Contest, "rotation", stale)
    line = complaint("arena", *ONE_DEAL, "--bots", "easy,easy", "--jobs", 1)
    assert "another version of spieltisch.bots.simple" in line and "kept (2)" in line
