"""Progress, downloading one's records, and deleting oneself."""

import io
import json
import zipfile

import pytest

from spieltisch.core.record import Record
from spieltisch.storage import schema
from tests.live.registries import sql
from tests.running import run
from tests.web.calling import bearer, failure
from tests.web.clubs import Member
from tests.web.in_process import serving
from tests.web.players import Browser, Program

pytestmark = pytest.mark.usefixtures("fast_registry")


def seated(host, *guests):
    table = host.lay("human", *["open"] * len(guests))
    for guest in guests:
        guest.claim(table)
    return table


def resign(player, table):
    assert player.post(f"/api/tables/{table['id']}/resignation").status_code == 204
    return table


def game_lost(loser, winner):
    loser.move(table := seated(loser, winner))
    return resign(loser, table)


def progress(player):
    return player.get("/api/me/progress").json()["detonator"]


def test_results_and_ratings_follow_the_games_and_come_back_from_a_backup(
    sqlite_url, postgresql_url, tmp_path
):
    with serving(postgresql_url) as client:
        anna, ben, namesake = (Program(client, name) for name in ("Anna", "Ben", "Ben"))
        assert anna.get("/api/me/progress").json() == {}
        anna.remove(game_lost(ben, anna))
        first = progress(anna)["rating"]
        assert first - 1000 == pytest.approx(1000 - progress(ben)["rating"]) and first > 1000
        game_lost(ben, anna)
        game_lost(namesake, anna)
        resign(anna, anna.lay("human", "easy"))
        before = progress(anna)
    assert [before[key] for key in ("won", "lost", "rated_games", "next_level")] == [3, 1, 3, "level-4"]
    assert [(each["kind"], each["name"], each["won"], each["lost"]) for each in before["opponents"]] == [
        ("human", "Ben", 2, 0),
        ("human", "Ben", 1, 0),
        ("easy", "", 0, 1),
    ]
    run("backup", "--output", tmp_path / "copy", "--database", postgresql_url)
    run("restore", tmp_path / "copy", "--database", sqlite_url)
    with serving(sqlite_url) as anna.client:
        assert progress(anna) == before
        page = Browser(anna.client).sign_in(anna.token).get("/me/progress").text
        assert f"<b>{round(before['rating'])}</b>" in page and 'name="level" value="level-4"' in page


def test_the_download_has_each_finished_game_and_no_running_ones_cards(sqlite_url):
    with serving(sqlite_url) as client:
        anna, ben = Program(client, "Zoë"), Program(client, "Ben")
        anna.remove(over := game_lost(anna, ben))
        running, _ = seated(ben, anna), ben.lay("human", "open")
        for player, text in ((anna, "mine"), (ben, "his")):
            player.post(f"/api/tables/{running['id']}/chat", text=text)
        file = zipfile.ZipFile(io.BytesIO(anna.get("/api/me/records").content))
        about = json.loads(file.read("player.json"))
        assert [(each["id"], each["your_chat"]) for each in about["tables"]] == [
            (over["id"], []),
            (running["id"], ["mine"]),
        ]
        assert (about["name"], file.namelist()) == ("Zoë", [about["tables"][0]["record"], "player.json"])
        assert file.read(file.namelist()[0]) == client.get(f"/api/tables/{over['id']}/record").content
        assert failure(client.get("/api/me/records")) == (401, "unknown_token")
        assert Browser(client).get("/me/records").status_code == 401


def test_deleting_oneself_leaves_the_others_their_games_and_no_name_or_chat(database_url):
    with serving(database_url) as client, serving(database_url) as other:
        anna, ben, carl = Program(client, "Annabel"), Program(other, "Ben"), Program(other, "Carl")
        over, running, three, resigned = (
            game_lost(anna, ben),
            seated(ben, anna),
            seated(ben, carl, anna),
            seated(ben, carl, anna),
        )
        waiting, left = (ben.lay("human", "open", "open") for _ in range(2))
        token = anna.claim(waiting)["token"]
        anna.claim(left)
        theirs = [over, running, three, resigned, waiting, left]
        for table in theirs:
            anna.post(f"/api/tables/{table['id']}/chat", text="Annabel writes").raise_for_status()
        resign(anna, resigned)
        anna.remove(left)
        carl.claim(left)
        carl.post(f"/api/tables/{left['id']}/chat", text="Carl writes")
        hers = [anna.lay("human", "easy"), anna.lay("human", "open")]
        steps, bens = other.get(f"/api/tables/{over['id']}/record").json()["steps"], Browser(other)
        bens.sign_in(ben.token)
        for path in (f"/review/{over['id']}", *(f"/tables/{table['id']}" for table in theirs)):
            assert "Annabel" in bens.get(path).text

        assert client.delete("/api/me", headers=bearer(anna.token)).status_code == 204

        stored = str([sql(database_url, f"SELECT * FROM {name}") for name in schema.metadata.tables])
        assert "Annabel" not in stored and anna.id not in stored and "Carl writes" in stored
        for path in ("/me", "/me/progress", f"/review/{over['id']}", *(f"/tables/{t['id']}" for t in theirs)):
            assert "Annabel" not in bens.get(path).raise_for_status().text
        assert [other.get(f"/api/tables/{table['id']}").status_code for table in hers] == [404, 404]
        assert anna.get("/api/me").status_code == 401
        assert client.get(f"/api/tables/{waiting['id']}", headers=bearer(token)).status_code == 401
        record = Record.from_json(other.get(f"/api/tables/{over['id']}/record").text)
        assert (list(record.steps), record.players) == (steps, ("Player A", "Ben"))
        listed = {table["id"]: table for table in ben.tables()}
        assert [listed[table["id"]]["result"] for table in (over, running)] == ["won", "won"]
        assert [listed[three["id"]]["seats"][2]["kind"], listed[waiting["id"]]["seats"][1]["kind"]] == [
            "search",
            "open",
        ]
        ben.move(three)
        rematch = bens.post(over["id"], "rematch").json()["go"]
        assert {seat["kind"] for seat in ben.get(f"/api{rematch}").json()["seats"]} == {"human", "search"}


def test_the_page_deletes_in_the_players_language_and_spares_a_shared_devices_guest(sqlite_url):
    with serving(sqlite_url) as client:
        laptop = Browser(client)
        table = laptop.lay("human", name="Anna")
        phone = Browser(client).opening(table, laptop.link(table, seat=0))
        tablet = Browser(client).sign_in(laptop.code())
        laptop.send("/me/settings", name="language", value="de")
        assert '<html lang="de"' in laptop.get(laptop.send("/me/delete").headers["location"]).text
        assert [device.listed() for device in (laptop, tablet, phone)] == [[], [], [table]]
        assert "Anna" in phone.get(f"/tables/{table}").text


def test_whoever_left_a_table_and_comes_back_finds_it_listed(sqlite_url):
    with serving(sqlite_url) as client:
        anna, table = Program(client), Program(client).lay("human", "open", "open")
        anna.claim(table)
        anna.remove(table)
        assert Browser(client).sign_in(anna.token).listed("?hidden=true") == []
        anna.claim(table)
        assert [each["id"] for each in anna.tables()] == [table["id"]]


def test_a_deleted_organiser_leaves_the_club_to_the_next_and_the_last_takes_it_along(sqlite_url):
    with serving(sqlite_url) as client:
        anna = Member(client, "Annabel").found()
        ben = anna.bring("Ben")
        anna.draw(1)
        anna.send("/me/delete")
        assert "Annabel" not in ben.page() and "Former member" in ben.page()
        assert ben.club_link()
        ben.send("/me/delete")
    assert [
        sql(sqlite_url, f"SELECT * FROM {name}") for name in schema.metadata.tables if "club" in name
    ] == [[]] * 3
