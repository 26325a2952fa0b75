"""Games finished in Chromium from the accessibility tree, and what keeps a keyboard user's place."""

import random

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.text.words import LANGUAGES
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.playing import random_state
from tests.web.browsing import live, type_command, version
from tests.web.positions import begun, near_the_end, offering, short_game, with_bots
from tests.web.without_sight import BlindPlayer

TIPS = """() => [...document.querySelectorAll("#board [data-tip]")]
  .filter((element) => element.getClientRects().length).map((element) => element.dataset.tip)"""
HEAR = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const change of changes) for (const node of change.addedNodes) heard.push(node.textContent);
  }).observe(document.querySelector("[aria-live]"), { childList: true });
}"""


# Each game by buttons in one language, and by commands in the next.
WAYS = [
    (game_id, [*LANGUAGES][(row + column) % len(LANGUAGES)], way)
    for row, game_id in enumerate(spieltisch.game_ids())
    for column, way in enumerate(("press_buttons", "type_commands"))
]


@pytest.mark.parametrize(("game_id", "language", "way"), WAYS)
def test_a_game_is_finished_without_sight_or_live_regions(server, visit, game_id, language, way):
    typing = way == "type_commands"
    state = near_the_end(game_id, 3) if typing else begun(short_game(game_id))
    url, secrets = server.prepare(state, with_bots(state, 0))
    player = BlindPlayer(live(visit(url, secrets[0], locale=language)), language, random.Random(language))
    player.tab_to(player.say("To the command field" if typing else "To your hand"))
    player.page.keyboard.press("Enter")
    assert player.finish(getattr(player, way)) > 0
    player.tab_to(player.say("Rematch"), "Shift+Tab" if typing else "Tab")
    player.page.keyboard.press("Enter")
    player.page.wait_for_url(lambda address: address != url)


def test_the_keyboard_leads_from_the_lobby_through_an_invitation_to_the_table(server, visit):
    host = BlindPlayer(visit(server.url), "en", None)
    for stop in ("Friends and options", "Lay the table"):
        host.tab_to(stop)
        with host.page.expect_navigation():
            host.page.keyboard.press("Enter")
    link = host.page.get_by_role("textbox", name="Invitation link").input_value()
    host.tab_to("Copy")
    guest = BlindPlayer(visit(link), "en", None)
    guest.tab_to("Your name")
    guest.page.keyboard.type("Ben\n")
    expect(host.page.get_by_role("group", name="Log")).to_contain_text("Ben has taken a seat.")
    expect(host.page.locator("#status")).to_be_focused()


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_the_arrow_keys_reach_every_tip_even_for_a_spectator(server, visit, game_id):
    state = random_state(spieltisch.load(game_id), 1, 45)
    state.play_chance(random.Random(1))
    url, _ = server.prepare(state, ["human"] * state.game.players)
    page = live(visit(url))
    BlindPlayer(page, "en", None).tab_to('region "The table"')
    expect(page.locator("#tip")).to_contain_text("arrow keys")
    tips, shown = page.evaluate(TIPS), []
    for _ in tips:
        page.keyboard.press("ArrowRight")
        shown.append(page.text_content("#tip:visible"))
    assert len(tips) > 5
    assert shown == tips


@pytest.fixture
def anna_and_ben(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna", "Ben"])
    return [live(visit(url, secrets[seat])) for seat in (0, 1)]


def test_a_card_is_described_before_it_has_the_focus_and_after_it_the_focus_is_in_the_hand(anna_and_ben):
    anna, _ = anna_and_ben
    card = anna.get_by_role("button", name="Moon Hierarch")
    assert "cleric" in card.get_attribute("aria-description")
    card.press("Enter")
    expect(anna.get_by_role("list", name="Your hand")).to_be_focused()


def test_moves_chat_and_reconnecting_keep_focus_selection_and_typing_and_repeat_nothing(anna_and_ben):
    anna, ben = anna_and_ben
    expect(ben.locator("[aria-live]")).to_contain_text("Anna must")
    assert (
        ben.locator("[aria-live], [role=status], [role=alert], [role=log], [role=application]").count() == 1
    )
    ben.evaluate(HEAR)
    ben.fill("#command-field", "play sun")
    ben.evaluate("document.activeElement.setSelectionRange(2, 6)")
    type_command(anna, "say Good luck")
    expect(ben.locator("#log .chat")).to_have_text("Anna: Good luck")
    with ben.expect_websocket() as opened:
        ben.evaluate("dispatchEvent(new Event('online'))")
    opened.value.wait_for_event("framereceived")
    type_command(anna, "play moon 3")
    expect(ben).to_have_title("Your turn · Twilight")
    field = "(({ id, value, selectionStart, selectionEnd }) => [id, value, selectionStart, selectionEnd])"
    assert ben.evaluate(f"{field}(document.activeElement)") == ["command-field", "play sun", 2, 6]
    chat, move = ben.evaluate("heard")
    assert (chat, move) == ("Anna: Good luck", f"Anna plays Moon 3. {ben.inner_text('#status')}")
    for asked in (3, 4):
        type_command(ben, "hand")
        ben.wait_for_function("(n) => heard.length === n", arg=asked)


def test_chat_is_muted_by_command_or_setting_and_the_level_of_detail_is_kept(anna_and_ben):
    anna, ben = anna_and_ben
    for line, answer in (("detail brief", "brief"), ("mute", "no longer announced")):
        with ben.expect_websocket() as opened:
            type_command(ben, line)
        opened.value.wait_for_event("framereceived")
        expect(ben.locator("#answer")).to_contain_text(answer)
    type_command(anna, "say psst")
    expect(ben.locator("#log .chat")).to_have_text("Anna: psst")
    expect(ben.locator("#announcer")).to_contain_text("no longer announced")
    live(ben.reload() and ben).get_by_role("button", name="Settings").click()
    expect(ben.get_by_role("radio", name="Brief")).to_be_checked()
    with ben.expect_websocket() as opened:
        ben.get_by_role("checkbox", name="Do not announce chat").uncheck()
    opened.value.wait_for_event("framereceived")
    type_command(anna, "say hello")
    expect(ben.locator("#log")).to_contain_text("Anna: hello")
    expect(ben.locator("#announcer")).to_be_empty()
    ben.keyboard.press("Escape")
    expect(ben.locator("#announcer")).to_have_text("Anna: hello")


def test_hotkeys_can_be_turned_off_and_a_sound_on(server, visit):
    state = begun(spieltisch.load("kafkas-halle"))
    url, secrets = server.prepare(state, ["human"] * 2)
    first, second = (live(visit(url, secrets[seat])) for seat in (0, 1))
    second.evaluate("() => { OscillatorNode.prototype.start = function () { window.rang = true } }")
    second.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    second.get_by_role("button", name="Settings").click()
    second.get_by_role("checkbox", name="Single keys").uncheck()
    second.get_by_role("checkbox", name="Sounds").check()
    second.keyboard.press("Escape")
    first.keyboard.press("r")
    second.wait_for_selector("#table[data-phase=deciding]")
    assert second.evaluate("window.rang")
    before = version(second)
    second.keyboard.press("r")
    type_command(second, "turn")
    expect(second.locator("#answer")).to_contain_text("Your turn")
    assert (version(second), second.locator("kbd:visible").count()) == (before, 0)
    first.keyboard.press("/")
    expect(first.locator("#command-field")).to_be_focused()
    expect(first.locator("#command-field")).to_be_empty()


def test_a_shared_device_is_handed_on_by_typing(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna", "Ben"], shared=(0, 1))
    page = live(visit(url, secrets[0]))
    for label, line in (("Anna: type 1", "1"), ("your turn", "play moon 3"), ("Ben: type 1", "1")):
        expect(page.locator("#prompt")).to_contain_text(label)
        type_command(page, line)
    expect(page.get_by_role("list", name="Your hand")).to_contain_text("Hierarch")


def test_a_permit_says_what_it_would_do(server, visit):
    state = offering("kafkas-halle", "redraw")
    url, secrets = server.prepare(state, ["human"] * 2)
    page = live(visit(url, secrets[state.actor]))
    type_command(page, "effects")
    page.locator("#answer p").first.wait_for()
    told = page.inner_text("#answer").lower()
    permits = page.get_by_role("list", name="Your hand").get_by_role("button", disabled=False).all()
    effects = [permit.get_attribute("aria-label").partition(". ")[2].lower() for permit in permits]
    assert effects
    assert all(effect and effect in told for effect in effects)
