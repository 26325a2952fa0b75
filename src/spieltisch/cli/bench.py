import json

from spieltisch import _build
from spieltisch.bots.speed import simulations_per_second, steps_per_second
from spieltisch.cli.common import Json
from spieltisch.core.registry import game_ids, load

SECONDS_EACH = 1.0


def bench(as_json: Json = False) -> None:
    """Measure the engine's speed on one core."""
    compiled = _build.WHY_INTERPRETED is None
    speeds = {
        game.id: {
            "steps_per_second": round(steps_per_second(game, SECONDS_EACH)),
            "simulations_per_second": round(simulations_per_second(game, SECONDS_EACH)),
        }
        for game in map(load, game_ids())
    }
    if as_json:
        print(json.dumps({"compiled": compiled, "games": speeds}))
        return
    print(f"{'compiled' if compiled else 'interpreted':<16}{'random steps/s':>16}{'simulations/s':>16}")
    for game, speed in speeds.items():
        print(f"{game:<16}{speed['steps_per_second']:>16,}{speed['simulations_per_second']:>16,}")
