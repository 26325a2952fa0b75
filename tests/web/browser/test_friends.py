"""Several people in Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.games.detonator.rules.house import pocket
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.web.browsing import FAR_AWAY, click_a_step, live, version, without_sockets
from tests.web.fitting import SMALL_PHONE

MARKUP = "<img src=x>{{7*7}}"


def button(page, name):
    return page.get_by_role("button", name=name)


def phase(page):
    return page.get_attribute("#table", "data-phase")


def say(page, text):
    page.fill("#chat input", text)
    page.press("#chat input", "Enter")


def lay_for_two(visit, server, second):
    host = visit(f"{server.url}/games/detonator")
    host.check("[name=players][value='2']")
    host.fill("[name=name-0]", "Anna")
    host.select_option("#seat-1", second)
    host.check("[name=order][value=chosen]")
    host.get_by_text("More options").click()
    host.fill("[name=max_turns]", "8")
    button(host, "Lay the table").click()
    return live(host)


def seat_two(server, visit):
    """Anna, who is to act, and Ben."""
    state = spieltisch.load("detonator", players=2).new_state()
    state.play_chance(random.Random(1))
    url, secrets = server.prepare(state, ["human"] * 2, ["Anna", "Ben"])
    return [live(visit(url, secrets[seat])) for seat in (0, 1)]


@pytest.fixture
def two(server, visit):
    return seat_two(server, visit)


def test_two_browsers_play_by_invitation_across_a_reload_and_a_restart(own_server, visit):
    host, rng = lay_for_two(visit, own_server, "open"), random.Random(1)
    expect(host.locator("#invitation")).to_contain_text("works only on this computer")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    button(host, "Copy").click()
    expect(button(host, "Copied")).to_be_visible()
    link = host.input_value("#invitation-url")
    expect(visit(link[:-5]).locator("#problem")).to_contain_text("cut short")
    guest = visit(link, locale="de")
    assert phase(host) == "waiting"
    guest.fill("[name=text]", MARKUP)
    button(guest, "Platz nehmen").click()
    live(guest)
    assert "#" not in guest.url

    for turn in range(8):
        page = (host, guest)[turn % 2]
        if turn == 2:
            live(page.reload() and page)
        if turn == 5:
            own_server.kill()
            expect(host.locator("#alert")).to_contain_text("connection is lost")
            own_server.start()
        page.wait_for_selector("#table[data-live][data-phase=deciding]")
        click_a_step(page, rng)
    expect(host.locator("#ending")).to_be_visible()
    expect(guest.locator("#ending")).to_contain_text("Revanche")
    log = host.locator("#log li").all_inner_texts()
    assert log[0] == f"{MARKUP} has taken a seat."
    assert live(host.reload() and host).locator("#log li").all_inner_texts() == log
    assert host.locator("img[src=x]").count() == 0

    button(guest, "Revanche").click()
    host.get_by_role("link", name="Join the rematch").click()
    guest.wait_for_selector("#table[data-phase=deciding]")
    assert live(host).url == guest.url
    for page in (host, guest):
        page.errors[:] = [error for error in page.errors if not re.search("WebSocket|ERR_CONNECTION", error)]


def test_friends_play_over_plain_http_under_a_public_address(own_server, visit):
    own_server.restart(f"--public-url=http://{FAR_AWAY}:{own_server.port}")
    host = lay_for_two(visit, own_server, "open")
    link = host.input_value("#invitation-url")
    expect(host.locator("#invitation")).not_to_contain_text("only on this computer")
    guest = visit(link)
    button(guest, "Take the seat").click()
    assert (FAR_AWAY in live(guest).url, guest.evaluate("isSecureContext")) == (True, False)
    for page in (host, guest):
        page.wait_for_selector("#table[data-phase=deciding]")
        click_a_step(page, random.Random(1))
    button(guest, "Settings").click()
    button(guest, "Show my private link").click()
    button(guest, "Copy").click()
    expect(button(guest, "Copied")).to_be_visible()


def test_a_step_whose_reply_is_lost_is_sent_again_and_taken_once(two):
    anna, ben = two
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.fetch().json())
        route.abort() if len(sent) == 1 else route.fulfill(json=sent[-1])

    without_sockets(anna).route("**/command", lose_the_first_reply)
    with anna.expect_response("**/command"):
        click_a_step(anna, random.Random(1))
    assert sent == [{"taken": True}, {"stale": True}]
    ben.wait_for_selector("#table[data-phase=deciding]")
    assert "ERR_FAILED" in anna.errors.pop()


@pytest.mark.parametrize(
    ("fault", "stale"), [("send.call(this, text); this.onmessage = null; this.close()", True), ("", False)]
)
def test_a_step_that_its_socket_does_not_answer_goes_in_a_request_and_is_taken_once(two, fault, stale):
    anna, ben = two
    anna.evaluate(
        "() => { const { send } = WebSocket.prototype; WebSocket.prototype.send = function (text) {"
        f"WebSocket.prototype.send = send; {fault} }} }}"
    )
    with anna.expect_response("**/command") as again:
        click_a_step(anna, random.Random(1))
    assert again.value.json() == {"stale" if stale else "taken": True}
    ben.wait_for_selector("#table[data-phase=deciding]")
    expect(anna.locator("#alert")).to_be_hidden()


def test_chat_is_text_reaches_spectators_and_keeps_what_is_being_typed(two, visit):
    anna, ben = two
    spectator = live(visit(anna.url))
    ben.fill("#command-field", "half a comm")
    say(anna, MARKUP)
    for page in (anna, ben, spectator):
        expect(page.locator("#log .chat")).to_have_text(f"Anna: {MARKUP}")
    click_a_step(anna, random.Random(1))
    ben.wait_for_selector("#table[data-phase=deciding]")
    expect(ben.locator("#command-field")).to_be_focused()
    expect(ben.locator("#command-field")).to_have_value("half a comm")
    assert spectator.locator("#board [data-step]").count() == 0


def test_a_private_link_brings_a_player_back_on_another_device(two, visit):
    button(two[0], "Settings").click()
    button(two[0], "Show my private link").click()
    phone = visit(two[0].input_value("#private-url"))
    button(phone, "Take my seat on this device").click()
    assert phase(live(phone)) == "deciding"


def test_a_link_from_a_shared_laptop_opens_one_seat_and_can_be_replaced(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna", "Ben"], shared=(0, 1))
    laptop = live(visit(url, secrets[0]))
    assert "Show my private link" not in laptop.inner_html("#controls")
    button(laptop, "I am Anna").click()
    button(laptop, "Settings").click()
    button(laptop, "Show my private link").click()
    old = laptop.input_value("#private-url")
    borrowed = visit(old)
    button(borrowed, "Take my seat on this device").click()
    assert "Moon High Priest" in live(borrowed).inner_html("#table")

    button(laptop, "Replace my link").click()
    expect(laptop.locator("#private-url")).not_to_have_value(old)
    expect(borrowed.locator("#people")).to_contain_text("You are watching")
    expect(borrowed.locator("#answer")).to_contain_text("This device has been signed out")
    assert "Moon High Priest" not in borrowed.inner_html("#table")
    button(laptop, "Close").click()
    laptop.click("#board [data-step='play moon-3']")
    expect(button(laptop, "I am Ben")).to_be_visible()
    assert "return#" not in laptop.content()


def test_a_bot_sits_in_for_a_stalling_host_who_takes_the_seat_back(own_server, visit):
    own_server.restart("--patience=1")
    anna, ben = seat_two(own_server, visit)
    before = version(ben)
    expect(ben.locator("#announcer")).to_have_text("You may now let a bot sit in for Anna.")
    button(ben, "Let a bot sit in").click()
    ben.wait_for_selector("#table[data-phase=deciding]")
    assert version(ben) > before
    button(anna, "Take my seat back").click()
    expect(ben.locator("#log")).to_contain_text("Anna is back.")
    click_a_step(ben, random.Random(1))
    anna.wait_for_selector("#table[data-phase=deciding]")


def test_the_hand_over_clears_cards_log_and_announcements_also_from_the_back_button(server, visit):
    state = dealt(PLAIN_HANDS)
    url, secrets = server.prepare(state, ["human"] * 4, ["Anna", "Ben"], shared=(0, 1))
    page = live(visit(url, secrets[0]))

    def annas_cards():
        return "Moon High Priest" in page.inner_html("#table")

    assert not annas_cards()
    expect(page.locator("#people")).to_contain_text("one device with Ben")
    button(page, "I am Anna").click()
    page.wait_for_selector("#table[data-phase=deciding]")
    page.fill("#command-field", "hand")
    page.press("#command-field", "Enter")
    expect(page.locator("#announcer")).to_contain_text("Moon High Priest")
    page.goto(server.url)
    page.go_back()
    expect(button(page, "I am Anna")).to_be_visible()
    assert not annas_cards()

    button(live(page), "I am Anna").click()
    page.wait_for_selector("#table[data-phase=deciding]")
    page.fill("#command-field", "hand")
    page.press("#command-field", "Enter")
    expect(page.locator("#answer")).to_contain_text("Moon High Priest")
    page.click("#board [data-step='play moon-3']")
    expect(button(page, "I am Ben")).to_be_focused()
    assert not annas_cards()
    page.keyboard.press("Enter")
    page.wait_for_selector("#board [data-step='play sun-hierarch']")
    assert not annas_cards()


def test_a_phone_has_the_invitation_in_sight_and_hands_it_to_an_app(server, visit):
    page = visit(f"{server.url}/games/hera-and-zeus", locale="de", **SMALL_PHONE)
    page.add_init_script("navigator.share = async ({ url }) => { window.sent = url; }")
    page.get_by_role("button", name="Tisch eröffnen").click()
    send = live(page).get_by_role("button", name="Per App verschicken")
    send.wait_for()
    expect(send).to_be_in_viewport(ratio=1)
    send.click()
    assert page.evaluate("window.sent") == page.input_value("#invitation-url")


def test_an_invitation_shows_its_name_field_and_button_on_a_phones_first_screen(server, visit, http):
    """However much it has to say about the variant."""
    wanted = {"game": "detonator", "seats": ["human", "open"], "options": pocket(2)}
    table = http.post("/api/tables", json=wanted).json()
    url = f"{server.url}/tables/{table['id']}/join#{table['invitation']}"
    guest = visit(url, viewport={"width": 375, "height": 667}, locale="de")
    name, take = (guest.locator(f"#door {part}").bounding_box() for part in ("[name=text]", "button"))
    assert name["y"] + name["height"] <= take["y"] <= 667 - take["height"]
