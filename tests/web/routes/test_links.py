"""Private links: whose they are, how they are replaced, and where they lead."""

import json
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.live.registries import sql
from tests.running import complaint, run
from tests.web.calling import Remote, bearer, failure
from tests.web.in_process import Device, serving

# Made by version 0.1.0.
RELEASED = Path(__file__).parent.parent / "released"
pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.fixture
def client(sqlite_url):
    with serving(sqlite_url) as client:
        yield client


def two(client):
    table = Remote(client, names=["Anna", "Ben"])
    return table, *(Device(client).opening(table.id, token) for token in table.tokens)


def rematch(table_id, device):
    device.client.post(f"/api/tables/{table_id}/resignation", headers=bearer(device.secret))
    return device.post(table_id, "rematch").json()["go"].rpartition("/")[2]


def test_no_vote_opens_a_hand(client):
    table, anna, _ = two(client)
    private_window = Device(client)
    assert private_window.post(table.id, "lost", target=1).status_code == 404
    assert anna.post(table.id, "consent", target=1).status_code == 404
    assert failure(private_window.post(table.id, "new-link", seat=1)) == (403, "not_allowed")
    assert Device(client).opening(table.id, anna.link(table.id, "new-link", seat=1)).seats(table.id) == [0]


def test_opponents_at_one_laptop_each_get_a_link_while_their_cards_are_up(client):
    table, laptop, _ = two(client)
    laptop.opening(table.id, table.tokens[1])
    for seat in (None, 1):
        for action in ("private-link", "new-link"):
            assert failure(laptop.post(table.id, action, seat=seat)) == (403, "not_allowed")
    annas = laptop.link(table.id, seat=0)
    table.take_first_step()
    bens = laptop.link(table.id, seat=1)
    phones = [Device(client).opening(table.id, link) for link in (annas, bens)]
    assert [phone.seats(table.id) for phone in phones] == [[0], [1]]

    phones[1].link(table.id, "new-link")
    assert laptop.seats(table.id) == [0]
    assert len({seat["holder"] for seat in client.get(table.path).json()["seats"]}) == 2


def test_a_new_link_signs_out_every_other_key_and_its_sockets(client):
    table, anna, ben = two(client)
    old = anna.link(table.id)
    assert anna.link(table.id) == old
    borrowed = Device(client).opening(table.id, old)
    borrowers_own = borrowed.link(table.id)
    with (
        borrowed.socket(f"/tables/{table.id}/live") as page,
        borrowed.socket(f"/tables/{table.id}/console/live", seat=0) as terminal,
        borrowed.socket(f"{table.path}/news", token=old) as news,
    ):
        assert [page.receive_json()["seat"], news.receive_json()["actor"]] == [0, 0]
        assert terminal.receive_json()["menu"]
        new = anna.link(table.id, "new-link")
        while "seat" not in (frame := page.receive_json()):
            pass
        assert (frame["seat"], frame["afresh"], "data-step" in frame["board"]) == (None, True, False)
        while not (frame := terminal.receive_json())["news"]:
            pass
        assert "menu" not in frame
        with pytest.raises(WebSocketDisconnect) as closed:
            news.receive_json()
        assert closed.value.code == 4401
    for link in (old, borrowers_own, table.tokens[0]):
        assert failure(borrowed.post(table.id, "return", secret=link)) == (401, "unknown_token")
    assert anna.link(table.id) == new != old
    devices = (borrowed, anna, ben, Device(client).opening(table.id, new))
    assert [device.seats(table.id) for device in devices] == [[], [0], [1], [0]]


@pytest.mark.parametrize("replaced_in", [0, 1, 2])
def test_a_link_and_its_replacement_follow_the_seat_through_rematches(client, replaced_in):
    table = Remote(client, "twilight", ["human"] * 4)
    anna, games = Device(client).opening(table.id, table.tokens[0]), [table.id]
    early = anna.link(table.id)
    for _ in range(2):
        games.append(rematch(games[-1], anna))
    phones = [Device(client), Device(client)]
    for phone, link in zip(phones, (early, Device(client, table.tokens[0]).link(table.id)), strict=True):
        assert phone.post(table.id, "return", secret=link).json() == {"go": f"/tables/{games[2]}"}
        assert [phone.seats(game) for game in games] == [[0], [3], [2]]
    assert Device(client).post(table.id, "console/door", private=early).json()["rematch"] == games[2]

    new = anna.link(games[replaced_in], "new-link")
    assert [phone.seats(game) for game in games for phone in phones] == [[]] * 6
    assert [anna.seats(game) for game in games] == [[0], [3], [2]]
    assert Device(client).opening(games[replaced_in], new).seats(games[2]) == [2]
    assert Device(client, table.tokens[1]).seats(games[2]) == [3]


@pytest.mark.parametrize(("replaced_in", "by_operator"), [(0, False), (1, False), (3, False), (0, True)])
def test_a_new_link_covers_the_table_that_undo_opens_after_the_end(
    client, sqlite_url, replaced_in, by_operator
):
    table = Remote(client, game="twilight", seats=["human", "random", "random", "random"], names=["Anna"])
    anna, borrowed = (Device(client).opening(table.id, table.tokens[0]) for _ in range(2))
    table.take_first_step()
    next_game = rematch(table.id, anna)
    version = client.get(table.path).json()["version"]
    answer = anna.post(table.id, "command", text="undo", version=version, seat=0).json()
    practice = answer["go"].rpartition("/")[2]
    games, seats = [table.id, practice, next_game, rematch(practice, anna)], [[0], [0], [3], [3]]
    assert [borrowed.seats(game) for game in games] == seats
    if by_operator:
        link = run("reset-link", games[replaced_in], "Anna", "--database", sqlite_url).stdout
        anna = Device(client, link.strip().rpartition("#")[2])
    else:
        anna.link(games[replaced_in], "new-link")
    assert [borrowed.seats(game) for game in games] == [[]] * 4
    assert [anna.seats(game) for game in games] == seats


def test_a_link_works_when_its_rematch_has_been_deleted(client, sqlite_url):
    table, anna, _ = two(client)
    run("delete", rematch(table.id, anna), "--database", sqlite_url)
    assert Device(client).opening(table.id, anna.link(table.id, "new-link")).seats(table.id) == [0]


def test_the_operator_gives_a_seat_back_while_the_server_runs(database_url):
    with serving(database_url) as client:
        table, anna, ben = two(client)
        second = rematch(table.id, anna)
        third = rematch(second, anna)
        with ben.socket(f"/tables/{third}/live") as page:
            assert page.receive_json()["seat"] == 1
            address = f"https://games.example/tables/{second}"
            told, link = run("reset-link", address, " ben ", "--database", database_url).stdout.splitlines()
            assert ("only to Ben" in told, link.startswith(f"{address}/return#")) == (True, True)
            while page.receive_json().get("seat", 1) is not None:
                pass
        phone = Device(client).opening(second, link.partition("#")[2])
        assert [ben.seats(game) for game in (table.id, second, third)] == [[]] * 3
        assert [device.seats(third) for device in (anna, phone)] == [[0], [1]]


def test_the_operator_is_told_what_is_wrong_and_nothing_changes(client, sqlite_url, tmp_path):
    table = Remote(client, seats=["human", "easy"], names=["Anna"])
    for player in ("1", "7", "Bravo", ""):
        assert "from 0: 0 (Anna)." in complaint("reset-link", table.id, player, "--database", sqlite_url)
    for address in ("abc", "what?", "http://games.example/"):
        assert "no such table" in complaint("reset-link", address, "0", "--database", sqlite_url)
    complaint("reset-link", table.id, "0", "--database", f"sqlite:///{tmp_path}/typo.sqlite")
    assert not (tmp_path / "typo.sqlite").exists()
    assert sql(sqlite_url, "SELECT revision FROM tables") == [(0,)]


@pytest.fixture
def released(database_url):
    assert run("restore", RELEASED / "tables.jsonl", "--database", database_url).exit_code == 0
    with serving(database_url) as client:
        yield client, json.loads((RELEASED / "keys.json").read_text())


def test_the_released_link_of_a_shared_laptop_gives_each_device_one_seat(released):
    client, keys = released
    table_id, cookie, link = keys["laptop"].values()
    phone, terminal = Device(client), Device(client)
    assert Device(client, cookie).seats(table_id) == [0, 1]
    assert "Which of them are you?" in phone.post(table_id, "return", secret=link).json()["choose"]
    assert terminal.post(table_id, "console/door", private=link).json()["choose"] == [0, 1]
    assert phone.seats(table_id) == terminal.seats(table_id) == []
    assert terminal.post(table_id, "console/door", private=link, seat=0).json()["own"] == [0]
    assert phone.opening(table_id, link, seat=1).opening(table_id, link, seat=0).seats(table_id) == [1]
    phone.link(table_id, "new-link")
    assert Device(client).opening(table_id, link, seat=1).seats(table_id) == [0]


def test_released_tables_open_with_their_votes_tokens_and_links(released):
    client, keys = released
    table_id, tokens, claimant = keys["votes"].values()
    devices = [Device(client, secret) for secret in (*tokens, claimant)]
    assert [device.seats(table_id) for device in devices] == [[0], [1], [2], []]
    page = devices[1].get(f"/tables/{table_id}").text
    assert ("was turned down" in page, "has a new private link" in page, "Agree" in page) == (
        True,
        True,
        False,
    )
    assert devices[1].post(table_id, "chat", text="still here").is_success

    table_id, later, link_made_after_the_rematch = keys["rematch"].values()
    assert Device(client).opening(table_id, link_made_after_the_rematch).seats(later) == [1]
    [stand_in] = client.get(f"/api/tables/{keys['resigned']['id']}").json()["stand_ins"]
    assert (stand_in["seat"], stand_in["reason"]) == (2, "resigned")
