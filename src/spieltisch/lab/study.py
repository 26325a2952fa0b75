"""One bot in every seat, on the same deals under each choice of options."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import Value, written
from spieltisch.core.outcome import Outcome
from spieltisch.core.position import CHANCE
from spieltisch.core.title import Title
from spieltisch.playtest.playing import BotSpec, play_game

MOST_VARIANTS = 10
DECISIONS = "decisions"
STEPS = "steps"


class Variant(NamedTuple):
    label: str
    game: Game


class GameResult(NamedTuple):
    """One game. `counts` has its steps, its decisions and how often each kind of event came up."""

    deal: int
    outcome: Outcome
    counts: Counter[str]


def variants(
    title: Title, fixed: Mapping[str, Value], varied: Mapping[str, Sequence[Value]]
) -> list[Variant]:
    """Every combination of the varied options' values."""
    if twice := fixed.keys() & varied.keys():
        raise InputError(Phrase("The option {name} is both set and varied.", name=quoted(min(twice))))
    choices = list(itertools.islice(itertools.product(*varied.values()), MOST_VARIANTS + 1))
    if len(choices) > MOST_VARIANTS:
        raise InputError(Phrase("A study compares at most {most} variants.", most=MOST_VARIANTS))
    chosen = [dict(zip(varied, values, strict=True)) for values in choices]
    return [Variant(described(options) or title.id, Game(title, {**fixed, **options})) for options in chosen]


def described(options: Mapping[str, Value]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in options.items())


@dataclass(frozen=True)
class Study:
    variants: Sequence[Variant]
    bot_spec: BotSpec
    games: int
    seed: int = 0
    # The count in which a game's length is given.
    unit: str = DECISIONS

    def rows(self, deal: int) -> list[GameResult]:
        """One for each variant."""
        return [self._row(variant.game, deal) for variant in self.variants]

    def _row(self, game: Game, deal: int) -> GameResult:
        state, _ = play_game(game, [self.bot_spec] * game.players, self.seed, deal)
        position, decisions = game.title.start(game.options), 0
        position.log = []
        for step in state.steps:
            decisions += position.actor != CHANCE
            position.apply(game.actions[step])
        counts = Counter(event.kind for event in position.log)
        counts[STEPS], counts[DECISIONS] = len(state.steps), decisions
        assert state.outcome
        return GameResult(deal, state.outcome, counts)
