"""How the levels play Detonator."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.games.detonator.rules.position import DetonatorPosition


class DetonatorLevels(Levels[DetonatorPosition]):
    table = (
        Level(0, forgets=0.6, overlooks=0.65),
        Level(0, forgets=0.5, overlooks=0.38),
        Level(0, forgets=0.35, overlooks=0.19),
        Level(0, forgets=0.12, overlooks=0.06),
        Level(2, forgets=0.03, overlooks=0.02),
        Level(50),
    )
