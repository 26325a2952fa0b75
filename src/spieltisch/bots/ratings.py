"""The chance of winning after each of the best steps, for hints and reviews.

The strongest bot names its choice and the nearest rivals. They are then all played out on the same new
deals. Those that made the choice would flatter it, since it is the step that was luckiest in them.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from spieltisch.bots.advice import Adviser, Rollouts
from spieltisch.bots.base import PUNCTUALITY, policy_for
from spieltisch.bots.expert import expert_of
from spieltisch.bots.foresight import Foresight, foresight_for
from spieltisch.bots.policy import Policy
from spieltisch.bots.search import SearchBot
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE, OVER, Position

RIVALS = 3
# Fewer say too little about their own scatter.
FEWEST_DEALS = 24
MOST_DEALS = 5000
# Unless a result is certain, a player can still go wrong, and so can the playouts.
DOUBT = 0.03
# The least chance of a win that is not ruled out.
SLIGHT = 0.001
# Before a limit on turns: from here on some games end with no winner, and from here on the limit decides.
LIMIT_IN_SIGHT = 600
LAST_TURNS = 12
# Steps can agree in all deals so far and differ in a rare one, so one that differs by this is reckoned with.
RARE_DIFFERENCE = 0.2


class Rating(NamedTuple):
    step: str
    # The actor's chance to be among the winners after the step. It is 0 or 1 only if that is certain.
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

    A step that surely wins always comes first. With `effort` the result depends on the seed and the
    view alone, and `also` changes no other rating.
    """
    adviser = adviser_for(view, seed, effort, seconds)
    deadline = time.monotonic() + PUNCTUALITY * adviser.seconds
    adviser.seconds /= 2
    dice = adviser.begin(view)
    wanted = [legal_action(view, step) for step in also]
    advice, foresight = adviser.advice(view, dice), foresight_for(view)
    wins = cache(foresight.wins)
    choices = advice.actions[: 1 + RIVALS]
    ranking = list(dict.fromkeys(sure_win(view.imagined, choices + foresight.first_steps(), wins) + choices))
    turns, policy = foresight.turns_left() or math.inf, policy_for(view)

    def chance_after(action: int) -> float:
        if wins(action) is not None:
            return float(bool(wins(action)))
        if turns <= LAST_TURNS:
            return has(winners_of_playout(view, policy, dice, action), view.imagined.actor) * (1 - DOUBT)
        return DOUBT + (1 - 2 * DOUBT) * advice.trials.chance_after(action)

    results: dict[int, list[float]] = {action: [] for action in ranking[: 1 + RIVALS] + wanted}
    decided = []
    for dice_state in deals(advice.trials, dice, effort and effort // adviser.effort_of_a_deal, deadline):
        for action, chances in results.items():
            dice.state = dice_state
            chances.append(chance_after(action))
        if LAST_TURNS < turns <= LIMIT_IN_SIGHT:
            dice.state = dice_state
            decided.append(winners_of_playout(view, policy, dice) != 0)
    # The trials know nothing of the limit, so their chances are those in a game that somebody wins.
    has_winner = share_with_winner(decided, turns)
    for action, chances in results.items():
        if wins(action) is None:
            chances[:] = [max(SLIGHT, has_winner * chance) for chance in chances]
    baseline = results.pop(ranking[0])
    others = [
        Rating(view.game.notation[action], fmean(chances), standard_error(chances, baseline))
        for action, chances in results.items()
    ]
    others.sort(key=lambda rating: -rating.chance)
    return [Rating(view.game.notation[ranking[0]], fmean(baseline), 0.0), *others]


def sure_win(position: Position, actions: list[int], wins: Callable[[int], bool | None]) -> list[int]:
    """The first of the actions that surely wins, if any. A win at once comes before one that takes longer."""
    at_once_first = sorted(actions, key=lambda action: not Foresight.result_at_once(position, action))
    return list(islice(filter(wins, at_once_first), 1))


def share_with_winner(decided: list[bool], turns: float) -> float:
    """From whole playouts. A few cannot show that nobody will win, and a far limit counts for little."""
    if not decided:
        return 1.0
    nearness = min(1.0, 2 * (1 - turns / LIMIT_IN_SIGHT))
    return 1 - nearness * decided.count(False) / (len(decided) + 0.5)


def adviser_for(view: View, seed: int, effort: int | None, seconds: float | None) -> Adviser:
    title = view.game.title
    expert = title.expert and expert_of(title, seed, effort, seconds)
    return expert if isinstance(expert, Adviser) else SearchBot(seed, effort, seconds)


def legal_action(view: View, step: str) -> int:
    if step not in view.legal_steps():
        raise InputError(Phrase("Only a legal step can be rated, not {step}.", step=quoted(step)))
    return view.game.actions[step]


def winners_of_playout(view: View, policy: Policy, dice: Dice, action: int | None = None) -> int:
    """As a bit set, when a deal is played to its very end."""
    position = view.knowledge.sample(dice)
    if action is not None:
        position.apply(action)
    while position.actor != OVER:
        chance = position.actor == CHANCE
        position.apply(position.random_action(dice) if chance else policy.playout_action(position, dice))
    return position.winners


def deals(trials: Rollouts, dice: Dice, number: int | None, deadline: float) -> Iterator[int]:
    """Shuffle so many times, or else as often as there is time for. Yields the luck of each deal."""
    stream = dice.state
    for deal in range(MOST_DEALS):
        if deal >= FEWEST_DEALS and (time.monotonic() > deadline if number is None else deal >= number):
            return
        dice.state = Dice((stream, deal)).state
        trials.shuffle()
        yield dice.state


def standard_error(chances: list[float], baseline: list[float]) -> float:
    differences = [chance - other for chance, other in zip(chances, baseline, strict=True)]
    mean, count = fmean(differences), len(differences)
    squares = sum((difference - mean) ** 2 for difference in differences) + RARE_DIFFERENCE**2
    return math.sqrt(squares / (count - 1) / count)
