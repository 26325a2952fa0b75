"""How the levels play Detonator."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.games.detonator.rules.position import DetonatorPosition


class DetonatorLevels(Levels[DetonatorPosition]):
    table = (
        Level(0, forgets=0.6, overlooks=0.55),
        Level(0, forgets=0.45, overlooks=0.27),
        Level(0, forgets=0.15, overlooks=0.08),
        Level(0.4, forgets=0.05, overlooks=0.04),
        Level(5, forgets=0.02, overlooks=0.02),
        Level(70),
    )
