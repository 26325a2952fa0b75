"""What a bot offers so that hints and reviews can rest on it."""

from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple, Protocol

from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.game import View


class Rollouts(Protocol):
    """Plays steps out, one sampled deal after another.

    Its luck comes from the dice that `advice` got, which are set back before each action is tried.
    """

    def shuffle(self) -> None:
        """Go on to a new deal."""

    def chance_after(self, action: int) -> float:
        """The actor's chance of winning after any legal action, in this deal."""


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
