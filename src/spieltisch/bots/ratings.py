"""The chance of winning after each of the best steps, by the strongest bot, for hints and reviews."""

from collections.abc import Iterable

from spieltisch.bots.advice import Adviser
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.bots.trials import RIVALS, Rating
from spieltisch.core.game import View


def ratings(
    view: View,
    *,
    seed: int = 0,
    effort: int | None = None,
    seconds: float | None = None,
    also: Iterable[str] = (),
) -> list[Rating]:
    """The expert's choice, then its nearest rivals and the legal steps in `also`, by falling chance.

    A step that surely wins always comes first. With `effort` the result depends on the seed and the
    view alone, and `also` changes no other rating.
    """
    return adviser_for(view, seed, effort, seconds).ratings(view, lambda best: best[: 1 + RIVALS], also)


def adviser_for(view: View, seed: int, effort: int | None, seconds: float | None) -> Adviser:
    expert = view.game.title.expert and expert_of(view.game, seed, effort, seconds)
    return expert if isinstance(expert, Adviser) else SearchBot(seed, effort, seconds)
