"""Each game from the lobby to its result in Firefox and WebKit. It is slow, so it runs only when named."""

import random

import pytest

from tests.web.other_browsers.drivers import until
from tests.web.other_browsers.playing import (
    LAPTOP,
    MOVES,
    PHONE,
    click,
    clicks_to_the_end,
    errors,
    misfits,
    settle,
    watch,
)
from tests.web.screens import SCREENS

CLICKS_A_PICTURE = 25


@pytest.mark.parametrize("game_id", SCREENS)
def test_a_game_is_clicked_from_the_lobby_to_its_result(browser, server, http, tmp_path, game_id):
    browser.resize(*PHONE)
    browser.go(server.url)
    click(browser, f"button.primary[formaction='/games/{game_id}']")
    browser.wait_for("#table[data-live]")
    watch(browser)
    browser.evaluate("document.getElementById('pace-instant').click()")
    found = []
    for number in clicks_to_the_end(browser, MOVES, random.Random(1)):
        if number % CLICKS_A_PICTURE == 2:
            until(lambda: browser.evaluate("document.getElementById('table').dataset.phase !== 'playing'"))
            faults = misfits(browser, (PHONE, LAPTOP)[number // CLICKS_A_PICTURE % 2])
            browser.save_picture(tmp_path / f"{number:03}.png")
            # A question, a deal's sum and the result lie over the board on purpose.
            if not browser.evaluate("document.querySelector('#go-on, #verdict, dialog[open]') !== null"):
                found += [f"{number:03}.png: {fault}" for fault in faults]
    browser.wait_for("#ending #verdict")
    settle(browser, PHONE)
    browser.save_picture(tmp_path / "result.png")
    table = http.get("/api" + browser.evaluate("location.pathname")).json()
    assert (table["status"], table["stand_ins"], errors(browser), found) == ("over", [], [], [])
