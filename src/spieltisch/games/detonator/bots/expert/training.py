"""Makes the shipped weights again: python -m spieltisch.games.detonator.bots.expert.training"""

import gc
from pathlib import Path
from typing import NamedTuple

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.bots.expert import weights_name
from spieltisch.games.detonator.bots.expert.features import Features
from spieltisch.games.detonator.bots.expert.judge import Judge
from spieltisch.games.detonator.bots.expert.network import Network, blank_row, unpacked, untrained
from spieltisch.games.detonator.bots.expert.self_play import SelfPlay, Sparring
from spieltisch.games.detonator.rules.position import DetonatorPosition
from spieltisch.games.detonator.rules.variant import Variant


class Schedule(NamedTuple):
    """First the learner plays against itself, with many slips, and then against `search`."""

    games_alone: int
    games_sparring: int
    sparring_effort: int


SCHEDULES = {2: Schedule(40_000, 3_000, 40), 3: Schedule(64_000, 24_000, 60), 4: Schedule(24_000, 4_000, 40)}


def variants(players: int) -> list[Variant]:
    """One batch of games. All have a winner at the limit, and until that is near they teach going out."""
    rules: list[dict[str, str | int]] = [{}] * 13 + [{"dump": "under"}, {"deck": "numbers"}, {"jokers": 2}]
    games = (spieltisch.load("detonator", players=players, fewest_wins=True, **rule) for rule in 2 * rules)
    return [Variant(game.options) for game in games]


def inputs_needed(variant: Variant) -> int:
    position = DetonatorPosition(variant)
    while position.actor < 0:
        position.apply(position.legal()[0])
    features = Features([blank_row()] * 100_000, variant.players)
    features.of(position)
    return features.inputs_used


def judges(networks: list[Network]) -> list[Judge]:
    return [Judge(networks, seat) for seat in range(len(networks))]


def train(self_play: SelfPlay, games: int, rate: float, longest: int) -> None:
    """The rate of learning falls evenly to nothing."""
    for played in range(0, games, len(self_play.positions)):
        self_play.play_batch(rate * (1 - played / games), longest)


def trained(players: int, schedule: Schedule) -> bytes:
    dice, batch = Dice(("detonator", players)), variants(players)
    network = Network(untrained(inputs_needed(batch[0]), dice))
    train(SelfPlay(judges([network] * players), batch, None, 0.1, dice), schedule.games_alone, 0.015, 70)
    networks = unpacked(network.packed() * players, players)
    sparring = Sparring(schedule.sparring_effort)
    train(SelfPlay(judges(networks), batch, sparring, 0.02, dice), schedule.games_sparring, 0.007, 110)
    return b"".join(network.packed() for network in networks)


def main() -> None:
    # Self-play makes no cycles, and looking for them only costs time.
    gc.disable()
    for players, schedule in SCHEDULES.items():
        path = Path(__file__).with_name(weights_name(players))
        path.write_bytes(trained(players, schedule))
        print(f"Wrote {path}", flush=True)


if __name__ == "__main__":
    main()
