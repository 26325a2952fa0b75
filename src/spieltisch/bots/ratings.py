"""The chance of winning after each of the best steps, for hints and reviews.

The strongest bot names its choice and the nearest rivals. They are then all played out on the same new
deals. Those that made the choice would flatter it, since it is the step that was luckiest in them.
"""

import math
import time
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from spieltisch.bots.advice import Adviser, Rollouts
from spieltisch.bots.base import PUNCTUALITY
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import View
from spieltisch.core.position import OVER, Position

RIVALS = 3
# Fewer say too little about their own scatter.
FEWEST_DEALS = 24
MOST_DEALS = 5000
# Only the end of the game is certain: until then a player can still go wrong, and so can the playouts.
DOUBT = 0.03
# Steps can agree in all deals so far and differ in a rare one, so one that differs by this is reckoned with.
RARE_DIFFERENCE = 0.2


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

    A step that surely wins at once always comes first. With `effort` the result depends on the seed and the
    view alone, and `also` changes no other rating.
    """
    adviser = adviser_for(view, seed, effort, seconds)
    deadline = time.monotonic() + PUNCTUALITY * adviser.seconds
    adviser.seconds /= 2
    dice = adviser.begin(view)
    wanted = [legal_action(view, step) for step in also]
    advice, ends = adviser.advice(view, dice), certain_endings(view)
    wins = [action for action, share in ends.items() if share == 1]
    ranking = sorted(dict.fromkeys(advice.actions + wins), key=lambda action: action not in wins)
    results: dict[int, list[float]] = {action: [] for action in ranking[: 1 + RIVALS] + wanted}
    for dice_state in deals(advice.trials, dice, effort and effort // adviser.effort_of_a_deal, deadline):
        for action, chances in results.items():
            dice.state = dice_state
            chances.append(ends[action] if action in ends else with_doubt(advice.trials.chance_after(action)))
    baseline = results.pop(ranking[0])
    others = [
        Rating(view.game.notation[action], fmean(chances), standard_error(chances, baseline))
        for action, chances in results.items()
    ]
    others.sort(key=lambda rating: -rating.chance)
    return [Rating(view.game.notation[ranking[0]], fmean(baseline), 0.0), *others]


def adviser_for(view: View, seed: int, effort: int | None, seconds: float | None) -> Adviser:
    title = view.game.title
    expert = title.expert and expert_of(title, seed, effort, seconds)
    return expert if isinstance(expert, Adviser) else SearchBot(seed, effort, seconds)


def legal_action(view: View, step: str) -> int:
    if step not in view.legal_steps():
        raise InputError(Phrase("Only a legal step can be rated, not {step}.", step=quoted(step)))
    return view.game.actions[step]


def certain_endings(view: View) -> dict[int, float]:
    """The actions that end the game alike in every sample, each with the actor's share of the win."""
    dice, shares = Dice("ends"), dict[int, float]()
    for action in view.imagined.legal():
        share = share_after(view.imagined, action)
        samples = (view.knowledge.guess(dice) for _ in range(8 * FEWEST_DEALS))
        if share is not None and all(share_after(sample, action) == share for sample in samples):
            shares[action] = share
    return shares


def share_after(position: Position, action: int) -> float | None:
    """None if the game goes on. Winners win in full, also together; with no winner all share."""
    after = position.copy()
    after.apply(action)
    if after.actor != OVER:
        return None
    if after.winners or position.seats == 1:
        return float(has(after.winners, position.actor))
    return 1 / position.seats


def deals(trials: Rollouts, dice: Dice, number: int | None, deadline: float) -> Iterator[int]:
    """Shuffle so many times, or else as often as there is time for. Yields the luck of each deal."""
    stream = dice.state
    for deal in range(MOST_DEALS):
        if deal >= FEWEST_DEALS and (time.monotonic() > deadline if number is None else deal >= number):
            return
        dice.state = Dice((stream, deal)).state
        trials.shuffle()
        yield dice.state


def with_doubt(chance: float) -> float:
    return DOUBT + (1 - 2 * DOUBT) * chance


def standard_error(chances: list[float], baseline: list[float]) -> float:
    differences = [chance - other for chance, other in zip(chances, baseline, strict=True)]
    mean, count = fmean(differences), len(differences)
    squares = sum((difference - mean) ** 2 for difference in differences) + RARE_DIFFERENCE**2
    return math.sqrt(squares / (count - 1) / count)
