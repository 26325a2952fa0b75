"""Whether a page fits its window: no scrolling, and all that is needed to play in sight."""

from pathlib import Path

SIZES = [(375, 667), (375, 550), (360, 740), (667, 375), (768, 1024), (1280, 720), (1366, 768)]
SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# Each is as long as a name may be.
LONG_NAMES = [
    "Maximiliane von Hohenems",
    "Wolfgang-Amadeus Brandau",
    "Bartholomäus Winterstein",
    "Annegretchristianedorota",
    "Konstantin Morgenschweis",
    "Friederike Wunderlichová",
]

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")


def resize(page, width, height):
    """A board follows the new size only just before the next frame is painted."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")


def misfits(page):
    """At the page's present size, also after each pick that the board offers."""
    return page.evaluate(MISFITS)


def misfits_at_all_sizes(page):
    found = []
    for size in SIZES:
        resize(page, *size)
        found += [f"{size[0]}x{size[1]}: {fault}" for fault in misfits(page)]
    return found
