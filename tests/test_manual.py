import re
import shlex
from pathlib import Path

import pytest
import typer

import spieltisch
from spieltisch.cli import app
from tests.playing import random_state
from tests.printing.louis import needs_liblouis
from tests.running import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = (line.rstrip(" &") for example in examples(page, "sh") for line in example.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("spieltisch ")]


def test_every_command_in_the_manual_is_understood():
    """Servers, arenas and studies would run for long, so this goes as far as their flags."""
    known = typer.main.get_command(app).commands
    found = [command for page in PAGES[1:] for command in commands(page.name)]
    assert len(found) > 30
    for name, *arguments in found:
        known[name].make_context(name, ["2" if word == "N" else word for word in arguments])


@pytest.mark.parametrize(
    "page", ["terminal.md", "review.md", "lab.md", pytest.param("printing.md", marks=needs_liblouis)]
)
def test_the_quick_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("mybots.py").write_text(examples("lab.md", "python")[0])
    spieltisch.Record.of(random_state(spieltisch.load("twilight"), 1, 31)).save("game.json")
    quick = [command for command in commands(page) if command[0] not in ("serve", "join", "arena", "study")]
    assert {run(*command).exit_code for command in quick} == {0}


@pytest.mark.parametrize("example", examples("environments.md", "python"))
def test_the_examples_of_the_environments_run(example):
    names = {}
    exec(example, names)
    assert names.keys() & {"observation", "state"}


def test_the_python_example_plays_a_whole_game(capsys):
    [example] = examples("python.md", "python")
    exec(example, {})
    assert spieltisch.Record.from_json(capsys.readouterr().out.partition("\n")[2]).replay().outcome


def test_the_example_record_replays():
    [example] = examples("records.md", "json")
    assert spieltisch.Record.from_json(example).replay().steps == ["deal 7", "deal k"]


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in spieltisch.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
