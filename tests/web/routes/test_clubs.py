"""A club: who gets in, its tables and rounds, and what outlasts a member, a table and a backup."""

import pytest
from fastapi.testclient import TestClient

from spieltisch.storage.clubs.members import named
from spieltisch.storage.store import Store
from spieltisch.tables.limits import Limits
from spieltisch.web.app import create_app
from spieltisch.web.render.club_csv import as_text
from spieltisch.web.settings import Settings
from tests.live.registries import sql, store_at, stored
from tests.running import run
from tests.web.clubs import Member, texts
from tests.web.in_process import serving

pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.fixture(scope="module")
def shared_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('clubs')}/tables.sqlite"


@pytest.fixture(scope="module")
def client(shared_url):
    """One server for most tests, since starting it costs more than they do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("spieltisch.live.workers.Workers.start", lambda self: None)
        with serving(shared_url) as client:
            yield client


@pytest.fixture
def anna(client):
    return Member(client, "Anna").found()


def serving_with(url, lobby_club=None, **limits):
    settings = Settings(workers=1, lobby_club=lobby_club, table_limits=Limits(**limits))
    return TestClient(create_app(Store(url), settings), "http://127.0.0.1")


def game_won_by(winner, loser):
    table = winner.lay_table()
    loser.do(f"tables/{table}/sit").raise_for_status()
    loser.resign(table)
    return table


def test_an_evening_on_two_servers(database_url):
    with serving(database_url) as one, serving(database_url) as other:
        anna = Member(one, "Anna").found()
        ben, cem = anna.bring("Ben", other), anna.bring("Cem")
        table = anna.lay_table(**{"seat-0": "open", "hand": "7", "length": "full"})
        assert (anna.tables(), ben.club_tables("open-title")) == ([], [table])
        for member in (ben, ben, cem):
            assert member.do(f"tables/{table}/sit").json() == {"go": f"/tables/{table}"}
        assert anna.do(f"tables/{table}/sit").json()["code"] == "seat_taken"
        assert (anna.club_tables("open-title"), anna.club_tables("running-title")) == ([], [table])
        assert stored(database_url, table).game.options["hand"] == 7
        cem.resign(table)
        assert (ben.club_tables("results-title"), ben.standings()) == (
            [table],
            ["1 Ben 1 1 1", "2 Cem 1 0 0"],
        )
        assert sorted((row["name"], row["result"], row["points"]) for row in anna.results()) == [
            ("Ben", "won", "1"),
            ("Cem", "lost", "0"),
        ]


def test_rounds_are_drawn_once_and_appear_in_my_games(anna, shared_url):
    members = [anna, anna.bring("Ben"), anna.bring("Cem")]
    for number in (1, 1, 2, 3, 2):
        assert anna.draw(number, timing="unhurried", days="5").status_code == 303
    tables = [stored(shared_url, table) for table in anna.club_tables("running-title")]
    companies = sorted(" ".join(sorted(seat.name or seat.kind for seat in table.seats)) for table in tables)
    assert companies == ["Anna Ben", "Anna Cem", "Anna easy", "Ben Cem", "Ben easy", "Cem easy"]
    assert [len(member.listed()) for member in members] == [3, 3, 3]
    assert anna.get("/me").text.count(" · Club<") == 3
    assert not any(table.allows_hints or table.timing.days != 5 for table in tables)
    assert '<option value="5" selected' in anna.get(f"{anna.club}/draw/detonator?again=true").text
    alone = next(table.id for table in tables if table.alone and anna.seats(table.id))
    assert (
        not any(table.allows_undo for table in tables)
        and 'id="undo"' not in anna.get(f"/tables/{alone}").text
    )
    anna.resign(alone)
    assert anna.standings() == ["1 Anna 1 0 0"]


def test_partners_share_a_win_and_a_game_against_chosen_bots_does_not_count(anna):
    ben, cem, _ = anna.bring("Ben"), anna.bring("Cem"), anna.bring("Dora")
    anna.draw(1, "twilight", players="4")
    ben.resign(*ben.listed())
    assert [line[0] + line[-1] for line in anna.standings()] == ["11", "11", "30", "30"]
    before, table = anna.standings(), cem.lay_table()
    cem.post(table, "fill")
    cem.resign(table)
    assert (anna.standings(), anna.club_tables("results-title")[0]) == (before, table)


def test_a_stranger_learns_nothing_and_a_member_cannot_organise(anna):
    ben, table = anna.bring("Ben"), anna.lay_table()
    stranger = Member(anna.client, "Eve").found("Other")
    assert stranger.do(f"tables/{table}/sit").status_code == 404
    assert stranger.do(f"tables/{table}/cancel").status_code == 409
    assert stranger.do(f"members/{anna.member_ids()['Ben']}/remove").status_code == 422
    own_link, replies = stranger.club_link(), []
    tools = [
        "link",
        "new-link",
        "dissolve",
        "members/1/remove",
        "members/1/appoint",
        f"tables/{table}/cancel",
    ]
    for stranger.club in (anna.club, "/clubs/" + "0" * 24, "/clubs/%00"):
        asked = [
            stranger.get(stranger.club + page) for page in ("", "/now", "/lay", "/organise", "/results.csv")
        ]
        asked += [stranger.do(tool) for tool in (*tools, "leave", f"tables/{table}/sit")]
        asked += [stranger.submit("lay/detonator"), stranger.join(own_link), stranger.join()]
        assert [reply.status_code for reply in asked] == [404] * 14 + [403] * 2
        replies.append([reply.text for reply in asked])
    assert replies[0] == replies[1] == replies[2]
    asked = [ben.get(ben.club + page) for page in ("/organise", "/results.csv", "/draw", "/draw/detonator")]
    asked += [
        *map(ben.do, tools),
        ben.submit("draw/detonator"),
        ben.submit("lay/detonator", **{"seat-0": "open"}),
    ]
    assert {reply.status_code for reply in [*asked, anna.post(table, "invitation")]} == {403}


def test_a_replaced_link_admits_nobody_and_is_not_stored(anna, shared_url):
    ben, old, cem = anna.bring("Ben"), anna.club_link(), Member(anna.client, "Cem", anna.club)
    assert old == anna.club_link() and old not in str(sql(shared_url, "SELECT * FROM clubs"))
    new, players = anna.club_link("new-link"), sql(shared_url, "SELECT id FROM players")
    assert "has been replaced" in cem.join(old).json()["message"]
    assert sql(shared_url, "SELECT id FROM players") == players
    assert cem.join(new).is_success and "Cem" in ben.page()


def test_a_removed_member_loses_the_club_and_open_seats_but_keeps_running_games(anna):
    ben, link = anna.bring("Ben"), anna.club_link()
    game_won_by(ben, anna)
    anna.do(f"tables/{(running := ben.lay_table())}/sit")
    ben.lay_table()
    ben.do(f"tables/{(waiting := anna.lay_table(players='3'))}/sit")
    new = anna.club_link(f"members/{anna.member_ids()['Ben']}/remove")
    assert "has removed you" in ben.get(ben.club).text
    assert [ben.join(link).status_code, Member(anna.client, "Ben", anna.club).join(link).status_code] == [
        403
    ] * 2
    assert (anna.club_tables("open-title"), ben.seats(waiting), len(ben.seats(running))) == ([waiting], [], 1)
    assert anna.standings() == ["1 Anna 1 0 0"] and "Thursday" not in ben.get("/me/clubs").text
    assert ben.join(new).is_success and anna.standings() == ["1 Ben 1 1 1", "2 Anna 1 0 0"]


def test_handing_over_leaving_and_dissolving(anna):
    ben = anna.bring("Ben")
    played, cancelled, waiting = game_won_by(anna, ben), ben.lay_table(), ben.lay_table()
    assert anna.do(f"tables/{cancelled}/cancel").is_success and anna.do("leave").status_code == 403
    anna.do(f"members/{anna.member_ids()['Ben']}/appoint")
    assert anna.do("link").status_code == 403 and anna.do("leave").is_success
    assert ben.do("name", name=" <b>Friday ").is_success and "&lt;b&gt;Friday" in ben.get("/").text
    assert ben.listed() == [waiting, played] and ben.do("dissolve").is_success
    assert (ben.get(ben.club).status_code, ben.listed()) == (404, [played])


def test_results_outlast_players_and_tables(database_url):
    with serving(database_url) as client:
        anna = Member(client, "Anna").found()
        ben = anna.bring("Ben")
        for table in (game_won_by(ben, anna), anna.lay_table()):
            assert run("delete", table, "--database", database_url).exit_code == 0
        sql(database_url, "DELETE FROM players WHERE name = 'Anna'")
        page = ben.page()
        assert "Anna" not in page and "Former member" in page and "/review/" not in page
        assert (ben.standings(), ben.club_tables("open-title")) == (["1 Ben 1 1 1"], [])
        assert sorted(row["name"] for row in ben.results()) == ["Ben", "Former member"]
        assert run("delete", ben.club, "--database", database_url).output == "Deleted: 1 club.\n"
        assert ben.get(ben.club).status_code == 404


def test_someone_who_joined_on_two_devices_becomes_one_member(anna):
    laptop, phone = anna.bring("Ben"), anna.bring("ben")
    game_won_by(laptop, anna), game_won_by(phone, anna)
    assert list(anna.member_ids()) == ["Anna", "Ben", "ben (2)"]
    phone.sign_in(laptop.code(), same_person=True)
    assert (list(anna.member_ids()), phone.standings()) == (["Anna", "Ben"], ["1 Ben 2 2 2", "2 Anna 2 0 0"])


def test_a_backup_holds_the_club_and_brings_back_no_removed_member(database_url, tmp_path):
    file, copy = tmp_path / "backup.jsonl", f"sqlite:///{tmp_path}/copy.sqlite"
    with serving(database_url) as client:
        anna = Member(client, "Anna").found()
        ben, link = anna.bring("Ben"), anna.club_link()
        game_won_by(anna, ben), anna.draw(1)
        [running] = anna.club_tables("running-title")
        assert "2 players and 1 club." in run("backup", "--output", file, "--database", database_url).output
        ben.resign(running), anna.do(f"members/{anna.member_ids()['Ben']}/remove")
        assert run("restore", file, "--replace", "--database", database_url).exit_code == 0
        assert (anna.standings(), anna.club_tables("running-title")) == (["1 Anna 1 1 1"], [running])
        assert ben.join(link).status_code == 403
    assert "1 club" in run("restore", file, "--database", copy).output
    with serving(copy) as anna.client:
        ben.client = anna.client
        anna.resign(running)
        assert ben.standings() == ["1 Anna 2 1 1", "1 Ben 2 1 1"] and "Draw round 2" in anna.page()
        assert Member(anna.client, "Cem", anna.club).join(link).is_success


def test_anyone_can_see_and_join_the_lobbys_club_which_is_never_full(anna, shared_url):
    table = anna.lay_table(players="3")
    with serving_with(shared_url, anna.club.rpartition("/")[2], club_members=3) as anna.client:
        ben, cem, dora = (Member(anna.client, name, anna.club) for name in ("Ben", "Cem", "Dora"))
        assert table in ben.get("/").text and ben.club_tables("open-title") == [table]
        assert ben.do(f"tables/{table}/sit").status_code == 404
        assert ben.join().is_success and cem.join().is_success and ben.do(f"tables/{table}/sit").is_success
        assert dora.join().is_success and list(anna.member_ids()) == ["Anna", "Ben", "Dora"]
        anna.do(f"members/{anna.member_ids()['Ben']}/remove")
        assert "has removed you" in ben.join().json()["message"] and cem.join().is_success
        assert anna.do("dissolve").status_code == 403


def test_the_operator_names_the_lobbys_club_by_any_of_its_addresses(anna, shared_url):
    club_id = anna.club.rpartition("/")[2]
    addresses = [
        club_id.upper(),
        f" https://games.example{anna.club}/join#abc",
        f"{anna.club}?results=1",
        "abc",
    ]
    with store_at(shared_url) as store:
        assert [named(store.database, address) for address in addresses] == [club_id] * 3 + [None]


def test_limits_and_bad_forms(sqlite_url):
    with serving_with(
        sqlite_url, club_members=2, own_clubs=1, club_open_tables=2, member_open_tables=1
    ) as client:
        anna = Member(client, "Anna").found()
        ben = anna.bring("Ben")
        assert "is full" in Member(client, "Cem", anna.club).join(anna.club_link()).json()["message"]
        assert "at most 1" in ben.send("/clubs", club="More", name="Ben").json()["message"]
        assert {ben.send("/clubs", club=name, name="Ben").status_code for name in (" \u200b", "x" * 49)} == {
            422
        }
        oldest = ben.lay_table(once="1")
        assert ben.lay_table(once="1") == oldest and anna.lay_table() != oldest
        refused = [ben.submit("lay/detonator"), anna.submit("lay/detonator"), anna.draw(1, level="human")]
        refused += [anna.submit("lay/detonator", players="2", **{"seat-1": "easy"})]
        refused += [anna.submit("draw/detonator", round=1), anna.get(f"{anna.club}/lay?link=what")]
        assert [
            texts('class="problem" [ti][^>]*(?:autofocus|problem")>(.{14})', reply.text) for reply in refused
        ] == [
            ["You already wa"],
            ["This club has "],
            ["Choose a bot f"],
            ["Leave at least"],
            ["A round needs "],
            ["This link name"],
        ]
        sql(sqlite_url, "UPDATE club_games SET changed_at = changed_at - 90000")
        anna.lay_table()
        assert len(open_now := anna.club_tables("open-title")) == 2 and oldest not in open_now


def test_a_variants_link_leads_to_the_clubs_form(anna):
    link = "+https://games.example/games/detonator/rules%3Fhand%3D7%23top"
    form = anna.get(anna.get(f"{anna.club}/lay?link={link}").headers["location"]).text
    assert 'name="hand" value="7"' in form and "An open table in" in form


def test_the_csv_suits_the_readers_spreadsheet(anna):
    game_won_by(anna, anna.bring('=A1;"@ü'))
    anna.send("/me/settings", name="language", value="de")
    assert sorted(row["name"] for row in anna.results(";")) == ["'=A1;'\"@ü", "Anna"]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@x", "＝x", "007", "1/2", "May 1", "TRUE", "$5", "#N/A"]
)
def test_what_a_spreadsheet_would_read_as_something_else_is_marked_as_text(text):
    assert (as_text(text), as_text(f"Zoë {text} (2)")) == (f"'{text}", f"Zoë {text} (2)")
