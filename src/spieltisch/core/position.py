# mypyc: compiled
"""The fast layer that each game fills in: a position, and what a seat knows of it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spieltisch.core.bits import has, size
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event

CHANCE: Final = -1
OVER: Final = -2


@mypyc_attr(allow_interpreted_subclasses=True)
class Position:
    """A moment in a game: small, mutable, with numbered actions and no history."""

    def __init__(self, seats: i64) -> None:
        self.seats: i64 = seats
        self.actor: i64 = CHANCE
        self.winners: i64 = 0
        self.reason = ""
        # None in copies and samples, so that a search builds no events.
        self.log: list[Event] | None = None

    def copy(self) -> "Position":
        raise NotImplementedError

    def legal(self) -> list[int]:
        """The actor's actions, chance's too, each once and in the order in which to offer them."""
        raise NotImplementedError

    def odds(self, action: i64) -> i64:
        """How many cards stand for this action of chance."""
        return 1

    def apply(self, action: i64) -> None:
        """Take a legal action, and tell at least one event if there is a log."""
        raise NotImplementedError

    def scores(self) -> tuple[int, ...]:
        return ()

    def own_cards(self, seat: i64) -> tuple[int, ...]:
        """What this seat can look at and others cannot, in the form that `Knowledge.learn` reads."""
        raise NotImplementedError

    def tell(
        self, kind: str, facts: tuple[int, ...], secret: tuple[int, ...] = (), witnesses: int = 0
    ) -> None:
        """Callers test `self.log` first, which spares a search the tuples."""
        if self.log is not None:
            self.log.append(Event(kind, facts, secret, witnesses))

    def finish(self, winners: i64, reason: str) -> None:
        self.actor = OVER
        self.winners = winners
        self.reason = reason

    def copy_standing(self, other: "Position") -> None:
        """Take over the fields of this base class."""
        self.actor = other.actor
        self.winners = other.winners
        self.reason = other.reason

    # What follows serves the bots. The defaults work for any game; a game may be quicker or wiser.

    def random_action(self, dice: Dice) -> i64:
        """Chance's by its odds; a seat's with the same chance for every legal one."""
        actions = self.legal()
        if self.actor != CHANCE:
            return dice.choice(actions)
        return dice.choice([action for action in actions for _ in range(self.odds(action))])

    def candidates(self) -> list[int]:
        """The legal actions of a seat that are worth searching: at least one."""
        return self.legal()

    def playout_action(self, dice: Dice) -> i64:
        """A seat's action in the playouts of a search."""
        return self.random_action(dice)

    def easy_action(self, dice: Dice) -> i64:
        """A seat's action by a beginner's rules of thumb."""
        return self.playout_action(dice)

    def at_horizon(self) -> bool:
        """Whether a search should look no further, and ask for `value`."""
        return False

    def value(self, seat: i64) -> float:
        """How well this seat stands, from 0 to 1."""
        if self.winners == 0:
            return 1.0 / float(self.seats)
        return 1.0 / float(size(self.winners)) if has(self.winners, seat) else 0.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Knowledge:
    """What follows from a run of events. It belongs to no seat: it uses whichever secrets it is shown."""

    def copy(self) -> "Knowledge":
        raise NotImplementedError

    def observe(self, events: tuple[Event, ...]) -> None:
        """Take in the events of one step."""
        raise NotImplementedError

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        """Take in a seat's `Position.own_cards`, between any two steps."""
        raise NotImplementedError

    def sample(self, dice: Dice) -> Position:
        """A new position that fits everything observed. It depends on the events and the dice alone."""
        raise NotImplementedError

    def legal(self, dice: Dice) -> list[int]:
        """The actor's actions, if this is the actor's knowledge. A game may need no whole deal for them."""
        return self.sample(dice).legal()
