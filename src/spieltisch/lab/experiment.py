"""What the arena and a tournament share: pairs of bots on deals that are replayed with the seats rotated."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from spieltisch.bots.base import check_game
from spieltisch.bots.factories import module_of
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.core.outcome import Outcome
from spieltisch.core.record import Record
from spieltisch.lab.sources import Sources, tracker
from spieltisch.playtest.playing import BotSpec, Clock, play_game
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words


class Rotation(NamedTuple):
    """One deal's games: A's mean share, how many had no winner, and their records if they were asked for."""

    share: float
    unfinished: int
    records: list[str]
    # A's and B's.
    clocks: tuple[Clock, Clock]
    sources: Sources


class Tally(Protocol):
    @property
    def count(self) -> int:
        """Of the rotations so far."""

    def numbers(self) -> list[Any]:
        """For the checkpoint."""


Standing = TypeVar("Standing", bound=Tally)


def parse_bots(names: list[str], effort: int | None, seconds: float | None) -> tuple[BotSpec, ...]:
    with tracker().watching():
        return tuple(BotSpec.parsed(name, effort, seconds) for name in names)


def variant_lines(game: Game, language: str = "en") -> list[str]:
    """What differs from the printed game. The lab also plays games that have no words yet."""
    if not game.changed_material() or not hasattr(game.title, "presenter"):
        return []
    return presenter_for(game, Words(language)).variant_lines()


def share_of(side: tuple[int, ...], outcome: Outcome, players: int) -> float:
    """The winners split one point. With no winner, all do."""
    winners = outcome.winners or range(players)
    return sum(seat in winners for seat in side) / len(winners)


@dataclass(frozen=True)
class Experiment(ABC, Generic[Standing]):
    """Everything that decides the result, and nothing about where it is computed."""

    game: Game
    bots: tuple[BotSpec, ...]
    games: int
    seed: int = 0
    with_records: bool = False

    def __post_init__(self) -> None:
        if len(self.sides) < 2:
            raise InputError(Phrase("An arena needs two sides. For a solo game, use spieltisch study."))
        for bot_spec in self.bots:
            check_game(bot_spec.bot(0), self.game)

    @abstractmethod
    def rotation(self, number: int) -> Rotation:
        """One job for a worker."""

    @abstractmethod
    def standing(self, numbers: list[Any] | None = None) -> Standing:
        """That of a checkpoint, or the one before the first game."""

    @abstractmethod
    def after(self, standing: Standing, rotation: Rotation) -> Standing:
        """A new one, so that an interruption never finds a rotation half counted."""

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The game's teams if they are of one size, else each seat."""
        if len({len(side) for side in self.game.sides}) == 1:
            return self.game.sides
        return tuple((seat,) for seat in range(self.game.players))

    @property
    def games_a_rotation(self) -> int:
        return len(self.sides)

    @property
    def deals(self) -> int:
        return math.ceil(self.games / self.games_a_rotation)

    @property
    def rotations(self) -> int:
        return self.deals

    def is_decided(self, standing: Standing) -> bool:
        return standing.count >= self.rotations

    def terms(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "options": self.game.written_options(),
            "bots": [bot_spec._asdict() for bot_spec in self.bots],
            "seed": self.seed,
        }

    def ending(self) -> list[Any]:
        """What decides when the run is over."""
        return [self.rotations]

    def note(self, standing: Standing) -> str:
        """For the progress bar."""
        return ""

    def name(self, bot: int) -> str:
        return self.bots[bot].name

    def record_name(self, number: int, turn: int) -> str:
        return f"{number:06}-{turn}"

    def play(self, deal: int, a: int, b: int) -> Rotation:
        """Bot `a` takes each side in turn, and `b` all the others."""
        total, unfinished, records = 0.0, 0, []
        clocks = {a: Clock(), b: Clock()}
        for turn, side in enumerate(self.sides):
            seating = [a if seat in side else b for seat in range(self.game.players)]
            with tracker().watching():
                state, times = play_game(
                    self.game, [self.bots[bot] for bot in seating], self.seed, deal, turn
                )
            outcome = state.outcome
            assert outcome
            total += share_of(side, outcome, self.game.players)
            unfinished += not outcome.winners
            for bot, time in zip(seating, times, strict=True):
                clocks[bot] = clocks[bot].plus(time)
            if self.with_records:
                records.append(Record.of(state, tuple(map(self.name, seating))).to_json())
        return Rotation(total / len(self.sides), unfinished, records, (clocks[a], clocks[b]), self.sources())

    def sources(self) -> Sources:
        """What this process plays with."""
        modules = __name__, self.game.title.package, *(module_of(bot_spec.factory) for bot_spec in self.bots)
        return tracker().sources({module.partition(".")[0] for module in modules})
