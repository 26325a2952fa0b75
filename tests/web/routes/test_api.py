import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

import spieltisch
from spieltisch import Record
from tests.playing import random_state
from tests.test_manual import examples
from tests.web.calling import Remote, bearer, failure


def test_only_the_actor_is_told_legal_steps(http):
    table = Remote(http, seats=["human", "human", "search"])
    assert [bool(token) for token in table.tokens] == [True, True, False]
    assert [bool(table.read(seat)["legal"]) for seat in (0, 1, None)] == [True, False, False]
    assert table.read()["options"]["players"] == 3


def test_a_step_is_checked_for_caller_then_version_then_rules(http):
    table = Remote(http)
    version = table.read()["version"]
    table.tokens.append(Remote(http).tokens[0])
    assert failure(table.post("steps", None, version=0, step="fly")) == (401, "unknown_token")
    assert failure(table.post("steps", 2, version=0, step="fly")) == (401, "unknown_token")
    assert failure(table.post("steps", 1, version=0, step="fly")) == (403, "not_your_turn")
    assert failure(table.post("steps", 0, version=0, step="fly")) == (409, "stale_version")
    assert failure(table.post("steps", 0, version=version, step="fly")) == (422, "illegal_step")
    assert failure(table.post("steps", 0, version=version, step="draw 7")) == (422, "illegal_step")
    assert table.read()["version"] == version
    taken = table.take_first_step().json()
    assert taken["version"] == table.read()["version"] > version
    assert 0 < len(taken["sentences"]) < 4


def test_a_step_sent_many_times_at_once_is_taken_once(http):
    table = Remote(http, "kafkas-halle", ["human"], options={"despair": True})
    version = table.read()["version"]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: table.post("steps", 0, version=version, step="redraw"), range(8))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 7]
    assert table.read()["version"] == version + 5


def test_chat_does_not_make_a_step_stale(http):
    table = Remote(http)
    before = table.read(0)
    assert table.post("chat", 1, text="hello").status_code == 204
    assert table.post("steps", 0, version=before["version"], step=before["legal"][0]).status_code == 200


def test_play_starts_when_the_last_open_seat_is_claimed_with_the_invitation(http):
    table = Remote(http, seats=["human", "open"])
    assert (table.read(0)["actor"], table.read(0)["legal"], table.tokens[1]) == (None, [], None)
    assert http.get(f"/tables/{table.id}/join").status_code == 200
    assert failure(table.post("seats", None, invitation=table.tokens[0])) == (403, "bad_invitation")
    assert failure(table.post("seats", None, invitation=table.invitation, seat=0)) == (409, "seat_taken")
    assert failure(http.get(table.path, headers=bearer(table.invitation))) == (401, "unknown_token")
    table.tokens[1] = table.post("seats", None, invitation=table.invitation, name="Ben").json()["token"]
    assert (table.read(1)["seat"], table.read()["actor"], table.read()["seats"][1]["name"]) == (1, 0, "Ben")
    assert failure(table.post("seats", None, invitation=table.invitation)) == (409, "seat_taken")


def test_seats_of_one_client_are_marked_for_all(http):
    table = Remote(http, seats=["human", "human", "open"])
    table.post("seats", None, invitation=table.invitation)
    assert [seat["holder"] for seat in table.read()["seats"]] == [0, 0, 1]


def test_the_record_comes_only_after_the_game_and_replays(http):
    table = Remote(http, options={"max_turns": 3})
    while not table.read()["outcome"]:
        assert failure(http.get(f"{table.path}/record")) == (409, "not_over")
        table.take_first_step()
    assert Record.from_json(http.get(f"{table.path}/record").text).replay().outcome.reason == "turn-limit"
    assert failure(table.post("steps", 0, version=table.read()["version"], step="yield")) == (
        409,
        "not_playing",
    )


def test_resigning_ends_a_game_of_two_sides(http):
    table = Remote(http, "twilight", ["human"] * 4)
    version = table.read()["version"]
    table.post("resignation", 1)
    assert table.read()["outcome"] == {"winners": [0, 2], "reason": "resigned", "scores": []}
    assert table.read()["version"] > version
    assert http.get(f"{table.path}/record").json()["ended"] == {"reason": "resigned", "seat": 1}


def test_after_resigning_among_three_a_bot_plays_on_and_the_token_is_void(http):
    table = Remote(http, seats=["human"] * 3)
    table.post("resignation", 0)
    assert table.until(lambda now: now["actor"] == 1)["outcome"] is None
    assert table.read(0)["code"] == "unknown_token"


def test_a_table_of_bots_plays_to_the_end_while_it_is_watched(http):
    assert Remote(http, seats=["easy", "search"], options={"max_turns": 4}).until(lambda now: now["outcome"])


def test_the_socket_pushes_only_what_is_new(http, server):
    table = Remote(http)
    with connect(f"ws://127.0.0.1:{server.port}{table.path}/news", proxy=None) as socket:
        socket.send(json.dumps({"token": table.tokens[1], "version": table.read()["version"]}))
        assert json.loads(socket.recv(30))["sentences"] == []
        taken = table.take_first_step().json()
        news = json.loads(socket.recv(30))
    assert (news["version"], news["legal"]) == (taken["version"], table.read(1)["legal"])
    assert len(news["sentences"]) == len(taken["sentences"])


def test_tokens_are_long_and_stored_only_as_digests(http, server):
    table = Remote(http, seats=["human", "open"])
    table.read(0)
    with sqlite3.connect(server.database.removeprefix("sqlite:///")) as database:
        stored = "\n".join(database.iterdump())
    assert table.id in stored
    for secret in (table.tokens[0], table.invitation):
        assert len(secret) * 6 >= 128
        assert secret not in stored + server.logged()


def test_the_description_has_every_route_and_no_page_from_other_hosts(http):
    paths = http.get("/openapi.json").json()["paths"]
    assert {
        "/api/tables",
        "/api/tables/{table_id}/steps",
        "/api/tables/{table_id}/record",
        "/healthz",
    } <= set(paths)
    assert [http.get(path).status_code for path in ("/docs", "/redoc", "/healthz")] == [404, 404, 200]


def test_the_bot_in_the_manual_plays_a_whole_game(server):
    [code] = examples("http-api.md", "python")
    assert len([line for line in code.splitlines() if line]) <= 20
    code = code.replace("http://127.0.0.1:8765", server.url)
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert "'winners'" in result.stdout, result.stderr


def test_a_token_for_both_seats_resigns_for_the_one_that_is_to_act(server, http):
    states = (random_state(spieltisch.load("detonator", players=2), 1, steps) for steps in range(20, 60))
    url, secrets = server.prepare(next(s for s in states if s.actor == 1), ["human"] * 2, shared=(0, 1))
    path = url.replace("/tables", "/api/tables")
    http.post(f"{path}/resignation", headers=bearer(secrets[0])).raise_for_status()
    assert http.get(path).json()["outcome"]["winners"] == [0]


def test_a_table_has_the_callers_observation(server, http):
    state = random_state(spieltisch.load("twilight"), 1, 33)
    address, tokens = server.prepare(state, ["human"] * 4)
    for seat in (0, 2, None):
        table = http.get(address.replace("/tables/", "/api/tables/"), headers=bearer(tokens.get(seat))).json()
        assert table["observation"] == state.view(seat).observation()
        assert bool(table["observation"]["hand"]) == (seat is not None)


def test_a_request_cannot_give_a_bot_parameters_or_an_effort(http):
    for bot in ("easy:depth=1", "search@99999999"):
        reply = http.post("/api/tables", json={"game": "detonator", "seats": ["human", bot]})
        assert failure(reply) == (422, "bad_request")


def test_a_table_is_not_laid_with_an_unknown_field(http):
    reply = http.post(
        "/api/tables", json={"game": "detonator", "seats": ["human", "easy"], "variant": "pocket"}
    )
    assert failure(reply) == (422, "bad_request")
    assert "variant" in reply.text
