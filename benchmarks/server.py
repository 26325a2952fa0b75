"""How fast the server acknowledges a step, early and late in a game, and how much the first page weighs.

From the repository's root: python -m benchmarks.server
"""

import random
import statistics
import tempfile
import time

import httpx2
from playwright.sync_api import sync_playwright

import spieltisch
from tests.playing import random_state
from tests.web.browsing import launch, live, open_page
from tests.web.calling import bearer
from tests.web.serving import Server

LONG_GAMES = {"twilight": {"target": 10_000}, "detonator": {"players": 2}, "kafkas-halle": {}}
EARLY, LATE = 20, 2000
STEPS = 400
TABLES = 10


def running_after(game, steps):
    """States that have a seat to act."""
    for seed in range(10_000):
        state = random_state(game, seed, steps)
        state.play_chance(random.Random(seed))
        if state.actor is not None:
            yield state


def step_times(server, http, state, rng):
    """Seconds from sending each step to its 200. With one token for all, a reply has the next steps."""
    seats = range(state.game.players)
    url, secrets = server.prepare(state, ["human" for _ in seats], shared=seats)
    path, token = url.replace("/tables", "/api/tables"), bearer(secrets[0])
    table = http.get(path, headers=token).json()
    while table["legal"]:
        step = {"version": table["version"], "step": rng.choice(table["legal"])}
        began = time.perf_counter()
        reply = http.post(f"{path}/steps", json=step, headers=token).raise_for_status()
        yield time.perf_counter() - began
        table = reply.json()


def acknowledgement(server, http, game):
    """Medians in ms. Early and late steps alternate, so that both meet the same machine."""
    rng, times = random.Random(1), ([], [])
    for _, *states in zip(range(TABLES), running_after(game, EARLY), running_after(game, LATE), strict=False):
        tables = [step_times(server, http, state, rng) for state in states]
        for _, *pair in zip(range(STEPS // TABLES), *tables, strict=False):
            for kept, seconds in zip(times, pair, strict=True):
                kept.append(seconds)
    return [1000 * statistics.median(kept) for kept in times]


def weight(page):
    """Kilobytes of the page and all that it loaded, before compression."""
    page.wait_for_load_state("load")
    entries = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    return page.evaluate(f"{entries}.reduce((sum, entry) => sum + entry.decodedBodySize, 0)") / 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        try:
            with httpx2.Client(trust_env=False) as http:
                for game_id, options in LONG_GAMES.items():
                    early, late = acknowledgement(server, http, spieltisch.load(game_id, **options))
                    ratio = f"{late / early:.2f} times"
                    print(f"{game_id}: {early:.1f} ms at step {EARLY}, {late:.1f} ms at {LATE} ({ratio})")
            with sync_playwright() as playwright:
                browser = launch(playwright)
                print(f"lobby: {weight(open_page(browser, server.url)):.0f} KB")
                for game in map(spieltisch.load, spieltisch.game_ids()):
                    state = next(running_after(game, EARLY))
                    url, secrets = server.prepare(state, ["human"] * game.players)
                    page = live(open_page(browser, url, secrets[state.actor]))
                    print(f"{game.id} table: {weight(page):.0f} KB")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
