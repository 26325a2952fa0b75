"""Chromium, as a player's browser."""

import contextlib
import math
import shutil
import time

from spieltisch.text.protocol import KEY_COOKIE
from tests.web.fitting import misfits

# A name for this machine that the browser does not trust as it trusts localhost.
FAR_AWAY = "games.example"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
RESTING = "#table:is([data-phase=deciding], [data-phase=over])"
DOUBLE_TAP_SECONDS = 0.4
# Only a failing test waits so long. Playwright's own five seconds are too few on a busy machine.
PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Each new window would load the address bar's pop-ups as pages, which costs as much as one of ours.
# The flag replaces Playwright's own, so the other lines repeat that. They keep Chromium off the network.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "LensOverlay", "MediaRouter"),
    *("Translate", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]
# Notes each command and its reply, whether they go over the socket or in a request.
OVERHEAR = """() => {
  const [send, request] = [WebSocket.prototype.send, fetch];
  if (!window.commands) {
    WebSocket.prototype.send = function (text) {
      const command = { sent: JSON.parse(text) };
      if ("text" in command.sent) commands.push(command);
      this.addEventListener("message", ({ data }) => { command.reply ??= JSON.parse(data).reply });
      send.call(this, text);
    };
    window.fetch = async (path, options) => {
      if (!String(path).endsWith("/command")) return request(path, options);
      const command = { sent: JSON.parse(options.body) };
      commands.push(command);
      const response = await request(path, options);
      command.reply = await response.clone().json();
      return response;
    };
  }
  window.commands = [];
}"""
# It stands in for the browser's WebSocket, which a proxy refuses.
NO_SOCKETS = (
    "window.WebSocket = class { constructor() { setTimeout(() => this.onclose({ code: 1006 })) } close() {} }"
)


def launch(playwright, *arguments, **options):
    """The system's Chromium if there is one, else Playwright's own."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    network = ["--no-proxy-server", f"--host-resolver-rules=MAP {FAR_AWAY} 127.0.0.1"]
    flags = [*network, f"--disable-features={','.join(UNWANTED)}", *arguments]
    return playwright.chromium.launch(executable_path=found, args=flags, **options)


def open_page(browser, url, secret=None, **device):
    """A page in a browser of its own. `page.errors` gathers what goes wrong in its console."""
    context = browser.new_context(**DESKTOP | device)
    context.set_default_timeout(PATIENCE_MS)
    if secret:
        context.add_cookies([{"name": KEY_COOKIE, "value": secret, "domain": "127.0.0.1", "path": "/"}])
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type in ("error", "warning") and page.errors.append(line.text))
    page.goto(url)
    return page


def live(page):
    """Waits until the table's socket has brought its first news."""
    page.wait_for_selector("#table[data-live]")
    return page


def without_sockets(page):
    """From now on it polls, and sends its commands as requests."""
    page.add_init_script(NO_SOCKETS)
    page.reload()
    return live(page)


@contextlib.contextmanager
def command_of(page):
    """Afterwards the dictionary has what was `sent`, and its `reply`."""
    page.evaluate(OVERHEAR)
    command = {}
    yield command
    command |= page.wait_for_function("() => commands.find(({ reply }) => reply)").json_value()


def version(page):
    return int(page.get_attribute("#table", "data-version"))


def type_command(page, text):
    page.fill("#command-field", text)
    page.press("#command-field", "Enter")


def open_sheet(page):
    """On a phone, where log, chat and commands lie in it."""
    page.click("#sheet-toggle[aria-expanded=false]")


def tap(control):
    """Where it is, without scrolling, and late enough not to be half of a double tap."""
    page, box = control.page, control.bounding_box()
    point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    last, when = getattr(page, "last_tap", ((-99, -99), 0))
    if math.dist(point, last) < 30:
        time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
    page.touchscreen.tap(*point)
    page.last_tap = point, time.monotonic()


def click_a_step(page, rng, press=lambda control: control.click()):
    """Take a step by clicking on the board alone, through whatever picks it needs."""
    before = version(page)
    usable = "visible=true"
    for _ in range(200):
        steps = page.locator("#board [data-step]:not([aria-disabled=true])").locator(usable)
        picks = page.locator("#board [data-pick][aria-pressed=false]:not([aria-disabled=true])").locator(
            usable
        )
        step_count, pick_count = steps.count(), picks.count()
        if pick_count and (not step_count or rng.random() < 0.4):
            press(picks.nth(rng.randrange(pick_count)))
            continue
        press(steps.nth(rng.randrange(step_count)))
        page.wait_for_selector(f"#table:not([data-version='{before}']), #confirm[open]")
        if page.is_visible("#confirm"):
            press(page.locator("#confirm [value='1']"))
            page.wait_for_selector(f"#table:not([data-version='{before}'])")
        return
    raise AssertionError("the board offers no step")


def play_to_the_end(page, rng):
    while True:
        page.wait_for_selector(RESTING)
        if page.get_attribute("#table", "data-phase") == "over":
            return
        click_a_step(page, rng)


def tap_to_the_end(page, rng):
    """Returns the number of decisions, before each of which the page must fit."""
    decisions = 0
    while page.wait_for_selector(RESTING).get_attribute("data-phase") != "over":
        assert misfits(page) == []
        click_a_step(page, rng, tap)
        decisions += 1
    return decisions
