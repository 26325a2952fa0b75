"""The engine's decks, as chance deals from them."""

from collections import Counter

import spieltisch


def first_odds(game, **options):
    """How many cards of each name the first card is drawn from."""
    odds = spieltisch.load(game, **options).new_state().odds()
    return Counter({step.split()[-1]: copies for step, copies in odds.items()})
