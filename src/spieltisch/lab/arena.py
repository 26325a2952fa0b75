"""Bot A against bot B, on deals that are replayed with A on every side."""

from dataclasses import dataclass, field
from typing import Any

from spieltisch.core.errors import InputError, Phrase
from spieltisch.lab.experiment import Experiment, Rotation, variant_lines
from spieltisch.playtest.estimates import BOUND, Shares, Sprt


@dataclass(frozen=True)
class RunningScore:
    shares: Shares = field(default_factory=Shares)
    unfinished: int = 0

    @property
    def count(self) -> int:
        return self.shares.count

    def numbers(self) -> list[Any]:
        return [self.shares.count, self.shares.total, self.shares.squares, self.unfinished]


@dataclass(frozen=True)
class Contest(Experiment[RunningScore]):
    sprt: Sprt | None = None

    def __post_init__(self) -> None:
        if len(self.bots) != 2:
            raise InputError(Phrase("Name two bots, as in --bots search,random."))
        super().__post_init__()

    def rotation(self, number: int) -> Rotation:
        return self.play(number, 0, 1)

    def standing(self, numbers: list[Any] | None = None) -> RunningScore:
        return RunningScore(Shares(*numbers[:3]), numbers[3]) if numbers else RunningScore()

    def after(self, standing: RunningScore, rotation: Rotation) -> RunningScore:
        return RunningScore(standing.shares.plus(rotation.share), standing.unfinished + rotation.unfinished)

    def is_decided(self, standing: RunningScore) -> bool:
        return super().is_decided(standing) or bool(self.sprt and self.sprt.verdict(standing.shares))

    def ending(self) -> list[Any]:
        return [self.rotations, self.sprt]

    def note(self, standing: RunningScore) -> str:
        return "score {:.3f} ({:.3f} to {:.3f})".format(*standing.shares.estimate())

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
            f"{self.bots[0]} against {self.bots[1]} at {self.game.id}, seed {self.seed}",
            *variant_lines(self.game),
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
