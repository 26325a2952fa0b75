"""The house variant that ends by itself, also between strong players. docs/findings.md has the study."""

from spieltisch.core.options import Options


def pocket(players: int) -> Options:
    """Two suits from 4 to ace. Nearly all of the 22 cards are dealt to three or four players."""
    return {"cards": "all=2 2=0 3=0", "hand": 5 if players == 4 else 7, "fuse": 9}
