"""Variants that tests/games/test_variants.py takes through everything, and that the other suites draw from.

The first is also printed and served. Each must end within a few dozen decisions.
"""

VARIANTS = {
    "ordinary": {"cards": "s3=2 s2=2 pegasus=4 medusa=1 sirens=0 dionysus=0", "hand": 7},
    "smallest": {"cards": "all=0 s2=3", "hand": 3},
    "most-copies": {"cards": "all=0 s6=9 s2=9 pythia=9 medusa=6 dionysus=9", "hand": 12},
    "all-powers": {"cards": "all=1 s7=0 medusa=0 pegasus=3 pythia=3", "hand": 8, "recall": "pegasus"},
    "other-hand": {"hand": 12},
}
