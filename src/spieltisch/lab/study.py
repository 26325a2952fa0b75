"""One bot in every seat, on the same deals under each choice of options and bot."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import Value, written
from spieltisch.core.outcome import Outcome
from spieltisch.core.title import Title
from spieltisch.playtest.figures import printed_game
from spieltisch.playtest.playing import BotSpec
from spieltisch.playtest.series import Result, Series, counts_of, result_of

MOST_VARIANTS = 10


class Variant(NamedTuple):
    label: str
    game: Game
    bot: BotSpec


class GameResult(NamedTuple):
    """One game. `counts` has its steps, its decisions and how often each kind of event came up."""

    deal: int
    outcome: Outcome
    counts: Counter[str]


class Deal(NamedTuple):
    # One for each variant.
    rows: list[GameResult]
    # One for each of the study's series.
    results: list[Result]


def variants(
    title: Title,
    fixed: Mapping[str, Value],
    varied: Mapping[str, Sequence[Value]],
    bots: Mapping[str, BotSpec],
) -> list[Variant]:
    """Every combination of the varied options' values and the bots, which come by their names."""
    if twice := fixed.keys() & varied.keys():
        raise InputError(Phrase("The option {name} is both set and varied.", name=quoted(min(twice))))
    combinations = itertools.product(itertools.product(*varied.values()), bots)
    choices = list(itertools.islice(combinations, MOST_VARIANTS + 1))
    if len(choices) > MOST_VARIANTS:
        raise InputError(Phrase("A study compares at most {most} variants.", most=MOST_VARIANTS))
    found = []
    for values, bot in choices:
        options = dict(zip(varied, values, strict=True))
        label = described(options | ({"bot": bot} if len(bots) > 1 else {}))
        found.append(Variant(label or title.id, Game(title, {**fixed, **options}), bots[bot]))
    return found


def described(options: Mapping[str, Value]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in options.items())


@dataclass(frozen=True)
class Study:
    variants: Sequence[Variant]
    games: int
    seed: int = 0
    # The count in which the report's details give a game's length, if not in the game's own.
    unit: str | None = None
    # Whether the summary has the printed game beside each variant, and how much skill matters.
    with_printed: bool = False
    with_skill: bool = False

    def reference(self, variant: Variant) -> Variant | None:
        """What the summary compares a variant with."""
        other = self.variants[0]
        if self.with_printed:
            game = printed_game(variant.game)
            varied: dict[str, Value] = {}
            if len({each.game.players for each in self.variants}) > 1:
                varied["players"] = game.players
            if len({each.bot for each in self.variants}) > 1:
                varied["bot"] = str(variant.bot)
            label = ", ".join(filter(None, ["the printed game", described(varied)]))
            asked = (each for each in self.variants if (each.game, each.bot) == (game, variant.bot))
            other = next(asked, Variant(label, game, variant.bot))
        return None if other == variant else other

    @cached_property
    def summarised(self) -> list[Variant]:
        """The variants, and then the printed games that are not among them."""
        return list(dict.fromkeys([*self.variants, *filter(None, map(self.reference, self.variants))]))

    def series_of(self, variant: Variant) -> list[Series]:
        both = Series.both(variant.game, variant.bot, self.seed)
        return both if self.with_skill else both[:1]

    @cached_property
    def series(self) -> list[Series]:
        return list(dict.fromkeys(each for variant in self.summarised for each in self.series_of(variant)))

    def play(self, deal: int) -> Deal:
        rows, results = {}, []
        for series in self.series:
            state = series.play(deal)
            counts = counts_of(state)
            assert state.outcome
            rows[series] = GameResult(deal, state.outcome, counts)
            results.append(result_of(state, counts))
        return Deal([rows[self.series_of(variant)[0]] for variant in self.variants], results)
