"""Four table games with exact rules and fair bots. The names in `__all__` are the public interface."""

from spieltisch import _build  # noqa: F401  (first: it decides which build the imports below find)
from spieltisch.bots.base import Bot, bot
from spieltisch.core.errors import IllegalStepError, InputError, InvalidStepError
from spieltisch.core.game import Game, State, View
from spieltisch.core.outcome import Outcome
from spieltisch.core.position import CHANCE
from spieltisch.core.record import Record
from spieltisch.core.registry import game_ids, load

__all__ = [
    "CHANCE",
    "Bot",
    "Game",
    "IllegalStepError",
    "InputError",
    "InvalidStepError",
    "Outcome",
    "Record",
    "State",
    "View",
    "bot",
    "game_ids",
    "load",
]
