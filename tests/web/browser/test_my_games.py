"""A player's own pages."""

from playwright.sync_api import expect

from tests.web.auditing import overflow, small_targets, violations
from tests.web.browsing import PHONE, live, type_command
from tests.web.players import Program


def slow_game(host, guest):
    table = host.post("/api/tables", game="detonator", seats=["human", "open"], timing="unhurried").json()
    guest.claim(table)
    return table


def test_the_list_updates_and_one_move_leads_on_to_the_next_game(server, http, visit):
    anna, ben = Program(http, "Anna"), Program(http, "Ben")
    first, second = slow_game(anna, ben), slow_game(ben, anna)
    page = visit(f"{server.url}/me", anna.token)
    expect(page).to_have_title("(1) My games · Spieltisch")
    ben.move(second)
    expect(page).to_have_title("(2) My games · Spieltisch")
    page.press(f"#table-{first['id']}", "Enter")
    type_command(live(page), anna.get(f"/api/tables/{first['id']}").json()["legal"][0])
    page.get_by_role("link", name="Next game").click()
    page.wait_for_url(f"**/tables/{second['id']}")


def test_a_phone_signs_in_cancels_a_table_and_deletes_its_player(server, http, visit):
    anna, ben = Program(http, "Anna"), Program(http, "Ben")
    anna.move(over := slow_game(anna, ben))
    anna.post(f"/api/tables/{over['id']}/resignation")
    anna.lay("human", "open")
    page = visit(f"{server.url}/me/return#{anna.token}", **PHONE)
    expect(page.locator("#owner")).to_contain_text("Anna")
    page.get_by_role("button", name="Open my games here").tap()
    page.get_by_role("button", name="Cancel the invitation").tap()
    page.get_by_role("button", name="Yes").tap()
    expect(page.locator("#games li")).to_have_count(1)
    for path in ("/me", "/me/progress", "/me/devices"):
        page.goto(server.url + path)
        assert (violations(page), small_targets(page), overflow(page)) == ([], [], 0)
    page.get_by_role("button", name="Delete my data").tap()
    page.get_by_role("button", name="Keep my data").tap()
    page.get_by_role("button", name="Delete my data").tap()
    assert anna.get("/api/me").status_code == 200
    page.get_by_role("dialog").get_by_role("button", name="Delete my data").tap()
    expect(page.get_by_role("heading", name="Your data is deleted")).to_be_visible(timeout=30_000)
    assert anna.get("/api/me").status_code == 401


def test_open_pages_say_that_their_device_has_been_signed_out(server, http, visit):
    anna = Program(http, "Anna")
    table = anna.post("/api/tables", game="kafkas-halle", seats=["human", "easy"]).json()
    page = visit(f"{server.url}/me/return#{anna.token}", **PHONE)
    page.get_by_role("button", name="Open my games here").tap()
    expect(page.locator("#games li")).to_have_count(1)
    at_table = page.context.new_page()
    at_table.goto(f"{server.url}/tables/{table['id']}")
    live(at_table)
    laptop = visit(f"{server.url}/me/devices", anna.token)
    laptop.get_by_role("button", name="Sign the others out").click()
    laptop.get_by_role("button", name="Yes").click()
    for said in (at_table.locator("#alert"), page.locator("#told")):
        expect(said).to_contain_text("This device has been signed out", timeout=10_000)
        expect(said).to_be_in_viewport()
