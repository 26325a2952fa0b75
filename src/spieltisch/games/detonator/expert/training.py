"""Makes the shipped weights again, in 2.5 minutes: python -m spieltisch.games.detonator.expert.training"""

from pathlib import Path

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.expert import weights_name
from spieltisch.games.detonator.expert.features import Features
from spieltisch.games.detonator.expert.judge import Judge
from spieltisch.games.detonator.expert.network import Network, blank_row, untrained
from spieltisch.games.detonator.expert.practice import Practice
from spieltisch.games.detonator.rules import DetonatorPosition
from spieltisch.games.detonator.variant import Variant

GAMES = {2: 6_000, 3: 30_000, 4: 5_000}
RATE = 0.007
TRACE = 0.7
IMPATIENCE = 0.004


def variants(players: int) -> list[Variant]:
    """One batch of games. All have a winner at the limit, and until that is near they teach going out."""
    rules: list[dict[str, str | int]] = [{}] * 5 + [{"dump": "under"}, {"deck": "numbers"}, {"jokers": 2}]
    return [
        Variant(
            spieltisch.load("detonator", players=players, max_turns=turns, fewest_wins=True, **rule).options
        )
        for rule in rules
        for turns in (61, 149, 200, 300)
    ]


def inputs_needed(variant: Variant) -> int:
    position = DetonatorPosition(variant)
    while position.actor < 0:
        position.apply(position.legal()[0])
    features = Features([blank_row()] * 100_000, variant.players)
    features.of(position)
    return features.inputs_used


def trained(
    players: int, games: int, rate: float = RATE, trace: float = TRACE, impatience: float = IMPATIENCE
) -> Network:
    dice, batch = Dice(("detonator", players)), variants(players)
    network = untrained(inputs_needed(batch[0]), dice)
    practice = Practice(Judge(network, players), dice, trace, impatience)
    for played in range(0, games, len(batch)):
        practice.study(batch, rate * (1 - played / games))
    return network


def main() -> None:
    for players, games in GAMES.items():
        path = Path(__file__).with_name(weights_name(players))
        path.write_bytes(trained(players, games).packed())
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
