import contextlib
import re
import shlex
from pathlib import Path

import httpx2
import pytest
import typer

import spieltisch
from spieltisch.cli import app
from spieltisch.storage.store import Store
from tests.playing import random_state
from tests.printing.louis import needs_liblouis
from tests.running import run
from tests.storage.databases import prepared
from tests.web.serving import Server

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXPERIMENTS = ("arena", "tournament", "study")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = (line.rstrip(" &") for example in examples(page, "sh") for line in example.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("spieltisch ")]


def complete(page, *names):
    """Those commands that need nothing that only the reader has."""
    readers_own = re.compile(r"GAME|\.npz|HOST|mybots:new|examples\.agent|whist")
    return [c for c in commands(page) if c[0] in names and not readers_own.search(" ".join(c))]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("mybots.py").write_text(examples("lab.md", "python")[0])
    spieltisch.Record.of(random_state(spieltisch.load("twilight"), 1, 31)).save("game.json")
    return tmp_path


def test_every_command_in_the_manual_is_understood():
    known = typer.main.get_command(app).commands
    found = [command for page in PAGES[1:] for command in commands(page.name)]
    assert len(found) > 30
    for name, *arguments in found:
        known[name].make_context(name, ["2" if word == "N" else word for word in arguments])


@pytest.mark.parametrize(
    "page", ["terminal.md", "review.md", "lab.md", pytest.param("printing.md", marks=needs_liblouis)]
)
def test_the_quick_commands_run(page, readers_folder):
    quick = [command for command in commands(page) if command[0] not in ("serve", "join", *EXPERIMENTS)]
    assert {run(*command).exit_code for command in quick} == {0}


@pytest.mark.parametrize(
    "command",
    [command for page in PAGES[1:] for command in complete(page.name, *EXPERIMENTS)],
    ids=" ".join,
)
def test_the_arenas_and_studies_run_when_cut_short(command, readers_folder):
    result = run(*command, "--games=2", "--effort=1", "--jobs=1")
    assert result.exit_code == 0
    assert "95% interval" in result.stdout or list(readers_folder.glob("*-study.html"))


@pytest.mark.parametrize(
    "command", [command for page in PAGES[1:] for command in complete(page.name, "serve")], ids=" ".join
)
def test_the_servers_start(command, readers_folder):
    server = Server(readers_folder, *command[1:], "--host=127.0.0.1", "--port=0")
    try:
        assert httpx2.get(f"{server.url}/healthz", trust_env=False).status_code == 200
    finally:
        server.kill()


def test_the_commands_for_databases_run(readers_folder, sqlite_url, postgresql_url, monkeypatch):
    monkeypatch.setenv("SPIELTISCH_DATABASE", sqlite_url)
    table, _ = prepared(random_state(spieltisch.load("detonator"), 1, 31), ["human", "easy"])
    with contextlib.closing(Store(sqlite_url)) as store:
        store.save((None, table))
    ours = {"postgresql:///spieltisch": postgresql_url, "0123456789abcdef01234567": table.id}
    for command in complete("databases.md", "backup", "restore", "delete"):
        assert run(*(re.sub("|".join(ours), lambda found: ours[found[0]], w) for w in command)).exit_code == 0
    for url, kept in ((sqlite_url, False), (postgresql_url, True)):
        with contextlib.closing(Store(url)) as store:
            assert bool(store.read_heads([table.id])[0]) == kept


@pytest.mark.parametrize("example", examples("environments.md", "python"))
def test_the_examples_of_the_environments_run(example):
    names = {}
    exec(example, names)
    assert names.keys() & {"observation", "observations", "now", "state"}


def test_the_python_example_plays_a_whole_game(capsys):
    [example] = examples("python.md", "python")
    exec(example, {})
    assert spieltisch.Record.from_json(capsys.readouterr().out.partition("\n")[2]).replay().outcome


def test_the_options_by_name_are_understood():
    row = next(
        line for line in (ROOT / "docs/terminal.md").read_text("utf-8").splitlines() if "by its key" in line
    )
    flags = [word for example in re.findall(r"`(-o [^`]+)`", row)[1:] for word in shlex.split(example)]
    assert len(flags) == 4
    assert run("rules", "twilight", "-o", "players=3", *flags).exit_code == 0


def test_the_example_record_replays():
    [example] = examples("records.md", "json")
    assert spieltisch.Record.from_json(example).replay().steps == ["deal 7", "deal k"]


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in spieltisch.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
