"""One person in Chromium."""

import json
import random

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.web.browsing import PHONE, live, tap_to_the_end, type_command, version
from tests.web.fitting import SMALL_PHONE
from tests.web.positions import begun, short_game, with_bots


@pytest.fixture
def at_twilight(server, visit):
    """Anna leads, and the other three are people who are not there."""
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna"])
    return lambda **device: live(visit(url, secrets[0], **device))


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_game_is_played_from_its_first_step_by_taps_alone_and_never_scrolls(server, visit, game_id):
    state = begun(short_game(game_id))
    url, secrets = server.prepare(state, with_bots(state, 0))
    page = live(visit(url, secrets[0], locale="de", **SMALL_PHONE))
    assert tap_to_the_end(page, random.Random(1)) > 1
    with page.expect_download() as download:
        page.tap("#ending [download]")
    assert spieltisch.Record.read(download.value.path()).replay().outcome
    page.tap("[data-action=rematch]")
    page.wait_for_url(lambda address: address != url)
    assert live(page).locator("#result").count() == 0


def test_one_click_in_the_lobby_starts_a_short_game_that_my_games_then_lists(server, visit):
    page = visit(server.url)
    page.get_by_role("region", name="Detonator").get_by_role("button", name="Play").click()
    live(page).wait_for_selector("#table[data-phase=deciding]")
    options = json.loads(page.request.get(page.url.replace("/tables", "/api/tables")).text())["options"]
    assert (options["hand"], options["fuse"]) == (7, 9)
    assert page.title() == "Your turn · Detonator"
    page.goto(server.url)
    expect(page.get_by_role("region", name="My games")).to_contain_text("Your turn")


def test_options_that_clash_are_explained_and_the_form_keeps_what_was_chosen(server, visit):
    page = visit(f"{server.url}/games/twilight")
    page.fill("[name=name-0]", "Anna")
    page.get_by_text("More options").click()
    page.check("[type=checkbox][name=fixed_teams]")
    page.get_by_role("button", name="Lay the table").click()
    expect(page.locator(".problem:visible")).to_have_text("Fixed teams need three players.")
    expect(page.locator("[name=name-0]")).to_have_value("Anna")
    assert "422" in page.errors.pop()


def test_a_refused_move_says_why(at_twilight):
    page = at_twilight()
    type_command(page, "play sun 3")
    expect(page.locator("#alert")).to_have_text("This turn counts for the Moon, so it needs a Moon card.")


def test_a_double_click_takes_one_step(server, visit):
    state = spieltisch.load("kafkas-halle", players=1).new_state()
    state.play_chance(random.Random(1))
    url, secrets = server.prepare(state, ["human"])
    page = live(visit(url, secrets[0]))
    page.dblclick("#board [data-step=redraw]")
    page.wait_for_selector("#table[data-version='9']")
    type_command(page, "turn")
    expect(page.locator("#answer")).to_be_visible()
    assert version(page) == 9


def test_the_page_takes_the_terminals_commands(at_twilight):
    page = at_twilight()
    type_command(page, "pl hier")
    expect(page.locator("#answer")).to_contain_text("Do you mean: play Moon Hierarch?")
    type_command(page, "hand")
    expect(page.locator("#answer")).to_contain_text("Your hand")
    type_command(page, "y")
    expect(page.locator("#log")).to_contain_text("Anna plays Moon Hierarch.")
    expect(page.locator("#announcer")).to_have_text(
        "Anna plays Moon Hierarch. Player B must play or ask for a card (Sun)."
    )
    expect(page.locator("#command-field")).to_be_focused()


def test_the_keyboard_plays_a_card_and_the_focus_is_not_lost(at_twilight):
    page = at_twilight()
    page.focus("#board [data-step='play moon-hierarch']")
    expect(page.locator("#tip")).to_contain_text("cleric")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Anna plays Moon Hierarch.")
    assert page.evaluate("document.activeElement.tagName") != "BODY"


def test_a_long_press_explains_a_card_and_does_not_play_it(at_twilight):
    page = at_twilight(**PHONE)
    card = page.locator("#board [data-step='play moon-hierarch']")
    card.scroll_into_view_if_needed()
    box, finger = card.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(page.locator("#tip")).to_contain_text("cleric")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    type_command(page, "turn")
    expect(page.locator("#answer")).to_contain_text("Your turn")
    page.tap("#sheet-toggle")
    card.tap()
    expect(page.locator("#log")).to_contain_text("Anna plays Moon Hierarch.")


def test_resigning_is_confirmed(at_twilight):
    page = at_twilight()
    page.get_by_role("button", name="Resign").click()
    expect(page.locator("#question")).to_be_visible()
    page.keyboard.press("Escape")
    for answer in ("No", "Yes"):
        expect(page.locator("#alert")).to_be_hidden()
        assert page.get_attribute("#table", "data-phase") == "deciding"
        page.get_by_role("button", name="Resign").click()
        page.get_by_role("button", name=answer, exact=True).click()
    expect(page.locator("#status")).to_have_text("Anna resigns. Player B and Player D win.")


def test_language_colours_and_pace_can_be_changed(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 3 + ["easy"], ["Anna"])
    page = live(visit(url, secrets[0], locale="fr"))
    expect(page.locator("#status")).to_contain_text("À vous")
    page.get_by_role("button", name="Rythme").click()
    page.get_by_role("button", name="Lent").click()
    expect(page.get_by_role("button", name="Lent")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Réglages").click()
    page.get_by_role("button", name="Sombre").click()
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator("#status")).to_contain_text("Du bist dran")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
