"""The manual's worked example, cut short: from the batch to the arena and a browser table."""

import json
import random
import runpy

import pytest
from threadpoolctl import threadpool_limits

from tests.running import run
from tests.test_manual import ROOT
from tests.web.browsing import live, play_to_the_end
from tests.web.calling import Remote
from tests.web.serving import Server

ROUNDS = 8


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    weights = tmp_path_factory.mktemp("agent") / "agent.npz"
    # It puts back the number of threads, which the example sets.
    with threadpool_limits():
        runpy.run_path(ROOT / "examples" / "agent.py")["train"](rounds=ROUNDS, seed=0, output=weights)
    return f"examples.agent:Agent:weights={weights}"


def test_it_learns_to_beat_random(agent, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = run(
        "arena",
        "twilight",
        "-o",
        "max_deals=1",
        "--bots",
        f"{agent},random",
        "--games=400",
        "--jobs=1",
        "--json",
    )
    assert json.loads(result.stdout)["interval"][0] > 0.5


@pytest.fixture
def server(agent, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    server = Server(tmp_path, "--bot", agent)
    yield server
    server.kill()


def test_it_plays_at_a_browser_table(agent, server, http, visit):
    table = Remote(http, "twilight", ["human", *[agent] * 3], options={"max_deals": 1})
    play_to_the_end(live(visit(f"{server.url}/tables/{table.id}", table.tokens[0])), random.Random(1))
    assert (table.read()["status"], table.read()["stand_ins"]) == ("over", [])
