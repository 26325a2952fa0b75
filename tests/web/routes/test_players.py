"""Players, their devices and their settings."""

import html
import json
import re

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.live.registries import sql
from tests.running import run
from tests.web.calling import Remote, bearer, failure
from tests.web.in_process import Device, serving
from tests.web.players import Browser, Program
from tests.web.routes.test_links import RELEASED

pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.fixture
def client(sqlite_url):
    with serving(sqlite_url) as client:
        yield client


def test_a_players_token_opens_the_seats_that_were_taken_with_it(client):
    anna, ben = Program(client, "Anna"), Program(client, "Ben")
    table = anna.lay("human", "open")
    assert ben.claim(table)["seat"] == 1
    seen = [player.get(f"/api/tables/{table['id']}").json() for player in (anna, ben)]
    assert [each["seat"] for each in seen] == [0, 1]
    assert [seat["name"] for seat in seen[0]["seats"]] == ["Anna", "Ben"]
    assert anna.get("/api/me").json() == {"id": anna.id, "name": "Anna"}
    assert client.get(f"/api/tables/{table['id']}", headers=bearer(table["tokens"][0])).json()["seat"] == 0
    assert Device(client).opening(table["id"], ben.token).seats(table["id"]) == [1]


def test_nothing_but_a_players_token_is_one(client):
    anna = Program(client, "Anna")
    table = anna.lay("human", "easy")
    for guess in (None, anna.id, f"player:{anna.id}", table["tokens"][0], "x" * 32):
        assert failure(client.get("/api/me/tables", headers=bearer(guess))) == (401, "unknown_token")
        assert client.delete(f"/api/me/tables/{table['id']}", headers=bearer(guess)).status_code == 401
    for guess in (anna.id, f"player:{anna.id}"):
        assert client.get(f"/api/tables/{table['id']}", headers=bearer(guess)).status_code == 401
        assert Device(client).post(table["id"], "return", secret=guess).status_code == 401
        assert Browser(client).send("/me/return", code=guess).status_code == 401
    new = {"game": "detonator", "seats": ["human", "easy"]}
    tokens = (table["tokens"][0], "revoked")
    assert [client.post("/api/tables", json=new, headers=bearer(t)).status_code for t in tokens] == [201, 401]
    assert failure(client.post("/api/players", json={"name": "x" * 25})) == (422, "bad_request")


def test_looking_at_pages_makes_no_player(client, sqlite_url):
    table, crawler = Remote(client), Browser(client)
    for path in (
        "/",
        "/me",
        "/me/devices",
        "/me/return",
        "/me/list",
        "/learn/detonator",
        f"/tables/{table.id}",
    ):
        assert crawler.get(path).status_code == 200
    assert crawler.post(table.id, "join", secret="wrong").status_code == 403
    assert crawler.post(table.id, "return", secret="wrong").status_code == 401
    assert sql(sqlite_url, "SELECT * FROM players") == []


def test_the_link_brings_games_name_and_settings_to_another_device(database_url):
    with serving(database_url) as client:
        laptop, phone = Browser(client), Browser(client)
        table = laptop.lay("open", name="Anna")
        laptop.send("/me/settings", name="language", value="de")
        code = laptop.code()
        assert phone.send("/me/return", code=code, looking=True).json()["name"] == "Anna"
        assert phone.listed() == []
        phone.sign_in(f" {code.lower().replace('-', ' ').replace('0', 'o')} ")
        assert (phone.listed(), phone.seats(table), phone.code()) == ([table], [0], code)
        assert '<html lang="de"' in (page := phone.get("/games/twilight").text) and 'value="Anna"' in page
        assert phone.lay("easy") in laptop.listed()
        stored = str([sql(database_url, f"SELECT * FROM {part}") for part in ("players", "devices", "keys")])
        assert not any(secret in stored for secret in (code.replace("-", ""), laptop.secret, phone.secret))


def test_a_failure_is_told_in_the_language_that_the_player_has_stored(client):
    browser = Browser(client)
    browser.lay("easy")
    browser.send("/me/settings", name="language", value="de")
    reply = client.get(
        "/tables/0", headers={"cookie": f"spieltisch_key={browser.secret}", "accept": "text/html"}
    )
    assert (reply.status_code, '<html lang="de"' in reply.text) == (404, True)


def test_settings_in_old_cookies_move_to_the_server(client):
    browser = Browser(client)
    browser.lay("easy")
    browser.cookies |= {
        "spieltisch_theme": "dark",
        "spieltisch_name": "Zo%C3%AB",
        "spieltisch_key2": "x" * 300,
    }
    browser.get("/")
    assert browser.cookies.keys() == {"spieltisch_key", "spieltisch_key2"}
    page = browser.get("/me/devices").text
    assert ('data-theme="dark"' in page, 'value="Zoë"' in page, browser.secret in page) == (True, True, False)
    for name, value in (("Theme", "x"), ("theme", "x" * 201), ("theme", "\0")):
        assert browser.send("/me/settings", name=name, value=value).status_code == 422


def test_signing_the_others_out_ends_their_sockets_and_links_in_every_process(database_url):
    with serving(database_url) as client, serving(database_url) as other:
        anna, table = Program(client, "Anna"), Remote(client, seats=["open", "human"])
        anna.claim({"id": table.id, "invitation": table.invitation})
        laptop = Browser(client).sign_in(anna.token)
        stolen = Browser(other).sign_in(code := laptop.code())
        own_link, link = laptop.link(table.id), stolen.link(table.id)
        accomplice = Browser(other).opening(table.id, link)
        passed_on = accomplice.link(table.id)
        assert accomplice.listed() == [table.id]
        with (
            stolen.socket(f"/tables/{table.id}/live") as page,
            stolen.socket(f"{table.path}/news", token=anna.token) as news,
        ):
            assert (page.receive_json()["seat"], news.receive_json()["actor"]) == (0, 0)
            assert laptop.send("/me/new-link").is_success
            while page.receive_json().get("seat", 0) is not None:
                pass
            with pytest.raises(WebSocketDisconnect) as closed:
                news.receive_json()
            assert closed.value.code == 4401
        assert [device.seats(table.id) for device in (laptop, stolen, accomplice)] == [[0], [], []]
        assert (stolen.listed(), accomplice.listed(), anna.get("/api/me").status_code) == ([], [], 401)
        for dead in (link, passed_on):
            assert Device(other).post(table.id, "return", secret=dead).status_code == 401
        assert "has been replaced" in stolen.send("/me/return", code=code).json()["message"]
        assert Device(other).opening(table.id, own_link).seats(table.id) == [0]
        assert stolen.sign_in(laptop.code()).link(table.id) != link


def test_a_guest_at_a_shared_laptop_keeps_the_seat_that_went_to_their_phone(client):
    laptop = Browser(client)
    table = laptop.lay("human")
    phone = Browser(client).opening(table, laptop.link(table, seat=0))
    assert [device.tables()[0]["your_turn"] for device in (laptop, phone)] == [False, True]
    Browser(client).sign_in(laptop.code()).send("/me/new-link")
    assert (laptop.seats(table), phone.seats(table)) == ([], [0])


def test_a_seats_new_link_leaves_the_players_own_devices_signed_in(client):
    laptop = Browser(client)
    table = laptop.lay("open")
    phone, borrowed = (
        Browser(client).sign_in(laptop.code()),
        Browser(client).opening(table, laptop.link(table)),
    )
    phone.link(table, "new-link")
    assert [device.listed() for device in (laptop, phone, borrowed)] == [[table], [table], []]
    assert laptop.post(table, "fill").is_success


def test_a_device_with_games_is_asked_and_they_are_put_together_only_on_a_yes(database_url):
    with serving(database_url) as client:
        laptop, phone = Browser(client), Browser(client)
        first, second = laptop.lay("open", name="Anna"), phone.lay("open", name="Anni")
        phone.opening(first, laptop.link(first))
        tablet = Browser(client).sign_in(phone.code())
        asked = phone.send("/me/return", code=laptop.code()).json()
        assert (asked["done"], asked["question"]) == (
            False,
            "This device already has 2 games. It plays as Anni. Is that you?",
        )
        assert laptop.listed() == [first]
        phone.sign_in(laptop.code(), same_person=True)
        assert (laptop.listed(), phone.listed(), tablet.listed()) == ([second, first], [second, first], [])
        assert (laptop.seats(second), sql(database_url, "SELECT name FROM players")) == ([0], [("Anna",)])


def test_a_borrowed_browser_goes_back_to_its_owner(client):
    anna, carls = Browser(client), Browser(client)
    hers, his = anna.lay("open"), carls.lay("open")
    carls.sign_in(anna.code(), same_person=False)
    copied = Browser(client, carls.secret)
    assert (carls.listed(), anna.listed()) == ([hers], [hers])
    carls.send("/me/sign-out")
    assert (carls.listed(), copied.listed(), anna.listed()) == ([his], [], [hers])


def test_devices_are_listed_and_one_too_many_signs_out_the_longest_unused(client, monkeypatch):
    monkeypatch.setitem(vars(client.app.state.registry.limits), "devices", 2)
    first, second = Browser(client), Browser(client)
    second.agent = "Mozilla/5.0 (iPhone; like Mac OS X) Version/17.0 Mobile Safari/604.1"
    table = first.lay("open")
    third = Browser(client).sign_in(second.sign_in(first.code()).code())
    assert [device.listed() for device in (first, second, third)] == [[], [table], [table]]
    assert re.findall("<li>\\s*<b>(.*?)</b>", third.get("/me/devices").text) == [
        "A browser",
        "Safari · iPhone",
    ]


@pytest.mark.parametrize(("limit", "path"), [("players", "/api/players"), ("sign-ins", "/me/return")])
def test_new_players_and_guesses_are_limited(client, limit, path):
    client.app.state.rate_limiter.most[limit] = 2
    assert [Browser(client).send(path, code="x").status_code == 429 for _ in range(3)] == [False, False, True]


def test_a_player_is_asked_once_to_keep_the_link(client):
    anna, table = Browser(client), Remote(client, timing="unhurried")
    anna.opening(table.id, table.tokens[0]).send("/me/settings", name="met_detonator", value="true")
    pages = ("/", "/me", f"/tables/{table.id}")
    assert ["Keep my link" in anna.get(path).text for path in pages] == [True] * 3
    anna.code()
    assert ["Keep my link" in anna.get(path).text for path in pages] == [False] * 3


def test_the_tables_of_a_released_cookie_become_its_players(database_url):
    run("restore", RELEASED / "tables.jsonl", "--database", database_url)
    table, cookie, link = json.loads((RELEASED / "keys.json").read_text())["laptop"].values()
    with serving(database_url) as client:
        laptop = Browser(client, cookie)
        with laptop.socket(f"/tables/{table}/live", seat=0) as page:
            page.receive_json()
            assert laptop.listed() == [table]
            laptop.post(table, "chat", text="still mine", seat=0)
            while "still mine" not in (frame := page.receive_json()).get("log", ""):
                assert "seat" not in frame
        phone = Browser(client).sign_in(laptop.code())
        assert (phone.seats(table), Device(client, link).seats(table)) == ([0, 1], [0, 1])
        phone.send("/me/new-link")
        assert (laptop.seats(table), Device(client, link).seats(table)) == ([], [])


def test_players_come_back_from_a_backup(sqlite_url, postgresql_url, tmp_path):
    with serving(sqlite_url) as client:
        laptop = Browser(client)
        hidden, table = laptop.lay("easy", name="Zoë"), laptop.lay("open")
        laptop.send(f"/me/tables/{hidden}/remove")
        code, link = laptop.code(), laptop.link(table)
    told = run("backup", "--output", tmp_path / "copy", "--database", sqlite_url).stdout
    told += run("restore", tmp_path / "copy", "--database", postgresql_url).stdout
    assert told.count("2 tables and 1 player.") == 2
    with serving(postgresql_url) as client:
        laptop, phone = Browser(client, laptop.secret), Browser(client).sign_in(code)
        assert (laptop.listed(), laptop.code(), phone.listed("?hidden=true")) == ([table], code, [hidden])
        assert "Zoë" in html.unescape(phone.get("/me/devices").text)
        phone.send("/me/new-link")
        assert Device(client, link).seats(table) == []
        assert run("restore", tmp_path / "copy", "--replace", "--database", postgresql_url).exit_code == 0
        assert (laptop.listed(), phone.listed()) == ([], [table])


def test_players_go_with_their_last_table_once_they_have_stayed_away(database_url):
    with serving(database_url) as client:
        gone, waiting, _ = (Program(client, name) for name in ("gone", "waiting", "back"))
        old, _ = gone.lay("human", "open"), waiting.lay("human", "open")
    sql(database_url, f"UPDATE tables SET changed_at = 1 WHERE id = '{old['id']}'")
    sql(database_url, "UPDATE players SET created_at = 1")
    sql(database_url, f"UPDATE devices SET seen_at = 1 WHERE player_id IN ('{gone.id}', '{waiting.id}')")
    for flags in (["--dry-run"], []):
        told = run("delete", "--older-than", 30, "--database", database_url, *flags).stdout
        assert "1 table and 1 player." in told
    assert sql(database_url, "SELECT name FROM players ORDER BY name") == [("back",), ("waiting",)]
