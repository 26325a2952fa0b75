"""How the levels play Hera and Zeus."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.games.hera_and_zeus.bots.heuristics import WASTE, Ranking, rate_steps
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition


class HeraLevels(Levels[HeraPosition]):
    table = (
        Level(0, forgets=0.6, overlooks=0.72),
        Level(0, forgets=0.5, overlooks=0.45),
        Level(0, forgets=0.27, overlooks=0.22),
        Level(0, forgets=0.09, overlooks=0.07),
        Level(5, forgets=0.03, overlooks=0.02),
        Level(110),
    )

    def plausible(self, position: HeraPosition) -> list[int]:
        """Those that the rules of thumb think of, unless they throw a card away or lay the hostage open."""
        ranking = Ranking(position, None, 0)
        rate_steps(position, ranking)
        return [action for action, merit in (ranking.merits or {}).items() if merit > WASTE]
