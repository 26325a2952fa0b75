"""Names, chat and keys in other scripts."""

import random

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.web.browsing import click_a_step, live, type_command

# Where each of these words begins, if they are laid out as the element's text is.
LEFT_EDGES = """(element, words) => words.map((word) => {
    const range = new Range(), text = element.firstChild, start = text.data.indexOf(word);
    range.setStart(text, start);
    range.setEnd(text, start + word.length);
    return range.getBoundingClientRect().left;
})"""


def dealt(players):
    state = spieltisch.load("detonator", players=players).new_state()
    state.play_chance(random.Random(1))
    return state


def test_right_to_left_names_keep_their_order_in_a_sentence(server, visit):
    names = ["דנה", "علی\u200cرضا", "🧑\u200d🚀"]
    url, secrets = server.prepare(dealt(3), ["human"] * 3, names)
    page = visit(server.url, secrets[2])
    edges = page.locator(".my-games small").evaluate(LEFT_EDGES, names[:2])
    assert edges == sorted(edges)
    page.goto(url)
    type_command(live(page), f"say {names[2]} {names[1]}")
    expect(page.locator("#log .chat")).to_contain_text(f"{names[2]} {names[1]}")
    type_command(page, "players")
    expect(page.locator("#answer")).to_contain_text(f"\u2068{names[1]}\u2069")


def test_chat_from_a_shared_device_bears_the_name_of_who_holds_it(server, visit):
    url, secrets = server.prepare(dealt(2), ["human"] * 2, ["Anna", "Ben"], shared=(0, 1))
    page = live(visit(url, secrets[0]))
    page.get_by_role("button", name="I am Anna").click()
    page.wait_for_selector("#table[data-phase=deciding]")
    click_a_step(page, random.Random(1))
    expect(page.locator("#hand-over")).to_contain_text("I am Ben")
    type_command(page, "say typed")
    expect(page.locator("#log .chat")).to_have_text(["Ben: typed"])
    for text in ("next", "chosen"):
        page.fill("#chat input", text)
        page.press("#chat input", "Enter")
        expect(page.locator("#log")).to_contain_text(text)
        page.get_by_label("Write as").select_option(label="Anna")
    expect(page.locator("#log .chat")).to_have_text(["Ben: typed", "Ben: next", "Anna: chosen"])


def press(page, key, code):
    page.locator("#board").dispatch_event("keydown", {"key": key, "code": code})


@pytest.mark.parametrize(("key", "code"), [("в", "KeyD"), ("ی", "KeyD"), ("d", "KeyH")])
def test_single_keys_work_under_russian_persian_and_dvorak(server, visit, key, code):
    page = live(visit(f"{server.url}/learn/hera-and-zeus?move=4"))
    press(page, key, code)
    page.wait_for_url("**move=5")


def test_a_latin_layout_goes_by_its_letters_alone(server, visit):
    page = visit(server.url)
    presses = [("q", "KeyA"), ("è", "KeyT"), ("z", "Slash"), ("/", "Period"), (".", "Slash"), ("Ο", "KeyO")]
    script = """async (presses) => {
        const { keyOf } = await import("/static/shared/keys.js");
        return presses.map(([key, code]) => keyOf({ key, code }));
    }"""
    assert page.evaluate(script, presses) == ["q", "è", "z", "/", "/", "o"]
