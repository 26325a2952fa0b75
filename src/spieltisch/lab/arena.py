"""Bot A against bot B, on deals that are replayed with A on every side."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from spieltisch.bots.factories import module_of
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.core.outcome import Outcome
from spieltisch.core.record import Record
from spieltisch.lab.estimates import BOUND, Shares, Sprt
from spieltisch.lab.playing import BotSpec, play_game
from spieltisch.lab.sources import Sources, tracker


class Rotation(NamedTuple):
    """One deal's games: A's mean share, how many had no winner, and their records if they were asked for."""

    share: float
    unfinished: int
    records: list[str]
    sources: Sources


@dataclass
class RunningScore:
    shares: Shares = field(default_factory=Shares)
    unfinished: int = 0

    def after(self, rotation: Rotation) -> "RunningScore":
        """A new one, so that an interruption never finds a rotation half counted."""
        shares = Shares(**vars(self.shares))
        shares.add(rotation.share)
        return RunningScore(shares, self.unfinished + rotation.unfinished)


def parse_bots(names: list[str], effort: int | None, seconds: float | None) -> tuple[BotSpec, BotSpec]:
    if len(names) != 2:
        raise InputError(Phrase("Name two bots, as in --bots search,random."))
    with tracker().watching():
        return BotSpec.parsed(names[0], effort, seconds), BotSpec.parsed(names[1], effort, seconds)


def share_of(side: tuple[int, ...], outcome: Outcome, players: int) -> float:
    """The winners split one point. With no winner, all do."""
    winners = outcome.winners or range(players)
    return sum(seat in winners for seat in side) / len(winners)


@dataclass(frozen=True)
class Contest:
    """Everything that decides the result, and nothing about where it is computed."""

    game: Game
    a: BotSpec
    b: BotSpec
    games: int
    seed: int = 0
    sprt: Sprt | None = None
    with_records: bool = False

    def __post_init__(self) -> None:
        if len(self.sides) < 2:
            raise InputError(Phrase("An arena needs two sides. For a solo game, use spieltisch study."))

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The game's teams if they are of one size, else each seat."""
        if len({len(side) for side in self.game.sides}) == 1:
            return self.game.sides
        return tuple((seat,) for seat in range(self.game.players))

    @property
    def deals(self) -> int:
        return math.ceil(self.games / len(self.sides))

    def rotation(self, deal: int) -> Rotation:
        total, unfinished, records = 0.0, 0, []
        for turn, side in enumerate(self.sides):
            seating = [self.a if seat in side else self.b for seat in range(self.game.players)]
            with tracker().watching():
                state = play_game(self.game, seating, self.seed, deal, turn)
            outcome = state.outcome
            assert outcome
            total += share_of(side, outcome, self.game.players)
            unfinished += not outcome.winners
            if self.with_records:
                records.append(Record.of(state, tuple(bot_spec.name for bot_spec in seating)).to_json())
        return Rotation(total / len(self.sides), unfinished, records, self.sources())

    def sources(self) -> Sources:
        """What this process plays the contest with."""
        modules = __name__, self.game.title.package, module_of(self.a.factory), module_of(self.b.factory)
        return tracker().sources({module.partition(".")[0] for module in modules})

    def is_decided(self, standing: RunningScore) -> bool:
        return standing.shares.count >= self.deals or bool(self.sprt and self.sprt.verdict(standing.shares))

    def terms(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "options": dict(self.game.options),
            "bots": [self.a._asdict(), self.b._asdict()],
            "seed": self.seed,
        }

    def result(self, standing: RunningScore) -> dict[str, Any]:
        score, *interval = standing.shares.estimate()
        result = self.terms() | {
            "games": standing.shares.count * len(self.sides),
            "rotations": standing.shares.count,
            "unfinished": standing.unfinished,
            "score": score,
            "interval": interval,
            "even": 1 / len(self.sides),
        }
        if self.sprt:
            result["sprt"] = self.sprt._asdict() | {
                "log_ratio": self.sprt.log_ratio(standing.shares),
                "bound": BOUND,
                "verdict": self.sprt.verdict(standing.shares) or "undecided",
            }
        return result

    def summary(self, standing: RunningScore) -> str:
        result = self.result(standing)
        lines = [
            f"{self.a} against {self.b} at {self.game.id}, seed {self.seed}",
            f"{_counted(result['games'], 'game')} in {_counted(result['rotations'], 'rotation')},"
            f" {result['unfinished']} unfinished",
            "Score {score:.3f}, 95% interval {interval[0]:.3f} to {interval[1]:.3f};"
            " equal bots score {even:.3f}".format_map(result),
        ]
        if self.sprt:
            lines.append(
                "Sequential test of {high:g} against {low:g}: {verdict}"
                " (log likelihood ratio {log_ratio:.2f}, bounds at +-{bound:.2f})".format_map(result["sprt"])
            )
        return "\n".join(lines)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
