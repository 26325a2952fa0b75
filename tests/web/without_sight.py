"""A player who has the keyboard and the accessibility tree, and neither the screen nor live regions."""

import re

from spieltisch.text.words import Words
from tests.web.browsing import command_of, version

MOST_STOPS = 120
HAS_FOCUS = "document.querySelector(':focus:not([aria-hidden=true], [aria-hidden=true] *)') !== null"
ENABLED_BUTTON = re.compile(r"""- '?button "((?:[^"\\]|\\.)*)"(?! \[(?:disabled|pressed))""")


class BlindPlayer:
    def __init__(self, page, language, rng):
        self.page, self.rng, self.say = page, rng, Words(language).say
        page.evaluate("for (const region of document.querySelectorAll('[aria-live]')) region.remove()")

    def focused(self):
        focus = self.page.locator(":focus")
        return focus.aria_snapshot().partition("\n")[0] if focus.count() else ""

    def tab_to(self, text, key="Tab"):
        for _ in range(MOST_STOPS):
            if text in self.focused():
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {text}")

    def send(self, text):
        self.page.keyboard.insert_text(text)
        with command_of(self.page) as command:
            self.page.keyboard.press("Enter")
        return command["reply"]

    def finish(self, decide):
        """Returns how many decisions that took."""
        for decisions in range(200):
            self.page.wait_for_selector("#table:is([data-phase=deciding], [data-phase=over])")
            if self.page.get_by_role("button", name=self.say("Rematch")).count():
                return decisions
            before = version(self.page)
            decide()
            self.page.wait_for_selector(f"#table:not([data-version='{before}'])")
            # In one look, since a bot's move may replace the focused element between two.
            assert self.page.evaluate(HAS_FOCUS), "the focus is lost"
        raise AssertionError("the game does not end")

    def press_buttons(self):
        table = self.page.get_by_role("region", name=self.say("The table"), exact=True)
        before = version(self.page)
        while version(self.page) == before:
            offered = ENABLED_BUTTON.findall(table.aria_snapshot())
            # After a pick the focus is on the first of its targets.
            here = ENABLED_BUTTON.findall(self.focused())
            wanted = here[0] if here and here[0] in offered else self.rng.choice(offered)
            self.tab_to(f'button "{wanted}"', "Tab" if self._lies_ahead(table, wanted) else "Shift+Tab")
            staged = self.page.get_attribute(":focus", "aria-pressed")
            self.page.keyboard.press("Enter")
            if not staged:
                self.page.wait_for_selector(f"#table:not([data-version='{before}']), dialog[open]")
                if self.page.get_by_role("dialog").count():
                    self.tab_to(f'button "{self.say("yes").capitalize()}"', "Shift+Tab")
                    self.page.keyboard.press("Enter")
                return
            if self.page.get_attribute(":focus", "aria-pressed") == "true":
                self.page.keyboard.press("Shift+Tab")

    def _lies_ahead(self, table, name):
        tree = table.aria_snapshot()
        return tree.find(self.focused().removesuffix(":")) < tree.find(f'button "{name}"')

    def type_commands(self):
        """Asks for the moves, and types the words of one."""
        self.tab_to("textbox")
        reply = self.send(self.say("moves"))
        while "taken" not in reply:
            answer = self.page.get_by_role("group", name=self.say("The last answer"))
            answer.get_by_text(reply["lines"][0], exact=True).wait_for()
            if "1 {}, 2 {}".format(self.say("yes"), self.say("no")) in self.focused():
                reply = self.send(self.say("yes"))
                continue
            lines = answer.get_by_role("paragraph").all_inner_texts()
            number, words = self.rng.choice(re.findall(r"^(\d+)\. (.+?)(?: \(.*)?$", "\n".join(lines), re.M))
            reply = self.send(number if words.endswith("...") else words)
            assert "refused" not in reply, words
