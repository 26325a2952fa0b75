"""Draws the installed app's icons from the site's. Run it after changing that: python scripts/icons.py"""

import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parents[1] / "src" / "spieltisch" / "web" / "static"
ICON = (STATIC / "shared" / "icon.svg").read_text("utf-8")
GROUND = '<rect width="64" height="64" rx="15" fill="#1f5f4b"/>'


def edge_to_edge(margin: int) -> str:
    """For a system that cuts its own shape out of the square."""
    box = f"{-margin} {-margin} {64 + 2 * margin} {64 + 2 * margin}"
    ground = '<rect x="-32" y="-32" width="128" height="128" fill="#1f5f4b"/>'
    return ICON.replace("0 0 64 64", box).replace(GROUND, ground)


def silhouette() -> str:
    """Android's status bar shows only what is opaque."""
    cards = re.search(f"{GROUND}(.*)</svg>", ICON)[1].replace("#e9b949", "#999").replace("#b6402a", "#000")
    mask = f'<mask id="cards">{cards}</mask><rect width="64" height="64" fill="#fff" mask="url(#cards)"/>'
    return f'<svg viewBox="9 9 46 46">{mask}</svg>'


PICTURES = {
    "icon-192": ICON,
    "icon-512": ICON,
    "maskable-512": edge_to_edge(4),
    "apple-180": edge_to_edge(0),
    "badge-96": silhouette(),
}

with sync_playwright() as playwright:
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
    page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
    for name, picture in PICTURES.items():
        size = int(name.rpartition("-")[2])
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{picture}")
        page.screenshot(path=STATIC / "app" / f"{name}.png", omit_background=True)
