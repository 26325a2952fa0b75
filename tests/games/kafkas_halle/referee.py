"""Kafkas Halle for the suite that every game must pass, said again without the engine's events."""

from collections import Counter

from spieltisch.games.kafkas_halle.rules.cards import NAMES, cards_in
from spieltisch.games.kafkas_halle.rules.position import TRADING
from tests.playing import copies

# Random games of at most this many steps reach every phase, and two or three reshuffles.
STEPS = 260
# Values to draw from, for options whose range is wide.
OPTIONS = {"max_turns": [1, 12, 1000, 100_000]}

COPIES = {
    4: "left right back clockwise anticlockwise extra",
    3: "forward run-up light dark",
    2: "half-turn pull swap veto-move veto-turn veto-push veto-manipulate",
}


def deck(game):
    return +Counter(copies(game, {name: n for n, names in COPIES.items() for name in names.split()}))


def names_in(heap):
    return [NAMES[card] for card in cards_in(heap)]


def census(position):
    """Every card, wherever it lies."""
    heaps = [position.deck, position.discards, *map(position.hand, range(4))]
    return Counter(name for heap in heaps for name in names_in(heap))


def glimpse(before, step, after, seat):
    """What a seat, or a spectator, gets to see of a step, beyond what follows from earlier glimpses."""
    verb = step.split()[0]
    hidden = (verb == "card" and seat != before.drawer) or (
        verb == "trade" and seat not in (before.player, before.target)
    )
    handed_in = before.hand(before.actor) if verb == "redraw" else None
    shown = after.hand(after.target) if after.phase == TRADING and seat == after.player else None
    return verb if hidden else step, handed_in, shown
