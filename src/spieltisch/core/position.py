# mypyc: compiled
"""The fast layer that each game fills in: a position, and what a seat knows of it."""

from typing import Final, Generic

from mypy_extensions import i64, mypyc_attr
from typing_extensions import TypeVar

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

    def random_action(self, dice: Dice) -> i64:
        """Chance's by its odds; a seat's with the same chance for every legal one. A game may be quicker."""
        actions = self.legal()
        if self.actor != CHANCE:
            return dice.choice(actions)
        return dice.choice([action for action in actions for _ in range(self.odds(action))])


def play_out(position: Position, dice: Dice) -> i64:
    """Take random steps to the end of the game, and count them, chance's too."""
    steps: i64 = 0
    while position.actor != OVER:
        position.apply(position.random_action(dice))
        steps += 1
    return steps


GamePosition = TypeVar("GamePosition", bound=Position, default=Position, covariant=True)


@mypyc_attr(allow_interpreted_subclasses=True)
class Knowledge(Generic[GamePosition]):
    """What follows from a run of events. It belongs to no seat: it uses whichever secrets it is shown."""

    tensor_only: bool = False

    def copy(self) -> "Knowledge[GamePosition]":
        raise NotImplementedError

    def for_tensors(self) -> "Knowledge[GamePosition]":
        """A copy that is never copied, sampled or shown, so that a game can skip what only those need."""
        twin = self.copy()
        twin.tensor_only = True
        return twin

    def observe(self, events: tuple[Event, ...], /) -> None:
        """Take in the events of one step."""
        raise NotImplementedError

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        """Take in a seat's `Position.own_cards`, between any two steps."""
        raise NotImplementedError

    def sample(self, dice: Dice) -> GamePosition:
        """A new position that fits all observed, by its odds. It depends on the events and the dice alone."""
        raise NotImplementedError

    def guess(self, dice: Dice) -> GamePosition:
        """Right about all that the viewer sees, but the rest need not fit. A game may be quicker."""
        return self.sample(dice)

    def sampler(self, dice: Dice) -> "Sampler[GamePosition]":
        return Sampler(self, dice)

    def legal(self, dice: Dice) -> list[int]:
        """The actor's actions, if this is the actor's knowledge. A game may need no whole deal for them."""
        return self.guess(dice).legal()


@mypyc_attr(allow_interpreted_subclasses=True)
class Sampler(Generic[GamePosition]):
    """The deals of one search. Each comes by its odds, but a game may make it from the last to be quicker."""

    def __init__(self, knowledge: Knowledge[GamePosition], dice: Dice) -> None:
        self.knowledge = knowledge
        self.dice = dice

    def next(self) -> GamePosition:
        return self.knowledge.sample(self.dice)
