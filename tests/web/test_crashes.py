import json

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.kills import trial
from benchmarks.kills_tables import Told, differences
from tests.live.registries import first_step, saying, table_of
from tests.running import run
from tests.web.calling import Remote, failure
from tests.web.serving import Server


def client(server):
    return httpx2.Client(base_url=server.url, trust_env=False, timeout=60)


def test_killing_the_server_loses_no_step_result_or_notification_and_doubles_no_step(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    done = trial(tmp_path, kills=3, tables=1, clubs=2)
    assert (done.faults, done.counts["kills"]) == ([], 3)
    assert done.counts["club evenings"] >= 2


def test_the_comparison_finds_what_is_lost_or_doubled():
    before = table_of()
    after = saying("1")(first_step(before))
    told = Told(before.id, ["one", "other"])
    assert list(differences(told, saying("1")(after))) == [
        f"step {before.version} was never sent",
        "chat line 1 is doubled",
    ]
    told.sent = told.acknowledged = {before.version: after.state.steps[before.version]}
    told.chat_acknowledged = {"1"}
    assert list(differences(told, after)) == []
    assert list(differences(told, before)) == [f"step {before.version} is lost", "chat line 1 is lost"]


def test_two_servers_share_postgresql_and_one_outlives_the_other(tmp_path, postgres, postgresql_url, request):
    one, other = (Server(tmp_path, f"--database={postgresql_url}", "--workers=1") for _ in range(2))
    for server in (one, other):
        request.addfinalizer(server.kill)
    with client(one) as here, client(other) as there:
        table = Remote(here, seats=["human", "easy", "easy"], pace="fast")
        with connect(f"ws://127.0.0.1:{other.port}{table.path}/news", proxy=None) as line:
            line.send(json.dumps({"token": table.tokens[0]}))
            assert json.loads(line.recv())["legal"]
            version = table.take_first_step().json()["version"]
            one.kill()
            assert there.get(table.path).json()["version"] >= version
            while not json.loads(line.recv(60)).get("legal"):
                pass
            table.http = there
            postgres.stop()
            try:
                assert failure(there.get("/healthz")) == (503, "storage_failed")
            finally:
                postgres.start()
            assert (there.get("/healthz").status_code, table.take_first_step().status_code) == (200, 200)
            assert run("delete", table.id, "--database", postgresql_url).exit_code == 0
            with pytest.raises(ConnectionClosed, match="4404"):
                while line.recv(60):
                    pass
    assert "no connection" in other.logged()
    assert "Traceback" not in other.logged() and postgres.password not in other.logged()
