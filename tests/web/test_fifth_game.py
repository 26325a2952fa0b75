"""The manual's example game, and that of the first release, each installed from its own package."""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from spieltisch import authoring
from tests.checking.installing import EXAMPLE, RELEASED
from tests.running import run_apart
from tests.test_manual import ROOT, examples
from tests.web.browsing import live, tap_to_the_end
from tests.web.fitting import SMALL_PHONE
from tests.web.serving import Server


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    """Into a folder that only the processes started here look in."""
    folder = tmp_path_factory.mktemp("fifth")
    sources = [shutil.copytree(source, folder / source.name) for source in (EXAMPLE, RELEASED)]
    flags = ["--no-index", "--no-deps", "--no-build-isolation", "--target", folder / "site"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *flags, *sources], check=True, capture_output=True
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder / "site"), prepend=os.pathsep)
        yield


def test_the_manuals_commands_play_it_in_the_terminal_and_the_arena():
    play, arena = (shlex.split(line)[1:] for line in examples("adding-a-game.md", "sh")[1].splitlines())
    told = run_apart(
        *play, "--seed=1", "--effort=50", typed=b"hint\nmemory\nrules\n" + b"1\n" * 20
    ).stdout.decode()
    assert "Hint: play" in told
    assert "Bravo plays the " in told
    record = re.search(r"The record is in (.*)", told)[1]
    assert json.loads(run_apart("review", record, "--seat=0", "--effort=50", "--json").stdout)["decisions"]
    result = json.loads(run_apart(*arena, "--seed=1", "--jobs=1", "--json").stdout)
    assert result["interval"][0] > result["even"]


@pytest.mark.parametrize(("game", "end"), [("whist", "All five tricks"), ("doubt", "The dice add up to")])
def test_it_is_played_on_a_phone_from_the_lobby_on(tmp_path, visit, game, end):
    server = Server(tmp_path, "--workers=1")
    try:
        page = visit(server.url, **SMALL_PHONE)
        page.click(f"button.primary[formaction='/games/{game}']")
        tap_to_the_end(live(page), random.Random(1))
        assert end in page.inner_text("main")
        page.close()
    finally:
        server.kill()


def test_the_released_example_still_plays():
    told = run_apart("play", "doubt", "--seed=1", "--effort=5", typed=b"hint\n" + b"1\n" * 20).stdout.decode()
    assert "Hint: claim" in told
    assert "Bravo rolls in secret." in told


def test_what_it_lacks_is_said_plainly(tmp_path):
    for command in (["learn", "doubt"], ["play", "doubt", "--seats=human,expert"]):
        result = run_apart(*command)
        assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_the_manual_names_all_that_is_public_for_authors():
    page = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("adding-a-game.md", "variants.md"))
    assert [name for name in authoring.__all__ if f"`{name}" not in page] == []
