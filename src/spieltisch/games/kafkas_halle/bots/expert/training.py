"""Makes the shipped weights again: python -m spieltisch.games.kafkas_halle.bots.expert.training"""

import gc
from pathlib import Path
from typing import NamedTuple

from spieltisch.core.dice import Dice
from spieltisch.games.kafkas_halle import KafkasHalle
from spieltisch.games.kafkas_halle.bots.expert import WEIGHTS
from spieltisch.games.kafkas_halle.bots.expert.evaluator import Evaluator
from spieltisch.games.kafkas_halle.bots.expert.features import INPUTS
from spieltisch.games.kafkas_halle.bots.expert.network import UNITS, Network, unpacked
from spieltisch.games.kafkas_halle.bots.expert.self_play import MAX_TURNS, SelfPlay
from spieltisch.games.kafkas_halle.rules.variant import Variant

# One game in so many is played with the option.
DESPAIR_EVERY = 5
REPORTS = 10


class Stage(NamedTuple):
    players: tuple[int, ...]
    games: int
    rate: float
    trace: float
    anchor: float = 0.0


# Each begins with what the one before has learned.
STAGES = (
    Stage((1,), 200_000, 0.14, 0.4),
    Stage((2,), 40_000, 0.07, 0.6),
    Stage((3, 4), 6_000, 0.07, 0.6, 0.03),
)


def untrained() -> bytes:
    """The units for and against begin alike, so that the first guess stands until something is learned."""
    dice = Dice("kafkas-halle")
    rows = ([0.12 * (dice.fraction() - 0.5) for _ in UNITS] for _ in range(INPUTS))
    return Network([weight for row in rows for weight in row + row]).packed()


def trained(weights: bytes, stage: Stage) -> bytes:
    """The rate of learning falls evenly to nothing."""
    network = unpacked(weights)
    self_play = SelfPlay(Evaluator(network), Dice(stage.players), stage.trace, stage.anchor)
    turns, stretch = 0, max(1, stage.games // REPORTS)
    for game in range(1, stage.games + 1):
        rate = stage.rate * (1 - game / stage.games)
        players, despair = stage.players[game % len(stage.players)], game % DESPAIR_EVERY == 0
        options = KafkasHalle().completed({"players": players, "despair": despair, "max_turns": MAX_TURNS})
        turns += self_play.play(Variant(options), rate)
        if game % stretch == 0:
            print(f"{WEIGHTS[stage.players[0]]}: {game} games, {turns / stretch:.2f} turns each", flush=True)
            turns = 0
    return network.packed()


def main() -> None:
    # Self-play makes no cycles, and looking for them costs a tenth of the time.
    gc.disable()
    weights = untrained()
    for stage in STAGES:
        weights = trained(weights, stage)
        Path(__file__).with_name(WEIGHTS[stage.players[0]]).write_bytes(weights)


if __name__ == "__main__":
    main()
