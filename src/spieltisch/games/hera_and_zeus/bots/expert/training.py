"""Makes the expert's weights again: python -m spieltisch.games.hera_and_zeus.bots.expert.training"""

import zlib
from collections import Counter
from pathlib import Path

from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.expert import WEIGHTS
from spieltisch.games.hera_and_zeus.bots.expert.self_play import NOBODY, SelfPlay

IMITATED_GAMES = 1500
GAMES = 150_000
REPORTS = 10
RATE = 0.25
# The λ by which a step is credited with what came later.
MEMORY = 0.75
# What a unit of surprise in a step is worth in chances of winning, at first and at last.
HOT, COLD = 0.001, 0.0003
# The seat that plays by the rules of thumb, game after game, so that the expert meets a second style.
HEURISTIC_SEATS = (NOBODY, NOBODY, 0, NOBODY, NOBODY, 1)


def trained(games: int = GAMES) -> bytes:
    self_play = SelfPlay(Dice("practice"), RATE, MEMORY)
    for _ in range(IMITATED_GAMES):
        self_play.imitate()
        self_play.adopt()
    for report in range(REPORTS):
        temperature = HOT + (COLD - HOT) * report / (REPORTS - 1)
        wins: list[bool] = []
        ends: Counter[str] = Counter()
        for game in range(games // REPORTS):
            heuristic_seat = HEURISTIC_SEATS[game % len(HEURISTIC_SEATS)]
            end = self_play.play(heuristic_seat, temperature)
            if game % len(HEURISTIC_SEATS) == 0:
                self_play.adopt()
            if heuristic_seat == NOBODY:
                ends[end.reason] += 1
            else:
                wins.append(end.winners != 1 << heuristic_seat)
        print(
            f"{sum(wins) / len(wins):.1%} against the rules of thumb; in self-play {dict(ends)}", flush=True
        )
    return bytes(self_play.learned)


if __name__ == "__main__":
    Path(__file__).with_name(WEIGHTS).write_bytes(zlib.compress(trained(), 9))
