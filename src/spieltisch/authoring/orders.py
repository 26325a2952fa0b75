"""What a game with responses offers to someone who leaves standing orders for them."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.core.title import Title

# What an order can say. VETO passes if the hand allows nothing else.
ALLOW, VETO, ASK = ANSWERS = ("allow", "veto", "ask")


class Case(NamedTuple):
    """A kind of action that a seat may be asked about."""

    name: str
    # What is typed for it, and what it means.
    word: Phrase
    text: Phrase
    # It gets a spectator's position, so whether the game waits cannot depend on a hand.
    applies: Callable[[Any], bool]
    # The player whom it concerns. Their name fills the text's field {name}.
    about: int | None = None
    # The answer for someone who leaves orders, but none for this case.
    default: str | None = None
    answers: tuple[str, ...] = ANSWERS

    @property
    def key(self) -> str:
        """In the database and the JSON interface."""
        return self.name if self.about is None else f"{self.name}-{self.about}"


class OrderBook(NamedTuple):
    # For a number of players and a seat. The first that applies and has an order decides.
    cases: Callable[[int, int], Sequence[Case]]
    veto_step: str
    # The number of the seat's next turn, in a position.
    next_turn: Callable[[Any, int], int]
    # Orders that suit most players, and never keep the game waiting.
    usual: Mapping[str, str]


def order_book(title: Title) -> OrderBook | None:
    name = title.responses and title.responses.orders
    book: OrderBook | None = pkgutil.resolve_name(name) if name else None
    return book
