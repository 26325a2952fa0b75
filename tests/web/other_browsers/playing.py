"""Playing by the mouse, through a driver that knows only points and scripts."""

from contextlib import suppress

from spieltisch.text.protocol import KEY_COOKIE
from tests.web.fitting import MISFITS
from tests.web.other_browsers.drivers import until

PHONE, LAPTOP = (375, 667), (1280, 720)
WATCH = """(() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
})()"""
# The middles of those that a click would reach.
POINTS = """[...document.querySelectorAll(arguments[0])].flatMap((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  return width && each.contains(document.elementFromPoint(...point)) ? [point] : [];
})"""
STAGE = """[
  { ...document.getElementById("table").dataset },
  document.getElementById("board").dataset.picked,
  document.querySelectorAll("dialog[open], #go-on").length,
  location.search,
]"""
USABLE = ":is([data-step], [data-pick][aria-pressed=false]):not([aria-disabled=true])"
MOVES = f"[data-phase=deciding] #board {USABLE}, #go-on, #confirm[open] [value='1']"
# A click beside the board cuts the others' moves short.
TAUGHT = f"#table:not([data-phase=playing]) .hinted{USABLE}, [data-phase=playing] #progress"


def open_page(browser, url, size, ready="#table[data-live]"):
    browser.resize(*size)
    browser.go(url)
    watch(browser)
    browser.wait_for(ready)


def watch(browser):
    browser.evaluate(WATCH)


def sign_in(browser, server, secret):
    browser.go(f"{server.url}/review")
    browser.send("AddCookie", cookie={"name": KEY_COOKIE, "value": secret, "path": "/"})


def click(browser, selector):
    browser.click_at(*until(lambda: browser.evaluate(POINTS, selector))[0])


def clicks_to_the_end(browser, selector, rng):
    """Yields after each click, with its number. One that misses a moving card is made again after a while."""

    def next_points():
        over = browser.evaluate("document.getElementById('table').dataset.phase === 'over'")
        return "over" if over else browser.evaluate(POINTS, selector)

    for clicks in range(3000):
        if (points := until(next_points)) == "over":
            return
        before = browser.evaluate(STAGE)
        browser.click_at(*rng.choice(points))
        with suppress(TimeoutError):
            until(lambda before=before: browser.evaluate(STAGE) != before, seconds=3)
        yield clicks
    raise AssertionError("the clicks lead to no end")


def settle(browser, size):
    browser.resize(*size)
    until(lambda: browser.evaluate("document.getAnimations().every((each) => each.playState !== 'running')"))


def misfits(browser, size):
    settle(browser, size)
    return browser.evaluate(f"(() => {{ const check = \n{MISFITS}\n return check() }})()")


def errors(browser):
    return browser.evaluate("window.errors")
