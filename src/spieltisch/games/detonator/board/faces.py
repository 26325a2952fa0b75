"""Cards as the board draws them."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.games.detonator.rules.cards import RANKS, copies
from spieltisch.games.detonator.text.names import CardNames
from spieltisch.games.detonator.text.presenter import DetonatorPresenter


class Face(NamedTuple):
    """One or more cards of a rank."""

    rank: int
    # As in the notation, which also names its picture.
    code: str
    # What stands in its corner, in the viewer's language.
    corner: str
    copies: int


def face(presenter: DetonatorPresenter, rank: int) -> Face:
    return _face(presenter.card_names, rank, 1)


@lru_cache(maxsize=1024)
def _face(names: CardNames, rank: int, number: int) -> Face:
    code = names.variant.names[rank]
    return Face(rank, code, "★" if code == "joker" else names.index(rank), number)


@lru_cache(maxsize=2000)
def stacked(names: CardNames, cards: int) -> tuple[Face, ...]:
    """From low to high."""
    return tuple([_face(names, rank, number) for rank in range(RANKS) if (number := copies(cards, rank))])
