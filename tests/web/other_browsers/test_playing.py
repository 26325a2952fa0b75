"""The end of each game, a lesson and a review in Firefox and WebKit, with motion."""

import random

import pytest

from tests.web.other_browsers.drivers import until
from tests.web.other_browsers.playing import (
    LAPTOP,
    MOVES,
    PHONE,
    TAUGHT,
    click,
    clicks_to_the_end,
    errors,
    misfits,
    open_page,
    sign_in,
)
from tests.web.positions import finished, near_the_end, with_bots
from tests.web.screens import SCREENS


def sit(browser, server, state):
    url, secrets = server.prepare(state, with_bots(state, 0))
    sign_in(browser, server, secrets[0])
    return url


@pytest.mark.parametrize("game_id", SCREENS)
def test_a_board_fits_and_its_game_is_clicked_to_the_end(browser, server, game_id):
    open_page(browser, sit(browser, server, near_the_end(game_id, 3)), LAPTOP)
    assert misfits(browser, LAPTOP) == []
    assert misfits(browser, PHONE) == []
    assert len([*clicks_to_the_end(browser, MOVES, random.Random(1))]) > 0
    browser.wait_for("#ending #verdict")
    assert errors(browser) == []


def test_a_lesson_is_followed_to_its_end(browser, server):
    open_page(browser, f"{server.url}/learn/detonator", PHONE)
    assert misfits(browser, PHONE) == []
    assert len([*clicks_to_the_end(browser, TAUGHT, random.Random(1))]) > 3
    assert errors(browser) == []


def test_a_review_is_analysed_and_stepped_through(browser, server):
    url = sit(browser, server, finished("detonator")).replace("/tables/", "/review/")
    open_page(browser, f"{url}?move=1", LAPTOP, "#table[data-analysis=done]")
    click(browser, "#next")
    browser.wait_for("#table[data-move='2']")
    assert errors(browser) == []


def test_a_guest_takes_a_seat_and_dialogs_have_the_chosen_colours(browser, server, http):
    table = http.post("/api/tables", json={"game": "detonator", "seats": ["human", "open"]}).json()
    open_page(browser, f"{server.url}/tables/{table['id']}/join#{table['invitation']}", (1280, 900), "#door")
    assert browser.evaluate("document.getElementById('outdated').hidden")
    click(browser, "#door button")
    until(lambda: http.get(f"/api/tables/{table['id']}").json()["status"] == "playing")
    browser.wait_for("#table[data-live]")
    click(browser, ".masthead [data-open=settings]")
    for theme, colour in (("dark", "rgb(34, 39, 40)"), ("light", "rgb(255, 252, 245)")):
        browser.evaluate(f"document.querySelector('#settings[open] [value={theme}]').click()")
        assert (
            browser.evaluate("getComputedStyle(document.getElementById('settings')).backgroundColor")
            == colour
        )
