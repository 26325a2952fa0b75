"""Limits, metrics, the log, settings and stopping."""

import contextlib
import json
import signal
import socket

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from spieltisch.web.middleware.rate_limits import LIMITS, RateLimiter, TooManyError
from spieltisch.web.settings import Settings
from tests.running import complaint
from tests.web.calling import Remote, failure
from tests.web.serving import Server

TIGHT = ("tables=2", "chat=3", "connections=2", "spectators=1", "requests=25")


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPIELTISCH_LIMIT", " ".join(TIGHT))
        server = Server(tmp_path_factory.mktemp("strict"), "--log-level=debug", "--workers=1")
    yield server
    server.kill()
    assert "Traceback" not in server.logged()


def client(server, address=None):
    """As a proxy on this computer would pass on someone at that address."""
    headers = {"x-forwarded-for": address} if address else {}
    return httpx2.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)


@contextlib.contextmanager
def listening(server, table, address, seat=None):
    url = f"{server.url.replace('http', 'ws')}{table.path}/news"
    with connect(url, proxy=None, additional_headers={"x-forwarded-for": address}) as line:
        with contextlib.suppress(ConnectionClosed):
            line.send(json.dumps({"token": None if seat is None else table.tokens[seat]}))
        try:
            yield json.loads(line.recv(60))["status"]
        except ConnectionClosed as closed:
            yield closed.rcvd.code


def test_an_allowance_refills_evenly_and_is_one_clients_own():
    now = [0.0]
    rate_limiter = RateLimiter({"chat": 6}, lambda: now[0])
    for _ in range(6):
        rate_limiter.spend("chat", "a")
    with pytest.raises(TooManyError) as refusal:
        rate_limiter.spend("chat", "a")
    assert refusal.value.seconds == 10
    rate_limiter.spend("chat", "b")
    now[0] = 10.0
    rate_limiter.spend("chat", "a")
    with pytest.raises(TooManyError):
        rate_limiter.spend("chat", "a")


def test_only_a_server_for_this_computer_alone_takes_any_number_of_requests():
    assert RateLimiter(Settings().client_limits).most["requests"] == 0
    assert RateLimiter(Settings(limits={"requests": 5}).client_limits).most["requests"] == 5
    for shared in (Settings(host="0.0.0.0"), Settings(public_url="https://games.example")):
        assert RateLimiter(shared.client_limits).most["requests"] == LIMITS["requests"].default


def test_tables_and_chat_are_limited_for_each_client(strict):
    with client(strict, "2001:db8::1") as http, client(strict, "2001:db8::2") as same_household:
        table, _ = Remote(http), Remote(http)
        refused = same_household.post("/api/tables", json={"game": "detonator", "seats": ["human"] * 2})
        assert failure(refused) == (429, "too_many")
        assert 0 < int(refused.headers["retry-after"]) <= 1800
        assert [table.post("chat", 0, text="hi").status_code for _ in range(4)] == [204, 204, 204, 429]
        assert table.take_first_step().status_code == 200
    with client(strict, "192.0.2.1") as neighbour:
        assert Remote(neighbour).take_first_step().status_code == 200


def test_a_flood_is_refused_and_others_are_served(strict):
    with client(strict, "192.0.2.2") as flood, client(strict, "192.0.2.3") as other:
        statuses = [flood.get("/healthz").status_code for _ in range(60)]
        assert statuses[:25] == [200] * 25
        assert 429 in statuses
        assert other.get("/healthz").status_code == 200


def test_connections_are_limited_but_a_full_gallery_keeps_no_player_out(strict):
    with client(strict, "192.0.2.4") as http, contextlib.ExitStack() as stack:
        table = Remote(http)

        def enter(address, seat=None):
            return stack.enter_context(listening(strict, table, address, seat))

        assert [enter("192.0.2.5"), enter("192.0.2.6")] == ["playing", 4429]
        assert [enter("192.0.2.7", 0), enter("192.0.2.7", 1), enter("192.0.2.7", 0)] == ["playing"] * 2 + [
            4429
        ]


def test_a_body_that_claims_to_be_huge_is_refused_before_it_is_sent(strict):
    with socket.create_connection(("127.0.0.1", strict.port), timeout=60) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 413"


def test_metrics_and_log_count_steps_and_name_no_table_or_secret(strict):
    with client(strict, "192.0.2.8") as http, client(strict) as operator:
        table = Remote(http, seats=["human", "open"], names=["Zelda"])
        token = table.post("seats", None, invitation=table.invitation).json()["token"]
        table.tokens[1] = token
        table.take_first_step()
        with listening(strict, table, "192.0.2.8", 0):
            text = operator.get("/metrics").text
        assert failure(http.get("/metrics")) == (403, "not_allowed")
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["spieltisch_requests_total", "/api/tables/{table_id}/steps", "200"] >= 1
    assert values["spieltisch_connections",] >= 1
    assert values["spieltisch_steps_total",] >= 1
    assert "POST /api/tables/{table_id}/steps 200" in strict.logged()
    for secret in (table.id, table.invitation, *table.tokens, "Zelda"):
        assert secret not in text + strict.logged()


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_server_in_good_order_and_loses_nothing(own_server, tmp_path, stop):
    with client(own_server) as http:
        table = Remote(http)
        version = table.take_first_step().json()["version"]
        with listening(own_server, table, "127.0.0.1", 0):
            own_server.process.send_signal(getattr(signal, stop))
            assert own_server.process.wait(60) == 0
        assert own_server.logged() == ""
        assert [path.name for path in tmp_path.glob("tables*")] == ["tables.sqlite"]
        own_server.kill()
        own_server.start()
        assert table.read()["version"] == version


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("--limit=chairs=3", "chairs"), ("--limit=tables=many", "many"), ("--proxy=nginx", "nginx")],
)
def test_a_bad_setting_is_named(setting, cause):
    assert cause in complaint("serve", setting)


def test_the_bare_command_reads_the_environment(monkeypatch):
    monkeypatch.setenv("SPIELTISCH_PUBLIC_URL", "games.example/path")
    assert "games.example/path" in complaint()
