"""Whether the chances of hints and reviews are honest, in games between experts. A few minutes a title.

    python benchmarks/chances.py [GAME...]

It fails if a band is won more than five points off its rating, beyond doubt. Any machine gets the same.
"""

import math
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import spieltisch
from spieltisch.bots.expert import EXPERT, plays
from spieltisch.bots.ratings import ratings
from spieltisch.core.game import Game, View

GAMES = {"twilight": 200, "hera-and-zeus": 600, "detonator": 1800, "kafkas-halle": 300}
EFFORT = 30
# One decision in so many is rated, and of those one in so many twice.
RATED, TWICE = 12, 8
# Most games of Detonator between good players would not end.
SHORT_FORMS = {"detonator": {"max_turns": 100, "fewest_wins": True}}
BANDS, TOLERANCE = 5, 0.05


class Forecast(NamedTuple):
    game: int
    chance: float
    won: float


def strays(view: View) -> Iterator[float]:
    """How far a rival's distance from the first step moves with another seed, in units of its noise."""
    first, *rivals = ratings(view, seed=1, effort=EFFORT)
    again = ratings(view, seed=2, effort=EFFORT, also=[rival.step for rival in rivals])
    by_step = {rating.step: rating for rating in again}
    for rival in rivals if again[0].step == first.step else []:
        twin = by_step[rival.step]
        moved = (first.chance - rival.chance) - (again[0].chance - twin.chance)
        yield moved / (rival.noise**2 + twin.noise**2) ** 0.5


def forecasts(game: Game, number: int, errors: list[float]) -> list[Forecast]:
    """Play one game, and rate some of its decisions for their actors."""
    rng, state, rated = random.Random(f"chances {number}"), game.new_state(), []
    player = spieltisch.bot(EXPERT if plays(EXPERT, game.title) else "search", seed=number, effort=EFFORT)
    state.play_chance(rng)
    while state.actor is not None:
        view = state.view(state.actor)
        if rng.randrange(RATED) == 0:
            rated.append((state.actor, ratings(view, seed=number, effort=EFFORT)[0].chance))
            if rng.randrange(TWICE) == 0:
                errors += strays(view)
        state.play(player.choose(view))
        state.play_chance(rng)
    winners = state.outcome.winners
    return [Forecast(number, chance, float(seat in winners)) for seat, chance in rated]


def bias(band: list[Forecast]) -> tuple[float, float]:
    """How much more often it is won than rated, and the reach of the 95% interval. A game counts as one."""
    mean, by_game = fmean(forecast.won - forecast.chance for forecast in band), defaultdict[int, float](float)
    for forecast in band:
        by_game[forecast.game] += forecast.won - forecast.chance - mean
    return mean, 1.96 * math.hypot(*by_game.values()) / len(band)


def is_honest(game: Game) -> bool:
    errors: list[float] = []
    count, bands = GAMES.get(game.id, 200), defaultdict[int, list[Forecast]](list)
    for number in range(count):
        for forecast in forecasts(game, number, errors):
            bands[min(BANDS - 1, int(BANDS * forecast.chance))].append(forecast)
    print(f"{game.id}, {count} games")
    for _, band in sorted(bands.items()):
        _, chances, results = zip(*band, strict=True)
        print(f"  {len(band):5} rated {fmean(chances):4.0%}, won {fmean(results):4.0%} ± {bias(band)[1]:.0%}")
    spread, far = fmean(error**2 for error in errors) ** 0.5, sum(abs(error) > 3 for error in errors)
    print(f"  Rated again, {len(errors)} differences moved by {spread:.2f} of their noise, {far} by over 3.")
    return all(abs(mean) - reach <= TOLERANCE for mean, reach in map(bias, bands.values()))


if __name__ == "__main__":
    names = sys.argv[1:] or spieltisch.game_ids()
    verdicts = [is_honest(spieltisch.load(name, **SHORT_FORMS.get(name, {}))) for name in names]
    sys.exit(not all(verdicts))
