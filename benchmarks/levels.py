"""How each level scores against the one below, and level 1 against `easy`. Any machine gets the same scores.

    python benchmarks/levels.py [GAME...] [--levels 1,2,3] [--games N] [--seed N]

It fails if an interval lies wholly outside the aim.
"""

import argparse
import math
import sys
import time

import spieltisch
from spieltisch.lab.arena import Contest
from spieltisch.playtest.estimates import Estimate
from spieltisch.playtest.playing import BotSpec

# Head to head, and short enough to play many.
OPTIONS = {
    "twilight": {"max_deals": 1},
    "detonator": {"players": 2, "max_turns": 60, "fewest_wins": True},
}
# By level. The highest think the longest.
GAMES = {1: 400, 2: 400, 3: 400, 4: 400, 5: 200, 6: 100}
AIM, FIRST_AIM = (0.6, 0.8), (0.0, 0.5)


def score(game_id: str, level: int, games: int, seed: int) -> Estimate:
    names = f"level-{level}", f"level-{level - 1}" if level > 1 else "easy"
    game = spieltisch.load(game_id, **OPTIONS.get(game_id, {}))
    contest = Contest(game, tuple(BotSpec(name, None, None) for name in names), games, seed)
    standing, began = contest.standing(), time.process_time()
    for number in range(contest.rotations):
        standing = contest.after(standing, contest.rotation(number))
    found = standing.shares.estimate()
    share = min(0.99, max(0.01, found.value))
    print(
        f"| {game_id} | {names[0]} | {names[1]} | {games} "
        f"| {100 * found.value:.0f}% ({100 * found.low:.0f} to {100 * found.high:.0f}) "
        f"| {400 * math.log10(share / (1 - share)):+.0f} | {time.process_time() - began:.0f} |",
        flush=True,
    )
    return found


def main() -> bool:
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", metavar="GAME", default=spieltisch.game_ids())
    parser.add_argument("--levels", type=lambda text: [*map(int, text.split(","))], default=[*GAMES])
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=1002)
    given, met = parser.parse_args(), True
    print("| game | bot | against | games | score | Elo | processor seconds |")
    for game_id in given.ids:
        for level in given.levels:
            found = score(game_id, level, given.games or GAMES[level], given.seed)
            low, high = AIM if level > 1 else FIRST_AIM
            met &= found.high >= low and found.low <= high
    return met


if __name__ == "__main__":
    sys.exit(not main())
