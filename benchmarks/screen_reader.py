"""Joins a table of each game and plays some turns with Orca, and prints what it speaks and brailles.

It needs Debian's orca, xvfb and xdotool. From the repository's root:
python -m benchmarks.screen_reader [LANGUAGE [GAME]...]
"""

import sys
import tempfile

import httpx2
from playwright.sync_api import sync_playwright

import spieltisch
from spieltisch.text.words import Words
from tests.web.browsing import command_of, launch, live, open_page, version
from tests.web.calling import Remote
from tests.web.orca import orca_running
from tests.web.serving import Server

TURNS = 2
PATIENCE_MS = 60_000
MOVES = "#board button:not([aria-disabled=true], [aria-pressed=true])"
ONE_AHEAD = """(moves) => [...document.querySelectorAll(moves)].some((move) => move.offsetParent &&
  document.activeElement.compareDocumentPosition(move) & Node.DOCUMENT_POSITION_FOLLOWING)"""


class Listener:
    def __init__(self, orca, page, language):
        self.orca, self.page, self.say = orca, page, Words(language).say
        page.set_default_timeout(PATIENCE_MS)

    def tell(self, cause, output):
        spoken = " | ".join(text for kind, text in output if kind == "speech")
        brailled = [text for kind, text in output if kind == "braille" and text]
        print(
            f"{cause:>10}  {spoken}",
            *(f"{'braille':>10}  {text}" for text in brailled[-1:]),
            sep="\n",
            flush=True,
        )

    def press(self, key):
        self.tell(key, self.orca.press(key))

    def tab_to(self, selector, key="Tab"):
        for _ in range(40):
            if self.page.locator(selector).count():
                return
            self.press(key)
        raise RuntimeError(f"{key} does not reach {selector}")

    def enter(self, line):
        self.orca.type(line)
        with command_of(self.page) as command:
            output = self.orca.press("Return")
        self.tell(line, output + self.orca.listen())
        return command["reply"]

    def wait_for_turn(self, before):
        self.page.wait_for_selector(f"#table[data-phase=deciding]:not([data-version='{before}'])")
        self.tell("(waits)", self.orca.listen())

    def join(self):
        self.orca.attend(self.page)
        self.tell("(opens)", self.orca.listen())
        self.tab_to("[name=text]:focus")
        self.orca.type("Anna")
        self.press("Return")
        live(self.page)
        self.wait_for_turn(0)

    def play_by_buttons(self):
        before = version(self.page)
        while version(self.page) == before:
            if self.page.locator("#confirm[open]").count():
                self.press("shift+Tab")
            else:
                self.tab_to(f"{MOVES}:focus", "Tab" if self.page.evaluate(ONE_AHEAD, MOVES) else "shift+Tab")
            self.press("Return")
        self.wait_for_turn(before)

    def play_by_typing(self):
        before, reply = version(self.page), self.enter(self.say("moves"))
        while "taken" not in reply:
            reply = self.enter("1")
        self.wait_for_turn(before)

    def play(self):
        self.join()
        for _ in range(4):
            self.press("h")
        for _ in range(TURNS):
            self.play_by_buttons()
        # Orca stays in browse mode after its own jump to a field, and leaves it for one that Tab reaches.
        for key in ("e", "Tab", "shift+Tab"):
            self.press(key)
        for _ in range(TURNS):
            self.play_by_typing()
        for word in ("last", "hint"):
            self.enter(self.say(word))
        self.tab_to("#answer:focus")
        self.press("Down")


def main(language="en", *game_ids):
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        orca_running(folder) as orca,
    ):
        server = Server(folder)
        try:
            browser = launch(
                playwright, "--force-renderer-accessibility", headless=False, env=orca.environment
            )
            for game in map(spieltisch.load, game_ids or spieltisch.game_ids()):
                print(f"\n{game.id}")
                with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as http:
                    table = Remote(http, game.id, ["open", *["easy"] * (game.players - 1)])
                page = open_page(
                    browser, f"{server.url}/tables/{table.id}/join#{table.invitation}", locale=language
                )
                Listener(orca, page, language).play()
                page.context.close()
        finally:
            server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
