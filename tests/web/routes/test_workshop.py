import html
import re
import sys
import tomllib

import pytest

import spieltisch
from spieltisch.live import playtests
from spieltisch.live.workers import Workers
from spieltisch.playtest.series import Series
from spieltisch.text.words import LANGUAGES
from spieltisch.web.render import templates
from tests.web.in_process import serving

SHORT = "/workshop/detonator/test?players=2&hand=2"


@pytest.fixture
def batches():
    """The series and first deal of each batch that was played."""
    return []


@pytest.fixture
def client(tmp_path, monkeypatch, batches):
    """Its tests are of 12 games that are broken off early, played in this process and four to a batch."""

    async def play_here(results, deals, _, seconds):
        batches.append((results.__self__, deals.start))
        return results(deals[:4], seconds)

    monkeypatch.setattr(playtests, "GAMES", 12)
    monkeypatch.setattr(playtests, "MOST_DECISIONS", 16)
    playtests._played.cache_clear()
    monkeypatch.setattr(Workers, "run_in_background", staticmethod(play_here))
    monkeypatch.setattr(Workers, "start", lambda self: None)
    with serving(f"sqlite:///{tmp_path}/tables.sqlite") as client:
        yield client


def checked(client, **fields):
    return client.post("/workshop/detonator/check", json={"fields": fields}).json()


def whole_test(client, address=SHORT, between=lambda: None):
    reply = {"runs": [], "played": 0, "total": 1}
    while reply["played"] < reply["total"]:
        reply = client.post(address, json={"bot": "easy", "runs": reply["runs"]}).json()
        between()
    return reply


@pytest.mark.parametrize("game", spieltisch.game_ids())
def test_every_option_has_a_field_in_every_language_and_other_pages_lead_here(client, game):
    for language in LANGUAGES:
        page = client.get(f"/workshop/{game}", headers={"accept-language": language}).text
        assert set(re.findall(r'<input[^>]* name="(\w+)', page)) >= set(spieltisch.load(game).options)
    for path in (f"/games/{game}", f"/games/{game}/rules"):
        assert f'href="/workshop/{game}"' in client.get(path).text


def test_the_fields_become_one_tidy_address(client):
    state = checked(client, **{"hand": "7", "fuse": "", "cards:k": "3", "cards:2": "0", "cards:a": "4"})
    assert (state["query"], state["fault"]) == ("?cards=2%3D0+k%3D3&hand=7", "")
    assert "The card 2 is left out." in state["differences"]


def test_a_fault_names_its_fields_and_survives_a_reload(client):
    state = checked(client, hand="13", players="4")
    assert "4 hands of 13 take 52" in state["fault"] and state["options"] == ["cards", "hand", "players"]
    assert re.search(r'name="hand"[^>]* value="13"', client.get("/workshop/detonator" + state["query"]).text)
    assert checked(client, **{"cards:7": "5"})["entry"] == "7"
    assert checked(client, hand="many", fuse="2")["query"] == "?fuse=2"


def test_another_deck_brings_its_own_cards_even_while_options_conflict(client):
    state = checked(client, **{"deck": "numbers", "jokers": "1", "cards:a": "1", "cards:2": "1"})
    assert state["options"] == ["jokers", "deck"] and "cards=2%3D1" in state["query"]
    assert 'name="cards:13"' in state["cards"]["cards"] and "cards:a" not in state["cards"]["cards"]


def test_a_links_text_stays_text(client):
    assert "<b>bold" not in client.get("/workshop/detonator?cards=<b>bold'=1&variant=<b>bold").text


def test_a_test_shows_the_variant_beside_the_printed_game(client):
    reply = whole_test(client)
    assert reply["total"] == 48 and reply["said"].startswith("Games are shorter")
    assert "Your variant" in reply["html"] and "16 turns (16 to 16)" in reply["html"]
    assert reply["runs"][2] == [[16, False, []]] * 12


def test_a_process_that_has_seen_none_of_a_test_goes_on_with_it(client, batches):
    alone = whole_test(client)
    played = len(batches)
    playtests._played.cache_clear()
    assert whole_test(client, between=playtests._played.cache_clear) == alone
    assert len(batches) == 2 * played


def test_the_printed_game_is_played_once_and_never_from_a_visitors_results(client, batches):
    client.post(SHORT, json={"bot": "easy", "runs": [[[1, True, [0]]] * 5] * 4})
    assert whole_test(client)["runs"][2] == [[16, False, []]] * 12
    batches.clear()
    whole_test(client, SHORT + "&fuse=2")
    assert {series.game.options["fuse"] for series, _ in batches} == {2}


def test_a_solo_game_has_neither_seats_nor_skill(client):
    reply = whole_test(client, "/workshop/kafkas-halle/test?players=1")
    assert reply["total"] == 12 and reply["html"].count("<h3>") == 2


def test_a_batch_stops_when_its_time_is_up():
    assert len(Series(spieltisch.load("detonator", hand=2), None).results(range(5, 99), 0)) == 1


@pytest.mark.parametrize(
    ("address", "body"),
    [
        (SHORT, {"bot": "mybots:Mine"}),
        (SHORT, {"bot": "easy", "runs": [[[-1, True, []]]]}),
        (SHORT, {"bot": "easy", "runs": [[[1, True, []]] * 201]}),
        (SHORT + "&fuse=99", {"bot": "easy"}),
    ],
)
def test_a_bad_request_plays_nothing(client, batches, address, body):
    assert (client.post(address, json=body).json()["code"], batches) == ("bad_request", [])


@pytest.mark.parametrize("limit", ["test-batches", "running-tests", "all-running-tests"])
def test_each_limit_refuses_a_test(client, batches, limit):
    limiter = client.app.state.rate_limiter
    limiter.most[limit] = 1
    limiter.spend("test-batches", "testclient")
    with limiter.holding("running-tests", "testclient"), limiter.holding("all-running-tests"):
        assert (client.post(SHORT, json={"bot": "easy"}).status_code, batches) == (429, [])


def test_the_file_and_the_link_hold_the_variant(client):
    query = "?hand=7&cards=2%3D0"
    assert tomllib.loads(client.get("/workshop/detonator/variant.toml" + query).text) == {
        "hand": 7,
        "cards": "2=0",
    }
    card = html.unescape(client.post("/workshop/detonator/share" + query).json()["html"])
    assert 'value="http://127.0.0.1/workshop/detonator?cards=2%3D0&hand=7"' in card


def test_a_game_may_bring_an_editor_with_warnings(client, tmp_path, monkeypatch):
    board = tmp_path / "own_board"
    board.mkdir()
    (board / "__init__.py").touch()
    (board / "editor.js").write_text("// draws")
    (board / "editor.html").write_text('<input name="fuse" value="{{ values.fuse }}" title="{{ cord }}">')
    (board / "editor.py").write_text(
        "OPTIONS = ('fuse',)\n"
        "def arrange(presenter, values): return {'cord': '~' * values['fuse']}\n"
        "def warnings(presenter): return ['Too short.'] * (presenter.game.options['fuse'] == 1)\n"
    )
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.setattr(type(spieltisch.load("detonator").title), "board", "own_board")
    page = client.get("/workshop/detonator?fuse=3").text
    templates.environment.cache_clear()
    assert page.count('name="fuse"') == 1 and 'title="~~~"' in page
    assert "editor.css" not in page and 'src="/games/detonator/editor.js"' in page
    assert client.get("/games/detonator/editor.js").headers["content-type"].startswith("text/javascript")
    assert [checked(client, fuse=fuse)["warnings"] for fuse in "12"] == [["Too short."], []]
