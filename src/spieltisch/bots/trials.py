"""Tries steps out, to estimate the chance of winning after each.

A bot has named its choice and the nearest rivals. They are all played out on the same new deals. Those
that made the choice would flatter it, since it is the step that was luckiest in them.
"""

import math
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple, Protocol

from spieltisch.bots.base import policy_for
from spieltisch.bots.foresight import Foresight, foresight_for
from spieltisch.bots.policy import Policy
from spieltisch.core.dice import Dice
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


class Rollouts(Protocol):
    """Plays steps out, one sampled deal after another.

    Its luck comes from the dice that `advice` got, which are set back before each action is tried.
    """

    # Whether its chances allow for a limit on turns. If not, they are those in a game that somebody wins.
    knows_limit: bool

    def shuffle(self) -> None:
        """Go on to a new deal."""

    def chance_after(self, action: int) -> float:
        """The actor's chance of winning after any legal action, in this deal."""

    def wins_after(self, action: int) -> bool:
        """Whether the actor is among the winners when it is played to its very end, which is near."""


class Rating(NamedTuple):
    step: str
    # The actor's chance to be among the winners after the step. It is 0 or 1 only if that is certain.
    chance: float
    # The standard error of the difference between this chance and that of the first rating.
    noise: float


def tried(
    view: View,
    choices: list[int],
    wanted: list[int],
    trials: Rollouts,
    dice: Dice,
    number: int | None,
    deadline: float,
) -> list[Rating]:
    """A sure win or else the first choice, then the others and those `wanted`, by falling chance."""
    foresight = foresight_for(view)
    wins = cache(foresight.wins)
    ranking = list(dict.fromkeys(sure_win(view.imagined, choices + foresight.first_steps(), wins) + choices))
    turns, policy = foresight.turns_left() or math.inf, policy_for(view)

    def chance_after(action: int) -> float:
        if wins(action) is not None:
            return float(bool(wins(action)))
        if turns <= LAST_TURNS:
            return trials.wins_after(action) * (1 - DOUBT)
        return DOUBT + (1 - 2 * DOUBT) * trials.chance_after(action)

    results: dict[int, list[float]] = {
        action: [] for action in ranking[: max(len(choices), 1 + RIVALS)] + wanted
    }
    decided = []
    for dice_state in deals(trials, dice, number, deadline):
        for action, chances in results.items():
            dice.state = dice_state
            chances.append(chance_after(action))
        if LAST_TURNS < turns <= LIMIT_IN_SIGHT and not trials.knows_limit:
            dice.state = dice_state
            decided.append(winners_of_playout(view.knowledge.sample(dice), policy, dice) != 0)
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


def winners_of_playout(position: Position, policy: Policy, dice: Dice) -> int:
    """As a bit set, once it is played to its very end."""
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
