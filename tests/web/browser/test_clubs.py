"""A club's evening: the organiser by keyboard, and a member on a phone."""

from playwright.sync_api import expect

from tests.web.auditing import overflow, small_targets, violations
from tests.web.browsing import PHONE, live


def test_a_club_from_its_founding_to_a_removal(server, visit):
    anna = visit(f"{server.url}/me/clubs")
    anna.fill("[name=club]", "Thursday")
    anna.fill("[name=name]", "Anna")
    anna.keyboard.press("Enter")
    link = anna.input_value("#club-url")

    ben = visit(link[:-1], **PHONE, locale="de")
    expect(ben.locator("#problem")).to_contain_text("falsch oder wurde ersetzt")
    ben.goto(link)
    ben.fill("[name=name]", "Ben")
    ben.tap("#way-in button")
    ben.wait_for_selector("#club")
    home = ben.url

    anna.goto(f"{home}/lay/twilight")
    anna.select_option("#seat-0", "open")
    anna.press(".setup > .primary", "Enter")
    ben.tap("[data-sit]")
    live(ben).goto(home)
    expect(anna.locator("[data-sit]")).to_have_text(["Play with Ben", "Play against Ben"])

    anna.goto(f"{home}/draw/hera-and-zeus")
    anna.press(".setup > .primary", "Enter")
    ben.focus("#leave")
    ben.wait_for_selector("#running .mine")
    expect(ben.locator("#leave")).to_be_focused()
    assert (overflow(ben), small_targets(ben), violations(ben)) == (0, [], [])

    anna.goto(f"{home}/organise")
    anna.press("[data-post$='/remove']", "Enter")
    anna.press("#sure [value=yes]", "Enter")
    assert anna.input_value("#club-url") != link
    expect(ben.locator("main")).to_contain_text("aus diesem Club entfernt")
    ben.errors[:] = [error for error in ben.errors if "403" not in error]
