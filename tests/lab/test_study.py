import csv
import html
import os
import random
import re
import statistics
import sys
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.games.detonator import Detonator
from spieltisch.lab.findings import mean, ratio
from spieltisch.lab.report import ReportFiles, figure, run_study
from spieltisch.lab.study import Study, variants
from spieltisch.live.playtests import series_of
from spieltisch.playtest.estimates import Estimate, quantile
from spieltisch.playtest.figures import Figures, printed_game
from spieltisch.playtest.playing import BotSpec
from spieltisch.playtest.summary import Summary
from spieltisch.text.words import Words
from tests.lab.contestants import Coin
from tests.running import complaint, run, run_apart

COIN = Study(variants(Coin(), {}, {}, {"random": BotSpec("random", 1, None)}), games=1, with_skill=True)


def rows_of(report):
    with report.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cells(page, label):
    return re.findall("<td>(.*?)</td>", re.search(f'"row">{label}</th>(.*?)</tr>', page, re.DOTALL)[1])


def test_the_report_stands_alone_and_agrees_with_its_data(tmp_path):
    report = tmp_path / "report.html"
    options = "-o", "max_deals=2", "--vary", "players=4,3", "--bot", "easy", "--unit", "asked", "--no-skill"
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
    assert cells(page, "Seats 1 and 3")[0].startswith(f"{5 * moon_wins}%")
    assert cells(page, "Seats 1 and 3")[1] == "–"


@pytest.mark.parametrize("bots", [("--vary", "bot=easy,search@3"), ("--bot", "Easy, search@3")])
def test_the_bot_can_be_varied_and_the_report_uses_the_players_words(tmp_path, bots):
    report, short = tmp_path / "report.html", ("-o", "max_turns=12", "--games", 3, "--jobs", 1)
    told = run("study", "detonator", *bots, *short, "--output", report).stderr
    assert [row["bot"] for row in rows_of(report)] == ["easy (effort 1000)"] * 3 + ["search (effort 3)"] * 3
    assert "bot=search@3, compared with bot=easy:" in told and "No game ended by itself." in told
    page = report.read_text("utf-8")
    assert cells(page, "The turn limit is reached")[0].startswith("100%")
    assert "Yields" in page and not re.search("turn-limit|laid-lowest|decisions", page)


def test_a_variant_gets_the_workshops_figures_beside_the_printed_game(tmp_path, monkeypatch):
    quick = [replace(each, default=20) if each.name == "max_turns" else each for each in Detonator.options]
    monkeypatch.setattr(Detonator, "options", tuple(quick))
    report, variant = tmp_path / "report.html", spieltisch.load("detonator", players=2, hand=2)
    options = "-o", "players=2", "-o", "hand=2", "--bot", "easy", "--games", 7, "--jobs", 1
    told = run("study", "detonator", *options, "--output", report).stderr
    compared = [
        Figures.of(game, *([each.result(deal) for deal in range(7)] for each in series_of(game, "easy")))
        for game in (variant, printed_game(variant))
    ]
    summary, page = Summary(variant.title, Words("en")), html.unescape(report.read_text("utf-8"))
    assert all(cells(page, row.label) == row.texts for row in summary.rows(compared))
    assert told.splitlines() == [
        "detonator, compared with the printed game:",
        *(f"  {sentence.text}" for sentence in summary.sentences(*compared)),
    ]
    assert len(rows_of(report)) == 7


def test_a_games_text_stays_text(tmp_path):
    report = tmp_path / "report.html"
    run_study(COIN, ReportFiles(report), jobs=1)
    assert "=called&lt;b&gt;" in report.read_text("utf-8") and "<b>" not in report.read_text("utf-8")
    assert rows_of(report)[0]["reason"] == "'=called<b>"


def test_a_failing_bot_leaves_a_report_of_the_finished_games(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOD", "raises")
    report, bot = tmp_path / "report.html", "tests.lab.contestants:Moody"
    line = complaint(
        "study", "twilight", "-o", "max_deals=1", "--bot", bot, "--jobs", 1, "--output", report, "--no-skill"
    )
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
        (["--vary", "bot=easy,random", "--bot", "easy"], "both set and varied"),
        (["--vary", "bot=easy,nobody"], "no bot"),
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
    run_study(COIN, files, jobs=1)
    assert ((tmp_path / "a.html").read_text(), len(rows_of(tmp_path / "a-2.html"))) == ("mine", 1)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGHUP")
def test_closing_the_window_keeps_the_finished_games(tmp_path):
    report, bot = tmp_path / "report.html", "tests.lab.contestants:Moody"
    arguments = "study", "twilight", "-o", "max_deals=1", "--bot", bot, "--jobs", 1, "--output", report
    done = run_apart(*arguments, "--no-skill", MOOD="hangs up")
    assert (done.returncode, b"are kept" in done.stderr) == (130, True)
    assert rows_of(report)
