"""What every bot has in common, and finding one by name."""

import math
import os
import pkgutil
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache

from spieltisch.bots.factories import bare_name, create_bot, is_import_path, is_weights_file, parsed_effort
from spieltisch.bots.policy import Policy
from spieltisch.core.dice import Dice
from spieltisch.core.errors import InputError, Phrase, describe_error, quoted
from spieltisch.core.game import Game, View, tidy
from spieltisch.core.registry import installed
from spieltisch.core.scalars import plain, plain_int

DEFAULT_SECONDS = 1.0
# The share of its time that a bot plans to use. The rest is for a round that takes longer than those before.
PUNCTUALITY = 0.9
# Compiled code keeps signals and other threads waiting, so a search returns to Python after this many rounds.
BATCH_SIZE = 16


class Bot(ABC):
    """Chooses a seat's steps from its view alone."""

    # The id of the only game that it can play, if it is a file of weights.
    trained_for: str | None = None

    def __init__(
        self, seed: int | None = None, effort: int | None = None, seconds: float | None = None
    ) -> None:
        seed, effort, seconds = plain_int(seed), plain_int(effort), plain(seconds)
        if effort is not None and seconds is not None:
            raise InputError(Phrase("Give a bot effort or seconds, not both."))
        if effort is not None and not (isinstance(effort, int) and effort >= 1):
            raise InputError(
                Phrase("effort must be a whole number of 1 or more, not {value}.", value=quoted(effort))
            )
        if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
            raise InputError(Phrase("seconds must be a number above 0, not {value}.", value=quoted(seconds)))
        self.seed = secrets.randbits(64) if seed is None else seed
        self.effort = effort
        self.seconds = seconds or DEFAULT_SECONDS

    @abstractmethod
    def choose(self, view: View) -> str:
        """One of `view.legal_steps()`."""

    def check_game(self, game: Game) -> None:  # noqa: B027
        """Raises an `InputError` if it cannot play this game."""

    def evaluate(self, view: View) -> dict[str, float]:
        """The seat's estimated share of the win after each step that the bot weighs, the highest first."""
        raise InputError(
            Phrase("The bot {name} does not evaluate steps. search and expert do.", name=type(self).__name__)
        )


class EngineBot(Bot):
    """A bot that thinks in the fast layer."""

    # The time by `time.monotonic` at which it stops even with effort left.
    cutoff = math.inf

    def choose(self, view: View) -> str:
        dice = self.begin(view)
        steps = view.legal_steps()
        return steps[0] if len(steps) == 1 else view.game.notation[self.action(view, dice)]

    def begin(self, view: View) -> Dice:
        """Start the clock. The dice are new for each decision, so that earlier calls have no part in it."""
        self.deadline = time.monotonic() + PUNCTUALITY * self.seconds
        steps = view.legal_steps() if isinstance(view, View) else []
        if not steps:
            raise InputError(Phrase("A bot needs the view of the seat that is to act."))
        return Dice((self.seed, view.seat, len(view.history), steps))

    @abstractmethod
    def action(self, view: View, dice: Dice) -> int: ...

    def spend(self, work: Callable[[int], None], batch_size: int = BATCH_SIZE) -> None:
        """Do rounds of work, a few at a time and at least one, until the effort or the time is spent."""
        if self.effort is not None:
            for spent in range(0, self.effort, batch_size):
                work(min(batch_size, self.effort - spent))
                if time.monotonic() > self.cutoff:
                    break
            return
        work(1)
        longest = 0.0
        while (began := time.monotonic()) + longest < self.deadline:
            work(batch_size)
            longest = max(longest, time.monotonic() - began)


def step_of(player: Bot, view: View) -> str:
    """Whatever someone's own bot raises becomes an `InputError`."""
    try:
        return player.choose(view)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(Phrase("{cause}.", cause=describe_error(error))) from error


def checked_step(step: str, view: View) -> str:
    """Of someone's own bot. An illegal one raises the rule that forbids it."""
    if not isinstance(step, str) or tidy(step) not in view.legal_steps():
        view.game.legal_action(view.imagined, step)
    return step


def check_game(player: Bot, game: Game) -> None:
    """Before the game begins. Someone's own bot need not be a `Bot`."""
    if isinstance(player, Bot):
        player.check_game(game)


def policy_for(view: View) -> Policy:
    return _policy_class(view.game.title.policy)(view.knowledge)


@cache
def _policy_class(name: str | None) -> type[Policy]:
    return pkgutil.resolve_name(name) if name else Policy


def bot_names() -> list[str]:
    return list(installed("spieltisch.bots"))


def bot(
    name: str | os.PathLike[str],
    *,
    seed: int | None = None,
    effort: int | None = None,
    seconds: float | None = None,
) -> Bot:
    """A bot by its installed name, or from "module:factory", which imports that module and calls it.

    Either may be followed by ":KEY=VALUE" for each further keyword that the factory is to get.
    With `effort`, a number of simulations, its choice depends on the seed and the view alone.
    `seconds` sets a deadline instead; the default is one second.
    The path of a file that `spieltisch train` wrote is a bot too. NAME@EFFORT outranks both settings.
    """
    name, own_effort = parsed_effort(os.fspath(name))
    if own_effort is not None:
        effort, seconds = own_effort, None
    if not (is_weights_file(name) or is_import_path(name) or bare_name(name) in bot_names()):
        known = ", ".join(bot_names())
        raise InputError(Phrase("There is no bot {name}. The bots: {known}.", name=quoted(name), known=known))
    player: Bot = create_bot(name, seed=plain_int(seed), effort=plain_int(effort), seconds=plain(seconds))
    return player
