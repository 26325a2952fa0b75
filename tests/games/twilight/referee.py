"""Twilight for the suite that every game must pass, said again without the engine's events."""

from collections import Counter

from spieltisch.core.bits import listed
from spieltisch.games.twilight.rules.cards import FACES
from tests.playing import copies

# Random games of at most this many steps reach every phase.
STEPS = 200
# Values to draw from, for options whose range is wide.
OPTIONS = {"target": [1, 60, 1000], "max_deals": [1, 2, 100]}


def deck(game):
    counts = copies(game, {name: 1 for name, *_ in FACES})
    return Counter(card for card, n in enumerate([*counts.values()] * 2) if n)


def census(position):
    """Every card, wherever it lies."""
    places = [position.deck, position.trick, position.waiting, position.moon_taken, position.sun_taken]
    return Counter(card for cards in [*places, *map(position.hand, range(4))] for card in listed(cards))


def glimpse(before, step, after, seat):
    """What a seat, or a spectator, gets to see of a step, beyond what follows from earlier glimpses."""
    if not step.startswith("deal"):
        return step
    lies_open = before.seats == 3 and before.turn == 2
    return step if lies_open or before.match.seat_at(before.turn, before.deal) == seat else step.split("-")[0]
