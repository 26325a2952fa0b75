# mypyc: compiled
"""What a seat knows, as numbers. Its own side comes first, and places run from a1, a2 to c4."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import has, lowest
from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.hera_and_zeus.knowledge.hand_log import DRAWN, FETCHED, LEFT, PLACED, RETURNED, HandLog
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.base_position import HAND_LIMIT, OPENING_HAND, PUTTING, TOPPING
from spieltisch.games.hera_and_zeus.rules.cards import (
    CARDS,
    COPIES,
    NO_CARD,
    added,
    card_at,
    count,
    every,
    is_stolen,
    without,
)
from spieltisch.games.hera_and_zeus.rules.side import PLACES, Side, card_of, is_face_up, mark_of

# A place has a cell for each card, and these.
UNSEEN: Final = CARDS
UNSEEN_STOLEN: Final = CARDS + 1
FACE_UP: Final = CARDS + 2
FIGURE: Final = CARDS + 3

DECK_SIZE: Final = 43
# Every step moves a card on its way from the deck to the pile, or is one of few that bring a card back.
LONGEST: Final = 2000


def seen_in_hand(hand_log: HandLog) -> i64:
    """Of the other side, some of these may since have been placed face down."""
    bag: i64 = 0
    for entry in hand_log.entries:
        if entry.kind == DRAWN or entry.kind == RETURNED:
            bag = added(bag, entry.card)
        elif entry.kind == LEFT:
            bag = without(bag, entry.card)
        # The hand's last card has left it, as all do for a moment when Pythia shows them.
        if entry.held == 1 and (entry.kind == LEFT or entry.kind == PLACED):
            bag = 0
    return bag


def deck_size(hand_log: HandLog) -> i64:
    """Each card that was drawn is still in the hand or has left it."""
    drawn = hand_log.held
    for entry in hand_log.entries:
        if entry.kind == LEFT or entry.kind == PLACED:
            drawn += 1
        elif entry.kind == RETURNED or entry.kind == FETCHED:
            drawn -= 1
    return DECK_SIZE - drawn


def write_cards(tensor: TensorWriter, name: str, bag: i64) -> None:
    tensor.field(name, CARDS)
    while bag:
        card = card_at(lowest(bag))
        tensor.put(card, count(bag, card), COPIES[card])
        bag &= ~every(card)


def write_field(tensor: TensorWriter, name: str, side: Side) -> None:
    for place in range(i64(PLACES)):
        tensor.field(name, FIGURE + 1)
        piece = side.piece(place)
        if has(side.figure, place):
            tensor.mark(FIGURE)
        elif mark_of(piece):
            tensor.mark(UNSEEN_STOLEN if is_stolen(card_of(piece)) else UNSEEN)
        elif has(side.taken, place):
            tensor.mark(card_of(piece))
            if is_face_up(piece):
                tensor.mark(FACE_UP)


def write_card(tensor: TensorWriter, name: str, card: i64) -> None:
    tensor.one_of(name, -1 if card == NO_CARD else card, CARDS)


def write(tensor: TensorWriter, knowledge: HeraKnowledge, seat: i64) -> None:
    position = knowledge.position
    sides = [position.side(seat), position.side(1 - seat)]
    tensor.one_of("seat", seat, 2)
    write_field(tensor, "own_field", sides[0])
    write_field(tensor, "other_field", sides[1])
    for side in sides:
        write_cards(tensor, "hands", seen_in_hand(knowledge.hand_log(side.seat)))
    for side in sides:
        tensor.share("hand_sizes", knowledge.hand_log(side.seat).held, HAND_LIMIT)
    for side in sides:
        write_cards(tensor, "piles", knowledge.hand_log(side.seat).pile)
    for side in sides:
        write_card(tensor, "tops", side.top())
    for side in sides:
        write_cards(tensor, "lost", side.lost)
    for side in sides:
        tensor.share("decks", deck_size(knowledge.hand_log(side.seat)), DECK_SIZE)
    write_card(tensor, "picked", position.picked if position.phase == PUTTING else NO_CARD)
    tensor.one_of("phase", position.phase, TOPPING + 1)
    tensor.flag("own_turn", position.own.seat == seat)
    tensor.one_of("actor", seen_from(seat, position.actor, 2), 2)
    tensor.flag("first_turn", position.is_first_turn())
    tensor.share("actions", position.actions, OPENING_HAND)
    tensor.share("spent", position.spent, OPENING_HAND)


def longest(options: Options) -> int:
    return LONGEST


ENCODING: Final = Encoding(write, ("card", "pick"), longest)
