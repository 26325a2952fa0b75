"""The positions at which each board is measured. A game takes part by having a module here.

Its POSITIONS maps a name to a function that returns a state. The seat that is to act looks at it.
"""

import importlib
import pkgutil

import spieltisch
from tests.web.browsing import live
from tests.web.fitting import LONG_NAMES, SMALL_PHONE

SCREENS = {
    module.name.replace("_", "-"): importlib.import_module(f"{__name__}.{module.name}").POSITIONS
    for module in pkgutil.iter_modules(__path__)
}
assert set(SCREENS) <= set(spieltisch.game_ids())


def seated(server, visit, state, seat, language="de"):
    """Among people with long names, and with the lesson on offer."""
    players = state.game.players
    url, secrets = server.prepare(state, ["human"] * players, LONG_NAMES[:players])
    page = live(visit(url, secrets[seat], locale=language, **SMALL_PHONE))
    page.evaluate("document.getElementById('go-on')?.click()")
    return page


def keep_waiting(page):
    """Shows the notice that another person takes too long."""
    page.evaluate("import('/static/board/state.js').then(({ shown }) => (shown.waiting_since -= 1000))")
    page.wait_for_selector("#wait [data-after]")
