"""Coming back to an unhurried game, and standing orders, on a phone."""

from dataclasses import replace

from playwright.sync_api import expect

from spieltisch.tables.timing import checked_timing
from tests.live.registries import store_at, stored
from tests.storage.databases import prepared
from tests.tables.tables import VETO, asked_about_a_move
from tests.web.browsing import PHONE, live


def test_coming_back_and_leaving_orders(server, visit):
    table, secrets = prepared(asked_about_a_move(["human"] * 2, VETO).state, ["human"] * 2, ["Anna", "Ben"])
    with store_at(server.database) as store:
        store.save((None, replace(table, timing=checked_timing("unhurried", 3))))
    ben = live(visit(f"{server.url}/tables/{table.id}", secrets[1], **PHONE))
    missed = ben.get_by_role("dialog", name="Since your last move")
    expect(missed).to_contain_text("Anna plays Left")
    expect(missed).to_contain_text("Time left for Ben: 3 days")
    ben.keyboard.press("Enter")
    expect(ben.locator("#missed")).to_have_count(0)
    expect(ben.locator("[data-hand]")).to_be_focused()
    ben.reload()
    expect(live(ben).locator("#missed")).to_have_count(0)
    ben.locator("#offer-orders").get_by_role("button", name="Yes").tap()
    ben.get_by_role("button", name="Fill in the usual orders").tap()
    expect(ben.get_by_role("button", name="Save my orders")).to_be_in_viewport(ratio=1)
    ben.get_by_label("Any move or run-up").select_option("veto")
    ben.get_by_role("button", name="Save my orders").tap()
    expect(ben.locator("#slow-wait")).to_contain_text("Time left for Anna: 3 days")
    expect(ben.locator("#answer")).to_contain_text("Any move or run-up: Veto if I can")
    table = stored(server.database, table.id)
    assert table.seats[1].order.answers == {"win": "veto", "close": "veto", "move": "veto", "rest": "allow"}
    assert table.state.steps[table.decided] == "veto"
