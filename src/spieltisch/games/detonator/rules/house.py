"""The house variant that ends by itself, also between strong players. docs/findings.md has the study."""

from spieltisch.core.options import Options


def pocket(players: int) -> Options:
    """Two suits from 4 to ace. Four players finish with the printed fuse; fewer need a longer one."""
    numbers = {"hand": 5} if players == 4 else {"hand": 7, "fuse": 9}
    return {"cards": "all=2 2=0 3=0", **numbers}
