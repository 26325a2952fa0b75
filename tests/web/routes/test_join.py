"""`spieltisch join`: a terminal at a browser's table."""

import itertools
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx2
import pytest
from websockets.sync.client import connect

import spieltisch
from spieltisch.core.errors import Phrase
from spieltisch.terminal import remote
from spieltisch.text.protocol import Frame, Reply
from tests.playing import played, random_state
from tests.printing.louis import needs_liblouis
from tests.running import complaint, run, run_apart
from tests.terminal.pty import pexpect, terminal
from tests.terminal.test_braille import too_long
from tests.web.browsing import live
from tests.web.calling import Remote
from tests.web.positions import before_a_sum, with_bots

ONES = b"1\n" * 2000


def invitation(server, table):
    return f"{server.url}/tables/{table.id}/join#{table.invitation}"


def private_link(server, table, seat=0):
    return f"{server.url}/tables/{table.id}/return#{table.tokens[seat]}"


def until_seat_acts(table, seat):
    while table.read()["actor"] != seat:
        table.take_first_step()


def near_the_end(game):
    """A few steps before a random game's end, with seat 0 to act."""
    steps, state, found = random_state(game, 1, 10_000).steps, game.new_state(), []
    for step in steps:
        if state.actor == 0:
            found.append(state.copy())
        state.play(step)
    return found[-3]


@needs_liblouis
@pytest.mark.parametrize(
    ("game_id", "language"), list(zip(spieltisch.game_ids(), ["en", "de", "fr", "de"], strict=True))
)
def test_each_game_is_played_to_its_end_in_braille(server, game_id, language):
    limits = {"max_deals": 1, "max_turns": 8}
    usual = spieltisch.load(game_id).options
    game = spieltisch.load(game_id, **{name: limit for name, limit in limits.items() if name in usual})
    url, secrets = server.prepare(near_the_end(game), ["human", *["random"] * (game.players - 1)])
    result = run_apart("join", f"{url}/return#{secrets[0]}", "--braille", "--lang", language, typed=ONES)
    assert (result.returncode, result.stderr) == (0, b"")
    assert httpx2.get(url.replace("/tables", "/api/tables"), trust_env=False).json()["status"] == "over"
    assert too_long(result.stdout.decode(), language) == []


def test_a_terminal_and_a_browser_play_and_chat_each_in_their_language(server, http, visit):
    table = Remote(http, seats=["human", "open"], names=["Anna"])
    page = live(visit(f"{server.url}/tables/{table.id}", table.tokens[0]))
    with terminal("join", invitation(server, table), "--lang=de") as child:
        child.expect("Dein Name> ")
        child.sendline("Jörg")
        child.expect("Du spielst als Jörg")
        page.wait_for_selector("#log >> text=Jörg has taken a seat")
        until_seat_acts(table, 1)
        child.expect("dein Zug>")
        assert "\x1b[" in child.before
        child.sendline("sage Grüß dich, <b>Anna</b>!")
        page.wait_for_selector("#log >> text=Grüß dich, <b>Anna</b>!")
        table.post("chat", 0, text="[red]hello")
        child.expect_exact("Anna: [red]hello")
        before = table.read()["version"]
        child.sendline("1")
        table.until(lambda now: now["version"] > before)
        child.sendline("beenden")
        child.expect("Zurück kommst du")
        assert child.expect(pexpect.EOF) == 0
    again = run_apart("join", f"{server.url}/tables/{table.id}", typed=b"quit\n")
    assert "You are Jörg." in again.stdout.decode()


@pytest.mark.parametrize("flags", [["--plain"], []])
def test_news_and_a_restart_keep_what_was_typed(own_server, flags):
    with httpx2.Client(base_url=own_server.url, trust_env=False, timeout=60) as http:
        table = Remote(http, names=["Anna", "Ben"])
        until_seat_acts(table, 0)
        with terminal("join", private_link(own_server, table), *flags) as child:
            child.expect("your turn>")
            child.send("say half a thoughx\x7f")
            child.expect("though")
            table.post("chat", 1, text="meanwhile")
            child.expect("Ben: meanwhile")
            child.expect("say half a though")
            own_server.kill()
            child.expect("connection is lost")
            own_server.start()
            child.expect("Connected again")
            child.sendline("t")
            child.expect("Anna: half a thought")
            assert child.told.getvalue().count("Ben: meanwhile") == 1
            assert ("\x1b" in child.told.getvalue()) == (not flags)


@pytest.mark.parametrize("flags", [["--plain"], []])
def test_a_terminal_waits_on_a_deals_sum_while_the_game_goes_on(server, http, flags):
    state, last = before_a_sum()
    url, secrets = server.prepare(state, with_bots(state, 0))
    with terminal("join", f"{url}/return#{secrets[0]}", *flags) as child:
        child.expect("your turn>")
        child.sendline(last)
        child.expect("Next deal, press Enter>")
        assert ("Totals: " in child.before, "Deal 2" in child.before) == (True, False)
        child.sendline("")
        child.expect("Deal 2: Bravo leads.*your turn>")
        assert "Bravo plays" in child.after or "Bravo asks" in child.after


def test_questions_work_out_of_turn_and_chat_can_be_muted(server, http):
    table = Remote(http, "twilight", ["human"] * 3, names=["Anna", "Ben", "Cleo"])
    until_seat_acts(table, 0)
    with terminal("join", private_link(server, table, 1), "--plain") as child:
        child.expect("Anna's turn, [^>]*> ")
        for typed, answer in [
            ("hand", "Moon|Sun"),
            ("1", "not your turn"),
            ("RULES", "Twilight"),
            ("save", "server saves"),
            ("unmute", "on again"),
            ("mute", "muted"),
            ("mute", "muted"),
        ]:
            child.sendline(typed)
            child.expect(answer)
        table.post("chat", 2, text="unheard")
        table.take_first_step()
        child.expect("plays|asks")
        assert "unheard" not in child.told.getvalue()


def test_resigning_is_confirmed_and_a_rematch_follows(server, http):
    table = Remote(http, seats=["human", "easy"])
    with terminal("join", private_link(server, table), "--plain") as child:
        child.expect("your turn> ")
        child.sendline("resign")
        child.expect("1 yes, 2 no> ")
        assert table.read()["outcome"] is None
        child.sendline("yes")
        child.expect("game over, 1 leaves> ")
        child.sendline("Rematch")
        child.expect("your turn> ")
        child.sendcontrol("c")
        child.expect(r"join \S+/tables/(\w+)")
        assert child.match[1] != table.id


def test_a_player_at_a_terminal_can_start_with_bots_and_hears_of_a_new_link(server, http):
    table = Remote(http, "twilight", ["human", "open", "open"], names=["Anna"])
    table.tokens[1] = table.post("seats", None, invitation=table.invitation, name="Ben").json()["token"]
    with terminal("join", private_link(server, table), "--plain") as child:
        child.expect("start with bots")
        child.sendline("start with bots")
        table.until(lambda now: now["status"] == "playing")
        run("reset-link", table.id, "Ben", "--database", server.database)
        child.expect("The seat of Ben has a new private link")
    assert table.post("chat", 1, text="me?").status_code == 401


@pytest.mark.parametrize("width", [0, 80])
def test_a_terminal_is_sent_the_same_whatever_the_others_hold(server, width):
    game = spieltisch.load("twilight", players=3)
    deal = random_state(game, 1, 28).steps
    twin = next(
        swapped
        for a, b in itertools.combinations(range(28), 2)
        if (swapped := exchanged(deal, a, b)) != deal
        and played(game, swapped).view(0).to_json() == played(game, deal).view(0).to_json()
        and played(game, swapped).view(1).to_json() != played(game, deal).view(1).to_json()
    )

    def sent(steps, holder, seat):
        url, secrets = server.prepare(played(game, steps), ["human"] * 3)
        cookie = {"cookie": f"spieltisch_key={secrets.get(holder)}"}
        line = {"text": "hand", "version": 28, "seat": seat}
        with connect(
            f"ws{url[4:]}/console/live?width={width}", additional_headers=cookie, proxy=None
        ) as socket:
            socket.send(json.dumps({"seat": seat}))
            return socket.recv(60), httpx2.post(
                f"{url}/console", json=line, headers=cookie, trust_env=False
            ).text

    for holder, seat in [(0, 0), (0, 1), (None, 1)]:
        assert sent(deal, holder, seat) == sent(twin, holder, seat)
    assert sent(deal, 1, 1) != sent(twin, 1, 1)


def exchanged(steps, a, b):
    return [steps[{a: b, b: a}.get(index, index)] for index in range(len(steps))]


def test_a_dead_or_wrong_link_gives_one_message(server, http):
    table = Remote(http, seats=["human", "open"])
    address = f"{server.url}/tables/{table.id}"
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "Nothing answers" in complaint("join", f"http://127.0.0.1:{unused.getsockname()[1]}/tables/ab")
    for link, cause in [
        ("twilight", "no link to a table"),
        ("http://127.0.0.1:port/tables/ab", "no link to a table"),
        (f"{address}/join", "cut off"),
        (f"{server.url}/tables/abc/join#x", "no such table"),
        (f"{address}/join#wrong", "invitation is not valid"),
        (f"{address}/return#wrong", "private link is not valid"),
    ]:
        assert cause in complaint("join", link)
    assert "cannot have seat 0" in complaint("join", invitation(server, table), "--seat=0")
    table.post("seats", None, invitation=table.invitation)
    assert "no longer free" in complaint("join", invitation(server, table))


@pytest.mark.parametrize(("status", "body"), [(200, b"<html>"), (404, b"{}"), (302, b"")])
def test_another_kind_of_server_is_told_from_ours(status, body):
    asked = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response_only(status)
            self.send_header("location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        assert "no Spieltisch table" in complaint("join", f"http://127.0.0.1:{other.server_port}/tables/ab")
        other.shutdown()
    assert len(asked) == 1


def test_a_server_cannot_steer_the_terminal():
    bad = "\x1b]0;title\x07"
    texts = {
        "status": bad,
        "prompt": bad,
        "notices": [bad],
        "news": [{"text": bad}],
        "picture": [[[bad, ""]]],
    }
    frame = {"version": 1, "notes": 0, "since": 0, "phase": "playing", "at_rest": True} | texts
    assert "\\u001b" not in Frame.model_validate_json(json.dumps(frame)).model_dump_json()


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_rules_help_and_chat_work_while_seats_are_open(http, game_id):
    table = Remote(http, game_id, ["human", *["open"] * (spieltisch.load(game_id).players - 1)])

    def reply(text):
        line = {"text": text, "version": 0, "seat": None}
        return http.post(f"/tables/{table.id}/console", json=line).raise_for_status().json()

    assert reply("rules")["rules"]
    assert reply("quit")["leave"]
    assert any(line.startswith("say") for line in reply("help")["lines"])
    assert reply("say hello")["lines"] == []
    for early in ("hand", "table", "1", "❶", "play 7", "hint", "resign"):
        assert reply(early)["lines"][0].startswith("Waiting for")


def test_chat_whose_answer_was_lost_is_stored_once(server, http, monkeypatch):
    table, call, answers = Remote(http, names=["Anna", "Ben"]), remote.Remote.call, itertools.count()

    def losing_every_other_answer(self, shape, route, body):
        answer = call(self, shape, route, body)
        if shape is Reply and next(answers) % 2 == 0:
            raise remote.UnreachableError(Phrase("Lost."))
        return answer

    monkeypatch.setattr(remote.Remote, "call", losing_every_other_answer)
    # Once Playwright has started, its event loop holds this thread.
    with ThreadPoolExecutor(1) as apart:
        joined = apart.submit(run, "join", private_link(server, table), typed="say so be it\n" * 2 + "quit\n")
    assert joined.result().exit_code == 0
    assert next(answers) == 6
    assert http.get(f"/tables/{table.id}").text.count("so be it") == 2


def test_whoever_picks_a_seat_is_told_who_their_partner_would_be(server, http, visit):
    table = Remote(http, "twilight", ["open", "human", "open", "open"], names=["", "Anna", "", ""])
    offers = visit(invitation(server, table)).locator("label:has([name=target])").all_inner_texts()
    assert [offer.strip() for offer in offers[1:]] == [
        "Seat 2 · Anna",
        "Seat 3 · free · partner: Seat 1",
        "Seat 4 · free · partner: Anna",
    ]
    with terminal("join", invitation(server, table), "--plain", "--name=Ben") as child:
        child.expect("3. Seat 4.{1,3}partner: Anna")
