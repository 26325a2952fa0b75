"""Hints, warnings, taking back, the memory aid and the ways to lesson and review, in Chromium."""

import random

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.web.browsing import click_a_step, command_of, live, type_command, version, without_sockets
from tests.web.positions import begun, finished, offering, with_bots


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def alone(server, visit):
    def alone(state, seat=0):
        names = ["Anna" * (other == seat) for other in range(state.game.players)]
        url, secrets = server.prepare(state, with_bots(state, seat), names)
        return live(visit(url, secrets[seat]))

    return alone


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_following_a_hints_marks_takes_its_step(alone, game_id):
    state = begun(spieltisch.load(game_id))
    page = alone(state, state.actor)
    with command_of(page) as hint:
        button(page, "Hint").click()
    expect(page.locator("#answer")).to_contain_text("chance of winning")
    marked = page.locator("#board .hinted:visible:not([aria-pressed=true])")
    while marked.first.get_attribute("data-pick"):
        marked.first.click()
    with command_of(page) as step:
        marked.first.click()
    assert step["sent"]["text"] == hint["reply"]["hinted"]
    expect(page.locator("#board .hinted")).to_have_count(0)
    expect(page.locator("#answer")).to_be_hidden()


@pytest.mark.parametrize("hints", [False, True])
def test_with_friends_hints_are_for_all_or_none_and_the_guest_knows_beforehand(server, visit, hints):
    host = visit(f"{server.url}/games/hera-and-zeus")
    host.get_by_role("checkbox", name="Everyone may ask").set_checked(hints)
    host.check("[name=order][value=chosen]")
    button(host, "Lay the table").click()
    guest = visit(host.input_value("#invitation-url"))
    expect(guest.locator("#door")).to_contain_text("Hints are on for everyone" if hints else "without hints")
    button(guest, "Take the seat").click()
    host.wait_for_selector("#table[data-phase=deciding]")
    for page in (host, live(guest)):
        assert (button(page, "Hint").count(), button(page, "Take back").count()) == (hints, 0)
        type_command(page, "hint")
    expect(host.locator("#answer")).to_contain_text("chance of winning" if hints else "Hints are off")
    expect(guest.locator("#answer")).to_contain_text("not your turn" if hints else "Hints are off")
    type_command(host, "undo")
    expect(host.locator("#answer")).to_contain_text("only where you have played alone")


def test_a_warning_is_confirmed_for_a_click_as_for_typing(alone):
    state = offering("kafkas-halle", "despair", despair=True)
    step = next(step for step in state.legal_steps() if step.startswith("despair"))
    page = alone(state, state.actor)
    type_command(page, step)
    expect(page.get_by_role("textbox", name="1 yes, 2 no?")).to_be_focused()
    question = page.locator("#answer p").first.inner_text()
    type_command(page, "no")
    expect(page.get_by_role("textbox", name="your turn")).to_be_focused()
    page.click("[data-pick=despair]")
    for answer in ("No", "Yes"):
        assert version(page) == state.step_count
        page.click(f"[data-step='{step}']")
        page.get_by_role("dialog", name=question).get_by_role("button", name=answer).click()
    page.wait_for_selector(f"#table:not([data-version='{state.step_count}'])")


def test_a_move_is_taken_back_by_button_and_by_command_and_the_log_follows(alone):
    page = alone(dealt(PLAIN_HANDS))
    expect(button(page, "Take back")).to_be_disabled()
    log = page.locator("#log .event").all_inner_texts()
    for take_back in (button(page, "Take back").click, lambda: type_command(page, "undo")):
        page.click("[data-step='play moon-3']")
        expect(page.locator("#log")).to_contain_text("Anna plays Moon 3.")
        take_back()
        expect(page.locator("#log .event")).to_have_text(log)
        expect(page.locator("#announcer")).to_contain_text("Anna takes back a move.")
    expect(page.locator("#people")).to_contain_text("This is a practice game.")


def test_a_finished_game_is_shared_reviewed_and_tried_again(alone, server, visit):
    page = alone(finished("detonator"))
    table, review = page.url, page.url.replace("/tables/", "/review/")
    for address in (server.url, table):
        page.goto(address)
        assert (
            server.url + page.get_by_role("link", name="Review", exact=True).get_attribute("href") == review
        )
        button(page, "Share").click()
        expect(page.get_by_role("textbox", name="Link to this game")).to_have_value(review)
    page.keyboard.press("Escape")
    button(live(page), "Take back").click()
    page.wait_for_url(lambda address: address != table)
    page.wait_for_selector("#table[data-phase=deciding]")
    expect(page.locator("#people")).to_contain_text("practice")
    expect(visit(review).get_by_role("heading", level=1)).to_contain_text("Detonator")


def test_every_link_of_the_lobby_leads_somewhere(server, visit):
    page = visit(server.url)
    paths = {link.get_attribute("href") for link in page.get_by_role("link").all()}
    assert {"/learn/twilight", "/print/twilight", "/review"} <= paths
    assert [path for path in paths if not page.request.get(server.url + path).ok] == []


def test_the_memory_aid_follows_the_game_stays_open_and_is_cleared_for_the_next_player(server, visit):
    url, secrets = server.prepare(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna", "Ben"], shared=(0, 1))
    page = live(visit(url, secrets[0]))
    page.get_by_text("Memory aid").click()
    expect(page.locator("#memory li").first).to_be_visible()
    public = page.text_content("#memory")
    live(page.reload() and page).click("[data-reveal]")
    page.wait_for_selector("#table[data-phase=deciding]")
    expect(page.locator("#memory")).to_be_visible()
    assert page.text_content("#memory").strip() not in ("", public.strip())
    with page.expect_websocket() as opened:
        page.get_by_text("Memory aid").click()
    opened.value.wait_for_event("framereceived")
    page.click("[data-step='play moon-3']")
    page.wait_for_selector("#table[data-phase=handing-over]")
    assert page.text_content("#memory") == ""


@pytest.mark.parametrize("answer", ["lesson", "no", "move"])
def test_the_lesson_is_offered_once(alone, answer):
    page = alone(begun(spieltisch.load("detonator")))
    table = page.url
    expect(page.get_by_role("link", name="Take the lesson")).to_be_visible()
    if answer == "lesson":
        page.get_by_role("link", name="Take the lesson").click()
        page.wait_for_url("**/learn/detonator?table=*")
    else:
        button(page, "No thanks").click() if answer == "no" else click_a_step(page, random.Random(1))
        expect(page.locator("#offer")).to_have_count(0)
    page.goto(table)
    assert page.locator("#offer").count() == 0


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [(429, '{"message": "Too many."}', "Too many."), (503, "<h1>A proxy's page</h1>", "The server is busy.")],
)
def test_a_busy_server_is_explained_and_nothing_typed_is_lost(alone, status, body, message):
    page = without_sockets(alone(dealt(PLAIN_HANDS)))
    for field, route, text in (
        ("#chat input", "**/chat", "Hello"),
        ("#command-field", "**/command", "play Moon 3"),
    ):
        page.route(route, lambda route: route.fulfill(status=status, body=body), times=1)
        page.fill(field, text)
        with page.expect_response(route):
            page.press(field, "Enter")
        expect(page.locator(field)).to_have_value(text)
        expect(page.locator("#alert")).to_contain_text(message)
        page.press(field, "Enter")
        expect(page.locator("#log")).to_contain_text(text.removeprefix("play "))
        assert str(status) in page.errors.pop()


def test_a_full_server_says_so_and_a_refused_form_keeps_what_was_typed(own_server, visit):
    own_server.restart("--limit=tables=1", "--limit=all-connections=1")
    host = visit(f"{own_server.url}/games/detonator")
    button(host, "Lay the table").click()
    late = visit(live(host).url)
    expect(late.locator("#alert")).to_contain_text("no room")
    late.goto(f"{own_server.url}/games/detonator")
    late.fill("[name=name-0]", "Ben")
    button(late, "Lay the table").click()
    expect(late.locator(".problem:visible")).to_contain_text("Too many new tables.")
    expect(late.locator("[name=name-0]")).to_have_value("Ben")
    assert "429" in late.errors.pop()
