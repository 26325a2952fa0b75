"""Quick vetoes and the hurry in Chromium."""

from playwright.sync_api import expect

import spieltisch
from tests.live.registries import stored
from tests.playing import random_state
from tests.tables.tables import VETO, asked_about_a_move
from tests.web.browsing import PHONE, live, type_command, version


def test_quick_vetoes_are_offered_and_then_allow_a_card_without_a_click(server, visit):
    url, secrets = server.prepare(asked_about_a_move(["human"] * 2, VETO).state, ["human"] * 2)
    anna, ben = live(visit(url, secrets[0])), live(visit(url, secrets[1], **PHONE))
    ben.locator("#offer-quick-responses").get_by_role("button", name="Yes").tap()
    expect(ben.locator("#offer-quick-responses")).to_have_count(0)
    ben.press("#board", "a")
    anna.wait_for_selector("#table[data-phase=deciding]")
    before = version(anna)
    type_command(anna, "play right")
    # The card, its replacement, and the answer that nobody gave.
    ben.wait_for_selector(f"#table[data-version='{before + 3}']")
    assert stored(server.database, url.rpartition("/")[2]).state.steps[before + 2] == "allow"


def test_a_tap_on_the_board_hurries_the_bots_and_the_pace_is_on_the_table(server, visit):
    state = random_state(spieltisch.load("twilight"), 1, 28)
    seat = (state.actor + 3) % 4
    url, secrets = server.prepare(state, ["human" if n == seat else "easy" for n in range(4)], pace="slow")
    page = visit(url, secrets[seat], **PHONE)
    with page.expect_response("**/hurry") as hurried:
        live(page).dispatch_event("#board", "click")
    assert hurried.value.ok
    page.wait_for_selector("#table[data-phase=deciding]")
    page.get_by_role("button", name="Pace").tap()
    page.tap("#pace-fast")
    expect(page.locator("#pace-fast")).to_have_attribute("aria-pressed", "true")
