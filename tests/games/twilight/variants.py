"""Variants that tests/games/test_variants.py takes through everything, and that the other suites draw from.

The first is also printed and served. Each must end within a few dozen decisions.
"""

VARIANTS = {
    "ordinary": {"cards": "all=0 purgatory=1 priest=1 novice=1 4=1 7=1 temple=1", "max_deals": 1},
    "smallest": {"cards": "all=0 purgatory=1 altar=1", "max_deals": 3},
    "no-sanctuary": {"players": 3, "cards": "all=0 hierarch=1 3=1 5=1 6=1", "max_deals": 2},
    "no-purgatory": {"players": 3, "fixed_teams": True, "cards": "purgatory=0 3=0", "target": 1},
}
