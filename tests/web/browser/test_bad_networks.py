"""Lost answers, proxies that drop WebSockets, and browsers that block cookies or are too old."""

import random

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.web.browsing import NO_SOCKETS, click_a_step, live, type_command, without_sockets
from tests.web.calling import Remote

LOST = "connection is lost"
# It stands in for the browser's WebSocket, which a proxy leaves without an answer.
SWALLOWED = "window.WebSocket = class { close() {} }"


def prepare(server, **more):
    state = spieltisch.load("detonator", players=2).new_state()
    state.play_chance(random.Random(1))
    return server.prepare(state, ["human"] * 2, ["Anna", "Ben"], **more)


def say(page, text):
    page.fill("#chat input", text)
    page.press("#chat input", "Enter")


def lose_one_answer(page, pattern):
    """The server gets the request."""
    page.route(pattern, lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)


def forget_network_errors(page):
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]


def test_without_sockets_people_play_chat_and_are_seen_to_come_and_go(server, visit):
    url, secrets = prepare(server)
    anna, ben = (visit("about:blank", secret) for secret in (secrets[0], secrets[1]))
    for page, proxy in ((anna, NO_SOCKETS), (ben, SWALLOWED)):
        page.add_init_script(proxy)
        page.goto(url)
    for page in (live(anna), live(ben), anna):
        page.wait_for_selector("#table[data-phase=deciding]")
        click_a_step(page, random.Random(1))
    say(ben, "hello")
    expect(anna.locator("#log .chat")).to_have_text("Ben: hello")
    expect(anna.locator("#person-1")).to_contain_text("here")
    expect(anna.locator("#alert")).to_be_hidden()
    log = anna.locator("#log li").all_inner_texts()
    ben.goto("about:blank")
    expect(anna.locator("#person-1")).to_contain_text("not connected")
    assert live(anna.reload() and anna).locator("#log li").all_inner_texts() == log


def test_chat_whose_answer_is_lost_appears_once_and_may_be_said_again(server, visit):
    url, secrets = prepare(server)
    page = without_sockets(visit(url, secrets[0]))
    for route, send in (
        ("**/chat", say),
        ("**/command", lambda page, text: type_command(page, f"say {text}")),
    ):
        for lose in (True, False):
            if lose:
                lose_one_answer(page, route)
            with page.expect_response(route):
                send(page, "ha")
            expect(page.locator("#alert")).to_be_hidden()
    say(page, "done")
    expect(page.locator("#log .chat")).to_have_text(["Anna: ha"] * 4 + ["Anna: done"])
    assert LOST not in page.inner_text("#table")
    forget_network_errors(page)


@pytest.mark.parametrize("place", ["table", "lesson"])
def test_the_word_of_a_lost_connection_goes_when_it_is_back(server, visit, place):
    url, secrets = prepare(server)
    page = live(visit(url if place == "table" else f"{server.url}/learn/detonator", secrets[0]))
    page.route("**/{chat,command}", lambda route: route.abort())
    say(page, "anyone?") if place == "table" else type_command(page, "hand")
    expect(page.locator("#alert, #advice")).to_contain_text(LOST)
    page.unroute("**/{chat,command}")
    expect(page.locator("#table")).to_contain_text("Anna: anyone?" if place == "table" else "Your hand:")
    expect(page.locator("#table")).not_to_contain_text(LOST)
    forget_network_errors(page)


def test_a_table_and_a_seat_whose_answers_are_lost_are_taken_once(server, visit):
    host = visit(f"{server.url}/games/detonator")
    host.check("[name=players][value='3']")
    host.select_option("#seat-2", "open")
    host.route(
        "**/games/detonator",
        lambda route: (route.fetch(max_redirects=0), route.fulfill(status=502, body="Bad gateway")),
        times=1,
    )
    host.get_by_role("button", name="Lay the table").click()
    expect(host.locator("body")).to_have_text("Bad gateway")
    host.reload()
    guest = visit(live(host).input_value("#invitation-url"))
    lose_one_answer(guest, "**/join")
    guest.get_by_role("button", name="Take the seat").click()
    expect(guest.locator("#problem")).to_contain_text("cannot be reached")
    guest.get_by_role("button", name="Take the seat").click()
    expect(live(guest).locator("#status")).to_have_text("Waiting for 1 more player.")
    host.goto(server.url)
    expect(host.locator(".my-games li")).to_have_count(1)
    for page in (host, guest):
        forget_network_errors(page)


def test_a_guest_without_cookies_is_told_so_and_leaves_the_seat_free(server, visit, http):
    table = http.post("/api/tables", json={"game": "detonator", "seats": ["human", "open"]}).json()
    guest = visit("about:blank", locale="de")
    guest.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
    guest.goto(f"{server.url}/tables/{table['id']}/join#{table['invitation']}")
    expect(guest.locator("#no-cookies")).to_be_visible()
    guest.context.clear_cookies()
    guest.get_by_role("button", name="Platz nehmen").click()
    expect(guest.locator("#problem")).to_contain_text("Erlaube Cookies")
    assert http.get(f"/api/tables/{table['id']}").json()["status"] == "waiting"
    forget_network_errors(guest)


def test_a_review_picks_up_by_itself_when_the_server_is_back(server, visit, http):
    table = Remote(http)
    table.take_first_step()
    table.post("resignation", 0)
    page = visit("about:blank")
    page.route("**/analysis?*", lambda route: route.abort())
    page.goto(f"{server.url}/review/{table.id}")
    expect(page.locator("#alert")).to_contain_text(LOST)
    page.unroute("**/analysis?*")
    page.wait_for_selector("#table[data-analysis]")
    assert LOST not in page.inner_text("#table")
    page.locator("#board").dispatch_event("keydown", {"key": "щ", "code": "KeyO"})
    expect(page.locator("#all-open")).to_be_checked()
    forget_network_errors(page)


def test_no_socket_is_opened_until_a_request_is_answered(server, visit):
    url, secrets = prepare(server)
    page = visit("about:blank", secrets[0])
    page.add_init_script(
        "window.sockets = [];"
        "window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this) } }"
    )
    page.goto(url)
    live(page).route("**/*", lambda route: route.abort())
    page.evaluate("sockets[0].close()")
    for _ in range(2):
        page.wait_for_event("requestfailed")
    expect(page.locator("#alert")).to_contain_text(LOST)
    assert page.evaluate("sockets.length") == 1
    page.unroute("**/*")
    assert live(page).evaluate("sockets.length") == 2
    forget_network_errors(page)


def test_an_old_browser_is_told_so_and_takes_no_seat(server, visit, http):
    table = http.post("/api/tables", json={"game": "detonator", "seats": ["human", "open"]}).json()
    guest = visit(f"{server.url}/tables/{table['id']}/join#{table['invitation']}", locale="fr")
    expect(guest.locator("#outdated")).to_be_hidden()
    guest.add_init_script("delete window.HTMLDialogElement")
    guest.reload()
    expect(guest.get_by_text("Ce navigateur est trop ancien")).to_be_visible()
    posts = []
    guest.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    guest.click("#door button")
    expect(guest.locator("#outdated")).to_be_focused()
    guest.goto(f"{server.url}/games/detonator")
    guest.click(".setup button.primary")
    expect(guest.locator("#outdated")).to_be_focused()
    assert posts == []
