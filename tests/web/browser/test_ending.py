"""The result over the board, and the pause on a deal's sum."""

import random

from playwright.sync_api import expect

from tests.web.auditing import small_targets, violations
from tests.web.browsing import click_a_step, live
from tests.web.positions import before_a_sum, finished, with_bots

SMALL = {"viewport": {"width": 375, "height": 550}}


def test_the_result_is_put_aside_brought_back_and_left_for_stronger_bots_by_keyboard(server, visit):
    state = finished("twilight")
    seat = state.outcome.winners[0]
    url, secrets = server.prepare(state, with_bots(state, seat), pace="slow")
    page = live(visit(url, secrets[seat], **SMALL))
    expect(page.locator("#verdict")).to_have_text("You win!")
    for control in page.locator("#result :is(a, button)").all():
        expect(control).to_be_in_viewport(ratio=1)
    assert (violations(page), small_targets(page)) == ([], [])
    page.press("#verdict", "Escape")
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#show-result")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_be_focused()
    page.press("#result .links > :last-child", "Tab")
    expect(page.locator("#ending")).to_have_css("opacity", "0")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#ending")).to_have_css("opacity", "1")
    page.press("#stronger", "Enter")
    page.wait_for_url(lambda address: address != url)
    expect(page.locator("#people")).to_contain_text("level 2 bot")


def test_the_next_hand_waits_behind_the_sum_while_the_bots_go_on(server, visit):
    state, last = before_a_sum()
    url, secrets = server.prepare(state, with_bots(state, 0))
    page = live(visit(url, secrets[0], **SMALL))
    cards = page.locator("#board [data-hand] [data-step]")
    page.press(f"#board [data-step='{last}']", "Enter")
    expect(page.locator("#go-on")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Deal 2: Bravo leads.")
    expect(page.locator("#pause")).to_contain_text("Deal 1 is over")
    expect(page.locator("#status")).to_have_text("Deal 1 is over")
    assert (cards.count() <= 1, violations(page)) == (True, [])
    page.keyboard.press("Enter")
    expect(cards).to_have_count(7)
    expect(page.locator("#board [data-step][aria-disabled=false]").first).to_be_visible()
    expect(page.locator("#board [data-hand]")).to_be_focused()
    page.wait_for_selector("#table[data-phase=deciding]")
    task = page.inner_text("#status")
    assert task != "Deal 1 is over"

    live(page.reload() and page)
    expect(page.locator("#status")).to_have_text("Deal 1 is over")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text(task)
    click_a_step(page, random.Random(1))
    assert live(page.reload() and page).inner_html("#pause") == ""


def test_escape_puts_the_result_aside_wherever_the_focus_is(server, visit):
    state = finished("detonator")
    url, secrets = server.prepare(state, with_bots(state, 0))
    page = live(visit(url, secrets[0]))
    page.press("#command-field", "Escape")
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#command-field")).to_be_focused()
