"""Each board in the frame: at every size, in German and French, and with large text."""

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.lessons import lesson_of
from tests.web.browsing import live
from tests.web.fitting import SMALL_PHONE, misfits, misfits_at_all_sizes, resize
from tests.web.screens import SCREENS, keep_waiting, seated

MOMENTS = [(game_id, name) for game_id, positions in SCREENS.items() for name in positions]


@pytest.mark.parametrize(("game_id", "name"), MOMENTS)
def test_a_position_fits_while_the_lesson_is_offered(server, visit, game_id, name):
    state = SCREENS[game_id][name]()
    page = seated(server, visit, state, state.actor)
    # A question about a veto comes with the offer of quick vetoes instead.
    assert page.is_visible("#offer-quick-responses" if "allow" in state.legal_steps() else "#offer")
    assert misfits_at_all_sizes(page) == []


@pytest.mark.parametrize("game_id", SCREENS)
def test_a_board_fits_under_a_notice_and_large_text_only_makes_it_scroll(server, visit, game_id):
    state = next(iter(SCREENS[game_id].values()))()
    page = seated(server, visit, state, (state.actor + 1) % state.game.players, "fr")
    keep_waiting(page)
    assert misfits_at_all_sizes(page) == []
    # Tall enough for all of it, so that whatever is still cut off could not be scrolled to either.
    page.set_viewport_size({"width": 375, "height": 3000})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert misfits(page) == []


@pytest.mark.parametrize("game_id", SCREENS)
def test_a_lesson_fits_beside_its_text(server, visit, game_id):
    moves = len(lesson_of(spieltisch.load(game_id).title).script.tasks)
    page = live(visit(f"{server.url}/learn/{game_id}", locale="de", **SMALL_PHONE))
    assert misfits_at_all_sizes(page) == []
    resize(page, 375, 550)
    assert page.locator("#teaching").evaluate("(text) => text.scrollHeight - text.clientHeight") <= 1
    page.goto(f"{server.url}/learn/{game_id}?move={moves // 2 + 1}")
    assert misfits_at_all_sizes(live(page)) == []
    resize(page, 375, 667)
    page.goto(f"{server.url}/learn/{game_id}?move={moves + 1}")
    expect(live(page).locator("#tips li").last).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#leave button")).to_be_in_viewport(ratio=0.99)
