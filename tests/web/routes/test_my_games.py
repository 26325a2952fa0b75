"""A player's list of games, and getting a table off it."""

import html
import re

import pytest

from spieltisch.live.players import PAGE
from spieltisch.live.room import system_context
from spieltisch.tables.players import Player
from spieltisch.tables.seating import seat_player
from tests.live.registries import sql, store_at, table_of
from tests.running import run
from tests.web.calling import Remote, failure
from tests.web.in_process import serving
from tests.web.players import Browser, Program

pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.fixture
def client(sqlite_url):
    with serving(sqlite_url) as client:
        yield client


def between(first, second):
    second.claim(table := first.lay("human", "open"))
    return table


def states(browser):
    return [html.unescape(text) for text in re.findall('id="state-\\w+">(.*?)<', browser.get("/me").text)]


def test_games_where_people_wait_come_first_and_listing_replays_none(database_url):
    with serving(database_url) as client:
        anna, ben = Program(client, "Anna"), Program(client, "Ben")
        awaited, his, bots = between(anna, ben), between(ben, anna), anna.lay("human", "easy")
        waiting, over = anna.lay("human", "open"), between(anna, ben)
        ben.post(f"/api/tables/{over['id']}/resignation")
    with serving(database_url) as anna.client:
        ben.client = client = anna.client
        assert [
            (t["id"], t["status"], t["your_turn"], t["others_wait"], t["result"]) for t in anna.tables()
        ] == [
            (awaited["id"], "playing", True, True, None),
            (bots["id"], "playing", True, False, None),
            (his["id"], "playing", False, False, None),
            (waiting["id"], "waiting", False, False, None),
            (over["id"], "over", False, False, "won"),
        ]
        browser = Browser(client).sign_in(anna.token)
        assert states(browser) == [
            "Your turn",
            "Your turn",
            "Waiting for Ben",
            "Waiting for players",
            "You won",
        ]
        assert states(Browser(client).sign_in(ben.token))[-1] == "Anna won"
        assert client.app.state.registry.counters.loads == 0
        ben.move(his)
        assert [table["id"] for table in anna.tables()[:2]] == [his["id"], awaited["id"]]
        onward = [
            browser.get(f"/me/next{query}").headers["location"] for query in ("", f"?from={awaited['id']}")
        ]
        assert onward == [f"/tables/{awaited['id']}", f"/tables/{his['id']}"]
        assert Browser(client).get("/me/next").headers["location"] == "/me"


def test_paging_reaches_every_table_once_even_if_they_are_equally_old(database_url):
    with serving(database_url) as client:
        anna, context = Program(client, "Anna"), system_context()
        player = Player(anna.id, "Anna", {})
        tables = [seat_player(table_of("open", "easy"), player, None, context) for _ in range(2 * PAGE + 1)]
        with store_at(database_url) as store:
            store.save(*((None, table) for table in tables))
        found, after = [], ""
        while after is not None:
            page = anna.get(f"/api/me/tables?after={after}").json()
            found, after = [*found, *(table["id"] for table in page["tables"])], page["next"]
        assert sorted(found) == sorted(table.id for table in tables)
        browser = Browser(client).sign_in(anna.token)
        more = re.search(r'id="more-games" href="/me(.*?)"', browser.get("/me").text)[1]
        assert browser.listed(more) == found[PAGE : 2 * PAGE]
        assert browser.seats(found[0]) == [0]
        for cursor in ("x", "2_nan_ab", "9_1_ab", "%00"):
            assert failure(anna.get(f"/api/me/tables?after={cursor}")) == (422, "bad_request")


def test_a_guest_leaves_and_the_host_cancels(database_url):
    with serving(database_url) as client:
        anna, ben, carl = (Program(client, name) for name in ("Anna", "Ben", "Carl"))
        table = anna.lay("human", "open", "open")
        path, token = f"/api/tables/{table['id']}", ben.claim(table)["token"]
        ben.post(f"{path}/chat", text="Sorry")
        assert (ben.remove(table).status_code, ben.tables()) == (204, [])
        assert (carl.claim(table)["seat"], Browser(client, token).seats(table["id"])) == (1, [])
        log = re.sub("<[^>]*>", "", Browser(client).get(f"/tables/{table['id']}").text)
        assert re.search("Ben has taken.*Ben.*Sorry.*Ben has left.*Carl has taken", log, re.DOTALL)
        assert anna.remove(table).status_code == 204
        assert (anna.tables(), carl.tables(), client.get(path).status_code) == ([], [], 404)


def test_only_games_without_other_people_are_dropped(client):
    anna, ben = Program(client), Program(client)
    shared, tokens = between(anna, ben), anna.lay("human", "human")
    for table in (anna.lay("human", "easy"), anna.lay("human", "easy", "easy")):
        assert failure(ben.remove(table)) == (404, "not_found")
        assert anna.remove(table).status_code == 204
    assert [failure(anna.remove(table)) for table in (shared, tokens)] == [(409, "still_playing")] * 2
    assert [table["id"] for table in anna.tables()] == [shared["id"], tokens["id"]]
    assert failure(anna.remove({"id": "%00"})) == (404, "not_found")
    laptop = Browser(client)
    assert laptop.send(f"/me/tables/{laptop.lay('human')}/remove").is_success
    assert laptop.listed() == []


def test_a_hidden_game_stays_for_the_others_and_its_rematch_is_listed(client):
    anna, ben = Program(client), Program(client)
    table, browser = between(anna, ben), Browser(client).sign_in(anna.token)
    anna.post(f"/api/tables/{table['id']}/resignation")
    assert [anna.remove(table).status_code for _ in range(2)] == [204, 204]
    rematch = Browser(client).sign_in(ben.token).post(table["id"], "rematch").json()["go"].rpartition("/")[2]
    assert (browser.listed(), browser.listed("?hidden=true"), len(ben.tables())) == (
        [rematch],
        [table["id"]],
        2,
    )
    browser.send(f"/me/tables/{table['id']}/unhide")
    assert [(each["your_seats"], each["result"]) for each in anna.tables()] == [([1], None), ([0], "lost")]


def test_only_the_host_starts_early_or_else_whoever_came_first(client):
    for seats in (["human", "open", "open"], ["open"] * 3):
        table, first, second = Remote(client, seats=seats), Browser(client), Browser(client)
        if table.tokens[0]:
            first.opening(table.id, table.tokens[0])
        else:
            first.post(table.id, "join", secret=table.invitation, target=2)
        second.post(table.id, "join", secret=table.invitation, target=1)
        pages = [device.get(f"/tables/{table.id}").text for device in (first, second)]
        assert ['data-action="fill"' in page for page in pages] == [True, False]
        assert failure(second.post(table.id, "fill")) == (403, "not_allowed")
        assert first.post(table.id, "fill").is_success


def test_an_old_table_that_no_longer_replays_keeps_no_other_off_the_list(client, sqlite_url):
    browser = Browser(client)
    broken, sound = (table_of().with_keys(browser.secret, [0]) for _ in range(2))
    with store_at(sqlite_url) as store:
        store.save((None, broken), (None, sound))
    sql(sqlite_url, f"UPDATE tables SET seats = '{{' WHERE id = '{broken.id}'")
    assert browser.listed() == [sound.id]


def test_a_listed_table_that_is_damaged_later_keeps_no_other_off_the_list(client, sqlite_url):
    anna = Program(client)
    broken, sound = anna.lay("human", "open"), anna.lay("human", "open")
    sql(sqlite_url, f"UPDATE tables SET seats = '{{' WHERE id = '{broken['id']}'")
    assert [table["id"] for table in anna.tables()] == [sound["id"]]


def test_the_list_wakes_bots_that_a_restart_left_standing(client, sqlite_url, monkeypatch):
    monkeypatch.setattr("spieltisch.live.players.STALLED_SECONDS", 0)
    anna = Program(client)
    table = seat_player(table_of("easy", "open"), Player(anna.id, "", {}), None, system_context())
    with store_at(sqlite_url) as store:
        store.save((None, table))
    assert any(anna.tables()[0]["your_turn"] for _ in range(20_000))


def test_join_signs_in_lists_the_games_and_opens_one(server, http):
    anna, ben = Program(http, "Anna"), Program(http, "Ben")
    between(anna, ben)
    browser = Browser(http).sign_in(anna.token)
    browser.send("/me/settings", name="language", value="de")
    for link in (f"{server.url}/me/return#{browser.code()}", f"{server.url}/me"):
        told = run("join", link, "--plain", typed="1\nquit\n").stdout
        assert "Detonator: Your turn" in told and "You are Anna." in told
    assert "has been replaced" in run("join", f"{server.url}/me/return#WRONG").stderr
