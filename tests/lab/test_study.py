import csv
import os
import random
import re
import statistics
import sys

import pytest

from spieltisch.lab.findings import mean, quantile, ratio
from spieltisch.lab.report import ReportFiles, figure, run_study
from spieltisch.lab.study import Study, variants
from spieltisch.playtest.estimates import Estimate
from spieltisch.playtest.playing import BotSpec
from tests.lab.contestants import Coin
from tests.running import complaint, run, run_apart


def rows_of(report):
    with report.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cells(page, label):
    return re.findall("<td>(.*?)</td>", re.search(f'"row">{label}</th>(.*?)</tr>', page, re.DOTALL)[1])


def test_the_report_stands_alone_and_agrees_with_its_data(tmp_path):
    report = tmp_path / "report.html"
    options = "-o", "max_deals=2", "--vary", "players=4,3", "--bot", "easy", "--unit", "asked"
    assert run("study", "twilight", *options, "--games", 20, "--jobs", 1, "--output", report).exit_code == 0
    page, rows = report.read_text("utf-8"), rows_of(report)
    assert re.findall(r'(?:src|href)="([^,]*)', page) == ["data:image/svg+xml;base64"] * 3
    assert [row["players"] for row in rows] == ["4"] * 20 + ["3"] * 20
    assert {(row["n_played"], row["reason"]) for row in rows} == {("56", "deal-limit")}
    assert all(
        int(row["n_decisions"]) == 56 + int(row["n_asked"]) == int(row["n_steps"]) - 56 for row in rows
    )
    four, three = (statistics.mean(int(row["n_asked"]) for row in half) for half in (rows[:20], rows[20:]))
    means = cells(page, "Mean")
    assert float(means[0].split()[0]) == pytest.approx(four, abs=0.051)
    assert float(means[1].split("change ")[1].split()[0]) == pytest.approx(three - four, abs=0.051)
    moon_wins = sum(row["winners"] == "0 2" for row in rows[:20])
    assert cells(page, "Seats 0 and 2")[0].startswith(f"{5 * moon_wins}%")
    assert cells(page, "Seats 0 and 2")[1] == "–"


def test_a_games_text_stays_text(tmp_path):
    report = tmp_path / "report.html"
    run_study(
        Study(variants(Coin(), {}, {}), BotSpec("random", 1, None), games=1), ReportFiles(report), jobs=1
    )
    assert "=called&lt;b&gt;" in report.read_text("utf-8") and "<b>" not in report.read_text("utf-8")
    assert rows_of(report)[0]["reason"] == "'=called<b>"


def test_a_failing_bot_leaves_a_report_of_the_finished_games(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOD", "raises")
    report, bot = tmp_path / "report.html", "tests.lab.contestants:Moody"
    line = complaint("study", "twilight", "-o", "max_deals=1", "--bot", bot, "--jobs", 1, "--output", report)
    assert "no idea" in line and "are kept" in line
    assert f"stopped after {len(rows_of(report))} of 100 games" in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "players"], "KEY=VALUE"),
        (["--vary", "players=3,5"], "cannot be 5"),
        (["--vary", "fixed_teams=no,yes"], "need three players"),
        (["--vary", "players=3,4", "-o", "players=3"], "both set and varied"),
        (["--vary", "target=1,2,3,4", "--vary", "max_deals=1,2,3"], "at most 10"),
        (["--output", "report.csv"], "must end in .html"),
        (["--output", "no/such/folder/report.html"], "Cannot write"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    assert message in complaint("study", "twilight", *arguments)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "spieltisch.lab.report")
    monkeypatch.delitem(sys.modules, "spieltisch.lab.findings")
    monkeypatch.setitem(sys.modules, "scipy", None)
    assert 'pip install ".[study]"' in complaint("study", "twilight")


def test_intervals_hold_the_truth_about_95_times_in_100():
    rng, held = random.Random(1), [0, 0, 0]
    for _ in range(400):
        turns = [rng.randint(1, 999) for _ in range(50)]
        cards = [rng.randint(0, 12 * turn) for turn in turns]
        for index, (estimate, truth) in enumerate(
            [(mean(turns), 500), (quantile(turns, 0.5), 500), (ratio(cards, turns), 6)]
        ):
            held[index] += estimate.low <= truth <= estimate.high
    assert all(365 <= count <= 394 for count in held), held


def test_figures_have_no_more_digits_than_their_intervals_support():
    assert figure(Estimate(0.51234, 0.4811, 0.5436), True) == "51.2% (48.1 to 54.4)"
    assert figure(Estimate(-120.4, -200.1, 3.7), False, "+") == "-120 (-200 to +4)"
    assert figure(quantile([7], 0.5), False) == "7 (-∞ to ∞)"


SMALL = ("study", "twilight", "-o", "max_deals=1", "--bot", "easy", "--games", 1, "--jobs", 1)


def test_neither_file_is_replaced_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("budget.csv", "twilight-study.csv"):
        (tmp_path / name).write_text("mine")
    assert "budget.csv exists already" in complaint(*SMALL, "--output", "budget.html")
    assert run(*SMALL).stdout == "Wrote twilight-study-2.html and twilight-study-2.csv.\n"
    assert (tmp_path / "budget.csv").read_text() == (tmp_path / "twilight-study.csv").read_text() == "mine"
    assert run(*SMALL, "--output", "budget.html", "--replace").exit_code == 0
    assert len(rows_of(tmp_path / "budget.html")) == 1


def test_a_name_that_is_taken_during_the_games_costs_neither_side_its_file(tmp_path):
    files = ReportFiles(tmp_path / "a.html")
    (tmp_path / "a.html").write_text("mine")
    run_study(Study(variants(Coin(), {}, {}), BotSpec("random", 1, None), games=1), files, jobs=1)
    assert ((tmp_path / "a.html").read_text(), len(rows_of(tmp_path / "a-2.html"))) == ("mine", 1)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGHUP")
def test_closing_the_window_keeps_the_finished_games(tmp_path):
    report, bot = tmp_path / "report.html", "tests.lab.contestants:Moody"
    arguments = "study", "twilight", "-o", "max_deals=1", "--bot", bot, "--jobs", 1, "--output", report
    done = run_apart(*arguments, MOOD="hangs up")
    assert (done.returncode, b"are kept" in done.stderr) == (130, True)
    assert rows_of(report)
