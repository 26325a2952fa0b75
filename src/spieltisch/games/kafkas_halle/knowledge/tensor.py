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
    KINDS,
    ONE_OF_EACH,
    copies,
    distinct,
    first_card,
    total,
)
from spieltisch.games.kafkas_halle.rules.hall import FIRST_DARK, FIRST_LIGHT, NOWHERE, square_of
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, TRADING, KafkaPosition

MOST_ACTIONS: Final = 16
MOST_RUN_UPS: Final = 8
MOST_VETOES: Final = 8
# Far more than any turn takes, unless a player draws it out with a deck of mostly extras or vetoes.
STEPS_A_TURN: Final = 5000


def cell(square: i64) -> i64:
    return 8 * (square >> 4) + (square & 7)


def write_cards(tensor: TensorWriter, name: str, heap: i64, most_copies: i64) -> None:
    """Each card's copies out of 4, or out of the most that any card of the deck has."""
    tensor.field(name, KINDS)
    names = distinct(heap) & ONE_OF_EACH
    while names:
        card = first_card(names)
        if most_copies <= 4:
            tensor.quarters(card, copies(heap, card))
        else:
            tensor.put(card, copies(heap, card), most_copies)
        names &= names - 1


def write_barriers(tensor: TensorWriter, name: str, position: KafkaPosition, first: i64) -> None:
    tensor.field(name, 64)
    for piece in range(first, first + 2):
        square = square_of(position.pieces, piece)
        if square != NOWHERE:
            tensor.mark(cell(square))
            tensor.mark(cell(square + position.hall.span(piece)))


def write(tensor: TensorWriter, knowledge: KafkaKnowledge, seat: i64) -> None:
    position, seats, variant = knowledge.position, knowledge.position.seats, knowledge.position.variant
    pending = position.phase == ANSWERING or position.phase == TRADING
    tensor.one_of("seat", seat, seats)
    tensor.one_of("edge", position.hall.edge(seat, position.quarters, BACK), 4)
    for offset in range(seats):
        tensor.one_of("pawns", cell(square_of(position.pieces, (seat + offset) % seats)), 64)
    write_barriers(tensor, "light", position, FIRST_LIGHT)
    write_barriers(tensor, "dark", position, FIRST_DARK)
    for offset in range(seats):
        write_cards(tensor, "hands", knowledge.hands.certain((seat + offset) % seats), variant.most_copies)
    tensor.field("hand_sizes", seats)
    for offset in range(seats):
        tensor.put(offset, total(position.hand((seat + offset) % seats)), variant.hand_size)
    write_cards(tensor, "discards", position.discards, variant.most_copies)
    tensor.share("deck", total(position.deck), total(variant.deck))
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
