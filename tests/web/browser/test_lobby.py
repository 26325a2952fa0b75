import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.text.words import LANGUAGES
from tests.web.auditing import overflow
from tests.web.browsing import PHONE, live
from tests.web.positions import begun

SCREENS = [(375, 667), (375, 550), (360, 740), (667, 375), (768, 1024), (1280, 720)]
LOWEST_EDGE = "(all) => Math.max(...all.map((each) => each.getBoundingClientRect().bottom))"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_screen_has_every_game_and_its_button_also_while_a_table_waits(server, visit, language):
    _, secrets = server.prepare(begun(spieltisch.load("kafkas-halle")), ["human"] * 2)
    page = visit(server.url, secrets[0], locale=language)
    expect(page.locator(".box button")).to_have_count(4)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".box :is(h2, button), select").evaluate_all(LOWEST_EDGE) <= height, width
        assert overflow(page) == 0
    expect(page.locator(".turn-link")).to_be_in_viewport()


def test_the_lobby_remembers_the_opponent_and_starts_the_full_game_too(server, visit):
    page = visit(server.url, **PHONE)
    page.get_by_label("Opponents").select_option("level-3")
    page.goto(server.url)
    page.get_by_role("button", name="Full game Twilight").tap()
    table = page.request.get(live(page).url.replace("/tables", "/api/tables")).json()
    assert sorted(seat["kind"] for seat in table["seats"]) == ["human", *["level-3"] * 3]
    assert table["options"]["max_deals"] == 100
