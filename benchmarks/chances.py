"""Whether the chances of hints and reviews are honest, in games between experts. A few minutes a title.

    python benchmarks/chances.py [GAME...]

It fails unless positions rated 65 to 75% are won 60 to 80% of the time. Any machine gets the same.
"""

import random
import sys
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import spieltisch
from spieltisch.bots.expert import EXPERT, plays
from spieltisch.bots.ratings import ratings
from spieltisch.core.game import Game, View

GAMES = 200
# Few of its positions are clearly good or bad.
MORE_GAMES = {"detonator": 1500}
EFFORT = 30
# One decision in so many is rated, and of those one in so many twice.
RATED, TWICE = 12, 8
# Most games of Detonator between good players would not end.
SHORT_FORMS = {"detonator": {"max_turns": 200, "fewest_wins": True}}
BANDS = [(0, 15), (15, 25), (25, 35), (35, 45), (45, 55), (55, 65), (65, 75), (75, 85), (85, 101)]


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


def is_honest(game: Game) -> bool:
    errors: list[float] = []
    count = MORE_GAMES.get(game.id, GAMES)
    made = [forecast for number in range(count) for forecast in forecasts(game, number, errors)]
    print(f"{game.id}, {count} games\n  rated     mean  won  positions  in games")
    won = {}
    for low, high in BANDS:
        if band := [forecast for forecast in made if low <= 100 * forecast.chance < high]:
            games, chances, results = zip(*band, strict=True)
            won[low] = fmean(results)
            counts = f"{len(band):10} {len(set(games)):9}"
            print(f"  {low:2} to {min(high, 100):3} {fmean(chances):4.0%} {won[low]:4.0%} {counts}")
    spread, far = fmean(error**2 for error in errors) ** 0.5, sum(abs(error) > 3 for error in errors)
    print(f"  Rated again, {len(errors)} differences moved by {spread:.2f} of their noise, {far} by over 3.")
    return 0.6 <= won.get(65, 0) <= 0.8


if __name__ == "__main__":
    names = sys.argv[1:] or spieltisch.game_ids()
    verdicts = [is_honest(spieltisch.load(name, **SHORT_FORMS.get(name, {}))) for name in names]
    sys.exit(not all(verdicts))
