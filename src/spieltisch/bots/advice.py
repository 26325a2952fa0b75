"""What a bot offers so that hints, reviews and `evaluate` can rest on it."""

import copy
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NamedTuple

from spieltisch.bots.base import PUNCTUALITY, EngineBot
from spieltisch.bots.trials import Rating, Rollouts, tried
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import View

# Each step costs a playout in every deal, and Hera and Zeus can offer more than a hundred.
MOST_EVALUATED = 16


class Advice(NamedTuple):
    # The bot's choice, then its rivals with the nearest first.
    actions: list[int]
    trials: Rollouts


class Adviser(EngineBot):
    # How much of its effort buys one deal in which a handful of steps are tried.
    effort_of_a_deal: ClassVar[int] = 10

    @abstractmethod
    def advice(self, view: View[Any], dice: Dice) -> Advice:
        """Think as for a move. It is asked also when only one step is legal."""

    def action(self, view: View, dice: Dice) -> int:
        return self.advice(view, dice).actions[0]

    def evaluate(self, view: View) -> dict[str, float]:
        def shortlist(best: list[int]) -> list[int]:
            legal = [view.game.actions[step] for step in view.legal_steps()]
            return list(dict.fromkeys(best + legal))[:MOST_EVALUATED]

        by_chance = sorted(self.ratings(view, shortlist), key=lambda rating: -rating.chance)
        return {rating.step: rating.chance for rating in by_chance}

    def ratings(
        self, view: View, shortlist: Callable[[list[int]], list[int]], also: Iterable[str] = ()
    ) -> list[Rating]:
        """Half of the time goes to the advice, and half to trying the actions that `shortlist` takes."""
        deadline = time.monotonic() + PUNCTUALITY * self.seconds
        hurried = copy.copy(self)
        hurried.seconds /= 2
        dice = hurried.begin(view)
        wanted = [legal_action(view, step) for step in also]
        advice = hurried.advice(view, dice)
        deals = self.effort and self.effort // self.effort_of_a_deal
        return tried(view, shortlist(advice.actions), wanted, advice.trials, dice, deals, deadline)


def legal_action(view: View, step: str) -> int:
    if step not in view.legal_steps():
        raise InputError(Phrase("Only a legal step can be rated, not {step}.", step=quoted(step)))
    return view.game.actions[step]
