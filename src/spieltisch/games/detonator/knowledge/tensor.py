# mypyc: compiled
"""What a seat knows, as numbers. Seats are listed clockwise from its own."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import RANKS, SUITS, copies, count, lowest, one

MOST_CARDS: Final = 54


def write_cards(tensor: TensorWriter, name: str, cards: i64) -> None:
    tensor.field(name, RANKS)
    while cards:
        rank = lowest(cards)
        tensor.put(rank, copies(cards, rank), SUITS)
        cards -= copies(cards, rank) * one(rank)


def write(tensor: TensorWriter, known: DetonatorKnowledge, seat: i64) -> None:
    table, seats = known.table, known.table.seats
    tensor.one_of("seat", seat, seats)
    tensor.one_of("turn", seen_from(seat, table.turn, seats), seats)
    for offset in range(seats):
        write_cards(tensor, "hands", known.holdings[(seat + offset) % seats].known_hand())
    for offset in range(seats):
        write_cards(tensor, "reserves", known.holdings[(seat + offset) % seats].known_reserve())
    write_cards(tensor, "unseen", known.unseen())
    write_cards(tensor, "pile", table.pile)
    tensor.one_of("top", table.top, RANKS)
    tensor.flag("armed", table.armed())
    for offset in range(seats):
        tensor.field("sizes", 2)
        tensor.put(0, count(table.hand((seat + offset) % seats)), MOST_CARDS)
        tensor.put(1, count(table.reserve((seat + offset) % seats)), MOST_CARDS)
    tensor.share("stock", count(table.stock), MOST_CARDS)
    tensor.share("turns", table.turns_played, table.variant.max_turns)


def longest(options: Options) -> int:
    """Chance takes each card at most once."""
    return MOST_CARDS + int(options["max_turns"])


ENCODING: Final = Encoding(write, ("deal", "flip", "draw"), longest)
