"""The same lines do the same in a local game, on the page and through `join`."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

import spieltisch
from spieltisch import Record
from spieltisch.text.protocol import KEY_COOKIE
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.live.registries import stored
from tests.playing import random_state
from tests.running import run
from tests.tables.tables import SECRETS, VETO, asked_about_a_move, quickly_asked
from tests.web.in_process import Device, serving
from tests.web.positions import begun

PEOPLE = ("human",) * 4
TWILIGHT = dealt(PLAIN_HANDS)
DETONATOR = begun(spieltisch.load("detonator", players=3, max_turns=6))
KAFKA = asked_about_a_move(PEOPLE[:2], VETO).state
BEFORE, LATER = (random_state(spieltisch.load("twilight"), 1, steps) for steps in (30, 33))
ALONE = tuple("human" if seat == LATER.actor else "easy" for seat in range(4))
RESIGNED = tuple("search" if seat == DETONATOR.actor else "easy" for seat in range(3))


def result(steps, seats, ended=None, practice=False):
    return list(steps), tuple(seats), ended, practice


CASES = {
    "refusals, menus and confirmation": (
        TWILIGHT,
        PEOPLE,
        ["fly", "99", "hint", "undo", "pl hier", "no", "play h", "0", "play h", "hand", "2"],
        result([*TWILIGHT.steps, "play moon-high-priest"], PEOPLE),
    ),
    "another move in place of a yes": (
        TWILIGHT,
        PEOPLE,
        ["resign", "play moon 3"],
        result([*TWILIGHT.steps, "play moon-3"], PEOPLE),
    ),
    "one of two sides resigns": (
        TWILIGHT,
        PEOPLE,
        ["resign", "table", "yes"],
        result(TWILIGHT.steps, PEOPLE, ("resigned", 0)),
    ),
    "one of three resigns": (
        DETONATOR,
        tuple(kind.replace("search", "human") for kind in RESIGNED),
        ["resign", "1"],
        result(DETONATOR.steps, RESIGNED),
    ),
    "undo": (LATER, ALONE, ["undo"], result(BEFORE.steps, ALONE, practice=True)),
    "standing orders": (
        KAFKA,
        PEOPLE[:2],
        ["ask less", "quick vetoes", "wait", "autoplay on", "pace", "pace slow", "allow all"],
        result([*KAFKA.steps, "allow"], PEOPLE[:2]),
    ),
}


def locally(state, kinds, lines, tmp_path):
    path = tmp_path / "game.json"
    Record(state.game, tuple(state.steps), seats=kinds).save(path)
    hand_over = [""] * (kinds.count("human") > 1)
    run("play", "--resume", path, "--effort", 1, typed="\n".join([*hand_over, *lines, ""]))
    record = Record.read(path)
    return result(record.steps, record.seats, record.ended, record.practice)


def on_the_page(url, secret, state, lines):
    """It keeps what the page's script keeps between two lines."""
    line = {"version": state.step_count, "seat": state.actor}
    with httpx2.Client(cookies={KEY_COOKIE: secret}, trust_env=False, timeout=60) as page:
        for text in lines:
            reply = page.post(f"{url}/command", json=line | {"text": text}).raise_for_status().json()
            line["offered"] = reply.get("offered", line.get("offered", []))
            if not reply.get("still_pending"):
                line["pending"] = reply.get("pending")


def through_join(url, secret, state, lines):
    # Once Playwright has started, its event loop holds this thread.
    with ThreadPoolExecutor(1) as apart:
        apart.submit(run, "join", f"{url}/return#{secret}", typed="\n".join([*lines, "quit\n"])).result()


@pytest.mark.parametrize("case", CASES)
def test_the_same_lines_lead_to_the_same_table(server, tmp_path, case):
    state, kinds, lines, expected = CASES[case]
    results = [locally(state, kinds, lines, tmp_path)]
    for send in (on_the_page, through_join):
        url, secrets = server.prepare(state, kinds, pace="slow")
        send(url, secrets[state.actor], state, lines)
        table = stored(server.database, url.rpartition("/")[2])
        results.append(
            result(table.state.steps, [seat.kind for seat in table.seats], table.ended, table.practice)
        )
    if "human" not in results[0][1]:
        # Bots alone go on by themselves.
        results = [(steps[: state.step_count], *rest) for steps, *rest in results]
    assert results == [expected] * 3


def test_a_line_resent_after_the_game_has_ended_does_nothing_new(server):
    url, secrets = server.prepare(LATER, ALONE, pace="slow")
    line = {"version": LATER.step_count, "seat": LATER.actor}
    with httpx2.Client(cookies={KEY_COOKIE: secrets[LATER.actor]}, trust_env=False, timeout=60) as client:

        def send(text, **more):
            return client.post(f"{url}/console", json=line | {"text": text} | more).raise_for_status().json()

        assert send("yes", pending="resign")["taken"]
        assert not send("1", first_sent=0)["leave"]
        line["version"] += 1
        assert send("1", first_sent=0)["leave"]
        practice = send("take back")["next_table"]
        assert practice
        assert send("take back", first_sent=0)["next_table"] == practice


@pytest.mark.parametrize(
    ("text", "stops"), [("wait", True), ("hand", True), ("vteo", True), ("say hi", False)]
)
def test_a_line_that_is_no_answer_stops_the_clock_of_a_quick_veto(
    sqlite_url, fast_registry, monkeypatch, text, stops
):
    monkeypatch.setattr("spieltisch.tables.table.WINDOW_SECONDS", 600)
    table = quickly_asked(VETO)
    with serving(sqlite_url) as client:
        room = client.portal.call(client.app.state.registry.create_table, table)
        Device(client, SECRETS[1]).post(table.id, "console", text=text, version=table.version, seat=1)
        assert (room.table.version, room.table.deadline is None) == (table.version, stops)
