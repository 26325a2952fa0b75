import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.web.routes.actions import router
from spieltisch.web.settings import Settings
from tests.running import complaint
from tests.web.calling import Remote, bearer, failure

JSON = {"content-type": "application/json"}
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.integers(-1, 3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
FIELDS = [
    "game",
    "seats",
    "options",
    "names",
    "version",
    "step",
    "text",
    "seat",
    "target",
    "secret",
    "pending",
    "since",
]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "skat", "seats": ["human"]}, "skat"),
        ({"game": "twilight", "seats": ["human"]}, "players cannot be 1"),
        ({"game": "twilight", "seats": ["human"] * 4, "options": {"players": 3}}, "must be 3, not 4"),
        ({"game": "twilight", "seats": ["human"] * 4, "options": {"exact": 1}}, "exact"),
        ({"game": "detonator", "seats": ["human", "os:getcwd"]}, "os:getcwd"),
        ({"game": "detonator", "seats": ["human", "human"], "names": ["x" * 25]}, "at most 24"),
        ({"game": "detonator", "seats": ["human", "human"], "pace": "warp"}, "pace"),
        ({"game": "detonator"}, "seats"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(http, body, cause):
    reply = http.post("/api/tables", json=body)
    assert failure(reply) == (422, "bad_request")
    assert cause in reply.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe",
        b'{"game": NaN}',
        b'{"game": "\\ud800", "seats": []}',
        b"[" * 60_000,
        b"9" * 9000,
    ],
    ids=range(7),
)
def test_a_broken_body_is_no_server_error(http, body):
    assert failure(http.post("/api/tables", content=body, headers=JSON)) == (422, "bad_request")


@settings(max_examples=100)
@given(
    route=st.sampled_from(
        [route.path for route in router.routes]
        + [f"/api/tables/{{table_id}}/{end}" for end in ("steps", "seats", "chat")]
    ),
    changes=st.dictionaries(st.sampled_from(FIELDS), ANYTHING, max_size=3),
)
def test_no_body_is_a_server_error(http, route, changes):
    table = Remote(http)
    body = {
        "version": table.read()["version"],
        "step": "yield",
        "text": "1",
        "seat": 0,
        "invitation": "",
    } | changes
    headers = JSON | bearer(table.tokens[0]) | {"cookie": f"{KEY_COOKIE}={table.tokens[0]}"}
    assert (
        http.post(route.format(table_id=table.id), content=json.dumps(body), headers=headers).status_code
        < 500
    )


def test_half_a_character_in_a_command_is_no_server_error(http):
    body = b'{"text": "hand", "version": 0, "seat": null, "pending": "\\ud800"}'
    assert http.post(f"/tables/{Remote(http).id}/command", content=body, headers=JSON).status_code < 500


@pytest.mark.parametrize(
    "path", ["/tables/%00", "/api/tables/abc", "/games/x", "/games/twilight/..%2fx.css", "/static/%00"]
)
def test_an_unknown_address_is_not_found(http, path):
    assert failure(http.get(path)) == (404, "not_found")
    assert http.get(path, headers={"accept": "text/html"}).status_code == 404


def test_a_body_above_64_kb_is_refused_whatever_it_claims(http):
    assert failure(http.post("/api/tables", content=b" " * 65_537)) == (413, "too_large")
    assert failure(http.post("/games/twilight", content=iter([b" " * 40_000] * 2))) == (413, "too_large")


def test_other_sites_and_names_are_refused(http, server):
    assert failure(http.get("/healthz", headers={"host": "stranger.example"})) == (400, "bad_host")
    for origin in ("http://stranger.example", "null", "http://127.0.0.1:1"):
        assert failure(http.post("/games/twilight", headers={"origin": origin})) == (403, "bad_origin")
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/tables/{Remote(http).id}/live",
            origin="http://stranger.example",
            proxy=None,
        )


@pytest.mark.parametrize(("hello", "code"), [("[", 4422), (b"\0", 4422), ('{"token": "wrong"}', 4401)])
def test_a_bad_greeting_closes_the_socket_with_a_reason(http, server, hello, code):
    with connect(f"ws://127.0.0.1:{server.port}{Remote(http).path}/news", proxy=None) as socket:
        socket.send(hello)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)
    assert closed.value.rcvd.code == code


def test_pages_are_strict_and_name_no_other_host(http):
    for path in ("/", "/games/twilight", f"/tables/{Remote(http).id}"):
        reply = http.get(path)
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]
        assert (reply.headers["referrer-policy"], reply.headers["cache-control"]) == (
            "same-origin",
            "no-store",
        )
        assert not re.search(r'(src|href)="(https?:)?//', reply.text)
    cookie = reply.headers["set-cookie"]
    assert ("HttpOnly" in cookie, "Secure" in cookie) == (True, False)


@pytest.mark.parametrize(
    ("options", "host", "known"),
    [
        ({}, "localhost:8765", True),
        ({}, "[::1]:8765", True),
        ({}, "192.168.1.5:8765", False),
        ({}, "[", False),
        ({"host": "0.0.0.0"}, "192.168.1.5:8765", True),
        ({"host": "0.0.0.0"}, "stranger.example", False),
        ({"public_url": "https://games.example"}, "games.example", True),
    ],
)
def test_which_names_a_server_answers_to(options, host, known):
    assert Settings(**options).knows_host(host) is known


def test_an_invitation_names_an_address_that_a_friend_can_reach(monkeypatch):
    monkeypatch.setattr("spieltisch.web.settings.network_address", lambda: "192.168.1.5")
    own = "http://127.0.0.1:8765"
    assert Settings(host="0.0.0.0").base_for_others(own) == "http://192.168.1.5:8765"
    assert Settings(public_url="https://games.example").base_for_others(own) == "https://games.example"
    assert Settings().only_this_computer


def test_a_server_that_cannot_start_says_why(server, tmp_path):
    (tmp_path / "broken").write_text("no database " * 100)
    assert "--port picks another" in complaint("serve", "--port", server.port)
    assert "games.example" in complaint("serve", "--port", 0, "--public-url", "example.org/games")
    assert "not a database" in complaint("serve", "--port", 0, "--database", f"sqlite:///{tmp_path}/broken")
    assert "cannot be used" in complaint("serve", "--port", 0, "--database", "nonsense")
