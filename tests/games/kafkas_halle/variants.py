"""Variants that tests/games/test_variants.py takes through everything, and that the other suites draw from.

The first is also printed and served. Each must end within a few dozen decisions.
"""

EMPTY = {"blocks": "", "light": "", "dark": ""}
ALL_BUT_THE_CORNERS = " ".join(
    file + rank for rank in "12345678" for file in "abcdefgh" if file not in "ah" or rank not in "18"
)

VARIANTS = {
    "ordinary": {
        "cards": "left=6 swap=0",
        "hand": 5,
        "actions": 3,
        "blocks": "c3 f6 d1",
        "light": "b2-b3",
        "dark": "c1-c2 e4-f4",
        "max_turns": 5,
    },
    "smallest": {"players": 1, "cards": "all=0 left=1 dark=1", "hand": 1, "actions": 1, "max_turns": 9}
    | EMPTY,
    "largest": {
        "players": 4,
        "cards": "all=4 pull=6",
        "hand": 6,
        "actions": 4,
        "despair": True,
        "max_turns": 2,
    },
    "walled-in": EMPTY | {"blocks": ALL_BUT_THE_CORNERS, "cards": "run-up=7", "max_turns": 5},
}
