"""axe-core on every page and phase; 400% zoom, touch targets, forced colours and reduced motion."""

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.web.auditing import ZOOMED, overflow, small_targets, violations
from tests.web.browsing import PHONE, live, type_command
from tests.web.fitting import resize
from tests.web.positions import begun, finished, offering, with_bots

PHASES = [
    ("twilight", "ask", {}),
    ("twilight", "play", {"players": 3}),
    ("hera-and-zeus", "place", {}),
    ("hera-and-zeus", "hades", {}),
    ("hera-and-zeus", "top", {}),
    ("hera-and-zeus", "put", {}),
    ("detonator", "yield", {"players": 4, "max_turns": 60}),
    ("detonator", "detonate", {}),
    ("kafkas-halle", "despair", {"despair": True}),
    ("kafkas-halle", "veto", {"players": 4}),
    ("kafkas-halle", "trade", {"players": 3}),
]
SIZE_AND_EXCESS = """(titles) => titles.map((title) =>
  [parseFloat(getComputedStyle(title).fontSize), title.scrollWidth - title.clientWidth])"""


def faults(page):
    """axe at the size that the page has; the rest also at 400% zoom."""
    found, size = violations(page) + small_targets(page), page.viewport_size
    resize(page, **ZOOMED["viewport"])
    found += small_targets(page) + ["it scrolls sideways"] * (overflow(page) > 0)
    resize(page, **size)
    return found


def open_panels(page):
    for summary in page.locator("summary:visible").all():
        summary.click()


@pytest.mark.parametrize(
    ("game_id", "verb", "options"), PHASES, ids=[f"{game}-{verb}" for game, verb, _ in PHASES]
)
def test_each_phase_of_a_game(server, visit, game_id, verb, options):
    state, turn = offering(game_id, verb, **options), PHASES.index((game_id, verb, options))
    url, secrets = server.prepare(state, ["human"] * state.game.players)
    device = {"locale": ("de", "fr", "en")[turn % 3]} | (PHONE if turn % 2 else {})
    page = live(visit(url, secrets[state.actor], **device))
    for pick in page.locator("#board [data-pick]:visible").all()[-1:]:
        pick.dispatch_event("click")
    assert faults(page) == []


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_the_end_of_a_game_leaves_the_board_in_sight(server, visit, game_id):
    state = finished(game_id)
    url, secrets = server.prepare(state, with_bots(state, 0))
    page = live(visit(url, secrets[0], locale="de"))
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.95)
    open_panels(page)
    page.wait_for_selector("#memory li")
    assert faults(page) == []
    resize(page, **PHONE["viewport"])
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.7)
    expect(page.get_by_role("button", name="Revanche")).to_be_in_viewport(ratio=1)


def test_the_pages_round_the_table(server, visit):
    url, secrets = server.prepare(finished("detonator"), ["human", "easy", "easy"])
    page = visit(server.url, secrets[0], locale="de")
    found = faults(page)
    for address in (f"{url}/return", f"{server.url}/games/hera-and-zeus/rules", f"{server.url}/nowhere"):
        page.goto(address)
        found += faults(page)
    assert "404" in page.errors.pop()
    page.goto(f"{server.url}/games/twilight")
    open_panels(page)
    found += faults(page)
    page.click(".setup > .primary")
    invitation = page.input_value("#invitation-url")
    found += faults(page)
    page.goto(invitation)
    assert found + faults(page) == []


def test_the_dialogs_and_a_shared_devices_hand_over(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, shared=(0, 1))
    page = live(visit(url, secrets[0], locale="fr"))
    found = faults(page)
    page.click("[data-reveal]")
    for opener in ("#resign", "[data-open=settings]", "[data-open=rules]"):
        page.click(opener)
        page.wait_for_selector("dialog[open]")
        found += faults(page)
        page.keyboard.press("Escape")
    assert found == []


def test_twilight_fits_a_phone_and_its_names_can_be_read(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4)
    page = live(visit(url, secrets[0], **PHONE, locale="de"))
    page.click("#offer button")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    titles = page.locator("[data-hand] .tw-title").evaluate_all(SIZE_AND_EXCESS)
    assert len(titles) == 7
    assert all(size >= 10 and excess <= 1 for size, excess in titles), titles


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_forced_colours_tell_a_legal_step_and_reduced_motion_stills_the_board(server, visit, game_id):
    state = begun(spieltisch.load(game_id))
    url, secrets = server.prepare(state, ["human"] * state.game.players)
    page = live(visit(url, secrets[state.actor], forced_colors="active"))
    playable = page.locator("[data-hand] button:not([aria-disabled=true]):visible")
    expect(playable.first).to_have_css("outline-style", "solid")
    watching = live(visit(url, secrets[(state.actor + 1) % state.game.players], forced_colors="active"))
    expect(watching.locator("[data-hand] button:visible").first).to_have_css("outline-style", "none")
    step = state.legal_steps()[-1]
    page.evaluate("() => { Element.prototype.animate = () => { window.moved = true } }")
    type_command(page, step)
    page.wait_for_selector(f"#table:not([data-version='{state.step_count}'])")
    running = "document.getAnimations().filter((one) => one.effect.getComputedTiming().endTime > 0).length"
    assert (page.evaluate(running), page.evaluate("window.moved")) == (0, None)
