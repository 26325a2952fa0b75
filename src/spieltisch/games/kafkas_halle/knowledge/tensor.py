# mypyc: compiled
"""What a seat knows, as numbers. Seats are listed clockwise from its own, and squares from a1, b1 to h8."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.actions import NOBODY
from spieltisch.games.kafkas_halle.rules.cards import (
    BACK,
    DECK,
    HAND_SIZE,
    KINDS,
    ONE_OF_EACH,
    copies,
    distinct,
    first_card,
    total,
)
from spieltisch.games.kafkas_halle.rules.hall import FIRST_DARK, FIRST_LIGHT, span, square_of
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, TRADING

MOST_ACTIONS: Final = 16
MOST_RUN_UPS: Final = 8
MOST_VETOES: Final = 8
# Far more than any turn takes: a pass through the deck costs more actions than its extras bring.
STEPS_A_TURN: Final = 5000


def cell(square: i64) -> i64:
    return 8 * (square >> 4) + (square & 7)


def write_cards(tensor: TensorWriter, name: str, heap: i64) -> None:
    tensor.field(name, KINDS)
    names = distinct(heap) & ONE_OF_EACH
    while names:
        card = first_card(names)
        tensor.quarters(card, copies(heap, card))
        names &= names - 1


def write_barriers(tensor: TensorWriter, name: str, pieces: i64, first: i64) -> None:
    tensor.field(name, 64)
    for piece in range(first, first + 2):
        tensor.mark(cell(square_of(pieces, piece)))
        tensor.mark(cell(square_of(pieces, piece) + span(piece)))


def write(tensor: TensorWriter, knowledge: KafkaKnowledge, seat: i64) -> None:
    position, seats = knowledge.position, knowledge.position.seats
    pending = position.phase == ANSWERING or position.phase == TRADING
    tensor.one_of("seat", seat, seats)
    tensor.one_of("edge", position.hall.edge(seat, position.quarters, BACK), 4)
    for offset in range(seats):
        tensor.one_of("pawns", cell(square_of(position.pieces, (seat + offset) % seats)), 64)
    write_barriers(tensor, "light", position.pieces, FIRST_LIGHT)
    write_barriers(tensor, "dark", position.pieces, FIRST_DARK)
    for offset in range(seats):
        write_cards(tensor, "hands", knowledge.hands.certain((seat + offset) % seats))
    tensor.field("hand_sizes", seats)
    for offset in range(seats):
        tensor.put(offset, total(position.hand((seat + offset) % seats)), HAND_SIZE)
    write_cards(tensor, "discards", position.discards)
    tensor.share("deck", total(position.deck), total(DECK))
    tensor.one_of("phase", position.phase, 4)
    tensor.one_of("player", seen_from(seat, position.player, seats), seats)
    tensor.one_of("actor", seen_from(seat, position.actor, seats), seats)
    tensor.share("actions", position.actions, MOST_ACTIONS)
    tensor.share("run_ups", position.run_ups, MOST_RUN_UPS)
    tensor.one_of("card", position.card if pending else i64(NOBODY), KINDS)
    tensor.one_of("target", seen_from(seat, position.target if pending else i64(NOBODY), seats), seats)
    tensor.share("vetoes", position.vetoes if pending else i64(0), MOST_VETOES)
    tensor.flag("forbidden", pending and position.is_forbidden())
    tensor.share("turns", position.turns, position.max_turns)


def longest(options: Options) -> int:
    return STEPS_A_TURN * int(options["max_turns"])


ENCODING: Final = Encoding(write, ("card",), longest)
