# mypyc: compiled
"""What a seat knows, as numbers. Its own side comes first, and places run from a1, a2 to c4."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import has, lowest, size
from spieltisch.core.options import Options
from spieltisch.core.tensor import Encoding, TensorWriter, seen_from
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.bags import Bags
from spieltisch.games.hera_and_zeus.rules.base_position import HAND_LIMIT, OPENING_HAND, PUTTING, TOPPING
from spieltisch.games.hera_and_zeus.rules.cards import CARDS, NO_CARD, is_stolen
from spieltisch.games.hera_and_zeus.rules.side import PLACES, Side, card_of, is_face_up, mark_of

# A place has a cell for each card, and these.
UNSEEN: Final = CARDS
UNSEEN_STOLEN: Final = CARDS + 1
FACE_UP: Final = CARDS + 2
FIGURE: Final = CARDS + 3
PLACE_CELLS: Final = CARDS + 4

# Every step moves a card on its way from the deck to the pile, or is one of few that bring a card back.
LONGEST: Final = 2000


def write_cards(tensor: TensorWriter, name: str, bag: i64, bags: Bags) -> None:
    tensor.field(name, CARDS)
    while bag:
        card = bags.card_at(lowest(bag))
        tensor.put(card, bags.count(bag, card), bags.copies[card])
        bag &= ~bags.every(card)


def write_field(tensor: TensorWriter, name: str, side: Side) -> None:
    tensor.field(name, PLACE_CELLS, PLACES)
    places = side.taken
    while places:
        place = lowest(places)
        places &= places - 1
        piece, row = side.piece(place), PLACE_CELLS * place
        if has(side.figure, place):
            tensor.mark(row + FIGURE)
        elif mark_of(piece):
            tensor.mark(row + (UNSEEN_STOLEN if is_stolen(card_of(piece)) else UNSEEN))
        else:
            tensor.mark(row + card_of(piece))
            if is_face_up(piece):
                tensor.mark(row + FACE_UP)


def write_card(tensor: TensorWriter, name: str, card: i64) -> None:
    tensor.one_of(name, i64(-1) if card == NO_CARD else card, CARDS)


def write(tensor: TensorWriter, knowledge: HeraKnowledge, seat: i64) -> None:
    position, bags = knowledge.position, knowledge.bags
    sides = [position.side(seat), position.side(1 - seat)]
    tensor.one_of("seat", seat, 2)
    write_field(tensor, "own_field", sides[0])
    write_field(tensor, "other_field", sides[1])
    for side in sides:
        write_cards(tensor, "hands", knowledge.hand_log(side.seat).seen(), bags)
    for side in sides:
        tensor.share("hand_sizes", knowledge.hand_log(side.seat).held, HAND_LIMIT)
    for side in sides:
        write_cards(tensor, "piles", knowledge.hand_log(side.seat).pile, bags)
    for side in sides:
        write_card(tensor, "tops", side.top())
    for side in sides:
        write_cards(tensor, "lost", side.lost, bags)
    for side in sides:
        tensor.share("decks", size(bags.deck) - knowledge.hand_log(side.seat).drawn, size(bags.deck))
    write_card(tensor, "picked", position.picked if position.phase == PUTTING else i64(NO_CARD))
    tensor.one_of("phase", position.phase, TOPPING + 1)
    tensor.flag("own_turn", position.own.seat == seat)
    tensor.one_of("actor", seen_from(seat, position.actor, 2), 2)
    tensor.flag("first_turn", position.is_first_turn())
    most: i64 = position.actions if position.actions > OPENING_HAND else i64(OPENING_HAND)
    tensor.share("actions", position.actions, most)
    tensor.share("spent", position.spent, most)


def longest(options: Options) -> int:
    return LONGEST


ENCODING: Final = Encoding(write, ("card", "pick"), longest)
