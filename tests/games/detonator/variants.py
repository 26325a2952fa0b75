"""Variants that tests/games/test_variants.py takes through everything, and that the other suites draw from.

The first is also printed and served. Each must end within a few dozen decisions.
"""

VARIANTS = {
    "ordinary": {"cards": "2=0 3=2 k=3", "hand": 7, "fuse": 3, "jokers": 1, "max_turns": 40},
    "smallest": {"players": 2, "cards": "all=0 7=3", "hand": 1, "fuse": 1, "dump": "under"},
    "largest": {"players": 4, "jokers": 1, "hand": 13, "fuse": 9, "max_turns": 30, "fewest_wins": True},
    "short-fuse": {"players": 3, "cards": "all=1 7=4", "hand": 3, "fuse": 1, "max_turns": 40},
    "high-cards": {"players": 2, "deck": "numbers", "cards": "all=0 11=4 13=4", "hand": 2, "max_turns": 30},
    "other-hand": {"players": 2, "hand": 2, "max_turns": 20},
}
