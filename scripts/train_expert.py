"""Trains a built-in game's expert on, for all numbers of players at once, and overwrites its weights.

    python scripts/train_expert.py GAME MINUTES [--anew]

Until it ends the weights are in GAME.npz in the current folder, from where the same command goes on.
"""

import argparse
import pkgutil
import shutil
import time
from pathlib import Path
from typing import Any

import spieltisch
from spieltisch.training.trainer import Plan, Trainer

ONE_DEAL = {"max_deals": 1}
# Few long games of Detonator end between good players. Until the limit is near, these teach going out.
SHORT, LONG = ({"max_turns": turns, "fewest_wins": True} for turns in (60, 130))
CROWD = {"max_turns": 300}
# The first options get half of the decisions, and the others share the rest.
OPTIONS: dict[str, list[dict[str, Any]]] = {
    "twilight": [
        ONE_DEAL,
        {},
        {"players": 3},
        {"exact": True},
        {"players": 3, "fixed_teams": True, **ONE_DEAL},
        {},
        {"players": 3, **ONE_DEAL},
        {"players": 3, "new_moon_scores": True},
    ],
    "hera-and-zeus": [{}, {}, {"recall": "pegasus"}, {}, {"recall": "action"}],
    "detonator": [
        SHORT,
        {"players": 2, **SHORT},
        {"players": 4, **SHORT},
        LONG,
        {"players": 2, "jokers": 2, **LONG},
        {"players": 4, "deck": "numbers", **LONG},
        {"dump": "under", **LONG},
    ],
    "kafkas-halle": [
        {},
        {"players": 1, "max_turns": 100},
        {"players": 3, **CROWD},
        {"despair": True},
        {"players": 4, **CROWD},
        {},
        {"players": 1, "despair": True, "max_turns": 100},
        {"players": 3, "despair": True, **CROWD},
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("game", choices=OPTIONS)
    parser.add_argument("minutes", type=float, help="Of processor time.")
    parser.add_argument("--anew", action="store_true", help="Do not begin with today's weights.")
    given = parser.parse_args()
    game, *others = (spieltisch.load(given.game, **options) for options in OPTIONS[given.game])
    shipped, output = pkgutil.resolve_name(str(game.title.expert)).file, Path(f"{given.game}.npz")
    plan = Plan(game, 60 * given.minutes, output, start=None if given.anew else shipped, others=tuple(others))
    points = 0
    for about in Trainer(plan, time.process_time).run():
        if len(about.curve) > points:
            points = len(about.curve)
            print(f"{about.decisions:,} decisions: {about.curve[-1].score:.0%} against easy", flush=True)
    shutil.move(output, shipped)


if __name__ == "__main__":
    main()
