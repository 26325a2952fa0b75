"""How the levels play Hera and Zeus."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.games.hera_and_zeus.bots.heuristics import WASTE, Ranking, rate_steps
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition


class HeraLevels(Levels[HeraPosition]):
    table = (
        Level(0, forgets=0.6, overlooks=0.72),
        Level(0, forgets=0.46, overlooks=0.42),
        Level(0, forgets=0.25, overlooks=0.21),
        Level(0, forgets=0.11, overlooks=0.08),
        Level(2, forgets=0.03, overlooks=0.02),
        Level(60),
    )

    def plausible(self, position: HeraPosition) -> list[int]:
        """Those that the rules of thumb think of, unless they throw a card away or lay the hostage open."""
        ranking = Ranking(position, None, 0)
        rate_steps(position, ranking)
        return [action for action, merit in (ranking.merits or {}).items() if merit > WASTE]
