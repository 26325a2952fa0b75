import re

from playwright.sync_api import expect

from tests.web.auditing import overflow, small_targets, violations
from tests.web.browsing import PHONE, live


def test_a_designer_changes_a_game_mends_a_fault_tests_it_and_plays_it(server, visit):
    page = visit(server.url, **PHONE)
    page.get_by_role("link", name="Workshop Detonator").tap()
    hand = page.get_by_role("spinbutton", name="Cards dealt to each player")
    page.get_by_role("button", name="Number of players: one more").tap()
    hand.fill("13")
    expect(page.locator("#notice")).to_contain_text("4 hands of 13 take 52")
    expect(page.locator("#notice")).to_be_in_viewport()
    expect(page.locator("#announcer")).to_contain_text("4 hands of 13 take 52")
    expect(hand).to_have_attribute("aria-invalid", "true")

    page.get_by_role("button", name="Ace: one fewer").tap()
    hand.fill("2")
    hand.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("So far:")
    expect(page.locator(".figure").first).to_contain_text(
        re.compile(r"Your variant\s+\d+ turns[\s\S]*Printed game")
    )
    page.get_by_role("button", name="Stop").tap()
    assert page.url.endswith("/workshop/detonator?players=4&cards=a%3D3&hand=2")
    assert (violations(page), small_targets(page), overflow(page)) == ([], [], 0)

    page.get_by_role("button", name="Share").tap()
    expect(page.get_by_label("Link to this variant")).to_have_value(page.url)
    page.get_by_role("button", name="Close").tap()
    hand.fill("3")
    expect(page.locator("#progress-text")).to_contain_text("before your last change")
    hand.fill("4")
    page.get_by_role("button", name="Play against bots").tap()
    options = page.request.get(live(page).url.replace("/tables", "/api/tables")).json()["options"]
    assert (options["players"], options["hand"], options["cards"]) == (4, 4, "a=3")


def test_another_deck_brings_its_cards_and_keeps_the_focus(server, visit):
    page = visit(f"{server.url}/workshop/detonator?variant=pocket")
    expect(page.locator("[data-total]")).to_have_text("22")
    page.get_by_text("More options").click()
    numbers = page.get_by_label("the numbers 1 to 13")
    numbers.check()
    expect(page.get_by_role("spinbutton", name="13", exact=True)).to_have_value("4")
    expect(page.get_by_role("spinbutton", name="4", exact=True)).to_have_value("2")
    expect(numbers).to_be_focused()
    expect(page.locator("#differences")).to_contain_text("the numbers 1 to 13")
