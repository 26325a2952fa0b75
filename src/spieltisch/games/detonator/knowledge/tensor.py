# mypyc: compiled
"""What a seat knows, as numbers. Seats are listed clockwise from its own."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import RANKS, copies, count, lowest, one_of_each

MOST_CARDS: Final = 54


def write_cards(tensor: TensorWriter, name: str, cards: i64) -> None:
    tensor.field(name, RANKS)
    ranks = one_of_each(cards)
    while ranks:
        rank = lowest(ranks)
        tensor.quarters(rank, copies(cards, rank))
        ranks &= ranks - 1


def write(tensor: TensorWriter, knowledge: DetonatorKnowledge, seat: i64) -> None:
    position, seats = knowledge.position, knowledge.position.seats
    tensor.one_of("seat", seat, seats)
    tensor.one_of("turn", seen_from(seat, position.turn, seats), seats)
    for offset in range(seats):
        write_cards(tensor, "hands", knowledge.holdings[(seat + offset) % seats].known_hand())
    for offset in range(seats):
        write_cards(tensor, "reserves", knowledge.holdings[(seat + offset) % seats].known_reserve())
    write_cards(tensor, "unseen", knowledge.unseen())
    write_cards(tensor, "pile", position.pile)
    tensor.one_of("top", position.top, RANKS)
    tensor.flag("armed", position.armed())
    for offset in range(seats):
        tensor.field("sizes", 2)
        tensor.put(0, count(position.hand((seat + offset) % seats)), MOST_CARDS)
        tensor.put(1, count(position.reserve((seat + offset) % seats)), MOST_CARDS)
    tensor.share("stock", count(position.stock), MOST_CARDS)
    tensor.share("turns", position.turns_played, position.variant.max_turns)


def longest(options: Options) -> int:
    """Chance takes each card at most once."""
    return MOST_CARDS + int(options["max_turns"])


ENCODING: Final = Encoding(write, ("deal", "flip", "draw"), longest)
