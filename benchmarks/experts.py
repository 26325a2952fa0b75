"""A bot of this installation against one of another, with each deal played from every side.

    python benchmarks/experts.py GAME --against OTHER/bin/python (--help lists its flags)

Each bot thinks in a process of its own, whose clock counts processor time. So a busy machine favours neither.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from statistics import NormalDist, fmean, stdev
from typing import Any

import spieltisch

OPTIONS: dict[str, dict[str, Any]] = {
    "twilight": {"max_deals": 1},
    "detonator": {"max_turns": 60, "fewest_wins": True},
}
REPORT_EVERY = 50


def serve() -> None:
    """Answers the steps since its last turn with a step. It uses only what every release offers."""
    time.monotonic = time.perf_counter = time.process_time
    game_id, options, name, budget = json.loads(input())
    game = spieltisch.load(game_id, **options)
    for line in sys.stdin:
        seed, steps = json.loads(line)
        if seed is not None:
            state, player = game.new_state(), spieltisch.bot(name, seed=seed, **budget)
        for step in steps:
            state.play(step)
        view, began = state.view(state.actor), time.process_time()
        print(json.dumps([player.choose(view), time.process_time() - began]), flush=True)


class Contestant:
    def __init__(self, python: str, game_id: str, options: dict[str, Any], bot: str, seconds: float) -> None:
        name, _, effort = bot.partition("@")
        budget = {"effort": int(effort)} if effort else {"seconds": seconds}
        self.process = subprocess.Popen(
            [python, __file__, "--serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        print(json.dumps([game_id, options, name, budget]), file=self.process.stdin)
        self.times: list[float] = []

    def begin(self, seed: int) -> None:
        self.seed: int | None = seed
        self.told = 0

    def choose(self, steps: list[str]) -> str:
        print(json.dumps([self.seed, steps[self.told :]]), file=self.process.stdin)
        self.seed, self.told = None, len(steps)
        assert self.process.stdout
        step, seconds = json.loads(self.process.stdout.readline())
        self.times.append(seconds)
        return str(step)


def share(
    game: spieltisch.Game, side: tuple[int, ...], ours: Contestant, theirs: Contestant, deal: str
) -> float:
    deck, state = random.Random(deal), game.new_state()
    for contestant in (ours, theirs):
        contestant.begin(random.Random(f"{deal} {side}").getrandbits(31))
    steps = state.play_chance(deck)
    while state.actor is not None:
        legal = state.legal_steps()
        steps.append(legal[0] if len(legal) == 1 else (ours if state.actor in side else theirs).choose(steps))
        state.play(steps[-1])
        steps += state.play_chance(deck)
    winning = [one for one in game.sides if one[0] in state.outcome.winners] or game.sides
    return (side in winning) / len(winning)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("game")
    parser.add_argument("--against", default=sys.executable, metavar="PYTHON")
    parser.add_argument("--bots", default="expert,expert", help="Ours and theirs, each NAME or NAME@EFFORT.")
    parser.add_argument("--options", type=json.loads, metavar="JSON")
    parser.add_argument("--seconds", type=float, nargs=2, default=(0.05, 0.05), metavar=("OURS", "THEIRS"))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1001)
    given = parser.parse_args()
    options = OPTIONS.get(given.game, {}) if given.options is None else given.options
    game, scores = spieltisch.load(given.game, **options), []
    pythons = sys.executable, given.against
    ours, theirs = (
        Contestant(python, given.game, options, bot, seconds)
        for python, bot, seconds in zip(pythons, given.bots.split(","), given.seconds, strict=True)
    )
    deals = max(2, -(-given.games // len(game.sides)))
    for deal in range(1, deals + 1):
        scores.append(fmean(share(game, side, ours, theirs, f"{given.seed} {deal}") for side in game.sides))
        if deal % REPORT_EVERY == 0 or deal == deals:
            mean, reach = fmean(scores), NormalDist().inv_cdf(0.975) * stdev(scores) / deal**0.5
            print(
                f"{deal * len(game.sides)} games: {mean:.1%} ({mean - reach:.1%} to {mean + reach:.1%}), "
                f"with {1000 * fmean(ours.times):.1f} against {1000 * fmean(theirs.times):.1f} ms a choice",
                flush=True,
            )


if __name__ == "__main__":
    serve() if "--serve" in sys.argv else main()
