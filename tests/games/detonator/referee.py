"""Detonator for the suite that every game must pass, said again without the engine's events."""

from collections import Counter

from spieltisch.games.detonator.rules.cards import unpack
from tests.playing import copies

# Random games of at most this many steps reach every phase.
STEPS = 240
# Values to draw from, for options whose range is wide.
OPTIONS = {"max_turns": [2000, 100, 30, 1]}


def deck(game):
    faces = [*map(str, range(2, 11)), *"jqka"] if game.options["deck"] == "bridge" else map(str, range(1, 14))
    counts = copies(game, dict.fromkeys(faces, 4))
    return +Counter(dict(enumerate([*counts.values(), game.options["jokers"]])))


def census(position):
    """Every card, wherever it lies."""
    places = [position.stock, position.pile, *map(position.hand, range(4)), *map(position.reserve, range(4))]
    return Counter(rank for cards in places for rank in unpack(cards))


def glimpse(before, step, after, seat):
    """What a seat, or a spectator, gets to see of a step: the open cards, all sizes and its own hand."""
    verb = step.split()[0]
    sizes = [len(unpack(place(other))) for other in range(4) for place in (after.hand, after.reserve)]
    own_hand = None if seat is None else after.hand(seat)
    return verb if verb in ("deal", "draw") else step, after.pile, after.top, sizes, own_hand
