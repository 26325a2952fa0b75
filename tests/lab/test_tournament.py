import json
import re

import pytest

import spieltisch
from spieltisch.core.home import home
from tests.lab.test_arena import ONE_DEAL, OURS, arena
from tests.running import complaint, run

SHORT = ("detonator", "-o", "max_turns=6", "-o", "fewest_wins=true")


def untimed(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout) | {"seconds_a_move": None}


def tournament(*arguments, jobs=1):
    return untimed(run("tournament", *arguments, "--json", "--jobs", jobs))


def test_each_pair_plays_the_arenas_games_with_any_number_of_jobs():
    bots = ["random", "search@3", "Easy"]
    terms = (*ONE_DEAL, "--games", 12, "--seed", 4)
    result = tournament(*terms, "--bots", ",".join(bots))
    assert result == tournament(*terms, "--bots", ",".join(bots), jobs=2)
    ranked = [entry["bot"] for entry in result["ratings"]]
    ratings = [entry["rating"] for entry in result["ratings"]]
    assert sorted(ranked) == sorted(bots) and ranked[-1] == "random"
    assert ratings == sorted(ratings, reverse=True) and sum(ratings) == pytest.approx(0, abs=0.2)
    assert all(entry["interval"][0] < entry["rating"] < entry["interval"][1] for entry in result["ratings"])
    assert (result["games"], result["games_a_pair"]) == (36, 12)
    duel, row = arena(*terms, "--bots", "random,easy"), result["cross_table"][2]
    assert row[ranked.index("Easy")] == {"score": duel["score"], "interval": duel["interval"]}
    assert row[2] is None


def test_with_three_seats_each_bot_of_a_pair_plays_alone_on_the_same_deal(tmp_path):
    result = tournament(*SHORT, "--bots", "easy,random@1,random@2", "--games", 1, "--records", tmp_path / "r")
    records = [spieltisch.Record.read(path) for path in sorted(tmp_path.glob("r/*"))]
    assert result["games"] == len(records) == 18
    assert len({record.steps[:31] for record in records}) == 1
    assert len({record.players for record in records}) == 18
    shares = []
    for record in records[:12]:
        winners = record.replay().outcome.winners or range(3)
        shares.append(sum(record.players[seat] == "easy" for seat in winners) / len(winners))
    [easy] = [entry for entry in result["ratings"] if entry["bot"] == "easy"]
    assert easy["score"] == pytest.approx(sum(shares) / 12)


def test_a_stopped_tournament_resumes_within_a_deal_to_the_same_result(monkeypatch):
    command = (
        "tournament",
        *ONE_DEAL,
        "--bots",
        f"easy,random,{OURS}:Moody",
        "--games",
        16,
        "--json",
        "--jobs",
        1,
    )
    whole = untimed(run(*command))
    monkeypatch.setenv("MOOD", "raises")
    assert "Finished games are kept" in complaint(*command)
    monkeypatch.delenv("MOOD")
    resumed = run(*command)
    assert int(re.match(r"Resuming after (\d+)", resumed.stderr)[1]) % 6
    assert untimed(resumed) == whole
    assert not list(home().glob("arena/*"))


def test_a_bots_time_is_its_own(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("spieltisch.playtest.playing.time.perf_counter", lambda: now[0])

    def slowly(self, view):
        now[0] += 2
        return view.legal_steps()[0]

    monkeypatch.setattr(f"{OURS}.First.choose", slowly)
    command = "tournament", *SHORT, "--bots", f"easy,{OURS}:First", "--games", 1, "--jobs", 1, "--json"
    result = json.loads(run(*command).stdout)
    times = {e["bot"]: time for e, time in zip(result["ratings"], result["seconds_a_move"], strict=True)}
    assert times == {"easy": 0, f"{OURS}:First": 2}


def test_the_tables_and_the_plot_are_in_the_language_asked_for(tmp_path):
    command = "tournament", *SHORT, "--bots", "easy,random", "--games", 1, "--jobs", 1, "--lang", "de"
    result = run(*command, "--plot", tmp_path / "plot.svg")
    assert re.search(r"^1\. (easy|random) +- +\d,\d{3}$", result.stdout, re.M)
    assert "Elo-Zahl" in (tmp_path / "plot.svg").read_text("utf-8")
    assert "--replace" in complaint(*command, "--plot", tmp_path / "plot.svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "easy"], "Name 2 to 30 bots"),
        (["--bots", "easy,,random"], "There is no bot ''"),
        (["--plot", "plot.txt"], ".svg, .png, .pdf"),
        (["-o", "players=1"], "needs two sides"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    assert message in complaint("tournament", "kafkas-halle", "--bots", "easy,random", *arguments)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_flag_shows_the_bots_traceback(jobs):
    command = "tournament", *SHORT, "--bots", f"easy,{OURS}:Tuned:fails=true", "--jobs", jobs
    result = run(*command, "--traceback")
    assert result.exit_code == 2
    assert re.search(r"Traceback.*in choose.*in ponder.*\nKeyError: 'tuned'\nThe bot", result.stderr, re.S)
