"""Drawing a hall of Kafkas Halle in the workshop."""

from playwright.sync_api import expect

from tests.web.auditing import violations
from tests.web.fitting import SMALL_PHONE

EMPTY = "/workshop/kafkas-halle?blocks=&light=&dark="


def square(page, name):
    return page.locator(f"#kh-editor button[value={name}]")


def test_a_hall_is_drawn_by_touch_and_its_faults_show_at_once(server, visit):
    page = visit(server.url + EMPTY, **SMALL_PHONE)
    assert min(square(page, "b1").bounding_box()[side] for side in ("width", "height")) >= 44
    square(page, "a1").tap()
    expect(square(page, "a1")).to_have_accessible_name("a1, corner, block, not allowed")
    expect(page.locator("#notice")).to_contain_text("a1 is covered")
    for name in ("a1", "a2", "b1"):
        square(page, name).tap()
    expect(page.locator("#notice")).to_contain_text("Only a leap")
    page.get_by_role("radio", name="Dark barrier").tap()
    for name in ("b2", "b1"):
        square(page, name).tap()
    expect(page.locator("#notice")).to_contain_text("covered twice, but b1")
    assert not violations(page)


def test_a_hall_is_drawn_by_pointer_and_keyboard_and_then_played(server, visit):
    page = visit(server.url + EMPTY)
    page.get_by_label("Draw the same for the opposite player").check()
    square(page, "b3").drag_to(square(page, "d3"))
    page.get_by_role("radio", name="Light barrier").check()
    square(page, "c3").focus()
    for key in ("Delete", "ArrowDown", "Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Placed: light barrier c2-d2, light barrier e7-f7.")
    square(page, "c2").drag_to(square(page, "c1"))
    expect(square(page, "f8")).to_have_accessible_name("f8, light barrier f7-f8")
    page.wait_for_url("**?blocks=b3+d3+e6+g6&light=c1-c2+f7-f8&dark=")
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".kh-block")).to_have_count(4)
    expect(page.locator(".kh-barrier.kh-askew")).to_have_count(2)
