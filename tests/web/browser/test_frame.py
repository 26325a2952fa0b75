"""What the frame does for every board: the sheet, the news, chat, double taps and travelling cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.web.auditing import violations
from tests.web.browsing import OVERHEAR, live, tap, type_command, version, without_sockets
from tests.web.fitting import SMALL_PHONE
from tests.web.positions import with_bots

NAMES = ["Anna", "Ben", "Cleo", "Dora"]
WATCH_BUBBLES = """() => new MutationObserver(([{ addedNodes: [added] }]) => {
  const boxOf = (element) => element.getBoundingClientRect().toJSON();
  window.bubble ??= [added.textContent, boxOf(added), boxOf(document.querySelector("[data-plate='1']"))];
}).observe(document.getElementById("overlay"), { childList: true })"""
# Notes where the middle of each copy in the overlay ends up: on whose plate.
WATCH_FLIGHTS = """() => {
  window.landed = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const flight = animate.apply(this, given);
    if (!this.closest("#overlay")) return flight;
    flight.finish();
    const { x, y, width, height } = this.getBoundingClientRect();
    const plate = document.elementFromPoint(x + width / 2, y + height / 2).closest("[data-plate]");
    landed.push([this.ariaLabel, plate?.dataset.plate]);
    return flight;
  };
}"""


@pytest.fixture
def friends(server, visit):
    def friends(steps, *seats, **device):
        state = dealt(PLAIN_HANDS)
        trick(state, steps)
        url, secrets = server.prepare(state, ["human"] * 4, NAMES)
        pages = [live(visit(url, secrets[seat], **SMALL_PHONE | device)) for seat in seats]
        for page in pages:
            page.press("#offer button", "Enter")
        return pages

    return friends


def test_chat_shows_at_its_seat_and_is_marked_until_the_sheet_is_opened(friends):
    anna, ben = friends("", 0, 1)
    anna.evaluate(WATCH_BUBBLES)
    type_command(ben, "say <b>Hello</b>")
    text, bubble, plate = anna.wait_for_function("() => window.bubble").json_value()
    assert text == "Ben: <b>Hello</b>"
    assert 0 < bubble["y"] - plate["y"] - plate["height"] < 12
    assert bubble["x"] < plate["x"] + plate["width"] / 2 < bubble["x"] + bubble["width"]
    expect(anna.locator("#log .chat")).not_to_be_in_viewport()
    tap(anna.get_by_role("button", name="Log and chat 1 unread"))
    expect(anna.locator("#log .chat")).to_be_in_viewport(ratio=0.9)
    expect(anna.locator("#unread")).to_be_hidden()
    expect(ben.locator("#unread")).to_be_hidden()
    assert violations(anna) == []


def test_the_keyboard_opens_the_sheet_and_leaves_it(friends):
    (anna,) = friends("", 0)
    anna.keyboard.press("/")
    expect(anna.locator("#command-field")).to_be_in_viewport(ratio=1)
    anna.keyboard.press("Escape")
    expect(anna.get_by_role("button", name="Log and chat", expanded=False)).to_be_focused()
    expect(anna.get_by_role("group", name="Log")).to_contain_text("Anna")
    anna.get_by_role("button", name="Menu").click()
    anna.get_by_role("button", name="Rules").click()
    expect(anna.get_by_role("dialog", name="Rules")).to_be_visible()


def test_the_news_begin_with_the_viewers_last_move(friends):
    anna, cleo = friends("moon-hierarch sun-3 moon-4 sun-7", 0, 2)
    since_cleo = "Cleo: Moon 4. Dora: Sun 7. Anna takes 15 souls."
    expect(cleo.locator("#news")).to_have_text(since_cleo)
    expect(anna.locator("#news")).to_have_text(f"Anna: Moon Hierarch. Ben: Sun 3. {since_cleo}")
    expect(anna.locator("#news")).to_be_in_viewport(ratio=1)
    anna.locator("#news").evaluate("(strip) => { strip.style.width = '8rem' }")
    expect(anna.locator("#news")).to_have_text(
        re.compile(r"^(Cleo|Dora): .* 15 souls\.$"), use_inner_text=True
    )
    expect(anna.locator("#news b")).to_be_in_viewport(ratio=0.9)


def test_a_hint_is_read_beside_the_board_and_leaves_the_memory_aid_in_place(server, visit):
    state = dealt(PLAIN_HANDS)
    url, secrets = server.prepare(state, with_bots(state, 0))
    page = without_sockets(visit(url, secrets[0], viewport={"width": 1280, "height": 720}))
    page.get_by_text("Memory aid").click()
    page.wait_for_selector("#memory li")
    before = page.locator("#memory").bounding_box()
    reasons = ["The chance of winning is high."] + ["Here is one more reason for that."] * 12
    page.route("**/command", lambda route: route.fulfill(json={"lines": reasons}))
    page.click("#hint")
    expect(page.locator("#answer")).to_contain_text("chance of winning")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=0.95)
    assert page.locator("#memory").bounding_box() == before
    page.set_viewport_size(SMALL_PHONE["viewport"])
    expect(page.locator("#peek")).to_contain_text("chance of winning")
    expect(page.locator("#peek")).to_be_in_viewport(ratio=1)


def test_a_double_tap_does_not_press_what_has_come_under_the_finger(friends):
    (anna,) = friends("", 0)
    card = anna.locator("[data-step='play moon-3']")
    # A decoy gives way at the first tap. The taps carry their times, so a slow machine changes nothing.
    card.evaluate("""(card) => {
      const decoy = card.parentElement.appendChild(document.createElement("button"));
      card.parentElement.style.position = "relative";
      Object.assign(decoy.style, { position: "absolute", inset: 0 });
      decoy.onclick = () => decoy.remove();
    }""")
    box, finger = card.bounding_box(), anna.context.new_cdp_session(anna)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    before, now = version(anna), anna.evaluate("Date.now() / 1000")
    anna.evaluate(OVERHEAR)

    # The click follows in the same task, and may be swallowed.
    anna.evaluate("addEventListener('mouseup', () => { window.tapped = true }, true)")

    def touch(after):
        anna.evaluate("window.tapped = false")
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + after}
            )
        anna.wait_for_function("() => window.tapped")

    touch(0)
    touch(0.15)
    assert (anna.evaluate("commands"), version(anna)) == ([], before)
    touch(0.6)
    expect(anna.locator("#log")).to_contain_text("Anna plays Moon 3.")


def test_a_trick_is_gathered_by_its_winner_and_stays_in_the_fold(friends):
    (anna,) = friends("moon-hierarch sun-3 moon-4 sun-7", 0, reduced_motion="no-preference")
    anna.evaluate(WATCH_FLIGHTS)
    tap(anna.locator("[data-step='play moon-3']"))
    expect(anna.locator("#log")).to_contain_text("Anna plays Moon 3.")
    assert anna.evaluate("landed") == [[card, "0"] for card in ("Moon Hierarch", "Sun 3", "Moon 4", "Sun 7")]
    expect(anna.locator("#overlay > *")).to_have_count(0)
    tap(anna.locator("#board summary"))
    expect(anna.get_by_role("group", name="Score sheet")).to_be_in_viewport(ratio=1)
    expect(anna.get_by_role("img", name="Sun 7")).to_be_in_viewport(ratio=1)


def test_the_menu_resigns_and_the_result_comes_out_from_under_the_sheet(friends):
    anna, ben, cleo = friends("", 0, 1, 2)
    tap(ben.locator("#sheet-toggle"))
    cleo.get_by_label("Message to everyone").fill("Do not")
    tap(anna.get_by_role("button", name="Menu"))
    tap(anna.locator("#settings").get_by_role("button", name="Resign"))
    tap(anna.locator("#confirm").get_by_role("button", name="Yes"))
    expect(ben.locator("#verdict")).to_be_focused()
    expect(ben.locator("#sheet-toggle")).to_have_attribute("aria-expanded", "false")
    # Whoever is typing is left to it.
    expect(cleo.locator("#verdict")).to_be_attached()
    expect(cleo.get_by_label("Message to everyone")).to_be_focused()
    tap(cleo.locator("#show-result"))
    expect(cleo.locator("#verdict")).to_be_focused()
    expect(cleo.locator("#sheet-toggle")).to_have_attribute("aria-expanded", "false")
    tap(anna.get_by_role("button", name="Menu"))
    expect(anna.locator("#menu-resign")).to_be_hidden()
