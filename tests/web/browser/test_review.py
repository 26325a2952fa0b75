"""From a finished game through its review into a new table, in a browser."""

import random
import re
from dataclasses import replace

from playwright.sync_api import expect

from spieltisch.core.record import Ending
from tests.analysis.records import finished, with_blunder
from tests.web.auditing import ZOOMED, overflow, small_targets, violations
from tests.web.browsing import PHONE, click_a_step, live, open_sheet
from tests.web.fitting import resize

WAIT = 120_000


def at_move(page, move):
    page.wait_for_selector(f"#table[data-move='{move}']")


def analysed(page):
    page.wait_for_selector("#table[data-analysis=done]", timeout=WAIT)


def test_a_finished_game_leads_through_its_review_into_a_new_table(server, visit):
    record, seat, _ = with_blunder("twilight")
    state, rng = record.replay(), random.Random(1)
    while state.actor is not None:
        state.play(rng.choice(state.legal_steps()))
    kinds = ["human" if other == seat else "easy" for other in range(record.game.players)]
    url, secrets = server.prepare(state, kinds, record.players)
    page = live(visit(url, secrets[seat]))
    page.click("#ending a[href^='/review/']")
    analysed(page)
    assert page.input_value("#seat") == str(seat)
    turning = re.search(r"move (\d+)", page.inner_text("#turning"))[1]
    at_move(page, turning)
    assert f'data-move="{turning}" data-at' in page.request.get(page.url.partition("?")[0]).text()
    page.goto(page.url.partition("?")[0] + "?move=1")
    analysed(page)

    page.focus("#next")
    page.keyboard.press("Enter")
    at_move(page, 2)
    expect(page.locator("#announcer")).to_contain_text("Move 2 of")
    expect(page.locator("#next")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    at_move(page, 4)
    hands = page.locator("#words li", has_text=" holds ")
    hidden = hands.count()
    page.check("#all-open")
    expect(hands).to_have_count(hidden + 4)
    page.keyboard.press("o")
    expect(hands).to_have_count(hidden)
    page.select_option("#seat", "0")
    page.wait_for_selector("#table[data-seat='0'][data-move='4']")
    page.select_option("#seat", str(seat))
    page.wait_for_selector(f"#table[data-seat='{seat}'][data-analysis=done]")

    page.click("#slider")
    middle = int(page.input_value("#slider"))
    assert abs(2 * middle - int(page.get_attribute("#slider", "max"))) <= 3
    at_move(page, middle)

    page.click("#costly-1")
    expect(page.locator("#status")).to_contain_text("Blunder")
    expect(page.locator("#board .hinted").first).to_be_visible()
    assert violations(page) == []
    assert page.locator("[aria-live]").count() == 1

    stranger = visit(page.input_value("#link"))
    analysed(stranger)
    assert stranger.inner_text("#status") == page.inner_text("#status")
    assert stranger.inner_text("#costly-1") == page.inner_text("#costly-1")

    page.click("#play button")
    page.wait_for_url("**/tables/*")
    live(page).wait_for_selector("#table[data-phase=deciding]")
    assert page.url != url
    assert page.get_attribute("#table", "data-version") == str(len(record.steps) - 1)
    click_a_step(page, rng)


def test_a_record_is_uploaded_and_reviewed_by_typed_commands_on_a_phone(server, visit):
    record = finished("detonator")
    record = replace(record, steps=record.steps[:27], ended=Ending("resigned", 1))
    page = visit(f"{server.url}/review", locale="de", **PHONE)

    def upload(content):
        page.set_input_files(
            "[type=file]", {"name": "a.json", "mimeType": "application/json", "buffer": content}
        )
        page.click("#upload button")

    def typed(text):
        page.fill("#command-field", text)
        page.keyboard.press("Enter")

    upload(b'{"format": 1}')
    expect(page.locator("#problem")).to_contain_text('"game"', timeout=WAIT)
    page.errors.remove(next(error for error in page.errors if "422" in error))
    assert (violations(page), small_targets(page)) == ([], [])
    page.route(
        "**/analysis?*", lambda route: route.fulfill(status=429, json={"message": "Zu viel."}), times=1
    )
    upload(record.to_json().encode())
    expect(page.locator("#retry")).to_contain_text("Zu viel.", timeout=WAIT)
    page.errors.remove(next(error for error in page.errors if "429" in error))
    open_sheet(page)
    page.click("#retry button")
    analysed(page)
    typed("weiter")
    expect(page.locator("#prompt")).to_contain_text("Zug 2 von")
    expect(page.locator("#answer")).to_contain_text("Ben ist am Zug.")
    typed("platz ben")
    expect(page.locator("#status")).to_contain_text("Ben wählt")
    analysed(page)
    typed("übersicht")
    expect(page.locator("#answer")).to_contain_text("Gewinnchance für Ben")
    expect(page.locator("#command-field")).to_be_focused()
    page.click("#last")
    expect(page.locator("#status")).to_contain_text("Ben gibt auf.")
    assert (violations(page), small_targets(page)) == ([], [])
    resize(page, **ZOOMED["viewport"])
    assert overflow(page) <= 0
