"""What only the board of Kafkas Halle has: Redraw's own place, aimed permits, trades and quick vetoes."""

from playwright.sync_api import expect

from tests.games.kafkas_halle.situations import dealt, on_turn, until
from tests.web.browsing import live, tap, type_command
from tests.web.fitting import LONG_NAMES, SMALL_PHONE, misfits, misfits_at_all_sizes, resize

UNDER_REDRAW = """() => {
  const redraw = document.getElementById("kh-spend").getBoundingClientRect();
  const overlaps = ({ left, right, top, bottom }) =>
    left < redraw.right && right > redraw.left && top < redraw.bottom && bottom > redraw.top;
  const buttons = [...document.querySelectorAll("#board button")];
  return [redraw.x, redraw.y, buttons.filter((each) => overlaps(each.getBoundingClientRect())).length];
}"""


def test_a_swap_is_aimed_and_traded_by_taps_and_redraw_keeps_its_place(server, visit):
    state = on_turn("swap right left back", "", "pull light")
    url, secrets = server.prepare(state, ["human", "easy", "easy"], ["Anna", "Ben", "Cleo"])
    page = live(visit(url, secrets[0], **SMALL_PHONE))
    place = page.evaluate(UNDER_REDRAW)
    assert place[2] == 1
    for pick in ("right-0", "swap-0"):
        tap(page.locator(f"[data-pick={pick}]:visible"))
        assert page.evaluate(UNDER_REDRAW) == place
    tap(page.get_by_role("button", name="Swap on Cleo"))
    expect(page.locator("#kh-trade h3")).to_have_text("Cleo's permits")
    expect(page.locator(".kh-controls p:visible")).to_contain_text("one of your own")
    tap(page.locator("[data-pick=right-0]:visible"))
    tap(page.locator("[data-step='trade right pull']:visible"))
    expect(page.locator("[data-hand]")).to_contain_text("Pull")


def test_the_window_of_a_quick_veto_fits(server, visit):
    state = until(on_turn("right right left back", "veto-move"), "play right")
    url, secrets = server.prepare(state, ["human"] * 2, LONG_NAMES[:2])
    anna, ben = live(visit(url, secrets[0])), live(visit(url, secrets[1], locale="de", **SMALL_PHONE))
    ben.tap("#offer-quick-responses .primary")
    expect(ben.locator("#offer-quick-responses")).to_have_count(0)
    ben.press("#board", "a")
    anna.wait_for_selector("#table[data-phase=deciding]")
    # The window is too short to measure in. So Wait is pressed at once, and the notice put back.
    ben.evaluate("""() => new MutationObserver((_, observer) => {
      window.shown = document.getElementById("window")?.cloneNode(true);
      if (!window.shown) return;
      observer.disconnect();
      document.getElementById("stop-clock").click();
    }).observe(document.getElementById("notices"), { childList: true })""")
    type_command(anna, "play right")
    ben.wait_for_selector("#table[data-phase=deciding]")
    ben.wait_for_selector("#window", state="detached")
    ben.evaluate("document.getElementById('notices').append(window.shown)")
    expect(ben.locator("#stop-clock")).to_be_visible()
    resize(ben, 375, 600)
    assert misfits(ben) + misfits_at_all_sizes(ben) == []


def test_a_played_permit_and_its_replacement_travel(server, visit):
    url, secrets = server.prepare(dealt("right", ""), ["human"] * 2)
    anna, page = live(visit(url, secrets[0])), live(visit(url, secrets[1], reduced_motion="no-preference"))
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flown = [];
      Element.prototype.animate = function (...given) {
        window.flown.push(this.dataset.from);
        return animate.apply(this, given);
      };
    }""")
    anna.click("[data-step='play right']:visible")
    page.wait_for_selector("#table[data-phase=deciding]")
    assert sorted(page.evaluate("window.flown")) == ["kh-deck", "kh-seat-0"]
