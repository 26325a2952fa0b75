"""The workshop's games, a short batch at a time. The page keeps the results, so any process can go on."""

from functools import lru_cache

from spieltisch.core.game import Game
from spieltisch.live.workers import Workers
from spieltisch.playtest.playing import BotSpec
from spieltisch.playtest.series import QUICK_EFFORT, Result, Series

GAMES = 200
MOST_DECISIONS = 5000
BATCH_SECONDS = 0.8
# For a batch's last game, on an engine that runs from source.
BATCH_LIMIT_SECONDS = 100.0


def series_of(game: Game, bot: str) -> list[Series]:
    return Series.both(game, BotSpec(bot, QUICK_EFFORT, None), most_decisions=MOST_DECISIONS)


@lru_cache(maxsize=128)
def _played(series: Series) -> dict[int, Result]:
    """By deal, what this process has had played. Above all it spares the printed game."""
    return {}


async def extend(workers: Workers, runs: dict[Series, list[Result]]) -> None:
    """Adds what is known already, and then a batch to the shortest run."""

    def catch_up() -> None:
        for series, results in runs.items():
            while result := _played(series).get(len(results)):
                results.append(result)

    catch_up()
    series = min(runs, key=lambda series: len(runs[series]))
    if deals := range(len(runs[series]), GAMES):
        batch = await workers.run_in_background(
            series.results, deals, BATCH_SECONDS, seconds=BATCH_LIMIT_SECONDS
        )
        _played(series).update(enumerate(batch, deals.start))
        catch_up()
