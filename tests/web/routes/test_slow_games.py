"""Play over days, through the pages, the terminal's routes and the JSON interface."""

import html
import re
import time
from dataclasses import replace

import pytest

from spieltisch.live.room import system_context
from spieltisch.tables import orders, playing
from spieltisch.tables.timing import DAY, checked_timing
from spieltisch.text.words import Words
from spieltisch.web.render.frames import PageFrames
from spieltisch.web.render.terminal import TerminalFrames
from spieltisch.web.routes.api import NewsFrames
from spieltisch.web.schemas import Hello
from tests.live.registries import stored
from tests.tables.tables import NO_VETO, SECRETS, VETO, asked_about_a_move
from tests.web.calling import Remote, bearer, failure
from tests.web.in_process import Device, serving
from tests.web.reading import visitor


@pytest.fixture
def client(sqlite_url, fast_registry):
    with serving(sqlite_url) as client:
        yield client


def slow(hand=VETO, waited=0.0):
    """The second player is asked about a move."""
    table = asked_about_a_move(["human"] * 2, hand).with_keys(SECRETS[0], [0]).with_keys(SECRETS[1], [1])
    return replace(table, timing=checked_timing("unhurried", 3), waiting_since=time.time() - waited)


def laid(client, table):
    client.portal.call(client.app.state.registry.create_table, table)
    return Device(client, SECRETS[0]), Device(client, SECRETS[1])


def first_frame(device, table, seat):
    with device.socket(f"/tables/{table.id}/console/live", seat=seat) as terminal:
        return terminal.receive_json()


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({}, "Live: 0 seconds for each move."),
        ({"timing": "unhurried", "days": "5"}, "Unhurried: 5 days for each move."),
        ({"timing": "no-stand-ins", "days": "3"}, "No stand-ins: there is no time limit"),
    ],
)
def test_the_hosts_choice_is_on_the_table_and_in_both_invitations(client, form, said):
    host, guest = Device(client), Device(client)
    page = client.post("/games/hera-and-zeus", data={"seat-1": "open", **form}, headers=host.headers)
    path = page.url.path
    assert said in host.get(path).text
    assert said in guest.get(f"{path}/join").text
    assert guest.get(f"{path}/console/door").json()["terms"][0].startswith(said)


def test_a_wrong_number_of_days_is_refused_and_the_form_kept(client):
    page = client.post("/games/hera-and-zeus", data={"seat-1": "open", "timing": "unhurried", "days": "x"})
    assert (page.status_code, "from 1 to 14" in page.text, '"unhurried" checked' in page.text) == (
        422,
        True,
        True,
    )


def test_a_program_chooses_the_timing_and_reads_the_deadline(client, sqlite_url):
    remote = Remote(client, timing="unhurried", days=2)
    table = remote.read()
    assert (table["timing"], table["days"]) == ("unhurried", 2)
    assert table["stand_in_at"] == stored(sqlite_url, remote.id).waiting_since + 2 * DAY
    assert failure(remote.post("stand-in", 1 - table["actor"])) == (409, "too_early")
    wrong = {"game": "detonator", "seats": ["human"] * 2, "days": 2}
    assert failure(client.post("/api/tables", json=wrong)) == (422, "bad_request")
    assert Remote(client).read()["timing"] == "live"


def test_the_time_left_is_shown_and_a_restart_does_not_renew_it(sqlite_url, fast_registry):
    early, late = slow(waited=2.5 * DAY), slow(waited=3.1 * DAY)
    with serving(sqlite_url) as client:
        laid(client, early), laid(client, late)
    with serving(sqlite_url) as client:
        anna = Device(client, SECRETS[0])
        assert "<b data-left>12 hours</b>" in anna.get(f"/tables/{early.id}").text
        assert first_frame(anna, early, 0)["notices"] == ["Time left for Player B: 12 hours"]
        assert 'Type "stand in" to let a bot sit in.' in first_frame(anna, late, 0)["notices"]
        assert failure(anna.post(early.id, "sit-in", version=early.version)) == (409, "too_early")
        assert client.post(f"/api/tables/{late.id}/stand-in", headers=bearer(SECRETS[0])).status_code == 204


def test_whoever_comes_back_is_told_all_since_their_own_last_move(client):
    table, context = playing.chat(slow(), 0, "before"), system_context()
    for step in ("allow", "redraw", "end", "redraw", "redraw", "end", "redraw"):
        table = playing.advance(table, step, context)
    live = replace(playing.advance(table, "redraw", context), id="ab" * 12, timing=checked_timing("live"))
    table = playing.chat(playing.advance(table, "redraw", context), 0, "your move soon")
    anna, ben = laid(client, table)
    laid(client, live)
    missed = html.unescape(
        re.search('<dialog id="missed".*?</dialog>', ben.get(f"/tables/{table.id}").text, re.S)[0]
    )
    assert ("your move soon" in missed, "before" in missed, "Time left for Player A" in missed) == (
        True,
        False,
        True,
    )
    told = [line["text"] for line in first_frame(ben, table, 1)["news"]]
    assert told[0] == "Since your last move:"
    sentences = [line for line in told[1:] if not line.startswith("Player A: ")]
    assert all(line in missed for line in sentences)
    assert sum("Player A hands in" in line for line in sentences) == 2
    for page in (
        anna.get(f"/tables/{table.id}"),
        Device(client).get(f"/tables/{table.id}"),
        ben.get(f"/tables/{live.id}"),
    ):
        assert 'id="missed"' not in page.text


def test_a_program_leaves_orders_and_the_server_answers_by_them(client, sqlite_url):
    laid(client, table := slow())
    path, ben = f"/api/tables/{table.id}/orders", bearer(SECRETS[1])
    assert failure(client.get(path)) == (401, "unknown_token")
    assert failure(client.put(path, json={"answers": {"move": "no"}}, headers=ben)) == (422, "bad_request")
    left = client.put(path, json={"answers": {"move": "veto"}}, headers=ben).json()
    assert left["answers"] == {"win": "veto", "move": "veto", "rest": "ask"}
    assert left["cases"][-1] == {"key": "rest", "text": "Anything else", "answers": ["allow", "ask"]}
    with client.websocket_connect(f"ws://127.0.0.1/api/tables/{table.id}/news") as socket:
        socket.send_json({})
        while (news := socket.receive_json())["version"] == table.version:
            pass
    assert stored(sqlite_url, table.id).state.steps[table.version] == "veto"
    assert client.post(f"{path}/until-my-turn", json={"version": news["version"]}, headers=ben).json()[
        "until_my_turn"
    ]
    others = client.get(path, headers=bearer(SECRETS[0])).json()
    assert (others["answers"], others["until_my_turn"]) == ({}, False)


def test_a_terminal_types_orders_and_hears_them_back(client):
    anna, _ = laid(client, table := slow())

    def typed(text):
        return anna.post(table.id, "console", text=text, version=table.version, seat=0).json()["lines"]

    assert any('"orders" answers cards ahead of time' in line for line in typed("help"))
    assert typed("orders ask mine")[2:] == [
        "A veto that stops my own permit: Ask me",
        "Anything else: Ask me",
    ]
    assert typed("ask always") == ["Quick vetoes are off.", *typed("orders")[:4]]
    assert typed("allow until my turn")[0] == "Until your next turn, everything is allowed."
    assert typed("orders off") == ["You have no standing orders."]


@pytest.mark.parametrize("frames", [PageFrames, TerminalFrames, NewsFrames])
@pytest.mark.parametrize("seat", [0, None])
def test_others_learn_neither_the_orders_nor_the_hand(frames, seat):
    def told(hand, answers):
        start = replace(slow(hand), id="twin", waiting_since=1.0)
        secret = None if seat is None else SECRETS[seat]
        reader = frames(visitor(secret or "spectator"), Hello(seat=seat, token=secret))
        unfitting = orders.set_orders(start, 1, {"turn": "veto"})
        fitting = orders.set_orders(start, 1, answers)
        allowed = playing.take_automatic_step(
            fitting, fitting.unasked_step, replace(system_context(), now=9.0)
        )
        sent = [reader.frame(table, frozenset()) for table in (start, unfitting, fitting, allowed)]
        assert sent[1] is None
        record = playing.resign(allowed, 0).record(Words("en"))
        return (
            [frame and frame | {"now": None} for frame in sent],
            list(allowed.notes),
            replace(record, steps=()),
        )

    assert told(VETO, {"rest": "allow"}) == told(NO_VETO, {"move": "veto", "push": "ask"})
