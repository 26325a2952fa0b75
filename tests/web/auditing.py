"""What a machine can find wrong with a page's accessibility."""

from axe_playwright_python.base import AXE_SCRIPT

# 400% zoom of a 1280 by 1024 window.
ZOOMED = {"viewport": {"width": 320, "height": 256}}

RUN_AXE = """async (options) => (await axe.run(options)).violations.flatMap((rule) =>
  rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))"""
# Preloading would insert style sheets, which the content security policy forbids.
OPTIONS = {"preload": False, "resultTypes": ["violations"]}
# All of axe's usual rules, and those of WCAG 2.2 AA that it leaves out unless asked.
EVERY_RULE = OPTIONS | {"rules": {"target-size": {"enabled": True}}}
COLOUR_RULES = OPTIONS | {"runOnly": ["color-contrast", "link-in-text-block"]}

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility() && !control.closest(".unseen"))
  .filter((control) => getComputedStyle(control).display !== "inline")
  .map((control) => control.closest("label") ?? control)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => `${control.offsetWidth}x${control.offsetHeight} ${control.outerHTML.slice(0, 120)}`)"""


def violations(page):
    """What axe-core reports on the page as it stands, in light and in dark colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for scheme, rules in (("dark", COLOUR_RULES), ("light", EVERY_RULE)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {fault}" for fault in page.evaluate(RUN_AXE, rules)]
    return found


def small_targets(page):
    """Controls under 44 px, other than links within a sentence."""
    return page.evaluate(SMALL_TARGETS)


def overflow(page):
    """By how many pixels the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
