"""The chance of winning after each of the best steps, for hints and reviews.

The strongest bot names its choice and the nearest rivals. They are then all played out on the same new
deals. Those that made the choice would flatter it, since it is the step that was luckiest in them.
"""

import math
import time
from collections.abc import Iterable, Iterator
from statistics import fmean, stdev
from typing import NamedTuple

from spieltisch.bots.advice import Adviser
from spieltisch.bots.base import PUNCTUALITY
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.position import OVER
from spieltisch.core.view import View

RIVALS = 3
# Fewer say too little about their own scatter.
FEWEST_DEALS = 24
MOST_DEALS = 5000
# Only the end of the game is certain: until then a player can still go wrong, and so can the playouts.
DOUBT = 0.03


class Rating(NamedTuple):
    step: str
    # The actor's chance of winning after the step.
    chance: float
    # The standard error of the difference between this chance and that of the first rating.
    noise: float


def ratings(
    view: View,
    *,
    seed: int = 0,
    effort: int | None = None,
    seconds: float | None = None,
    also: Iterable[str] = (),
) -> list[Rating]:
    """The expert's choice, then its nearest rivals and the legal steps in `also`, by falling chance.

    With `effort` the result depends on the seed and the view alone, and `also` changes no other rating.
    """
    began, game = time.monotonic(), view.game
    adviser = adviser_for(view, seed, effort, seconds)
    deadline = began + PUNCTUALITY * adviser.seconds
    adviser.seconds /= 2
    dice = adviser.begin(view)
    wanted = [legal_action(view, step) for step in also]
    advice = adviser.advice(view, dice)
    results: dict[int, list[float]] = {action: [] for action in advice.actions[: 1 + RIVALS] + wanted}
    for _ in deals(effort and effort // adviser.effort_of_a_deal, deadline):
        advice.trials.shuffle()
        for action, chances in results.items():
            chances.append(advice.trials.chance_after(action))
    for action, chances in results.items():
        if not always_ends(view, action, chances):
            chances[:] = [DOUBT + (1 - 2 * DOUBT) * chance for chance in chances]
    standard = results[advice.actions[0]]
    first, *others = (
        Rating(game.notation[action], fmean(chances), standard_error(chances, standard))
        for action, chances in results.items()
    )
    return [first, *sorted(others, key=lambda rating: -rating.chance)]


def adviser_for(view: View, seed: int, effort: int | None, seconds: float | None) -> Adviser:
    title = view.game.title
    expert = title.expert and expert_of(title, seed, effort, seconds)
    return expert if isinstance(expert, Adviser) else SearchBot(seed, effort, seconds)


def legal_action(view: View, step: str) -> int:
    if step not in view.legal_steps():
        raise InputError(Phrase("Only a legal step can be rated, not {step}.", step=quoted(step)))
    return view.game.actions[step]


def deals(number: int | None, deadline: float) -> Iterator[int]:
    """So many, or else as many as there is time for."""
    for deal in range(MOST_DEALS):
        if deal >= FEWEST_DEALS and (time.monotonic() > deadline if number is None else deal >= number):
            return
        yield deal


def always_ends(view: View, action: int, chances: list[float]) -> bool:
    """Whether the step ends the game in every sample, and as the trials say."""
    dice = Dice("ends")
    for _ in range(FEWEST_DEALS):
        position = view.memory.knowledge.sample(dice)
        position.apply(action)
        if position.actor != OVER:
            return False
    return min(chances) == max(chances)


def standard_error(chances: list[float], standard: list[float]) -> float:
    differences = [chance - other for chance, other in zip(chances, standard, strict=True)]
    return stdev(differences) / math.sqrt(len(differences))
